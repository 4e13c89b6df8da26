import { mix, type Random } from './noise.js';
import { cross, unit, type Vec3 } from './vector.js';

/** sRGB from 0 to 1, and how much the surface shines by itself. */
export type Paint = readonly [red: number, green: number, blue: number, glow: number];

export function paint(hex: string, glow = 0): Paint {
  const rgb = Number.parseInt(hex.slice(1), 16);
  return [(rgb >> 16) / 255, ((rgb >> 8) & 255) / 255, (rgb & 255) / 255, glow];
}

export const shade = ([r, g, b, glow]: Paint, factor: number): Paint => [r * factor, g * factor, b * factor, glow];

export function blend(a: Paint, b: Paint, t: number): Paint {
  return [mix(a[0], b[0], t), mix(a[1], b[1], t), mix(a[2], b[2], t), mix(a[3], b[3], t)];
}

/** A level ring of a turned shape: its height above the base, and its radius. */
export type Ring = readonly [height: number, radius: number];

/** Flat-coloured triangles that share no vertices, wound counter-clockwise seen from outside. */
export class Shapes {
  /** Nine numbers a triangle. */
  readonly positions: number[] = [];
  readonly paints: Paint[] = [];

  /** A convex polygon. */
  face(corners: readonly Vec3[], colour: Paint): void {
    for (let i = 2; i < corners.length; i++) {
      this.positions.push(...corners[0], ...corners[i - 1], ...corners[i]);
      this.paints.push(colour);
    }
  }

  /** Skins and caps a run of outlines, each counter-clockwise seen from the next. */
  loft(outlines: readonly (readonly Vec3[])[], colour: Paint | ((band: number, side: number) => Paint)): void {
    const colourOf = typeof colour === 'function' ? colour : () => colour;
    for (let band = 0; band < outlines.length - 1; band++) {
      const [low, high] = [outlines[band], outlines[band + 1]];
      for (let side = 0; side < low.length; side++) {
        const next = (side + 1) % low.length;
        this.face([low[side], low[next], high[next], high[side]], colourOf(band, side));
      }
    }
    this.face(outlines[0].toReversed(), colourOf(0, 0));
    this.face(outlines[outlines.length - 1], colourOf(outlines.length - 2, 0));
  }

  /** Upright, between two opposite corners; the top is `taper` metres smaller on every side. */
  box([x0, y0, z0]: Vec3, [x1, y1, z1]: Vec3, colour: Paint, taper = 0): void {
    const outline = (y: number, inset: number): Vec3[] => {
      const [west, east] = [Math.min(x0, x1) + inset, Math.max(x0, x1) - inset];
      const [north, south] = [Math.min(z0, z1) + inset, Math.max(z0, z1) - inset];
      return [
        [west, y, north],
        [west, y, south],
        [east, y, south],
        [east, y, north],
      ];
    };
    this.loft([outline(y0, 0), outline(y1, taper)], colour);
  }

  /** A square bar between any two points. */
  beam(from: Vec3, to: Vec3, thickness: number, colour: Paint, endThickness = thickness): void {
    const along = unit([to[0] - from[0], to[1] - from[1], to[2] - from[2]]);
    const u = unit(cross(Math.abs(along[1]) > 0.95 ? [0, 0, 1] : [0, 1, 0], along));
    const v = cross(along, u);
    const outline = (at: Vec3, half: number): Vec3[] =>
      [
        [1, 1],
        [-1, 1],
        [-1, -1],
        [1, -1],
      ].map(([a, b]) => [
        at[0] + (u[0] * a + v[0] * b) * half,
        at[1] + (u[1] * a + v[1] * b) * half,
        at[2] + (u[2] * a + v[2] * b) * half,
      ]);
    this.loft([outline(from, thickness / 2), outline(to, endThickness / 2)], colour);
  }

  /** Turned about an upright axis; `random` roughens it and varies its facets. */
  turned([x, y, z]: Vec3, rings: readonly Ring[], sides: number, colour: Paint, random?: Random): void {
    const rough = (amount: number): number => (random ? (random() - 0.5) * amount : 0);
    const start = rough(6);
    const outlines = rings.map(([height, radius], ring) =>
      Array.from({ length: sides }, (_, side): Vec3 => {
        const angle = start + ((side + (random ? ring * 0.35 : 0)) / sides) * 2 * Math.PI;
        const reach = radius * (1 + rough(0.26));
        return [x + Math.sin(angle) * reach, y + height + rough(0.2) * radius, z + Math.cos(angle) * reach];
      }),
    );
    this.loft(outlines, () => shade(colour, 1 + rough(0.12)));
  }

  /** A rough ball: a boulder, a bush or a crown of leaves. */
  lump(centre: Vec3, radius: number, halfHeight: number, colour: Paint, random: Random, sides = 6): void {
    const profile = [
      [-0.85, 0.5],
      [-0.2, 1],
      [0.5, 0.85],
      [0.95, 0.35],
    ];
    this.turned(
      centre,
      profile.map(([y, r]) => [y * halfHeight, r * radius]),
      sides,
      colour,
      random,
    );
  }
}
