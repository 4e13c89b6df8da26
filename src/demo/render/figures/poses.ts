import type { Activity, AnimalView, Species } from '../../sim/view.js';

/** Angles are radians; the rest run from 0 to 1. */
export interface Pose {
  /** Of the legs, either way. */
  swing: number;
  gallop: number;
  /** Positive lowers the nose. */
  neck: number;
  headTurn: number;
  sit: number;
  crouch: number;
  /** Positive is downhill. */
  slope: number;
  roll: number;
  wag: number;
  tailLift: number;
}

export const standing: Readonly<Pose> = {
  swing: 0,
  gallop: 0,
  neck: 0,
  headTurn: 0,
  sit: 0,
  crouch: 0,
  slope: 0,
  roll: 0,
  wag: 0,
  tailLift: 0,
};

/** Metres covered in one cycle of the legs. */
export const strideLength: Readonly<Record<Species, number>> = { hound: 2, fox: 1.7, hare: 1.7, deer: 2.3 };

const NOSE_TO_GROUND = 1.6;
const NOSE_TO_WIND = -0.5;

/** `wave(hertz)` swings between −1 and 1. */
type Manner = (wave: (hertz: number) => number, species: Species) => Partial<Pose>;

const manners: Readonly<Record<Activity, Manner>> = {
  waiting: (wave) => ({ sit: 1, neck: -0.2, headTurn: 0.2 * wave(0.4), wag: 0.8 * wave(3) }),
  searching: (wave) => ({ neck: 0.55 + 0.3 * wave(0.4), headTurn: 0.35 * wave(0.5), wag: 0.25 * wave(1.2) }),
  deciding: (wave) => ({ neck: NOSE_TO_GROUND, headTurn: 0.45 * wave(1.4), wag: 0.6 * wave(3), crouch: 0.15 }),
  tracking: (wave) => ({
    neck: NOSE_TO_GROUND,
    headTurn: 0.1 * wave(1.6),
    wag: 0.5 * wave(2.6),
    tailLift: 0.2,
    crouch: 0.05,
  }),
  casting: (wave) => ({ neck: NOSE_TO_GROUND, headTurn: 0.8 * wave(1.1), wag: 0.7 * wave(2), tailLift: -0.2 }),
  answering: () => ({ neck: -0.1, tailLift: -0.3 }),
  baited: (wave) => ({ neck: NOSE_TO_GROUND + 0.15 * wave(2.4), wag: 0.9 * wave(4), tailLift: 0.3 }),
  chasing: () => ({ neck: 0.4, tailLift: -0.8 }),
  'at-source': (wave) => ({ neck: 1.1 + 0.3 * wave(1.2), wag: 0.9 * wave(3.5), tailLift: 0.2 }),
  'gave-up': (wave) => ({ sit: 1, neck: 0.35, headTurn: 0.3 * wave(0.15), tailLift: -0.3 }),
  resting: (wave, species) =>
    species === 'deer'
      ? { neck: 1.75 + 0.15 * wave(0.5) }
      : { sit: species === 'hare' ? 0.6 : 1, headTurn: 0.6 * wave(0.2), tailLift: 0.7, wag: 0.2 * wave(0.4) },
  roaming: (wave) => ({ neck: 0.15, headTurn: 0.15 * wave(0.3), wag: 0.22 * wave(0.9) }),
  fleeing: (wave) => ({ neck: 0.4, tailLift: 0.2, wag: 0.12 * wave(2) }),
  leaping: () => ({ gallop: 1, swing: 1, neck: -0.1, tailLift: 0.6 }),
  hiding: () => ({ crouch: 1, neck: 0.6, wag: 1 }),
  rolling: (wave) => ({ roll: 2.6 + 1.1 * wave(1.1), swing: 0.4, wag: 0.5 * wave(2) }),
  caught: () => ({ roll: Math.PI / 2, swing: 0, gallop: 0, neck: 0.3 }),
};

/** The pose that an animal is moving towards at a time in seconds. */
export function poseFor(animal: AnimalView, time: number): Pose {
  const { species, speed, position, previousPosition: before } = animal;
  const run = Math.hypot(position.x - before.x, position.z - before.z);
  const pose: Pose = {
    ...standing,
    swing: Math.min(1, speed / 0.6) * Math.min(0.95, 0.4 + 0.1 * speed),
    gallop: species === 'hare' ? 1 : Math.min(1, Math.max(0, (speed - 3.4) / 1.2)),
    slope: run > 1e-3 ? Math.max(-0.45, Math.min(0.45, Math.atan2(before.y - position.y, run))) : 0,
    ...manners[animal.activity]((hertz) => Math.sin(time * hertz * 2 * Math.PI + animal.id * 2.4), species),
  };
  if (animal.decision?.cue === 'air' && animal.activity !== 'chasing') pose.neck = NOSE_TO_WIND;
  // An animal that is jostled along gets up.
  if (speed > 0.5) pose.sit = 0;
  // A hound on a scent carries its shoulders low.
  if (pose.neck === NOSE_TO_GROUND) pose.slope += 0.1;
  return pose;
}
