import { paint, shade } from '../../level/shapes.js';
import { ahead } from '../../sim/basics/space.js';
import { NEVER_MASKING } from '../../sim/settings/settings.js';
import { sceneShown, type Frame } from '../frame.js';
import { rampPosition, scentColour } from '../palette.js';
import { Shape, type Sprites } from './sprites.js';

/** Metres round the pack within which they are large enough to see. */
const RADIUS = 30;

/** The quarry's footprints where they really lie. They fade with their scent, and a masked one is not there. */
export function addPrints(ground: Sprites, { world, view, followed, unit }: Frame): void {
  const { scent } = world.score.subject ?? {};
  if (!scent || !followed || view.camera === 'top' || view.shownScents?.includes(scent) === false) return;
  const colour = shade(paint(scentColour(scent)), 0.3);
  const prints = world.field.footprints({
    near: followed,
    radius: RADIUS * unit,
    scents: [scent],
    ignore: NEVER_MASKING,
  });
  for (const { point, strength, direction } of prints) {
    const heading = Math.atan2(direction.x, direction.z);
    const opacity = 0.75 * sceneShown(world) * Math.min(1, 2 * rampPosition(strength) ** 1.5);
    for (const metres of [-0.42, 0.42]) {
      const at = ahead(point, heading + 0.35, metres * unit);
      ground.add({ shape: Shape.paw, at, radius: 0.17 * unit, colour, opacity, heading });
    }
  }
}
