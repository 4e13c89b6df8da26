import type { Point } from 'navscent';
import { hash } from '../../level/noise.js';
import { paint, type Paint } from '../../level/shapes.js';
import { sourceThings } from '../../sim/plans/things.js';
import type { Frame } from '../frame.js';
import { scentColour } from '../palette.js';
import { above, Shape, type SpriteLayers, type Sprites } from './sprites.js';

const safety = paint('#ffe9a8');
const MOTES = 12;

/** Motes that rise from a disc of ground and lean with the wind. */
function addMotes(air: Sprites, frame: Frame, from: Point, radius: number, colour: Paint, opacity: number): void {
  const { unit, clock, world } = frame;
  for (let i = 0; i < MOTES; i++) {
    const age = (clock / 3 + i / MOTES) % 1;
    const angle = i * 2.4 + age * 1.5;
    const out = radius * (0.15 + 0.75 * hash(i)) * Math.sqrt(age);
    const at = {
      x: from.x + Math.sin(angle) * out + world.wind.x * age * age,
      y: from.y + (0.7 + 3 * age) * unit,
      z: from.z + Math.cos(angle) * out + world.wind.z * age * age,
    };
    air.add({
      shape: Shape.glow,
      at,
      radius: (0.3 + 0.5 * age) * unit,
      colour,
      opacity: 0.7 * opacity * Math.sin(age * Math.PI),
    });
  }
}

/** Motes over whatever gives off scent, the reach of a decoy or meat as a ring that runs down, and a beacon on the den. */
export function addSourceSigns({ ground, air }: SpriteLayers, frame: Frame): void {
  const { world, unit, clock } = frame;
  for (const { kind, scent, position, radius, life, smells } of world.sources) {
    if (position.y > frame.view.cutHeight || !smells) continue;
    addMotes(air, frame, position, Math.max(unit, radius), paint(scentColour(scent)), 0.3 + 0.7 * life);
    ground.add({ shape: Shape.shadow, at: position, radius: 1.3 * unit, colour: paint('#150a26'), opacity: 0.6 });
    if (sourceThings[kind].lasts)
      ground.add({ shape: Shape.ring, at: position, radius, colour: paint('#f3e6ff'), arc: life, heading: Math.PI });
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
  addMotes(air, frame, goal, 2.5 * unit, safety, 1);
  const radius = 15 * frame.pixelAt(goal);
  const lift = 2 * unit + radius * (1.3 + 0.3 * Math.sin(clock * 3));
  air.add({ shape: Shape.pointer, at: above(goal, unit), radius, colour: safety, lift });
}
