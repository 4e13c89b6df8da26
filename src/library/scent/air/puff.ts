// A puff is a ball of scent that widens and thins as the wind carries it over the ground.
import type { Point } from '../point.js';
import { SHORT_STEP, type Airways, type Place } from './airways.js';

/** m/s, the way that it blows. */
export interface Wind {
  readonly x: number;
  readonly z: number;
}

/** It is moved only now and then, to the place where it will be at `dueAt`. Meanwhile it is on the straight line there. */
export interface MovingPuff {
  x: number;
  y: number;
  z: number;
  polygon: number;
  dueAt: number;
  /** When and where it set out, and its m/s along each axis. */
  movedAt: number;
  fromX: number;
  fromZ: number;
  speedX: number;
  speedZ: number;
  /** The side, 1 or −1, to which a wall is turning it, or 0. */
  side: number;
  /** Metres at `movedAt`, and metres a second. */
  radius: number;
  growth: number;
  /** Its strength in the middle times its radius cubed. */
  amount: number;
  bornAt: number;
}

/** Metres of a new puff's radius, and what that gains for each metre of wind and for each second. */
export const WIDTH = { atFirst: 0.7, perMetre: 0.11, perSecond: 0.08 };
/** Radians off the wind at which a blocked puff tries to go on. The last takes it out of shallow bays. */
const TURNS = [25, 50, 75, 100].map((degrees) => (degrees * Math.PI) / 180);
/** A puff that is sliding keeps to its side for as long as it can. One that has just met a wall turns as little as it can. */
const SLIDING = [...TURNS, ...TURNS.map((turn) => -turn)];
const MEETING = TURNS.flatMap((turn) => [turn, -turn]);
const MOST_STEPS = 16;
/** A puff that a wall holds up gains this share of the wind's widening, and spills over. Else it would swell far upwind. */
const HELD_UP = { growth: 0.25, halfLife: 8 };
/** Two puffs become one when they are within this share of a radius, and the wider is at most so many times as wide. */
const ALIKE = { gap: 0.7, ratio: 1.2 };

/** It stands still until it is blown. */
export function newPuff({ x, y, z, polygon }: Place, amount: number, bornAt: number): MovingPuff {
  // prettier-ignore
  return {
    x, y, z, polygon, dueAt: bornAt, movedAt: bornAt, fromX: x, fromZ: z, speedX: 0, speedZ: 0,
    side: 0, radius: WIDTH.atFirst, growth: 0, amount, bornAt,
  };
}

/** Call when it is due, before it is merged or blown on. */
export function arrive(puff: MovingPuff): void {
  puff.radius = radiusAt(puff, puff.dueAt);
  puff.movedAt = puff.dueAt;
}

/** `meeting` holds the side to which the last puff turned that met a wall head-on. They take turns, so a plume parts. */
export function blow(puff: MovingPuff, wind: Wind, until: number, airways: Airways, meeting: { side: number }): void {
  const seconds = until - puff.movedAt;
  const speed = Math.sqrt(wind.x * wind.x + wind.z * wind.z);
  puff.dueAt = until;
  puff.fromX = puff.x;
  puff.fromZ = puff.z;
  const isClear = speed === 0 || tryStep(puff, wind, 0, seconds, airways);
  const steps = isClear ? 0 : Math.ceil((speed * seconds) / SHORT_STEP);
  for (let left = Math.min(steps, MOST_STEPS); left > 0; left--) {
    if (tryStep(puff, wind, 0, seconds / steps, airways)) continue;
    const side = puff.side || (meeting.side = -meeting.side);
    const turns = puff.side ? SLIDING : MEETING;
    if (!turns.some((turn) => tryStep(puff, wind, side * turn, seconds / steps, airways))) break;
  }
  puff.speedX = (puff.x - puff.fromX) / seconds;
  puff.speedZ = (puff.z - puff.fromZ) / seconds;
  const headway = isClear ? 1 : (puff.speedX * wind.x + puff.speedZ * wind.z) / (speed * speed);
  const heldUp = Math.min(1, Math.max(0, 1 - headway));
  puff.growth = WIDTH.perMetre * speed * (1 - heldUp * (1 - HELD_UP.growth)) + WIDTH.perSecond;
  if (heldUp > 0) puff.amount *= 0.5 ** ((heldUp * seconds) / HELD_UP.halfLife);
}

/** Takes a younger puff into an older one, if no nose could tell. Both must have just arrived. */
export function absorb(older: MovingPuff, younger: MovingPuff, airways: Airways): boolean {
  const x = younger.x - older.x;
  const z = younger.z - older.z;
  const isAlike = older.radius <= ALIKE.ratio * younger.radius && older.side === younger.side;
  if (!isAlike || x * x + z * z + (younger.y - older.y) ** 2 > (ALIKE.gap * younger.radius) ** 2) return false;
  const share = younger.amount / (older.amount + younger.amount) || 0;
  const middle = airways.isClear(older, younger) && airways.step(older, x * share, z * share);
  if (!middle) return false;
  moveTo(older, middle);
  older.radius += (younger.radius - older.radius) * share;
  older.bornAt += (younger.bornAt - older.bornAt) * share;
  older.amount += younger.amount;
  return true;
}

export function pointAt({ fromX, y, fromZ, speedX, speedZ, movedAt }: MovingPuff, time: number): Point {
  return { x: fromX + speedX * (time - movedAt), y, z: fromZ + speedZ * (time - movedAt) };
}

export function radiusAt({ radius, growth, movedAt }: MovingPuff, time: number): number {
  return radius + growth * (time - movedAt);
}

/** In its middle. */
export function strengthAt(puff: MovingPuff, time: number): number {
  const radius = radiusAt(puff, time);
  return puff.amount / (radius * radius * radius);
}

function tryStep(puff: MovingPuff, wind: Wind, turn: number, seconds: number, airways: Airways): boolean {
  const x = turn === 0 ? wind.x : wind.x * Math.cos(turn) - wind.z * Math.sin(turn);
  const z = turn === 0 ? wind.z : wind.x * Math.sin(turn) + wind.z * Math.cos(turn);
  const place = airways.step(puff, x * seconds, z * seconds);
  if (!place) return false;
  moveTo(puff, place);
  puff.side = Math.sign(turn);
  return true;
}

function moveTo(puff: MovingPuff, { x, y, z, polygon }: Place): void {
  puff.x = x;
  puff.y = y;
  puff.z = z;
  puff.polygon = polygon;
}
