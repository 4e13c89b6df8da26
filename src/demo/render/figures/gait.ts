import type { Point } from 'navscent';
import { clamp, mix, smoothstep } from '../../level/noise.js';
import type { Skeleton } from './model.js';

interface Gait {
  /** When each paw lands, as a share of the cycle: front left, front right, hind left, hind right. */
  readonly beats: readonly number[];
  /** The share of the cycle for which a paw is on the ground. */
  readonly duty: number;
  /** How high it is lifted, in lengths of the leg. */
  readonly lift: number;
}

const WALK: Gait = { beats: [0.25, 0.75, 0, 0.5], duty: 0.64, lift: 0.13 };
const TROT: Gait = { beats: [0.5, 1, 0, 0.5], duty: 0.4, lift: 0.22 };
const GALLOP: Gait = { beats: [0.46, 0.6, 0, 0.13], duty: 0.24, lift: 0.36 };
const BOUND: Gait = { beats: [0.5, 0.6, 0, 0], duty: 0.22, lift: 0.4 };
/** Speeds at which a gait gives way to the next, in units of √(g × leg), so that they hold for any size of animal. */
const BREAKS = { trot: 0.65, gallop: 1.6, within: 0.12 };
/** Lengths of the leg that a paw travels under the body, and from its place beyond which it must be set down anew. */
const SWEEP = { usual: 0.95, most: 0.8 };
/** Cycles a second. A standing animal keeps the beat, and steps only if a paw is out of place. */
const SLOWEST = 1.3;

/** Where an animal stands in one frame. */
export interface Bearing {
  readonly position: Point;
  readonly heading: number;
  readonly scale: number;
}

/** The legs of one animal. A paw on the ground keeps its place in the world, whatever the body does, so it never slides. */
export class Legs {
  /** Each paw in the model's own frame, in the order of `beats`. */
  readonly paws = [0, 1, 2, 3].map(() => ({ x: 0, y: 0, z: 0 }));
  /** Radians through the cycle. */
  angle = 0;
  /** From 0 to 1: how far a walk has become a trot, and a trot a gallop. */
  trot = 0;
  gallop = 0;
  /** Where each paw stands in the world while it is down, and where it left the ground in the model's frame. */
  private readonly planted: ({ x: number; z: number } | undefined)[] = [];
  private readonly lifted = [0, 1, 2, 3].map(() => ({ x: 0, z: 0 }));

  constructor(
    private readonly skeleton: Skeleton,
    private cycle: number,
  ) {}

  /** `speed` is in metres a second. */
  move({ position, heading, scale }: Bearing, speed: number, seconds: number): void {
    const { shoulder, hip, spread, bounds } = this.skeleton;
    const [leg, pace] = [hip[1], speed / scale];
    const froude = pace / Math.sqrt(9.8 * leg);
    const past = (limit: number): number => smoothstep(limit - BREAKS.within, limit + BREAKS.within, froude);
    const share = Math.min(1, 6 * seconds);
    this.trot = mix(this.trot, past(BREAKS.trot), share);
    this.gallop = mix(this.gallop, past(bounds ? 0.2 : BREAKS.gallop), share);
    const blended = (part: (gait: Gait) => number): number =>
      mix(mix(part(WALK), part(TROT), this.trot), part(bounds ? BOUND : GALLOP), this.gallop);

    const [duty, lift] = [blended((gait) => gait.duty), leg * blended((gait) => gait.lift)];
    const hertz = Math.max(SLOWEST, (pace * duty) / (SWEEP.usual * leg));
    const sweep = (pace * duty) / hertz;
    const hasSkipped = hertz * seconds > 0.5;
    this.cycle = (this.cycle + hertz * seconds) % 1;
    this.angle = 2 * Math.PI * this.cycle;
    const [sin, cos] = [Math.sin(heading), Math.cos(heading)];

    this.paws.forEach((paw, index) => {
      const [x, z] = [index % 2 ? -spread : spread, index < 2 ? shoulder[0] : hip[0]];
      const phase = (this.cycle + 1 - blended(({ beats }) => beats[index])) % 1;
      const from = this.lifted[index];
      if (hasSkipped) Object.assign(from, { x, z: z - sweep / 2 });
      if (phase >= duty) {
        const swung = (phase - duty) / (1 - duty);
        // It trails behind as it leaves the ground, and reaches out before it lands.
        const reach = smoothstep(0, 1, swung) - 0.22 * this.gallop * Math.sin(2 * Math.PI * swung);
        const way = Math.hypot(x - from.x, z + sweep / 2 - from.z);
        paw.x = mix(from.x, x, reach);
        paw.z = mix(from.z, z + sweep / 2, reach);
        paw.y = lift * clamp(way / (0.4 * leg), 0, 1) * Math.sin(Math.PI * swung) ** 0.7;
        this.planted[index] = undefined;
        return;
      }
      const spot = hasSkipped ? undefined : this.planted[index];
      if (spot) {
        const [east, south] = [(spot.x - position.x) / scale, (spot.z - position.z) / scale];
        [paw.x, paw.z] = [east * cos - south * sin, east * sin + south * cos];
      }
      if (!spot || Math.hypot(paw.x - x, paw.z - z) > SWEEP.most * leg)
        [paw.x, paw.z] = [x, z + sweep * (0.5 - phase / duty)];
      paw.y = 0;
      this.planted[index] = {
        x: position.x + scale * (paw.x * cos + paw.z * sin),
        z: position.z + scale * (paw.z * cos - paw.x * sin),
      };
      [from.x, from.z] = [paw.x, paw.z];
    });
  }
}
