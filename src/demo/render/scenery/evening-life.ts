import { paint } from '../../level/shapes.js';
import { Shape, type Sprites } from '../effects/sprites.js';
import type { Frame } from '../frame.js';
import { chimneyTop, lanterns } from './buildings.js';

const lamplight = paint('#ffb556');
const smoke = paint('#b9a9c4');
const PUFFS = 9;

/** Halos round the lanterns, and smoke from the chimney. */
export function addEveningLife(air: Sprites, { clock, world }: Frame): void {
  for (const [x, y, z] of lanterns)
    air.add({ shape: Shape.glow, at: { x, y, z }, radius: 1.5, colour: lamplight, opacity: 0.55 });
  for (let puff = 0; puff < PUFFS; puff++) {
    const age = (clock / 9 + puff / PUFFS) % 1;
    const at = {
      x: chimneyTop[0] + (1.5 + 2 * world.wind.x) * age ** 1.5 + 0.4 * age * Math.sin(puff * 2.4),
      y: chimneyTop[1] + 0.2 + 5 * age,
      z: chimneyTop[2] + 2 * world.wind.z * age ** 1.5,
    };
    air.add({
      shape: Shape.shadow,
      at,
      radius: 0.45 + 1.3 * age,
      colour: smoke,
      opacity: 0.3 * (1 - age) * Math.min(1, 9 * age),
    });
  }
}
