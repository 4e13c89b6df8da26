import { hash } from '../../level/noise.js';
import { paint, type Paint } from '../../level/shapes.js';
import type { WorldEvent } from '../../sim/view.js';
import type { Frame } from '../frame.js';
import { above, Shape, type SpriteLayers } from './sprites.js';

interface Burst {
  readonly colour: Paint;
  readonly seconds: number;
  /** Metres that its rings spread. */
  readonly reach: number;
  readonly rings: number;
  readonly stars: number;
}

const bursts: Partial<Record<WorldEvent['kind'], Burst>> = {
  catch: { colour: paint('#ffe7a0'), seconds: 2, reach: 4, rings: 2, stars: 18 },
  find: { colour: paint('#b8ffd0'), seconds: 1.8, reach: 4.5, rings: 2, stars: 10 },
  escape: { colour: paint('#bfe9ff'), seconds: 2.2, reach: 6, rings: 1, stars: 14 },
  switch: { colour: paint('#c99bff'), seconds: 1, reach: 12, rings: 2, stars: 0 },
};

function addBurst({ ground, air }: SpriteLayers, frame: Frame, { kind, time, position }: WorldEvent): void {
  const burst = bursts[kind];
  if (!burst) return;
  const { colour, seconds, reach, rings, stars } = burst;
  const { unit, view, world } = frame;
  const elapsed = (world.time - time) / seconds;
  if (elapsed < 0 || elapsed >= 1) return;
  const fade = 1 - elapsed * elapsed;
  // Under reduced motion a burst only fades.
  const age = view.reducedMotion ? 0.3 : elapsed;
  for (let ring = 0; ring < rings; ring++) {
    const spread = 1 - (1 - Math.max(0, age - ring * 0.13)) ** 2;
    const opacity = (1 - elapsed) * (stars ? 1 : 0.55);
    if (spread > 0) ground.add({ shape: Shape.ring, at: position, radius: reach * unit * spread, colour, opacity });
  }
  if (stars === 0) return;
  air.add({
    shape: Shape.glow,
    at: above(position, unit),
    radius: 2 * unit,
    colour,
    opacity: 0.8 * (1 - elapsed) ** 3,
  });
  const flight = 1 - (1 - age) ** 3;
  for (let star = 0; star < stars; star++) {
    const out = reach * unit * flight * (0.3 + 0.6 * hash(star, 1));
    const at = {
      x: position.x + Math.sin(star * 2.4) * out,
      y: position.y + unit * (0.8 + flight * (1.5 + 3.5 * hash(star, 2)) - 1.5 * age * age),
      z: position.z + Math.cos(star * 2.4) * out,
    };
    air.add({ shape: Shape.star, at, radius: frame.pixelAt(at) * (6 + 9 * hash(star, 3)), colour, opacity: fade });
  }
}

export function addEventBursts(layers: SpriteLayers, frame: Frame): void {
  for (const event of frame.world.events) addBurst(layers, frame, event);
}
