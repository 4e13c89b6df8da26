import type { Point } from 'navscent';
import type { Paint } from '../../level/shapes.js';
import { Layer, type Atmosphere } from '../atmosphere.js';
import { badgeAtlas } from '../marks.js';
import { Instances, makeMesh, makeTexture, quad } from '../meshes.js';
import { Shape, spriteAttributes, spriteShader, type Placing } from './sprite-shader.js';

export { Shape };

export interface Sprite {
  readonly shape: (typeof Shape)[keyof typeof Shape];
  readonly at: Point;
  /** Metres. */
  readonly radius: number;
  /** White, if none is given. */
  readonly colour?: Paint;
  readonly opacity?: number;
  /** The share of a ring that is drawn in full, or the number of a badge. */
  readonly part?: number;
  /** On the ground, the heading that it points along… */
  readonly heading?: number;
  /** …and how many times longer it is that way. */
  readonly stretch?: number;
  /** In the air, metres up the screen, which stays up even when seen from the top. */
  readonly lift?: number;
}

/** Simple shapes that lie on the ground or face the viewer, listed afresh every frame and drawn in one call. */
export class Sprites {
  private readonly instances: Instances;

  constructor(atmosphere: Atmosphere, placing: Placing) {
    const { rgba, width } = badgeAtlas();
    const material = atmosphere.material(spriteShader(placing));
    material.setTexture('badges', makeTexture(atmosphere.scene, rgba, width, true));
    const layer = placing === 'ground' ? Layer.groundSprites : Layer.airSprites;
    this.instances = new Instances(makeMesh(material, layer, quad), spriteAttributes);
  }

  add({
    shape,
    at,
    radius,
    colour = [1, 1, 1, 0],
    opacity = 1,
    part = 1,
    heading = 0,
    stretch = 1,
    lift,
  }: Sprite): void {
    this.instances
      .put(at.x, at.y, at.z, radius)
      .put(colour[0], colour[1], colour[2], opacity)
      .put(shape, part, lift ?? heading, stretch);
  }

  /** On the ground: a line so many CSS pixels wide, with a dark rim. Walls do not hide it. */
  line(from: Point, to: Point, pixels: number, [red, green, blue]: Paint, opacity: number): void {
    this.instances
      .put(from.x, from.y, from.z, pixels / 2)
      .put(red, green, blue, opacity)
      .put(Shape.line, to.x, to.y, to.z);
  }

  flush(): void {
    this.instances.flush();
  }
}

export interface SpriteLayers {
  readonly ground: Sprites;
  readonly air: Sprites;
}

export const above = (point: Point, metres: number): Point => ({ x: point.x, y: point.y + metres, z: point.z });
