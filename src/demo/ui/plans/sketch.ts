import { computed, effect } from '@preact/signals-core';
import type { Point } from 'navscent';
import { along, distance } from '../../sim/basics/space.js';
import type { Result } from '../../sim/trials/play.js';
import type { App } from '../app.js';
import { svg } from '../dom.js';
import { handlesOf } from './handles.js';
import type { Pen } from './pen.js';
import type { PlanHistory } from './plan-history.js';
import type { PlanTrial } from './plan-trial.js';
import { turningPointOf } from './what-went-wrong.js';

/** Metres between the points at which the route is coloured, and within which a loss or a catch colours it. */
const COLOURS = { every: 1, within: 4 };
/** Shares of the chases from which a stretch is drawn wider, and wider again. */
const WIDENS = [0.02, 0.15, 0.4];
const LAYERS = [
  'patrol',
  'rim',
  'way',
  ...['lost', 'caught'].flatMap((kind) => WIDENS.map((_, size) => `${kind} size-${size}`)),
  'catcher',
  'turning-point',
  'stroke',
  'hounds',
  'posts',
  'points',
  'held',
];

type Lines = Record<string, readonly (readonly Point[])[]>;

/** The stretches of the route, by how many chases lost the trail there or ended in a catch. */
function coloured(way: readonly Point[], hunts: readonly Result[]): Lines {
  const points = [...way.slice(0, 1), ...along(way, COLOURS.every), ...way.slice(-1)];
  const lines: Record<string, Point[][]> = {};
  for (const [index, point] of points.entries()) {
    const isNear = (at: Point | undefined): boolean => at !== undefined && distance(at, point) < COLOURS.within;
    const lost = hunts.filter(({ losses }) => losses.some(({ at }) => isNear(at))).length;
    const caught = hunts.filter(({ caughtAt }) => isNear(caughtAt)).length;
    const size = WIDENS.findLastIndex((share) => Math.max(lost, caught) / hunts.length >= share);
    if (size >= 0)
      (lines[`${lost > caught ? 'lost' : 'caught'} size-${size}`] ??= []).push([points[index - 1] ?? point, point]);
  }
  return lines;
}

/** The plan's lines and points, drawn over the hunt. A point is a line of no length with a round cap. */
export function sketch(
  { session, stage, frames, playback }: App,
  history: PlanHistory,
  pen: Pen,
  trial: PlanTrial,
): SVGElement {
  const paths = LAYERS.map((name) => svg('path', { class: name }));
  const element = svg('svg', { id: 'sketch', 'aria-hidden': 'true' }, ...paths);
  const staged = session.watch(() => session.view.staged);
  const colours = computed(() => coloured(staged.value.way, trial.played.value));
  const lines = computed((): Lines => {
    const [{ way, patrols, plan }, typical] = [staged.value, trial.typicalCatch.value];
    const [held, stroke, handles] = [pen.held.value, pen.stroke.value, handlesOf(history.plan.value)];
    const dots = (...kinds: string[]): Point[][] =>
      handles.flatMap(({ kind, at }) => (kinds.includes(kind) ? [[at, at]] : []));
    return {
      patrol: patrols,
      rim: [way],
      way: [way],
      ...colours.value,
      catcher: [typical?.track ?? []],
      'turning-point': [(typical && turningPointOf(typical)) ?? []].flat().map((at) => [at, at]),
      stroke: [stroke],
      hounds: plan.hounds.map(({ at }) => [at, at]),
      posts: dots('patrol', 'door', 'patch'),
      points: dots('route'),
      held: [stroke.at(-1) ?? held?.at ?? []].flat().map((at) => [at, at]),
    };
  });
  effect(() => {
    if (!playback.isEditing.value) return;
    void frames.value;
    const data = (line: readonly Point[]): string =>
      line
        .flatMap((point) => stage.project(point) ?? [])
        .map(({ x, y }, at) => `${at ? 'L' : 'M'}${x.toFixed(1)} ${y.toFixed(1)}`)
        .join('');
    LAYERS.forEach((name, at) => paths[at].setAttribute('d', lines.value[name]?.map(data).join('') ?? ''));
  });
  return element;
}
