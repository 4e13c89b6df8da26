import type { Point } from 'navscent';
import type { Triangles } from '../level/level.js';
import type { MapSpot } from '../sim/trials/chase-map.js';
import type { Inset } from './camera/lens.js';

/** How the viewer wants the world shown. None of it affects the hunt. */
export interface ViewOptions {
  /** Running with the pack, or the whole map from above. */
  readonly camera: 'follow' | 'top';
  /** The animal that is ringed, followed and, if a hound, shown with what it smells and where it heads. */
  readonly selected: number | undefined;
  /** Which scents the overlay draws: all when `undefined`. */
  readonly shownScents: readonly string[] | undefined;
  /** Show the world as the hound that the camera follows smells it. */
  readonly noseOnly: boolean;
  /** Show the polygons as a diagram, over dimmed scenery. */
  readonly navmesh: boolean;
  /** A point on the polygon that is pinned. Unlike a ref, it outlasts a rebuild of the navmesh. */
  readonly pinned: Point | undefined;
  /** The polygon to outline. */
  readonly hoveredRef: number | undefined;
  /** Above this height the level is hidden, with what stands on it; `Infinity` for none. */
  readonly cutHeight: number;
  /** Fade all of a user's level that is overhead, and not only what hides the pack. */
  readonly fadesRoofs: boolean;
  /** Surfaces to tint, and shapes to light up through all that is in front of them. */
  readonly markedGround: readonly Triangles[];
  readonly lit: readonly Triangles[];
  /** Where many chases turned and ended. It is shown in place of the scent, with the whole land in view. */
  readonly map: readonly MapSpot[] | undefined;
  /** While a plan is drawn: what the camera keeps in view. With no points, the whole land. */
  readonly framed: readonly Point[] | undefined;
  /** Pixels of the canvas covered by controls on each side; framing keeps the action clear of them. */
  readonly inset: Inset;
  readonly reducedMotion: boolean;
}

export interface Pick {
  /** The point of the level that the viewer sees there. */
  readonly surface: Point | undefined;
  /** The walkable ground that the viewer sees there, or the nearest to a wall or tree that was hit. */
  readonly ground: { readonly point: Point; readonly ref: number } | undefined;
  readonly animal: number | undefined;
  readonly source: number | undefined;
  /** Indices into the world's `gates` and `crates`. */
  readonly gate: number | undefined;
  readonly crate: number | undefined;
}
