import type { Point } from 'navscent';
import { boundsOf, centreOf } from '../../bounds.js';
import type { Triangles } from '../../level.js';
import type { Soup } from '../soup.js';

/** Metres. A level nearer than this stays where it is, so that its navmesh needs no offset in the game. */
const FAR_FROM_ORIGIN = 1000;

/** Scales a level and, if it is far away, moves it to the origin before rounding to 32 bits. `offset` moves it back. */
export function toTriangles(soup: Soup, scale = 1): { triangles: Triangles; offset: Point } {
  const offset = centreOf(boundsOf(soup)).map((centre) =>
    Math.abs(centre * scale) > FAR_FROM_ORIGIN ? Math.round(centre * scale) : 0,
  );
  const positions = new Float32Array(soup.positions.length);
  for (let at = 0; at < positions.length; at++) positions[at] = soup.positions[at] * scale - offset[at % 3];
  return { triangles: { positions, indices: soup.indices }, offset: { x: offset[0], y: offset[1], z: offset[2] } };
}
