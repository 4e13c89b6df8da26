// A future is a chase played exactly up to the viewer's first change, and on from there with other luck.
import type { Point } from 'navscent';
import type { Ground } from '../../level/ground.js';
import { least, gap } from '../space.js';
import { World } from '../world.js';
import { BEFOREHAND, type Chase, type Stamped } from './chase.js';

/** Lucks that are each played with the viewer's changes and without. */
export const FUTURES = 16;
/** Steps between the points of a track, and the hounds whose tracks are kept to choose from. */
const TRACK_EVERY = 12;
const MOST_TRACKED = 8;

/** What became of the quarry that the chase began with. Another animal's catch leaves it free. */
export interface Future {
  readonly fate: 'caught' | 'free' | 'taken away';
  /** From when the hounds were let go to the end. */
  readonly seconds: number;
  /** Of the hound that ended nearest to it, from where the future branches off. */
  readonly track: readonly Point[];
}

export const isChange = ({ type }: Stamped): boolean => type !== 'luck';

/** The step at which the futures of a chase with changes branch off. */
export const branchOf = ({ commands = [] }: Chase): number => Math.max(0, commands.find(isChange)?.step ?? 0);

export function futureOf(chase: Chase, luck: number, isChanged: boolean): Chase {
  const { commands = [], seed } = chase;
  const step = branchOf(chase);
  const isEarlier = (one: Stamped): boolean => one.step === BEFOREHAND || (!isChange(one) && one.step <= step);
  const all: Stamped[] = [
    ...commands.filter(isEarlier),
    { type: 'luck', step, seed: (seed % 1e7) * FUTURES + luck },
    ...commands.filter((one) => !isEarlier(one) && isChange(one)),
  ];
  return { ...chase, commands: all.filter((one) => isChanged || !isChange(one)) };
}

export function runFuture(ground: Ground, chase: Chase): Future {
  const world = World.open(ground, chase, false);
  const { referee, population, rules } = world;
  const quarry = referee.firstSubject;
  const branch = chase.commands?.findLast((one) => !isChange(one))?.step ?? 0;
  const tracks = new Map<unknown, Point[]>();
  for (; referee.phase !== 'ending'; world.step()) {
    if (world.steps < branch || (world.steps - branch) % TRACK_EVERY > 0) continue;
    for (const hound of population.hounds.slice(0, MOST_TRACKED))
      tracks.set(hound, [...(tracks.get(hound) ?? []), hound.position]);
  }
  const { outcome, subject, letGoAt } = referee;
  const isSeized = outcome?.kind === 'caught' || outcome?.kind === 'found';
  const isThere = [...population.prey, ...world.sources.all].some((one) => one === quarry);
  const isQuarry = subject === quarry || rules.seeksStillThing;
  const fate = isSeized && isQuarry ? 'caught' : isThere || (outcome && isQuarry) ? 'free' : 'taken away';
  const track = least(tracks.values(), (points) => (quarry ? gap(points[points.length - 1], quarry.position) : 0));
  world.destroy();
  return { fate, seconds: world.time - letGoAt, track: track ?? [] };
}
