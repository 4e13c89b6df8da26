// What a nose gets of the puffs round it: those with a clear line to it.
import type { Airways, Place } from './airways.js';
import { REACH, type Plume, type Weather } from './plume.js';
import { radiusAt, strengthAt, type MovingPuff, type Wind } from './puff.js';

/** One scent in the air at a point. */
export interface Airborne {
  readonly scent: string;
  readonly strength: number;
  /** Seconds since it was given off. */
  readonly age: number;
  /** The share by which it is stronger a metre along each axis. */
  readonly rise: { readonly x: number; readonly z: number };
  /** The draught that brings it: the wind, or what a wall has made of that. */
  readonly wind: Wind;
}

/** What one puff would give if nothing were in the way. */
interface Share {
  readonly puff: MovingPuff;
  readonly strength: number;
  readonly riseX: number;
  readonly riseZ: number;
}

/** Times its radius that a puff is tall, so that it reaches a nose on a hill or in a dip. */
const TALL = 3;
/** Of the faintest strength: a puff that gives less is passed over. */
const NEGLIGIBLE = 1 / 50;

/** Strongest first. */
export function smellAir(
  plumes: readonly Plume[],
  nose: Place,
  time: number,
  faintest: number,
  weather: Weather,
  airways: Airways,
): Airborne[] {
  const byScent = new Map<string, Share[]>();
  for (const plume of plumes) {
    if (!plume.mayReach(nose)) continue;
    let shares: Share[] | undefined;
    for (const puff of plume.puffs) {
      const x = puff.fromX + puff.speedX * (time - puff.movedAt) - nose.x;
      const z = puff.fromZ + puff.speedZ * (time - puff.movedAt) - nose.z;
      const spread = radiusAt(puff, time) ** 2;
      const squares = (x * x + z * z + ((puff.y - nose.y) / TALL) ** 2) / spread;
      if (squares > REACH * REACH) continue;
      const strength = strengthAt(puff, time) * Math.exp(-squares / 2);
      if (strength < NEGLIGIBLE * faintest) continue;
      if (!shares) byScent.set(plume.scent, (shares = byScent.get(plume.scent) ?? []));
      shares.push({ puff, strength, riseX: x / spread, riseZ: z / spread });
    }
  }
  const wind = weather.windAt(nose);
  const found: Airborne[] = [];
  for (const [scent, all] of byScent) {
    const shares = unblocked(all, nose, faintest, airways);
    const strength = sumOf(shares, () => 1);
    if (strength < faintest) continue;
    const mean = (of: (share: Share) => number): number => sumOf(shares, of) / strength;
    found.push({
      scent,
      strength,
      age: mean(({ puff }) => time - puff.bornAt),
      rise: { x: mean(({ riseX }) => riseX), z: mean(({ riseZ }) => riseZ) },
      wind: {
        x: wind.x + mean(({ puff }) => (puff.side ? puff.speedX - wind.x : 0)),
        z: wind.z + mean(({ puff }) => (puff.side ? puff.speedZ - wind.z : 0)),
      },
    });
  }
  return found.sort((a, b) => b.strength - a.strength);
}

/**
 * Lines are dear, so they are tested strongest first. If half of all the scent has arrived and nothing was blocked, the rest
 * is taken on trust. So a scent is never smelled without a clear line.
 */
function unblocked(all: Share[], nose: Place, faintest: number, airways: Airways): Share[] {
  const shares: Share[] = [];
  let [arrives, left, isShadowed] = [0, sumOf(all, () => 1), false];
  for (const share of left < faintest ? [] : all.sort((a, b) => b.strength - a.strength)) {
    if (!isShadowed && arrives >= left) return all;
    if (arrives + left < faintest || left < NEGLIGIBLE * arrives) break;
    left -= share.strength;
    if (airways.isClear(nose, share.puff)) {
      arrives += share.strength;
      shares.push(share);
    } else isShadowed = true;
  }
  return shares;
}

function sumOf(shares: readonly Share[], of: (share: Share) => number): number {
  return shares.reduce((sum, share) => sum + share.strength * of(share), 0);
}
