import type { Point } from 'navscent';
import type { Ground } from '../../level/ground.js';
import type { Hound } from '../animals/hound.js';
import { distance, minBy, roundedPoint } from '../basics/space.js';
import { StuckWatch } from '../movement/stuck-watch.js';
import type { Chase } from '../plans/chase.js';
import { isChange } from '../plans/command.js';
import { lastingLoss } from '../story/story.js';
import type { Cause, Outcome, StoryView } from '../view.js';
import { World } from '../world/world.js';
import { Recorder, type Film } from './film.js';

/** Steps between the points of a track, and the hounds whose tracks are kept to choose from. */
const TRACK_EVERY = 12;
const MOST_TRACKED = 8;

/** A chase to be played without a viewer, and what is wanted of it besides its result. */
export interface Order extends Chase {
  readonly keeps?: 'track' | 'film';
}

export interface Loss {
  readonly at: Point;
  /** `lost` is for good, `unfound` a trail that the pack never had, and `regained` a loss that did not save the quarry. */
  readonly kind: 'regained' | 'lost' | 'unfound';
  readonly cause: Cause | undefined;
  /** Where the pack had the trail again, and after how many seconds. */
  readonly regained?: { readonly at: Point; readonly seconds: number };
}

/** Plain data, so that it can cross from a worker. */
export interface Result {
  /** Of the chase's subject. One that is `held up` never got home, and one that is found counts as `caught`. */
  readonly fate: 'caught' | 'free' | 'held up' | 'taken away';
  readonly outcome: Outcome['kind'] | undefined;
  /** To the end of the chase. */
  readonly seconds: number;
  /** Why it was not caught, or else where it was. */
  readonly cause: string | undefined;
  readonly caughtAt: Point | undefined;
  /** Where the pack met the trail, and where it lost it, in order. */
  readonly met: StoryView['met'];
  readonly losses: readonly Loss[];
  /** How many animals were ever stuck, or off the mesh. */
  readonly stuck: number;
  readonly offMesh: number;
  /** Of the hound that ended nearest to the subject, from the last change of luck. */
  readonly track: readonly Point[];
  /** Of the hounds and the quarry, to the end of the ending. */
  readonly film: Film | undefined;
}

/** One chase up to its outcome; where the hunt runs on, up to its first catch. */
export function play(ground: Ground, order: Order): Result {
  const world = World.open(ground, order, false);
  const { referee, story, population, staged } = world;
  const { catches } = referee;
  const stuckWatch = new StuckWatch();
  const branch = order.commands?.findLast((one) => !isChange(one))?.step ?? 0;
  const tracks = new Map<Hound, Point[]>();
  const filmed = order.keeps === 'film' ? [...population.hounds, ...population.prey.slice(0, 1)] : [];
  const recorder = new Recorder(filmed, world.steps);
  recorder.record();
  while (referee.phase !== 'ending' && referee.catches === catches && world.time < world.letGoAt + staged.timeLimit) {
    stuckWatch.inspect(world.view);
    if (order.keeps === 'track' && world.steps >= branch && (world.steps - branch) % TRACK_EVERY === 0) {
      for (const hound of population.hounds.slice(0, MOST_TRACKED)) {
        tracks.set(hound, [...(tracks.get(hound) ?? []), hound.position]);
      }
    }
    world.step();
    recorder.record();
  }

  const { outcome, subject } = referee;
  const isCaught = referee.catches > catches || outcome?.kind === 'found';
  const isThere = [...population.prey, ...world.sources.all].some((one) => one === subject);
  const isHeldUp = referee.home && outcome?.timedOut;
  const nearestHound = minBy(tracks.keys(), ({ position }) => (subject ? distance(position, subject.position) : 0));
  const result: Omit<Result, 'film'> = {
    fate: isCaught ? 'caught' : isHeldUp ? 'held up' : isThere ? 'free' : 'taken away',
    outcome: outcome?.kind,
    seconds: world.time - referee.timedFrom,
    cause: isCaught ? undefined : causeOf(outcome, story),
    caughtAt: isCaught ? subject?.position : undefined,
    met: story.met,
    losses: lossesIn(story, isCaught),
    stuck: stuckWatch.stuck.size,
    offMesh: stuckWatch.offMesh.size,
    track: (nearestHound && tracks.get(nearestHound)) ?? [],
  };
  while (order.keeps === 'film' && !world.isOver) {
    world.step();
    recorder.record();
  }
  world.destroy();
  return { ...result, film: order.keeps === 'film' ? recorder.film : undefined };
}

function causeOf(outcome: Outcome | undefined, story: StoryView): string {
  if (outcome?.kind === 'wrong animal') return outcome.kind;
  const unfound = outcome?.kind === 'reached the den' && story.hadTrail ? 'outran the pack' : 'never found';
  return (outcome && lastingLoss(story)?.cause) ?? (!outcome || outcome.timedOut ? 'time ran out' : unfound);
}

function lossesIn(story: StoryView, isCaught: boolean): Loss[] {
  const { marks, hadTrail } = story;
  const last = isCaught ? undefined : lastingLoss(story);
  return marks.flatMap((mark, at): Loss[] => {
    if (mark.kind !== 'lost' || !(hadTrail || mark === last)) return [];
    const find = marks.slice(at).find(({ kind }) => kind === 'found');
    const regained = find && { at: roundedPoint(find.position), seconds: find.time - mark.time };
    const kind = mark !== last ? 'regained' : hadTrail ? 'lost' : 'unfound';
    return [{ at: roundedPoint(mark.position), kind, cause: mark.cause, regained }];
  });
}
