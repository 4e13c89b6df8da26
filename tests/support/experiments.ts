// Whole hunts that measure what the demo's controls do. The tests run them on a few seeds, and the benchmark on many.
import { STEP } from '../../src/demo/sim/basics/clock.js';
import { bearing, distance, minBy, nearest } from '../../src/demo/sim/basics/space.js';
import type { Chase } from '../../src/demo/sim/plans/chase.js';
import { Session } from '../../src/demo/sim/session/session.js';
import { endingOf as sentenceOf } from '../../src/demo/sim/story/sentences.js';
import { lastingLoss } from '../../src/demo/sim/story/story.js';
import { futureOf, FUTURES } from '../../src/demo/sim/trials/futures.js';
import { play } from '../../src/demo/sim/trials/play.js';
import { verdictOn } from '../../src/demo/sim/trials/verdict.js';
import { World } from '../../src/demo/sim/world/world.js';
import { bare, xz } from './plots.js';
import { country, endingOf, meadowChase, noTricks, scenario, seeds, withWorld } from './world.js';

/** The first 15 s of the meadow chase, after a live change: where the hounds get to, and how long they are off the trail. */
export function opening(seed, changes) {
  return withWorld({ scenario: meadowChase, seed }, (world) => {
    world.send({ type: 'set', changes });
    const { hounds } = world.population;
    let lost = 0;
    world.run(15, () => {
      lost +=
        (STEP * hounds.filter(({ activity }) => ['casting', 'searching', 'gave-up'].includes(activity)).length) /
        hounds.length;
      return false;
    });
    return { lost, positions: hounds.map(({ position }) => position) };
  });
}

/** Watches the endless hunt from the end of its first minute until `until` seconds. */
export function endlessHunt({ on = country, id = 'hunt', seed, settings = {}, until = 540 }) {
  const session = new Session(on(), { scenario: scenario(id), seed, settings }, () => 0);
  const seen = { chases: [], longestBlind: 0, visited: new Set() };
  let blind = 0;
  session.run(60);
  let counted = session.view.score.outcome;
  session.run(until - 60, () => {
    const { hounds, score, story, time } = session.view;
    blind = hounds.every(({ activity }) => ['searching', 'gave-up'].includes(activity)) ? blind + STEP : 0;
    seen.longestBlind = Math.max(seen.longestBlind, blind);
    if (!score.outcome || score.outcome === counted) return;
    counted = score.outcome;
    seen.chases.push({ ending: endingOf(score.outcome), seconds: time - score.letGoAt, marks: story.marks });
    for (const [name, place] of Object.entries(on().level.places)) {
      if (story.route.some((point) => distance(point, place) < 5 && Math.abs(point.y - place.y) < 1))
        seen.visited.add(name);
    }
  });
  session.destroy();
  return seen;
}

/** So many chases: each seed's first, as in a trial, or the ten that follow it in the endless hunt. */
export function chasesOf({ on = country, id = 'anywhere', settings = {}, count, isEndless = false }) {
  const chases = [];
  for (let seed = 1; chases.length < count; seed++) {
    let chase: Chase = { scenario: scenario(id), seed, settings };
    for (let played = 0; played < (isEndless ? 11 : 1); played++) {
      const world = World.open(on(), chase, false);
      const { referee, story, population, field } = world;
      let [blind, longestBlind] = [0, 0];
      const watch = (isDone) =>
        world.run(300, () => {
          blind = population.hounds.every(({ activity }) => ['searching', 'gave-up'].includes(activity))
            ? blind + STEP
            : 0;
          longestBlind = Math.max(longestBlind, blind);
          return isDone();
        });
      watch(() => referee.phase === 'ending');
      const { outcome, letGoAt, catcher } = referee;
      const ahead = story.route.slice(story.reached).flatMap((point) => field.graph.locate(point) ?? []);
      const record = {
        chase,
        isCaught: outcome.kind === 'caught',
        seconds: outcome.time - letGoAt,
        sentence: sentenceOf(world.view, outcome, {}),
        cause: outcome.kind === 'caught' ? undefined : (lastingLoss(story)?.cause ?? 'time ran out'),
        marks: story.marks,
        catcher: catcher && { name: catcher.name, metres: distance(catcher.position, referee.subject.position) },
        // The pack never got going, or hardly had to.
        isDud: !story.hadTrail || story.reached < 8 || outcome.time - letGoAt < 4,
        // What lay on the route that the pack never covered.
        scentsAhead: new Set(ahead.flatMap((ref) => field.records(ref).map(({ scent }) => scent.split(' ')[0]))),
        areasAhead: new Set(ahead.map((ref) => field.graph.areaId(ref))),
      };
      if (isEndless) watch(() => world.isOver);
      if (played > 0 || !isEndless) chases.push({ ...record, longestBlind });
      chase = world.next;
      world.destroy();
    }
  }
  return chases;
}

/** The verdict on each of some changes, made 3 s into a chase; none if that is over by then. */
export function verdictsOn(chase: Chase, changes) {
  const world = World.open(country(), chase);
  world.run(world.referee.letGoAt - world.time + 3);
  const commands = changes.map((change) => ({ ...change(world), step: world.steps }));
  const isOver = world.referee.phase === 'ending';
  world.destroy();
  if (isOver) return undefined;
  const playAll = (command, isChanged) =>
    seeds(FUTURES).map((luck) => play(country(), futureOf({ ...chase, commands: [command] }, luck - 1, isChanged)));
  const unchanged = playAll(commands[0], false);
  return commands.map((command) => {
    const pairs = playAll(command, true).map((future, luck) => [future, unchanged[luck]] as const);
    return verdictOn(pairs, [command], world.chase.settings, 'fox');
  });
}

export const placebo = () => ({ type: 'set', changes: { houndSpeed: 4.61 } });
/** Where the D key drops it. */
export const decoyAhead = ({ story: { route, reached } }) => ({
  type: 'place',
  what: 'decoy',
  at: route.at(reached + 18) ?? route.at(-1),
});

export const meanShift = (a, b) =>
  a.positions.reduce((sum, at, index) => sum + distance(at, b.positions[index]), 0) / a.positions.length;

/** The polygon where the fox was a given number of seconds ago, or nearest to that. */
function trailAt(world, age) {
  const { field, terrain, population } = world;
  const laidAt = (ref) => field.records(ref).find(({ scent }) => scent === population.prey[0].scent)?.time ?? -Infinity;
  return field.graph.centre(minBy(terrain.refs, (ref) => Math.abs(field.time - age - laidAt(ref))));
}

const dropOnTrail = (age) => (world) => world.send({ type: 'place', what: 'decoy', at: trailAt(world, age) });

/** Seconds from letting go to the catch, or `Infinity`, with some change made 3 s in or without one. */
export function timeToCatch(id, seed, change = undefined) {
  return withWorld({ scenario: id, seed }, (world) => {
    world.run(3);
    if (change) world.send(change(world));
    world.run(120, () => world.referee.outcome !== undefined);
    return world.referee.outcome?.kind === 'caught' ? world.referee.outcome.time : Infinity;
  });
}

const lone = { prey: 1, bystanders: 0, ...noTricks };
/** The meadow chase with another route, and without the patch of garlic on it. */
const meadowFox = (route, headStart) =>
  bare({
    kind: 'lesson',
    kennel: [-24, 34],
    headStart,
    timeLimit: 120,
    route: [xz(-24, 33), ...route],
    afterwards: 'roams',
    settings: { garlic: 10, diffusionRate: 0.3 },
  });
const toTheStream = [xz(-16, 20), xz(-12, 4), xz(-10, -3)];

/** Each is a pair of set-ups that differ in the one thing. */
export const getaways = {
  'a decoy on the bend before the garlic': (on) => ({
    setUp: { scenario: meadowChase, settings: lone },
    meddle: (world) => on && dropOnTrail(15)(world),
  }),
  'a 45 m wade': (on) => ({
    setUp: {
      scenario: meadowFox(
        [...toTheStream, ...(on ? [{ at: xz(35, 3), wading: true }] : [xz(0, 4), xz(20, 4), xz(35, 9)]), xz(40, 20)],
        22,
      ),
      settings: lone,
    },
  }),
  'heavy rain': (on) => ({
    setUp: { scenario: meadowChase, settings: lone },
    meddle: (world) => world.send({ type: 'set', changes: { rain: on ? 1 : 0 } }),
  }),
};

/** Whether the fox is still free when the pack gives up. A chase that is still on after two minutes is no escape. */
export function getsAway({ setUp, meddle = undefined }, seed) {
  return withWorld({ ...setUp, seed }, (world) => {
    meddle?.(world);
    world.run(120, () => world.referee.outcome !== undefined);
    return endingOf(world.referee.outcome) === 'got away';
  });
}

/** Seconds from first losing a trail at a 16 m gap, in which the prey turned, to the first hound having it again. */
export function recoveryTime(hounds, seed) {
  const turn = seed * 2.4;
  const [x, z] = [Math.cos(turn) * 0.6 + 0.3, Math.sin(turn)];
  const along = (metres) => xz(-2 + (x * metres) / Math.hypot(x, z), 24 + (z * metres) / Math.hypot(x, z));
  const route = [xz(-26, 24), xz(-2, 24), along(16), xz(30, along(16)[2])];
  const setUp = { scenario: bare({ kennel: [-27, 24], headStart: 30, route, gap: [22, 38] }), seed };
  return withWorld({ ...setUp, settings: { ...lone, hounds, diffusion: false, patience: 120 } }, (world) => {
    const some = (...activities) => world.population.hounds.some(({ activity }) => activities.includes(activity));
    world.run(30, () => some('casting'));
    const lostAt = world.time;
    // By the field's own times: a hound misjudges the age of a faint footprint by many seconds.
    const isLaidLate = (ref) => world.field.records(ref).some(({ scent, time }) => scent === 'fox 1' && time > 13);
    const isBeyondGap = ({ decision }) =>
      decision?.smelled.some(({ ref, kind }) => kind === 'trail' && isLaidLate(ref));
    world.run(120, () => world.population.hounds.some(isBeyondGap));
    return world.time - lostAt;
  });
}

/** Plays the fox along the shortest way to the den. It drops `decoys` as the pack closes in, or from `dropsAt` seconds. */
export function playFox(seed, decoys, dropsAt = undefined) {
  return withWorld({ scenario: 'fox', seed }, (world) => {
    const { terrain, population, referee } = world;
    const [fox] = population.prey;
    const route = terrain.path(fox.position, referee.home.den);
    let droppedAt = -Infinity;
    world.run(90, () => {
      if (route.length > 1 && distance(route[0], fox.position) < 0.6) route.shift();
      world.send({ type: 'steer', course: bearing(fox.position, route[0]) });
      const isDue = dropsAt === undefined ? nearest(population.hounds, fox.position, 11) : world.time >= dropsAt;
      if (isDue && world.decoysLeft > 3 - decoys && world.time - droppedAt > 4) {
        world.send({ type: 'drop-decoy' });
        droppedAt = world.time;
      }
      return referee.outcome !== undefined;
    });
    return referee.outcome?.kind;
  });
}
