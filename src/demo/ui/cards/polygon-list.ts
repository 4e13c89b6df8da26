import type { ScentField, ScentRecord } from 'navscent';
import { surfaces } from '../../render/navmesh/surfaces.js';
import { scentColour, scentRange } from '../../render/palette.js';
import { NEVER_MASKING } from '../../sim/settings/settings.js';
import { el } from '../dom.js';
import { swatch } from './legend.js';

/** The strength that fills a bar: beyond the overlay's ramp, so that a decoy stands out from a trail. */
const FULL_BAR = 1000;

/** From 0 to 1, on a logarithmic scale. */
function barShare(strength: number): number {
  const share = Math.log(strength / scentRange.faintest) / Math.log(FULL_BAR / scentRange.faintest);
  return Math.min(1, Math.max(0, share));
}

/** The strength below which a scent of this list is masked, for a hound; 0 for none. */
export function maskedBelow(field: ScentField, records: readonly ScentRecord[]): number {
  return field.options.maskingRatio * (records.find(({ scent }) => !NEVER_MASKING.includes(scent))?.strength ?? 0);
}

/** A line on the polygon, and its records as bars with the masking threshold drawn across them. */
export function polygonList(field: ScentField, ref: number): HTMLElement[] {
  const { graph, options } = field;
  const records = field.records(ref);
  const count = records.length === 0 ? 'no scent' : `${records.length} of ${options.capacity} scents`;
  const area = graph.area(ref);
  const summary = el('p', {}, `${surfaces[graph.areaId(ref)].name} · ${area.toFixed(area < 10 ? 1 : 0)} m² · ${count}`);
  if (records.length === 0) return [summary];
  const threshold = maskedBelow(field, records);
  const rows = records.map((record) => rowOf(record, field.time, threshold));
  if (threshold === 0) return [summary, el('table', {}, ...rows)];
  const key = el('caption', {}, `masked below ${formatStrength(threshold)}`);
  return [summary, el('table', { class: 'masking', style: `--threshold:${barShare(threshold) * 100}%` }, key, ...rows)];
}

function rowOf({ scent, strength, time }: ScentRecord, now: number, threshold: number): HTMLElement {
  const masked = strength < threshold;
  const bar = el('i', { style: `width:${barShare(strength) * 100}%;background-color:${scentColour(scent)}` });
  return el(
    'tr',
    { class: masked ? 'masked' : undefined },
    el('th', {}, swatch(scent), scent),
    el('td', { class: 'bar' }, bar),
    el('td', {}, formatStrength(strength)),
    el('td', { class: 'note' }, masked ? 'masked' : time === null ? 'drifted' : `${(now - time).toFixed(0)} s old`),
  );
}

export function formatStrength(strength: number): string {
  return strength >= 10 ? strength.toFixed(0) : strength.toPrecision(2);
}
