import { describe, expect, test } from 'vitest';
import { STEP } from '../../src/demo/sim/basics/clock.js';
import { Random } from '../../src/demo/sim/basics/random.js';
import { distance } from '../../src/demo/sim/basics/space.js';
import { BEFOREHAND } from '../../src/demo/sim/plans/command.js';
import { laterPlan } from '../../src/demo/sim/plans/scenarios.js';
import { ENDING } from '../../src/demo/sim/referee/referee.js';
import { endingOf as sentenceOf } from '../../src/demo/sim/story/sentences.js';
import { ghostsAt } from '../../src/demo/sim/trials/film.js';
import { leftAlone } from '../../src/demo/sim/trials/futures.js';
import { play } from '../../src/demo/sim/trials/play.js';
import { World } from '../../src/demo/sim/world/world.js';
import { randomCommand, stateHash } from '../support/chaos.js';
import { endlessHunt } from '../support/experiments.js';
import { at, bare, lawn, paddock, xz } from '../support/plots.js';
import { country, endingOf, noTricks, scenario, seeds, withSession, withWorld } from '../support/world.js';

const filmOf = (chase) => play(country(), { ...leftAlone(chase), keeps: 'film' }).film;
const straightRun = (parts = {}) =>
  bare({
    kennel: [-25, 0],
    headStart: 22,
    route: [xz(-24, 0), xz(26, 0)],
    kind: 'lesson',
    ...parts,
  });
const onTheLawn = { on: lawn, scenario: straightRun(), settings: { prey: 1, ...noTricks } };
const runUntil = (session, done) => {
  for (let left = 300 / STEP; !done(session.view); left--) {
    if (left < 0) throw new Error('It never happened');
    session.run(STEP);
  }
};
const toTheEnd = (world) => (world.run(200, () => world.referee.outcome !== undefined), world.referee.outcome);

describe('the endless hunt', () => {
  test('hands on where the pack stands, the score, and what was placed and set', () =>
    withSession({ on: paddock, scenario: 'anywhere' }, (session) => {
      session.send({ type: 'set', changes: { decoyLife: 300, decoyRadius: 1, rain: 0.05 } });
      session.send({ type: 'place', what: 'decoy', at: at(-13, 10) });
      session.send({ type: 'place', what: 'crate', at: at(-10, -8) });
      runUntil(session, ({ score }) => score.outcome);
      session.send({ type: 'gate', index: 0, open: false });
      runUntil(session, () => session.view.score.isOver);
      const [before, { life }] = [session.snapshot(), session.view.sources[0]];
      session.run(STEP);
      const after = session.snapshot();
      const { catches, escapes, settings, outcome, gates } = before;
      expect(session.chase.start.chases).toBe(1);
      expect(after).toMatchObject({ catches, escapes, settings, outcome, gates });
      expect(after.time).toBeCloseTo(before.time + STEP, 9);
      expect(session.view.sources[0].life).toBeCloseTo(life, 2);
      for (const kind of ['hounds', 'bystanders', 'decoys', 'crates']) {
        expect(after[kind]).toHaveLength(before[kind].length);
        for (const [index, one] of before[kind].entries()) expect(distance(one, after[kind][index])).toBeLessThan(0.5);
      }
    }));

  test('holds the pack while a new quarry lays a trail from near it', () =>
    withSession({}, (session) => {
      runUntil(session, ({ score }) => score.startsAt > 0);
      const { score, hounds } = session.view;
      const cover = score.subject.position;
      session.run(laterPlan.headStart - 1);
      expect(hounds.map(({ activity }) => activity)).toEqual(['waiting', 'waiting', 'waiting']);
      expect([distance(hounds[0].position, cover) < 4, score.subject.walked > 20]).toEqual([true, true]);
      session.run(2.5);
      expect(hounds.map(({ activity }) => activity)).toContain('tracking');
    }));

  test('stays alive, ranges over the countryside, and needs noses', () => {
    const watch = (count, settings) => seeds(count).map((seed) => endlessHunt({ seed, settings }));
    const catches = (hunts) => hunts.flatMap(({ chases }) => chases).filter(({ ending }) => ending === 'caught').length;
    const hunts = watch(8, {});
    expect(Math.max(...hunts.map(({ longestBlind }) => longestBlind))).toBeLessThanOrEqual(15);
    // The share of hunts in which some quarry gets there.
    const rateOf = (place) => hunts.filter(({ visited }) => visited.has(place)).length / hunts.length;
    for (const place of ['wood', 'ford', 'yard', 'maze']) expect(rateOf(place), place).toBeGreaterThanOrEqual(1 / 2);
    // A quarry that may lie up does so long before it gets that far.
    const runners = watch(8, { leaps: false, garlic: 0 });
    expect(runners.filter(({ visited }) => visited.has('loft')).length / 8).toBeGreaterThanOrEqual(1 / 8);
    expect(catches(watch(3, { strategy: 'noseless' }))).toBeLessThanOrEqual(catches(hunts.slice(0, 3)) / 4);
  });

  test('with no pack, or once its quarry is erased, goes on to the next chase and scores nothing', () =>
    withSession({ on: lawn, scenario: 'anywhere', settings: { hounds: 0 } }, (session) => {
      session.run(125);
      expect(session.chase.start).toMatchObject({ chases: 1, catches: 0, escapes: 0 });
      session.send({ type: 'remove', what: 'animal', id: session.view.score.subject.id });
      expect(sentenceOf(session.view, undefined, {})).toMatch(/^You took the (fox|hare) away/);
      session.run(5);
      expect(session.chase.start).toMatchObject({ chases: 2, catches: 0, escapes: 0 });
    }));
});

describe('the pack', () => {
  test('runs on where a strong trail ends, and fans out', () => {
    const broken = straightRun({ gap: [20, 60] });
    withWorld({ on: lawn, scenario: broken, settings: { prey: 1, decayRate: 0.01 } }, (world) => {
      const { hounds } = world.population;
      world.run(20, () => hounds[0].activity === 'casting');
      const { x } = hounds[0].position;
      world.run(1);
      expect(hounds[0].position.x - x).toBeGreaterThan(1.5);
      world.run(2.7);
      const across = hounds.map(({ position }) => position.z);
      expect(Math.max(...across) - Math.min(...across)).toBeGreaterThan(7);
    });
  });

  test('gathers at a catch, and the trail stays the hunted one', () =>
    withWorld(onTheLawn, (world) => {
      const { quarry } = world.view;
      toTheEnd(world);
      world.run(ENDING - 1);
      for (const { position } of world.view.hounds)
        expect(distance(position, world.referee.subject.position)).toBeLessThan(3);
      expect(world.view.quarry).toEqual(quarry);
    }));

  test.each([[['type']], [['type', 'individual']]])('is not stalled when Scent per is switched to %j', (identities) => {
    const running = straightRun({ headStart: 10 });
    const seconds = (switches) =>
      withWorld({ ...onTheLawn, scenario: running }, (world) => {
        for (const identity of switches) {
          world.send({ type: 'set', changes: { identity } });
          world.run(4);
        }
        expect(toTheEnd(world).kind).toBe('caught');
        return world.time;
      });
    expect(seconds(identities) - seconds([])).toBeLessThan(3);
  });

  test('gets at a carcass that a crate was put on', () =>
    withWorld({ on: lawn, scenario: bare({ kind: 'lesson' }), settings: { diffusionRate: 1 } }, (world) => {
      for (const what of ['carcass', 'crate']) world.send({ type: 'place', what, at: at(7, 0) });
      expect(toTheEnd(world)).toMatchObject({ kind: 'found', time: expect.toSatisfy((time) => time < 30) });
    }));
});

describe('the story', () => {
  const told = (setUp, meddle = undefined) =>
    withWorld(setUp, (world) => {
      meddle?.(world);
      const sentence = sentenceOf(world.view, toTheEnd(world), {});
      return { sentence, pins: world.story.marks.map(({ text }) => text) };
    });

  test.each([
    [
      'stream',
      {},
      /^The fox got away after \d+ s: the pack lost the trail in the water, with \w+ in the lead\.$/,
      'waded here',
    ],
    ['red-herring', {}, /got away .* masked by a decoy, /, 'lost here: masked by decoy'],
    [
      'red-herring',
      { masking: false },
      /^Caught the fox after \d+ s: the pack never lost the trail, and \w+ ran it down\.$/,
      'hid here',
    ],
    ['cold-trail', {}, /got away .* too faint/, 'lost here: too faint'],
    ['rule-against-hound', {}, /^Caught .* at a gap, but Tansy found it again \d+ s later\.$/, 'Tansy has it again'],
    ['hidden-carcass', {}, /^Found the carcass after \d+ s: the pack climbed its drifting scent/, undefined],
    ['hidden-carcass', { diffusion: false }, /still hidden after 20 s: its scent never drifted/, undefined],
    ['crowd', { identity: 'type' }, /^Caught the wrong hare/, undefined],
  ])('of %s with %j names the real cause', (id, settings, sentence, pin) => {
    const story = told({ scenario: id, settings });
    expect(story.sentence).toMatch(sentence);
    if (pin) expect(story.pins).toContain(pin);
  });

  test('blames the rain, and gives no nose the credit for a catch by sight', () => {
    const rain = (world) => world.send({ type: 'set', changes: { rain: 1 } });
    expect(told(onTheLawn, rain).sentence).toContain('to the rain');
    const near = straightRun({ route: [xz(-20, 0)] });
    expect(
      told({ on: lawn, scenario: near, settings: { prey: 1, strategy: 'noseless', houndSpeed: 1 } }).sentence,
    ).toContain('by sight alone');
  });

  test('blames crates that ring the pack', () => {
    const ring = (world) => {
      for (const turn of seeds(24)) {
        const [x, z] = [Math.cos, Math.sin].map((wave) => 6.3 * wave((turn * Math.PI) / 12));
        world.send({ type: 'place', what: 'crate', at: at(-23 + x, z) });
      }
    };
    expect(told(onTheLawn, ring).sentence).toMatch(/got away .*crates/);
  });

  test('owns to a loss when slow hounds are called off, and to a nose that was used until the last second', () => {
    expect(told({ scenario: 'cold-trail', settings: { houndSpeed: 1 } }).sentence).toMatch(
      /got away .* lost the trail .* too faint/,
    );
    const { time } = withWorld({}, toTheEnd);
    const late = (world) => (world.run(time - 0.5), world.send({ type: 'set', changes: { strategy: 'noseless' } }));
    expect(told({}, late).sentence).toMatch(/the pack lost the trail/);
  });

  test("ends the fox's game at the den, and with it the steering", () => {
    const game = straightRun({ route: [xz(20, 0), xz(25, 0)], kind: 'played', escape: 'home', headStart: 0 });
    withWorld({ on: lawn, scenario: game, settings: { prey: 1 } }, (world) => {
      world.send({ type: 'steer', course: Math.PI / 2 });
      expect(sentenceOf(world.view, toTheEnd(world), {})).toMatch(/^You reached the den/);
      world.send({ type: 'steer', course: 0 });
      world.run(30);
      expect([endingOf(world.referee.outcome), world.referee.catches]).toEqual(['reached the den', 0]);
      expect(distance(world.referee.subject.position, at(25, 0))).toBeLessThan(2.5);
    });
  });
});

describe('a chase as data', () => {
  /** Into the second chase, with a random command every second. Returns the state after each. */
  function meddle(session, seconds) {
    const random = new Random(2);
    runUntil(session, ({ score }) => score.startsAt > 0);
    return seeds(seconds).map(() => {
      session.run(1);
      const command = randomCommand(session.view, random, 6);
      if (command.what !== 'animal') session.send(command);
      return { time: session.view.time, hash: stateHash(session) };
    });
  }

  test('is rewound and played forward to exactly the states that it had', () =>
    withSession({}, async (session) => {
      const states = meddle(session, 14);
      for (const { time, hash } of [states[3], states[13], states[0], states[9]]) {
        await session.seek(time);
        expect(stateHash(session)).toBe(hash);
      }
      session.run(4);
      expect(stateHash(session)).toBe(states[13].hash);
    }));

  test('gets a new future from a change after a rewind', () =>
    withSession(onTheLawn, async (session) => {
      session.run(3);
      session.send({ type: 'place', what: 'decoy', at: at(10, 0) });
      session.run(5);
      await session.seek(1);
      expect([session.view.sources.length, session.progress.steps]).toEqual([0, 240]);
      session.send({ type: 'set', changes: { masking: false } });
      expect(session.progress.steps).toBe(30);
      session.run(5);
      expect([session.view.sources, session.chase.commands.map(({ type }) => type)]).toEqual([[], ['set']]);
    }));

  test('keeps its future, and records nothing, for a command that changes nothing', () =>
    withSession({ on: paddock, scenario: 'anywhere' }, async (session) => {
      session.run(4);
      await session.seek(1);
      for (const command of [
        { type: 'clear-decoys' },
        { type: 'set', changes: { masking: true } },
        { type: 'gate', index: 0, open: true },
        { type: 'wipe', at: at(500, 0) },
        { type: 'steer', course: 1 },
        { type: 'drop-decoy' },
        ...['source', 'animal', 'crate'].map((what) => ({ type: 'remove', what, id: 999 })),
      ])
        session.send(command);
      expect([session.chase.commands, session.progress.steps]).toEqual([[], 120]);
    }));

  test('is sought in slices, to the last goal given, within its own span', () => {
    let clock = 0;
    return withSession({ ...onTheLawn, now: () => clock++ }, async (session) => {
      session.run(5);
      let turns = 0;
      const timer = setInterval(() => turns++);
      void session.seek(1);
      await session.seek(2);
      clearInterval(timer);
      expect([session.view.time, turns > 10]).toEqual([2, true]);
      void session.seek(2.1);
      await session.seek(2.2);
      expect([session.view.time, session.isSeeking]).toEqual([2.2, false]);
      await session.seek(-5);
      expect(session.view.time).toBe(0);
      await session.seek(1e6);
      expect(session.view.time).toBeCloseTo(session.view.score.outcome.time + ENDING, 1);
    });
  });

  test('gives ghosts that are equal to an untouched run, step for step', async () => {
    const chase = await withSession({}, (session) => (meddle(session, 10), structuredClone(session.chase)));
    expect(chase.commands.length).toBeGreaterThan(3);
    const run = structuredClone(filmOf(chase));
    await withSession({}, (untouched) => {
      runUntil(untouched, ({ score }) => score.startsAt > 0);
      const seen = (animals) => animals.map(({ position, activity }) => ({ position, activity }));
      while (!untouched.view.score.isOver) {
        const { hounds, time } = untouched.view;
        expect(seen(ghostsAt(run, time).slice(0, -1))).toEqual(seen(hounds));
        untouched.run(STEP);
      }
    });
  });

  test("holds a lesson's changed setting as a command, so that the lesson as it was can be compared", async () => {
    const chase = await withSession({ scenario: 'red-herring' }, (session) => {
      session.send({ type: 'set', changes: { masking: false } });
      session.restart();
      return session.chase;
    });
    expect(chase).toMatchObject({ scenario: scenario('red-herring'), commands: [{ step: BEFOREHAND }] });
    expect(filmOf(chase).animals.at(-1).activities.at(-1)).toBe('hiding');
    const world = World.open(country(), chase);
    expect(toTheEnd(world).kind).toBe('caught');
    world.destroy();
  });
});
