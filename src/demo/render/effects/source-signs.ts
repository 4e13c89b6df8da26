import { blend, paint } from '../../level/shapes.js';
import { sourceThings } from '../../sim/plans/things.js';
import type { Frame } from '../frame.js';
import { scentColour } from '../palette.js';
import { above, Shape, type SpriteLayers } from './sprites.js';

const safety = paint('#ffe9a8');

/** The reach of a decoy or meat as a ring that runs down, and a beacon on the den. */
export function addSourceSigns({ ground, air }: SpriteLayers, frame: Frame): void {
  const { world, unit, clock } = frame;
  for (const { kind, scent, position, radius, life, smells } of world.sources) {
    if (!smells) continue;
    ground.add({ shape: Shape.shadow, at: position, radius: 0.7 * unit, colour: paint('#150a26'), opacity: 0.6 });
    if (sourceThings[kind].lasts)
      ground.add({
        shape: Shape.ring,
        at: position,
        radius,
        colour: blend(paint(scentColour(scent)), paint('#ffffff'), 0.4),
        part: life,
        heading: Math.PI,
      });
  }
  const goal = world.turn ?? world.den;
  if (!goal) return;
  const ripple = (clock / 2 + 0.4) % 1;
  ground.add({ shape: Shape.glow, at: goal, radius: 5 * unit, colour: safety, opacity: 0.55 });
  ground.add({ shape: Shape.ring, at: goal, radius: 2.5 * unit, colour: safety });
  ground.add({
    shape: Shape.ring,
    at: goal,
    radius: (2.5 + 3 * ripple) * unit,
    colour: safety,
    opacity: 1 - ripple,
  });
  const radius = 15 * frame.pixelAt(goal);
  const lift = 2 * unit + radius * (1.3 + 0.3 * Math.sin(clock * 3));
  air.add({ shape: Shape.pointer, at: above(goal, unit), radius, colour: safety, lift });
}
