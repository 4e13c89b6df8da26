import { checkScents, merge } from '../check.js';
import type { Heading, Point } from '../point.js';
import { SELECT_ALL, Selection, type SelectOptions } from '../store/select.js';
import type { ScentStore } from '../store/store.js';
import type { FieldView } from './field-view.js';
import { TrailReader } from './read-trail.js';

export interface FootprintOptions extends SelectOptions {
  /** Scents that mask nothing. */
  readonly ignore?: readonly string[];
}

export interface Footprint {
  readonly scent: string;
  readonly point: Point;
  readonly strength: number;
  /** Seconds since it was laid. */
  readonly age: number;
  /** The way that the trail went, of length 1; both are 0 on a lone spot. */
  readonly direction: Heading;
}

/** Those that are not masked, freshest first. */
export function listFootprints(store: ScentStore, view: FieldView, given: FootprintOptions): Footprint[] {
  const { ignore = [], ...options } = merge<FootprintOptions>('options', { ...SELECT_ALL, ignore: undefined }, given);
  checkScents('ignore', ignore);
  const selection = new Selection(store, options);
  const readers = new Map<string, TrailReader>();
  const footprints = selection.polygons().flatMap((polygon) =>
    store.recordsOn(polygon).flatMap(({ scent, point, time }) => {
      if (!selection.has({ scent, point }, time)) return [];
      const reader = readers.get(scent) ?? new TrailReader(view, scent, ignore);
      readers.set(scent, reader);
      const sample = reader.sampleOn(polygon, point);
      return sample ? { scent, point, ...sample } : [];
    }),
  );
  return footprints.sort((a, b) => a.age - b.age || a.point.x - b.point.x || a.point.z - b.point.z);
}
