import type { Point } from 'navscent';
import { ahead } from '../../sim/basics/space.js';
import { Lens, type Orbit, type Screen } from './lens.js';
import type { Shot } from './shots.js';

/** The share of the screen's height that may lie above the horizon. */
const SKY = 0.15;
/** Each step back from a view that does not fit, and how many there may be. */
const WIDENS = { by: 1.03, most: 200 };

export function lowestPitch(lens: Lens): number {
  return Math.max(0.26, Math.atan2(lens.centre.y - SKY * lens.screen.height, lens.focalLength));
}

/** The orbit at these angles that shows a shot, with what it holds no further than `leash` of the way to the edge. */
export function framing(
  { holds, leads, nearest, furthest }: Shot,
  { yaw, pitch }: Pick<Orbit, 'yaw' | 'pitch'>,
  screen: Screen,
  unit: number,
  leash: number,
): Orbit {
  const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) => {
    const values = holds.map((point) => point[axis]);
    return (Math.min(...values) + Math.max(...values)) / 2;
  });
  const orbit = { ...ahead({ x, y, z }, yaw + Math.PI, leads * unit), yaw, pitch, distance: nearest * unit };
  for (let widened = 0; widened < WIDENS.most && orbit.distance < furthest * unit; widened++) {
    const lens = new Lens(orbit, screen);
    if (holds.every((point) => lens.outwards(point) < leash)) break;
    orbit.distance *= WIDENS.by;
  }
  return orbit;
}

/** Moves an orbit in small steps until a point is within `leash` of the way to the edge. */
export function bringIntoView(
  orbit: Orbit,
  point: Point,
  screen: Screen,
  leash: number,
  step: (lens: Lens) => Point,
): void {
  for (let steps = 0; steps < 600; steps++) {
    const lens = new Lens(orbit, screen);
    if (lens.outwards(point) <= leash) return;
    Object.assign(orbit, step(lens));
  }
}
