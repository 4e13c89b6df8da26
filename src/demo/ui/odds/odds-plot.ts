import { signal } from '@preact/signals-core';
import { clamp } from '../../level/noise.js';
import type { Value } from '../../sim/trials/odds.js';
import { confidenceOf, percent } from '../../sim/trials/statistics.js';
import type { TrialSummary } from '../../sim/trials/summary.js';
import { el, fill, svg } from '../dom.js';
import { labelOf, type Axis } from './axis.js';
import type { Words } from './odds-words.js';

/** CSS pixels round the plot, and between its two charts. */
const MARGIN = { left: 36, right: 12, top: 15, bottom: 16, between: 19 };
/** Pixels of height below which only the catch rate is drawn, and the share of a taller plot that the time gets. */
const LOW = 90;
const TIME_SHARE = 0.3;
/** Pixels that a label needs for each character. */
const CHARACTER = 6.5;
const KEYS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: -Infinity,
  End: Infinity,
};

export interface Curve {
  readonly axis: Axis;
  /** For each of the axis's values. */
  readonly summaries: readonly TrialSummary[];
  /** The share caught without noses. A lone value stands for them all. */
  readonly baseline: readonly { readonly value: Value; readonly rate: number }[];
  readonly present: Value;
  readonly words: Words;
}

type Place = readonly [x: number, y: number];

/** The catch rate with its band, and under it the median time. It is also a slider over the values that were tried. */
export class OddsPlot {
  readonly element = el('div', { class: 'plot', role: 'slider', tabindex: '0', 'aria-valuemin': '0' });
  private readonly picture = this.element.appendChild(svg('svg', { 'aria-hidden': 'true' }));
  private curve: Curve | undefined;
  private readonly hovered = signal<number | undefined>(undefined);
  private readonly resizes = signal(0);

  constructor(onChoose: (value: Value) => void) {
    const { element } = this;
    new ResizeObserver(() => this.resizes.value++).observe(element);
    const choose = (index: number): void => {
      const { values } = this.curve?.axis ?? {};
      this.hovered.value = undefined;
      if (values) onChoose(values[clamp(index, 0, values.length - 1)]);
    };
    element.addEventListener('click', (event) => (choose(this.indexUnder(event)), element.blur()));
    element.addEventListener('pointermove', (event) => {
      if (event.pointerType === 'mouse') this.hovered.value = this.indexUnder(event);
    });
    element.addEventListener('pointerleave', () => (this.hovered.value = undefined));
    element.addEventListener('keydown', (event) => {
      if (!(event.key in KEYS) || !this.curve) return;
      event.preventDefault();
      choose(chosenIn(this.curve) + KEYS[event.key]);
    });
  }

  /** Returns the index of the selected point: the one under the mouse, or else the nearest to the present value. */
  draw(curve: Curve): number {
    const { summaries } = (this.curve = curve);
    const [{ clientWidth: width, clientHeight: height }] = [this.element, this.resizes.value];
    const selected = Math.min(this.hovered.value ?? chosenIn(curve), summaries.length - 1);
    fill(this.picture, ...shapesOf(curve, selected, width, height));
    this.element.setAttribute('aria-valuemax', String(summaries.length - 1));
    this.element.setAttribute('aria-valuenow', String(chosenIn(curve)));
    return selected;
  }

  private indexUnder({ clientX }: MouseEvent): number {
    const { left, width } = this.element.getBoundingClientRect();
    return this.curve?.axis.indexAt((clientX - left - MARGIN.left) / (width - MARGIN.left - MARGIN.right)) ?? 0;
  }
}

const chosenIn = ({ axis, present }: Curve): number => axis.indexAt(axis.shareOf(present));

function shapesOf(curve: Curve, selected: number, width: number, height: number): SVGElement[] {
  const { axis, summaries, baseline, present, words } = curve;
  const [left, right, bottom] = [MARGIN.left, width - MARGIN.right, height - MARGIN.bottom];
  const xOf = (value: Value): number => left + (right - left) * axis.shareOf(value);
  const points = summaries
    .map((summary, index) => ({ ...summary, x: xOf(axis.values[index]), radius: index === selected ? 4.5 : 2.5 }))
    .filter(({ runs }) => runs > 0);
  const rule = (y: number, label: string): SVGElement[] => [
    path('rule', [left, y], [right, y]),
    text('scale', left - 7, y + 3.5, label),
  ];
  const series = (name: string, dots: readonly { x: number; y: number; radius: number }[]): SVGElement[] => [
    ...(axis.isContinuous ? [path(name, ...dots.map(({ x, y }): Place => [x, y]))] : []),
    ...dots.map(({ x, y, radius }) => svg('circle', { class: name, cx: x, cy: y, r: radius })),
  ];

  const timeHeight = height < LOW ? 0 : TIME_SHARE * (bottom - MARGIN.top - MARGIN.between);
  const rateBottom = timeHeight ? bottom - timeHeight - MARGIN.between : bottom;
  const yOfRate = (rate: number): number => rateBottom - rate * (rateBottom - MARGIN.top);
  const spans = points.map((point) => confidenceOf(point).map((rate): Place => [point.x, yOfRate(rate)]));
  const floor = baseline.flatMap(({ value, rate }) =>
    (baseline.length > 1 ? [xOf(value)] : [left, right]).map((x): Place => [x, yOfRate(rate)]),
  );
  const rate = [
    ...(floor.length > 0 ? [path('baseline', ...floor), text('baseline', right, MARGIN.top - 6, '┄ no nose')] : []),
    text('title rate', left, MARGIN.top - 6, words.rate),
    ...(timeHeight ? [0, 0.5, 1] : [0, 1]).flatMap((share) => rule(yOfRate(share), percent(share))),
    ...(axis.isContinuous
      ? [path('band', ...spans.map(([low]) => low), ...spans.map(([, high]) => high).toReversed())]
      : spans.map((span) => path('span', ...span))),
    ...series(
      'rate',
      points.map((point) => ({ ...point, y: yOfRate(point.caught / point.runs) })),
    ),
  ];

  const longest = 10 * Math.ceil(Math.max(1, ...points.map(({ medianSeconds }) => medianSeconds ?? 0)) / 10);
  const time = [
    text('title time', left, bottom - timeHeight - 5, words.time),
    ...rule(bottom - timeHeight, `${longest} s`),
    ...rule(bottom, '0'),
    ...series(
      'time',
      points.flatMap(({ medianSeconds, x, radius }) =>
        medianSeconds === null ? [] : { x, y: bottom - (timeHeight * medianSeconds) / longest, radius: radius - 0.5 },
      ),
    ),
  ];

  const now = xOf(present);
  return [
    path('now', [now, MARGIN.top], [now, bottom + 3]),
    ...rate,
    ...(timeHeight ? time : []),
    ...labelsOf([present, ...axis.values], xOf, height - 2),
  ];
}

/** As many as have room. The first, which is the present value, always has. */
function labelsOf(values: readonly Value[], xOf: (value: Value) => number, y: number): SVGElement[] {
  const placed: Value[] = [];
  const isClear = (a: Value, b: Value): boolean =>
    Math.abs(xOf(a) - xOf(b)) > (CHARACTER * (labelOf(a).length + labelOf(b).length + 1)) / 2;
  for (const value of values) if (placed.every((other) => isClear(value, other))) placed.push(value);
  return placed.map((value, index) => text(index === 0 ? 'value present' : 'value', xOf(value), y, labelOf(value)));
}

const path = (name: string, ...places: Place[]): SVGElement =>
  svg('polyline', { class: name, points: places.join(' ') });

const text = (name: string, x: number, y: number, words: string): SVGElement =>
  svg('text', { class: name, x, y }, words);
