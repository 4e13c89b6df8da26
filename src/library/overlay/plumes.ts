import type { ScentField } from '../scent/field/field.js';
import { FLOATS_PER_QUAD, FLOATS_PER_VERTEX } from './overlay-geometry.js';
import { packColour, type ScentOverlayStyle } from './overlay-options.js';

/** Smoke costs by the pixel, so only the thickest puffs are drawn. */
export const MOST_PUFFS = 900;
/** A plume is thinner than a trail, so its ramp lies at this share of the style's. */
const RAMP = 0.1;
/** Of one puff at full strength and prominence, and the faintest that is drawn. They overlap, and so thicken. */
const OPACITY = { full: 0.17, faintest: 0.002 };
/** Of a puff's radius. */
const BILLOWS = 0.6;
/** Metres above its source's feet. */
const HEIGHT = 0.8;
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/**
 * Writes plumes as smoke, a quad for each puff, and returns how many there are. A vertex has the puff's middle for its
 * `position`, (−1, 0xrrggbb) for `polygons`, and (corner x, corner y, radius, opacity) for `shares`.
 */
export function writePuffs(field: ScentField, style: Readonly<ScentOverlayStyle>, into: Float32Array): number {
  const { faintest, strongest } = style.range;
  const puffs = [];
  for (const puff of style.flat || style.polygons ? [] : field.puffs()) {
    const share = Math.min(1, Math.log(puff.strength / (RAMP * faintest)) / Math.log(strongest / faintest));
    if (share <= 0 || style.scents?.includes(puff.scent) === false) continue;
    const opacity = OPACITY.full * share ** 1.5 * Math.min(1, Math.max(0, style.prominence(puff.scent))) ** 4;
    if (opacity >= OPACITY.faintest) puffs.push({ puff, opacity });
  }
  if (puffs.length > MOST_PUFFS) puffs.sort((a, b) => b.opacity - a.opacity).length = MOST_PUFFS;

  puffs.forEach(({ puff: { scent, point, radius }, opacity }, quad) => {
    const colour = packColour(`"${scent}"`, style.colour(scent));
    // Billows, which travel down the plume and stay within it.
    const phase = 9 * Math.log(radius) - 2.2 * field.time;
    const [x, y, z] = [1, 1.7, 2.3].map((rate) => BILLOWS * radius * Math.sin(rate * phase + rate));
    const middle = [point.x + x, point.y + HEIGHT + Math.abs(y) / 2, point.z + z];
    CORNERS.forEach((corner, at) => {
      into.set(
        [...middle, -1, colour, 0, 0, ...corner, 1.2 * radius, opacity],
        quad * FLOATS_PER_QUAD + at * FLOATS_PER_VERTEX,
      );
    });
  });
  return puffs.length;
}
