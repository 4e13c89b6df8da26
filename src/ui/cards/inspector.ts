import type { ScentField, ScentRecord } from 'navscent';
import { Area } from '../../level/level.js';
import { scentColour, scentRange } from '../../render/palette.js';
import { HOUND_SCENT } from '../../sim/settings/settings.js';
import type { App, Card } from '../app.js';
import { el, fill } from '../dom.js';
import type { ScreenPoint } from '../tools/pointer.js';
import { swatch } from './legend.js';

const GROUND_NAMES: Record<number, string> = {
  [Area.grass]: 'Open ground',
  [Area.stone]: 'Stone',
  [Area.water]: 'Water',
  [Area.roofed]: 'Under a roof',
  [Area.gate]: 'Gateway',
};
/** The strength that fills a bar: beyond the overlay's ramp, so that a decoy stands out from a trail. */
const FULL_BAR = 1000;
/** Pixels between the pointer and the card; a finger needs more. */
const CLEARANCE = { mouse: 18, touch: 56 };

/** The live list of the polygon under the pointer. */
export class Inspector implements Card {
  readonly element = el('div', { id: 'inspector', class: 'card', hidden: '' });
  private at: ScreenPoint | undefined;
  private byTouch = false;

  constructor(private readonly app: App) {}

  point(at: ScreenPoint | undefined, byTouch: boolean): void {
    const wasPointing = this.at !== undefined;
    this.at = at;
    this.byTouch = byTouch;
    this.app.stage.setCameraInput(!(at && byTouch));
    if (at && wasPointing) this.place(at);
    else this.refresh();
  }

  refresh(): void {
    const { stage, session, canvas } = this.app;
    const { field } = session.view;
    const pick = this.at && stage.pick(this.at.x, this.at.y);
    const ref = pick?.ground && field.graph.has(pick.ground.ref) ? pick.ground.ref : undefined;
    const isOverHound = session.view.hounds.some(({ id }) => id === pick?.animal);
    canvas.style.cursor = isOverHound || pick?.gate !== undefined ? 'pointer' : '';
    stage.view.hoveredRef = ref;
    this.element.hidden = ref === undefined;
    if (ref === undefined || !this.at) return;

    const records = field.records(ref);
    const count = records.length === 0 ? 'no scent' : `${records.length} of ${field.options.capacity} scents`;
    fill(
      this.element,
      el('p', {}, `${GROUND_NAMES[field.graph.areaId(ref)]} · ${field.graph.area(ref).toFixed(1)} m² · ${count}`),
      records.length > 0 && el('table', {}, ...records.map((record) => rowOf(field, ref, record))),
    );
    this.place(this.at);
  }

  private place({ x, y }: ScreenPoint): void {
    const { offsetWidth: width, offsetHeight: height, style } = this.element;
    const left = this.byTouch ? x - width / 2 : x + CLEARANCE.mouse;
    const top = this.byTouch ? y - height - CLEARANCE.touch : y + CLEARANCE.mouse;
    style.left = `${Math.max(4, Math.min(left, innerWidth - width - 4))}px`;
    style.top = `${Math.max(4, Math.min(top, innerHeight - height - 4))}px`;
  }
}

function rowOf(field: ScentField, ref: number, { scent, strength, time }: ScentRecord): HTMLElement {
  const masked = field.smell(ref, scent, [HOUND_SCENT]) === 0;
  const share = Math.log(strength / scentRange.faintest) / Math.log(FULL_BAR / scentRange.faintest);
  const bar = el('i', {
    style: `width:${Math.min(1, Math.max(0.02, share)) * 100}%;background-color:${scentColour(scent)}`,
  });
  return el(
    'tr',
    { class: masked ? 'masked' : undefined },
    el('th', {}, swatch(scent), scent),
    el('td', { class: 'bar' }, bar),
    el('td', {}, formatStrength(strength)),
    el('td', {}, time === null ? 'drifted' : `${(field.time - time).toFixed(0)} s old`),
    el('td', { class: 'flag' }, masked ? 'masked' : ''),
  );
}

export function formatStrength(strength: number): string {
  return strength >= 10 ? strength.toFixed(0) : strength.toPrecision(2);
}
