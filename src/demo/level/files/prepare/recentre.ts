import type { Point } from 'navscent';
import { boundsOf, centreOf } from '../../bounds.js';
import type { Triangles } from '../../level.js';
import type { Soup } from '../soup.js';

/** Metres. A level nearer than this stays where it is, so that its navmesh needs no offset in the game. */
const FAR_FROM_ORIGIN = 1000;

/** Scales a level and, if it is far away, moves it to the origin before rounding to 32 bits. `offset` moves it back. */
export function toTriangles(soup: Soup, scale = 1): { triangles: Triangles; offset: Point } {
  const [x, y, z] = centreOf(boundsOf(soup)).map((centre) =>
    Math.abs(centre * scale) > FAR_FROM_ORIGIN ? Math.round(centre * scale) : 0,
  );
  return { triangles: placed(soup, scale, { x, y, z }), offset: { x, y, z } };
}

export function placed({ positions, indices }: Soup, scale: number, { x, y, z }: Point): Triangles {
  const offset = [x, y, z];
  return {
    positions: new Float32Array(positions.length).map((_, at) => positions[at] * scale - offset[at % 3]),
    indices,
  };
}
