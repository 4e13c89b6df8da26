import type { Point } from 'navscent';
import type { Ground } from '../../level/ground.js';
import type { Animal } from '../animals/animal.js';
import type { Outcome } from '../view.js';
import { gap } from '../space.js';
import { World, type SetUp } from '../world.js';

/** Seconds that a hunt may take when its scenario sets no limit. */
export const TIME_LIMIT = 180;
/** An animal that means to move, and stays within this many metres for this many seconds, is stuck. */
const STUCK_WITHIN = 0.5;
const STUCK_AFTER = 10;

export interface HuntResult {
  /** Seconds to the first catch or find of something hunted. */
  readonly seconds: number | undefined;
  readonly outcome: Outcome['kind'] | undefined;
  /** How many animals were ever stuck, or off the mesh. */
  readonly stuck: number;
  readonly offMesh: number;
}

export interface TrialSummary {
  readonly runs: number;
  readonly caught: number;
  /** Among the hunts with a catch. */
  readonly medianSeconds: number | null;
  readonly stuck: number;
  readonly offMesh: number;
}

/** Watches a world, step by step, for animals that are stuck or off the mesh. */
export class Marshal {
  readonly stuck = new Set<number>();
  readonly offMesh = new Set<number>();
  /** Seconds: the nearest that any animal came to being stuck. */
  longestHold = 0;
  private readonly marks = new WeakMap<Animal, { position: Point; time: number }>();

  inspect({ population, time }: World): void {
    for (const animal of population.all) {
      const { position } = animal;
      const mark = this.marks.get(animal);
      if (!animal.spot || !Number.isFinite(position.x + position.y + position.z)) this.offMesh.add(animal.id);
      if (!mark || !animal.pilot.wantsToMove || gap(mark.position, position) > STUCK_WITHIN) {
        this.marks.set(animal, { position, time });
      } else {
        this.longestHold = Math.max(this.longestHold, time - mark.time);
        if (time - mark.time > STUCK_AFTER) this.stuck.add(animal.id);
      }
    }
  }
}

/** One full hunt with crowd movement, up to the first catch or the time limit. */
export function runHunt(ground: Ground, setUp: SetUp): HuntResult {
  const world = new World(ground, setUp);
  const { referee, scenario } = world;
  const marshal = new Marshal();
  world.run(scenario.timeLimit ?? TIME_LIMIT, () => {
    marshal.inspect(world);
    return referee.catches > 0 || (scenario.endsAtFirst === true && referee.outcome !== undefined);
  });
  const outcome = referee.outcome?.kind;
  const seconds = referee.catches > 0 && outcome !== 'wrong animal' ? world.time : undefined;
  world.destroy();
  return { seconds, outcome, stuck: marshal.stuck.size, offMesh: marshal.offMesh.size };
}

export function summarise(results: readonly HuntResult[]): TrialSummary {
  const times = results.flatMap(({ seconds }) => seconds ?? []);
  const middle = median(times);
  return {
    runs: results.length,
    caught: times.length,
    medianSeconds: middle === undefined ? null : Math.round(middle * 10) / 10,
    stuck: results.reduce((sum, { stuck }) => sum + stuck, 0),
    offMesh: results.reduce((sum, { offMesh }) => sum + offMesh, 0),
  };
}

export function median(values: readonly number[]): number | undefined {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted.length === 0 ? undefined : (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
