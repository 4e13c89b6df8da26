import { describe, expect, onTestFinished, test } from 'vitest';
import { buildGround } from '../../src/demo/level/build-ground.js';
import { Random } from '../../src/demo/sim/basics/random.js';
import { Playback } from '../../src/demo/sim/session/playback.js';
import { Session } from '../../src/demo/sim/session/session.js';
import { endure, randomCommand, stateHash } from '../support/chaos.js';
import { wasmBytesInUse } from '../support/wasm-memory.js';
import { country, scenario, withSession } from '../support/world.js';

const ground = country();

const instant = () => 0;

describe('determinism', () => {
  /** The hash at 40 s, across whatever chases that takes, with a random command before every 45th step. */
  const hashAt = (framesPerSecond) =>
    withSession({ seed: 4 }, (session) => {
      const [random, playback] = [new Random(9), new Playback(session)];
      const step = session.step.bind(session);
      let [steps, hash] = [0, undefined];
      session.step = () => {
        if (steps % 45 === 0) session.send(randomCommand(session.view, random, 10));
        step();
        if (++steps === 1200) hash = stateHash(session);
      };
      while (hash === undefined) {
        playback.play(1 / framesPerSecond);
        // Drawing reads the field between steps.
        const { field, huntingGround } = session.view;
        field.records(huntingGround[(steps * 31) % huntingGround.length]);
      }
      return hash;
    });

  test('the same seed and commands give the same state at any frame rate', async () => {
    const hashes = new Set();
    for (const rate of [7, 30, 60, 144]) hashes.add(await hashAt(rate));
    expect(hashes.size).toBe(1);
  });

  test('a crowd takes the same paths on ground that crates have stood on as on fresh ground', () => {
    const fresh = buildGround(ground.level);
    onTestFinished(() => fresh.destroy());
    const session = new Session(fresh, { scenario: scenario('stampede'), seed: 1 }, instant);
    const hash = () => (session.run(3), stateHash(session));
    const first = hash();
    const random = new Random(1);
    for (let count = 0; count < 12; count++) {
      session.send({
        type: 'place',
        what: 'crate',
        at: session.view.field.graph.centre(random.pick(session.view.huntingGround)),
      });
    }
    for (let count = 0; count < 12; count++) session.send({ type: 'remove', what: 'crate', id: 0 });
    session.restart();
    expect(hash()).toBe(first);
    session.destroy();
  });

  test('another seed gives another hunt, and a restart the same one, even after gates and crates', () => {
    return withSession({ seed: 4 }, (session) => {
      const hashAfter = (changes) => (session.restart(changes), session.run(20), stateHash(session));
      const first = hashAfter({});
      session.send({ type: 'gate', index: 0, open: false });
      session.send({ type: 'place', what: 'crate', at: ground.level.places.meadow });
      expect(hashAfter({})).toBe(first);
      expect(hashAfter({ seed: 5 })).not.toBe(first);
    });
  });
});

describe('playback', () => {
  test('speed and pause', () => {
    return withSession({ seed: 4 }, (session) => {
      const playback = new Playback(session);
      playback.speed.value = 4;
      for (let frame = 0; frame < 10; frame++) playback.play(0.101);
      playback.paused.value = true;
      playback.play(0.2);
      expect(session.view.time).toBeCloseTo(4.03, 1);
    });
  });

  test('a long stall causes no burst of catching up', () => {
    return withSession({ seed: 4 }, (session) => {
      const playback = new Playback(session);
      playback.play(600);
      playback.play(0);
      expect(session.view.time).toBeCloseTo(0.25, 1);
    });
  });

  test('a slow machine takes one step a frame, and owes nothing for it', () => {
    let clock = 0;
    return withSession({ now: () => (clock += 100) }, (session) => {
      const playback = new Playback(session);
      for (let frame = 0; frame < 10; frame++) playback.play(0.2);
      expect(session.view.time * 30).toBeCloseTo(10, 6);
    });
  });

  test("the fox's race waits for the player, and a one-idea scenario plays again", () => {
    return withSession({ scenario: 'fox' }, (session) => {
      const playback = new Playback(session);
      playback.play(0.2);
      expect(session.view.time).toBe(0);
      session.send({ type: 'steer', course: 0 });
      playback.play(0.2);
      expect(session.view.time).toBeGreaterThan(0.1);
      session.restart({ scenario: scenario('hidden-carcass'), settings: {} });
      const { view } = session;
      for (let frame = 0; frame < 200 && session.view === view; frame++) playback.play(0.25);
      expect([view.score.outcome.kind, session.view.time]).toEqual(['found', 0]);
    });
  });
});

describe('endurance', () => {
  test.each([1, 2])('four minutes of random commands and extreme settings, seed %d', async (seed) => {
    const faults = await withSession({ seed }, (session) => endure(session, new Random(seed), 240, 30));
    expect(faults).toMatchObject({ stuck: 0, offMesh: 0, unsound: 0 });
  });

  test('fifty restarts leak no WebAssembly memory', () => {
    return withSession({ scenario: 'anywhere' }, (session) => {
      const after = (restarts) => {
        for (let count = 0; count < restarts; count++) {
          session.restart();
          session.run(2);
        }
        return wasmBytesInUse();
      };
      const early = after(3);
      expect(after(50) - early).toBeLessThan(20_000);
    });
  });
});
