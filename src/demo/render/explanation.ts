import type { AnimalView, WorldView } from '../sim/view.js';
import { isAtCheck } from './camera/lead-hound.js';
import type { ViewOptions } from './stage-api.js';

/** What is drawn over the land to explain the hunt. */
export type Explanation =
  /** Where many chases turned and ended. */
  | 'odds'
  /** Polygons, walls and flows. */
  | 'navmesh'
  /** The way that the quarry really went. */
  | 'route'
  /** Only what one hound smells. */
  | 'nose'
  /** How much of the trail ahead will be left after a change. */
  | 'outlook'
  /** Where the hounds have been, and would have been without the viewer's changes. */
  | 'tracks'
  /** Where the pack thinks that a lost trail goes on. */
  | 'guess'
  | 'scent';

/** Seconds. */
export const OUTLOOK_LASTS = 3;

export const secondsSinceSwitch = ({ events, time }: WorldView): number =>
  time - (events.findLast(({ kind }) => kind === 'switch')?.time ?? -Infinity);

/** An ending reveals all. */
export const noseOf = (
  { score }: WorldView,
  view: ViewOptions,
  star: AnimalView | undefined,
): AnimalView | undefined =>
  view.noseOnly && star?.species === 'hound' && score.phase !== 'ending' && !view.map ? star : undefined;

/** There is one at a time: what the viewer asked for, or else what the moment calls for. */
export function explanationOf(
  world: WorldView,
  view: ViewOptions,
  star: AnimalView | undefined,
  litFuture: number | undefined,
): Explanation {
  if (view.map) return 'odds';
  if (view.navmesh) return 'navmesh';
  if (litFuture !== undefined) return 'tracks';
  if (world.score.phase === 'ending') return 'route';
  if (noseOf(world, view, star)) return 'nose';
  if (secondsSinceSwitch(world) < OUTLOOK_LASTS) return 'outlook';
  if (view.camera === 'top') return 'tracks';
  return star?.species === 'hound' && isAtCheck(world, star) ? 'guess' : 'scent';
}
