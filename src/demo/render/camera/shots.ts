import type { Point } from 'navscent';
import type { Bounds } from '../../level/bounds.js';
import { clamp } from '../../level/noise.js';
import { bearing, distance } from '../../sim/basics/space.js';
import type { AnimalView, WorldView } from '../../sim/view.js';
import type { ViewOptions } from '../stage-api.js';
import { isAtCheck } from './lead-hound.js';

/** What the camera should show, and from where. Lengths are metres for a walker of the countryside's size. */
export interface Shot {
  /** Radians above the horizon. */
  readonly pitch: number;
  /** It draws back from `nearest` until all that it holds is in view, but no further than `furthest`. */
  readonly nearest: number;
  readonly furthest: number;
  readonly holds: readonly Point[];
  /** How far beyond those it aims, to show the ground ahead. */
  readonly leads: number;
  /** The heading to look along. Without one the camera does not turn. */
  readonly heading?: number;
}

/** The camera never goes so low that the sky fills the picture, so on a trail it is as low as the screen allows. */
const TRAIL = { pitch: 0, nearest: 12, furthest: 15, leads: 3 };
const CHECK = { pitch: 0.6, nearest: 15, furthest: 24, leads: 1 };
const KILL = { pitch: 0, nearest: 10, furthest: 18, leads: 0.5 };
const START = { pitch: 0, nearest: 12, furthest: 28, leads: 0 };
const ENDING = { pitch: 0.42, nearest: 9, furthest: Infinity, leads: 0 };
const LESSON = { pitch: 0.5, nearest: 19, furthest: 45, leads: 4 };
const PLAYER = { pitch: 0.6, nearest: 18, furthest: 40, leads: 2 };
/** High enough to show the prints that it has passed. */
const NOSE = { pitch: 0.8, nearest: 18, furthest: 18, leads: 0 };
const CROWD = { pitch: 0.62, nearest: 36, furthest: 36, leads: 4 };
const DIAGRAM = { pitch: 0.85, nearest: 22, furthest: Infinity, leads: 0 };
const CALM = { pitch: 0.85, nearest: 30, furthest: 45, leads: 0 };
const OVERVIEW = { pitch: 1.1, nearest: 20, furthest: Infinity, leads: 0 };
const MAP = { pitch: Math.PI / 2 - 0.01, nearest: 10, furthest: Infinity, leads: 0, heading: Math.PI };

/** Metres from the star within which a packmate, the quarry or its own guess belongs in the picture. */
const NEAR = { running: 5, casting: 12, quarry: 13, guess: 16 };
/** Metres along the quarry's route that the camera looks, and off it from which it no longer does. */
const ROUTE = { ahead: 12, within: 9 };
/** Metres that are shown round the points of a puzzle. */
const ROOM = 14;

/** The whole land from corner to corner, or the part round some points. */
export function mapShot(land: Bounds, points: readonly Point[] = []): Shot {
  const around = (at: Point, room: number): Point[] =>
    [land.min[1], land.max[1]].flatMap((y) =>
      [-room, room].map((by) => ({
        x: clamp(at.x + by, land.min[0], land.max[0]),
        y,
        z: clamp(at.z + by, land.min[2], land.max[2]),
      })),
    );
  const holds = points.length > 0 ? points.flatMap((at) => around(at, ROOM)) : around({ x: 0, y: 0, z: 0 }, Infinity);
  return { ...MAP, holds };
}

/** The shot for a moment of a hunt. `course` is the way that the star has lately gone, if it has been running. */
export function shotOf(
  world: WorldView,
  view: Pick<ViewOptions, 'pinned' | 'navmesh' | 'noseOnly' | 'reducedMotion'>,
  star: AnimalView,
  course: number | undefined,
  unit: number,
): Shot {
  const { kind, score, story, hounds, animals } = world;
  const at = star.position;
  const near = (others: readonly { position: Point }[], metres: number): Point[] =>
    others.flatMap(({ position }) => (distance(position, at) < metres * unit ? position : []));
  // A view through a hound's nose must not give the quarry away by where it looks.
  const quarry = score.subject && (!view.noseOnly || star.activity === 'chasing') ? [score.subject] : [];

  if (view.pinned) return { ...DIAGRAM, holds: [at, view.pinned] };
  if (score.phase === 'ending' && score.subject) {
    if (star.steered && star.species === 'hound') return { ...OVERVIEW, holds: [at, ...story.route] };
    const holds = [at, score.subject.position];
    const isApart = distance(at, holds[1]) > NEAR.running * unit;
    if (view.reducedMotion) return { ...CALM, furthest: Infinity, holds };
    return { ...ENDING, holds, heading: isApart && !star.steered ? bearing(at, holds[1]) : undefined };
  }
  if (view.reducedMotion) return { ...CALM, holds: [at] };
  if (view.navmesh) return { ...DIAGRAM, holds: [at] };
  // Keys push in screen directions, so a player's camera does not turn. A fox is shown the pack before it sets off.
  if (star.steered && star.species === 'hound') return { ...NOSE, holds: [at] };
  if (star.steered) return { ...PLAYER, holds: [at, ...near(hounds, world.time > 0 ? NEAR.casting : Infinity)] };
  if (!kind.hasChases) return { ...CROWD, holds: [at] };

  const reached = story.route.at(story.reached);
  const onward = story.route.at(story.reached + ROUTE.ahead) ?? story.route.at(-1);
  const isOnRoute = !view.noseOnly && reached && onward && distance(reached, at) < ROUTE.within * unit;
  const heading = isOnRoute && distance(onward, at) > NEAR.running * unit ? bearing(at, onward) : course;
  const foragers = animals.flatMap(({ species, decision, position }) =>
    species === 'hare' && decision ? position : [],
  );
  const goal = star.activity === 'casting' && star.decision?.goal;
  const guess = goal ? near([{ position: goal }], NEAR.guess) : [];
  if (foragers.length > 0) return { ...LESSON, leads: 0, holds: [at, ...foragers, ...near(quarry, Infinity)] };
  if (kind.group === 'Learn' && !view.noseOnly)
    return { ...LESSON, holds: [at, ...near(hounds, Infinity), ...near(quarry, NEAR.quarry), ...guess], heading };

  const [prey] = near(quarry, NEAR.quarry);
  if (prey && star.activity === 'waiting') return { ...START, holds: [at, prey], heading };
  if (prey && star.activity === 'chasing') return { ...KILL, holds: [at, prey], heading };
  if (!isAtCheck(world, star)) return { ...TRAIL, holds: [at, ...near(hounds, NEAR.running)], heading };
  return { ...CHECK, holds: [at, ...near(hounds, NEAR.casting), ...guess], heading: isOnRoute ? heading : undefined };
}
