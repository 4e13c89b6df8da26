import type { Point } from 'navscent';
import type { Vec3 } from './vector.js';

/** Detour area ids of the demo's navmeshes. */
export const Area = { grass: 0, stone: 1, water: 2, roofed: 3, gate: 4, roofedStone: 5 } as const;
export type AreaId = (typeof Area)[keyof typeof Area];

export const isStone = (area: number): boolean => area === Area.stone || area === Area.roofedStone;
export const isRoofed = (area: number): boolean => area === Area.roofed || area === Area.roofedStone;

/** Detour polygon flags. Walkers keep to polygons that have `open`; a shut gate's have `shut` instead. */
export const PolygonFlag = { open: 1, shut: 2 } as const;

/** Metres, right-handed, Y up. Floors wind counter-clockwise seen from above. */
export interface Triangles {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

/** A convex prism whose ground gets an area id. Later volumes win. */
export interface AreaVolume {
  readonly area: AreaId;
  readonly outline: readonly (readonly [x: number, z: number])[];
  readonly minY: number;
  readonly maxY: number;
}

/** A gap in a wall, from post to post at ground height. A volume of `Area.gate` spans it. */
export interface Gate {
  readonly name: string;
  readonly from: Point;
  readonly to: Point;
}

/** What a piece of a user's level is made of. */
export interface Finish {
  /** Grass, stone or water. */
  readonly area: AreaId;
  /** sRGB from 0 to 1, if the file gives one. */
  readonly colour?: Vec3;
}

/** All that a navmesh is built from. Plain data, so it can cross to a worker. */
export interface Level {
  readonly name: string;
  readonly triangles: Triangles;
  readonly volumes: readonly AreaVolume[];
  readonly gates: readonly Gate[];
  /** Named spots on walkable ground, for scenarios. */
  readonly places: Readonly<Record<string, Point>>;
  /** Add it to a point to get that point in the frame of the level's file. */
  readonly offset?: Point;
  /** Metres per unit of that file. */
  readonly scale?: number;
  /** A user's level takes its area ids from these and from its roofs, wherever no volume gives one. */
  readonly pieces?: { readonly ofVertex: Uint32Array; readonly finishes: readonly Finish[] };
}

/** An upright box that stands on the ground and is cut out of the navmesh. */
export interface Obstacle {
  /** The middle of its base. */
  readonly position: Point;
  /** Metres along each side. */
  readonly size: number;
}
