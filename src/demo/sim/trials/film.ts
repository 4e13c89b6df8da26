import type { Point } from 'navscent';
import { TRACK } from '../animals/hound.js';
import { STEP } from '../basics/clock.js';
import type { Activity, AnimalView, Footfall } from '../view.js';

/** Plain data, so that it can cross from a worker. */
export interface Film {
  readonly firstStep: number;
  /** The hounds in order, and then the quarry. */
  readonly animals: readonly Recording[];
}

interface Recording extends Pick<AnimalView, 'id' | 'species' | 'scent' | 'strategy'> {
  /** For each step: x, y, z, heading and metres walked. */
  readonly motion: Float64Array;
  readonly activities: readonly Activity[];
}

const NUMBERS_A_STEP = 5;

/** Records some animals, a step at a time. */
export class Recorder {
  private readonly tapes: { animal: AnimalView; motion: number[]; activities: Activity[] }[];

  constructor(
    animals: readonly AnimalView[],
    private readonly firstStep: number,
  ) {
    this.tapes = animals.map((animal) => ({ animal, motion: [], activities: [] }));
  }

  record(): void {
    for (const { animal, motion, activities } of this.tapes) {
      motion.push(animal.position.x, animal.position.y, animal.position.z, animal.heading, animal.walked);
      activities.push(animal.activity);
    }
  }

  get film(): Film {
    const animals = this.tapes.map(({ animal: { id, species, scent, strategy }, motion, activities }) => {
      return { id, species, scent, strategy, motion: Float64Array.from(motion), activities };
    });
    return { firstStep: this.firstStep, animals };
  }
}

/** The animals of a film at a time. After its end they stay where they were. */
export function ghostsAt({ firstStep, animals }: Film, time: number): AnimalView[] {
  const now = Math.max(0, Math.round(time / STEP) - firstStep);
  return animals.map(({ motion, activities, ...identity }) => {
    const last = activities.length - 1;
    const read = (step: number, field: number): number =>
      motion[Math.max(0, Math.min(step, last)) * NUMBERS_A_STEP + field];
    const positionAt = (step: number): Point => ({ x: read(step, 0), y: read(step, 1), z: read(step, 2) });
    return {
      ...identity,
      position: positionAt(now),
      previousPosition: positionAt(now - 1),
      heading: read(now, 3),
      previousHeading: read(now - 1, 3),
      speed: (read(now, 4) - read(now - 1, 4)) / STEP,
      walked: read(now, 4),
      activity: activities[Math.min(now, last)],
      steered: false,
      get track(): Footfall[] {
        const track = [];
        const first = Math.max(0, Math.ceil((now - TRACK.seconds / STEP) / TRACK.every) * TRACK.every);
        for (let step = first; step <= Math.min(now, last); step += TRACK.every) {
          track.push({ position: positionAt(step), time: (firstStep + step) * STEP, activity: activities[step] });
        }
        return track;
      },
    };
  });
}
