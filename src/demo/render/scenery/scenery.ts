import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Point } from 'navscent';
import type { Vec3 } from '../../level/vector.js';
import type { SpriteLayers } from '../effects/sprites.js';
import type { Frame } from '../frame.js';

/** A level, ready to draw. */
export interface Scenery {
  /** Each with a material and textures of its own, which go when it does. */
  readonly meshes: readonly Mesh[];
  /** A den that is part of the landscape. */
  readonly burrow?: Point;
  draw?(frame: Frame, sprites: SpriteLayers): void;
  /** Whether a point of it can be seen through, and so clicked through. */
  isFaded?(point: Point, eye: Vec3): boolean;
}
