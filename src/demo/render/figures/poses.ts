import { clamp, smoothstep } from '../../level/noise.js';
import { STEP } from '../../sim/basics/clock.js';
import { bearing, distance, nearest, wrapped } from '../../sim/basics/space.js';
import type { Activity, AnimalView, Species, WorldView } from '../../sim/view.js';

/** All of an animal but its legs. Angles are radians; the rest run from 0 to 1. */
export const standing = {
  /** Positive lowers the neck, and tips the nose down against it. */
  neck: 0,
  nod: 0,
  headTurn: 0,
  jaw: 0,
  sit: 0,
  crouch: 0,
  /** Positive is downhill. */
  slope: 0,
  /** Into a turn. Positive is to its left. */
  lean: 0,
  /** Onto its side or back. */
  roll: 0,
  wag: 0,
  tailLift: 0,
};
export type Pose = typeof standing;

const NOSE_DOWN = { neck: 1.3, nod: -0.35, crouch: 0.12 };
const NOSE_UP = { neck: -0.2, nod: -0.35, crouch: 0 };
const BAYING = { neck: -0.35, nod: -0.7, jaw: 0.6, crouch: 0 };
/** Seconds that a bay lasts. */
const BAY = 0.7;
/** A hunted animal glances at a hound within so many metres, once in so many seconds. */
const GLANCE = { within: 30, every: 3.2 };

/** `wave(hertz)` swings between −1 and 1. */
type Manner = (wave: (hertz: number) => number, species: Species) => Partial<Pose>;

const manners: Readonly<Record<Activity, Manner>> = {
  waiting: (wave) => ({ sit: 1, jaw: 0.2 + 0.08 * wave(3), headTurn: 0.2 * wave(0.4), wag: 0.6 * wave(3) }),
  searching: (wave) => ({ neck: 0.55 + 0.3 * wave(0.4), nod: -0.3, headTurn: 0.35 * wave(0.5), wag: 0.25 * wave(1.2) }),
  deciding: (wave) => ({ ...NOSE_DOWN, headTurn: 0.45 * wave(1.4), wag: 0.5 * wave(3) }),
  tracking: (wave) => ({ ...NOSE_DOWN, headTurn: 0.1 * wave(1.6), wag: 0.4 * wave(2.6), tailLift: 0.1 }),
  casting: (wave) => ({ ...NOSE_DOWN, headTurn: 0.95 * wave(0.9), wag: 0.7 * wave(2), tailLift: -0.3 }),
  answering: () => ({ neck: 0.2, nod: -0.2, tailLift: -0.4 }),
  baited: (wave) => ({ ...NOSE_DOWN, jaw: 0.2 + 0.2 * wave(2.4), wag: 0.8 * wave(4), tailLift: 0.3 }),
  chasing: () => ({ neck: 0.5, nod: -0.5, jaw: 0.35, tailLift: -0.8 }),
  'at-source': (wave) => ({ neck: 0.9 + 0.3 * wave(1.2), nod: -0.3, wag: 0.8 * wave(3.5), tailLift: 0.2 }),
  'gave-up': (wave) => ({ sit: 1, neck: 0.5, jaw: 0.2, headTurn: 0.3 * wave(0.15), tailLift: -0.3 }),
  resting: (wave, species) =>
    species === 'deer'
      ? { neck: 1.9 + 0.1 * wave(0.5), nod: -0.8 }
      : { sit: species === 'hare' ? 0.6 : 1, headTurn: 0.6 * wave(0.2), tailLift: 0.7, wag: 0.2 * wave(0.4) },
  roaming: (wave) => ({ neck: 0.2, nod: -0.15, headTurn: 0.15 * wave(0.3), wag: 0.2 * wave(0.9) }),
  fleeing: (wave) => ({ neck: 0.4, nod: -0.35, tailLift: 0.2, wag: 0.12 * wave(2) }),
  leaping: () => ({ neck: 0.3, nod: -0.3, tailLift: 0.4 }),
  hiding: () => ({ crouch: 1, neck: 0.7, nod: -0.65, wag: 0.9, tailLift: 0.1 }),
  rolling: (wave) => ({ roll: 2.6 + 1.1 * wave(1.1), crouch: 0.4, wag: 0.5 * wave(2) }),
  caught: () => ({ roll: Math.PI / 2, neck: 0.3 }),
};

/** The pose that an animal is moving towards. */
export function poseFor(animal: AnimalView, { time, events, hounds, score }: WorldView): Pose {
  const { species, speed, position, previousPosition: before, heading, activity } = animal;
  const run = Math.hypot(position.x - before.x, position.z - before.z);
  const wave = (hertz: number): number => Math.sin(time * hertz * 2 * Math.PI + animal.id * 2.4);
  const pose: Pose = {
    ...standing,
    slope: run > 1e-3 ? clamp(Math.atan2(before.y - position.y, run), -0.45, 0.45) : 0,
    lean: clamp((0.5 * speed * (heading - animal.previousHeading)) / STEP / 9.8, -0.4, 0.4),
    ...manners[activity](wave, species),
  };
  if (animal.decision?.cue === 'air' && activity !== 'chasing') Object.assign(pose, NOSE_UP);
  const bays = ({ kind, time: at, position: from }: (typeof events)[number]): boolean =>
    kind === 'bay' && time - at < BAY && nearest(hounds, from) === animal;
  if (species === 'hound' && events.some(bays)) Object.assign(pose, BAYING);

  const pursuer = animal === score.subject && pose.roll === 0 && nearest(hounds, position, GLANCE.within);
  if (pursuer && activity !== 'leaping' && distance(pursuer.position, position) > 2) {
    const glance = activity === 'hiding' ? 0.6 : smoothstep(0.55, 0.8, wave(1 / GLANCE.every));
    pose.headTurn = glance * clamp(wrapped(bearing(position, pursuer.position) - heading), -2, 2);
    if (activity !== 'hiding') [pose.neck, pose.nod] = [pose.neck * (1 - glance), pose.nod * (1 - glance)];
  }
  // An animal that is jostled along gets up.
  if (speed > 0.5) pose.sit = 0;
  return pose;
}
