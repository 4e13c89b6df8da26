import type { WorldView } from '../../sim/view.js';
import type { ViewOptions } from '../stage-api.js';
import { flowsOf, type Flow } from './flows.js';

export interface PinnedPolygon {
  readonly ref: number;
  /** The scent whose flows are shown: one that the viewer chose, else a hunted one, else the strongest. */
  readonly scent: string | undefined;
  readonly flows: readonly Flow[];
}

/** Metres. A large polygon may pass well above or below the ground that was clicked. */
const REACH = 6;

export function pinnedPolygon({ field, quarry }: WorldView, view: ViewOptions): PinnedPolygon | undefined {
  const ref = view.pinned && field.graph.locate(view.pinned, REACH);
  if (ref === undefined) return undefined;
  const scents = field.records(ref).map(({ scent }) => scent);
  const scent = scents.find((one) => (view.shownScents ?? quarry).includes(one)) ?? scents.at(0);
  return { ref, scent, flows: scent === undefined ? [] : flowsOf(field, ref, scent) };
}
