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
    const { shares, strength } = unblocked(all, nose, faintest, airways);
    if (strength < faintest) continue;
    const total = sumOf(shares, () => 1);
    const mean = (of: (share: Share) => number): number => sumOf(shares, of) / total;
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
 * Lines are dear, so they are tested strongest first, and only until what is known to arrive outweighs what is left. As
 * much of that is taken to arrive as did of the others. So a scent is never smelled without a clear line.
 */
function unblocked(
  all: Share[],
  nose: Place,
  faintest: number,
  airways: Airways,
): { shares: Share[]; strength: number } {
  const total = sumOf(all, () => 1);
  const shares: Share[] = [];
  let [arrives, left] = [0, total];
  for (const share of total < faintest ? [] : all.sort((a, b) => b.strength - a.strength)) {
    if (arrives + left < faintest) break;
    if (arrives >= left) shares.push(share);
    else {
      left -= share.strength;
      if (!airways.isClear(nose, share.puff)) continue;
      arrives += share.strength;
      shares.push(share);
    }
  }
  return { shares, strength: arrives > 0 ? (total * arrives) / (total - left) : 0 };
}

function sumOf(shares: readonly Share[], of: (share: Share) => number): number {
  return shares.reduce((sum, share) => sum + share.strength * of(share), 0);
}
