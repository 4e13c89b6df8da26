import { paint, type Paint } from '../../level/shapes.js';
import { sceneShown, type Frame } from '../frame.js';
import { scentColour } from '../palette.js';
import { Shape, type Sprites } from './sprites.js';

/** Smoke costs by the pixel, so only so many puffs are drawn, the quarry's first. */
const MOST_PUFFS = 900;
/** Of a puff's middle: how faint is not drawn, and how strong is drawn in full. */
const RAMP = { faintest: 3e-4, strongest: 0.1 };
/** Of one puff of the quarry's scent, and of any other. They overlap, and so thicken. */
const OPACITY = { quarry: 0.17, other: 0.025 };

/** Of a puff's radius. */
const BILLOWS = 0.6;

/** Plumes, as smoke in their scents' colours. */
export function addPlumes(air: Sprites, { world, view, unit, clock }: Frame): void {
  if (!world.field.options.air || view.map || view.navmesh) return;
  const inks = new Map<string, Paint>();
  const shown = view.shownScents ?? (view.noseOnly ? world.quarry : undefined);
  const left = { quarry: MOST_PUFFS / 2, other: MOST_PUFFS / 2 };
  for (const { scent, point, radius, strength } of world.field.puffs()) {
    const share = Math.min(1, Math.log(strength / RAMP.faintest) / Math.log(RAMP.strongest / RAMP.faintest));
    const whose = world.quarry.includes(scent) || view.shownScents ? 'quarry' : 'other';
    if (share <= 0 || point.y > view.cutHeight || shown?.includes(scent) === false || left[whose]-- <= 0) continue;
    const colour = inks.get(scent) ?? paint(scentColour(scent));
    inks.set(scent, colour);
    // Billows, which travel down the plume and stay within it.
    const phase = 9 * Math.log(radius) - 2.2 * clock;
    const [x, y, z] = [1, 1.7, 2.3].map((rate) => BILLOWS * radius * Math.sin(rate * phase + rate));
    const at = { x: point.x + x, y: point.y + 0.8 * unit + Math.abs(y) / 2, z: point.z + z };
    air.add({
      shape: Shape.shadow,
      at,
      radius: 1.2 * radius,
      colour,
      opacity: OPACITY[whose] * share ** 1.5 * sceneShown(world),
    });
  }
}
