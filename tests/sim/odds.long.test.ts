import { effect } from '@preact/signals-core';
import { describe, expect, test } from 'vitest';
import { STEP } from '../../src/demo/sim/basics/clock.js';
import { scenarios } from '../../src/demo/sim/plans/scenarios.js';
import { defaultSettings, parameterKeys, parameters } from '../../src/demo/sim/settings/parameters.js';
import { faultIn } from '../../src/demo/sim/settings/settings.js';
import { mapOf } from '../../src/demo/sim/trials/chase-map.js';
import { whyIdle } from '../../src/demo/sim/trials/idle-settings.js';
import { huntsOf, Odds } from '../../src/demo/sim/trials/odds.js';
import { play } from '../../src/demo/sim/trials/play.js';
import { Pool } from '../../src/demo/sim/trials/pool.js';
import { chanceOfSplit, confidenceOf, evenOddsOf } from '../../src/demo/sim/trials/statistics.js';
import { summarise } from '../../src/demo/sim/trials/summary.js';
import { World } from '../../src/demo/sim/world/world.js';
import { Axis, valuesToTry } from '../../src/demo/ui/odds/axis.js';
import { stateHash } from '../support/chaos.js';
import { country, meadowChase, scenario, seeds, withSession, withWorld } from '../support/world.js';

const setUp = { scenario: scenario('hunt'), seed: 1 };
/** A pool with a thread for each way of playing a chase. */
const poolOf = (...plays) => {
  const threads = plays.map((play) => ({ player: { open() {}, play }, end() {} }));
  return new Pool(country(), plays.length, () => threads.shift());
};
const here = async (chase) => play(country(), chase);

describe('the order of work', () => {
  /** Answers with what it was asked. */
  const echo = async ({ seed, run = 0, settings }): Promise<any> => `${settings.rain}@${seed + run}`;
  const rain = (runs) => new Odds({ ...setUp, seed: 7 }, 'rain', [0, 0.5, 1], runs);

  test('each value has its first run before any has its second', async () => {
    const odds = rain(2);
    const counts = [];
    effect(() => void counts.push(odds.points.map((point) => huntsOf(point).length).join('')));
    await odds.play(poolOf(echo));
    expect([...new Set(counts)]).toEqual(['000', '100', '110', '111', '211', '221', '222']);
  });

  test('a hunt keeps its place however late it comes, and none is played twice', async () => {
    const odds = rain(2);
    const slow = (chase) => new Promise<any>((resolve) => setTimeout(() => resolve(echo(chase))));
    let [asked, isBroken] = [0, true];
    const counted = (answer) => (chase) => (isBroken ? Promise.reject(new Error('lost')) : (asked++, answer(chase)));
    const threads = [slow, echo, slow, echo].map((answer) => ({
      player: { open() {}, play: counted(answer) },
      end() {},
    }));
    const pool = new Pool(country(), 2, () => threads.shift());
    expect([await odds.play(pool), odds.runner.state.value, odds.runner.error]).toEqual([
      false,
      'failed',
      new Error('lost'),
    ]);
    isBroken = false;
    await odds.play(pool);
    odds.runs = 3;
    await odds.play(pool);
    expect(odds.points[0].hunts).toEqual(['0@7', '0@8', '0@9']);
    expect([odds.runner.done.value, odds.total, asked]).toEqual([9, 9, 9]);
  });

  test('the latest list goes first, and a cancelled one reports no more', async () => {
    const [pool, cancel, order] = [poolOf(echo), new AbortController(), []];
    const list = (...all) => all.map((seed) => ({ ...setUp, seed, settings: { rain: 0 } }));
    const note = (result) => order.push(result) === 4 && cancel.abort();
    const first = pool.play(list(1, 2, 3, 4), note, cancel.signal);
    await Promise.all([pool.play(list(8, 9), note), expect(first).rejects.toThrow(/abort/)]);
    expect(order).toEqual(['0@1', '0@8', '0@9', '0@2']);
  });
});

test("the band is Wilson's interval", () => {
  const band = (caught, runs) => confidenceOf({ caught, runs }).map((share) => share.toFixed(3));
  expect([band(5, 10), band(0, 20), band(20, 20)].join(' ')).toBe('0.237,0.763 0.000,0.161 0.839,1.000');
});

test('the sign test is two-sided', () => {
  expect([chanceOfSplit(7, 0), chanceOfSplit(3, 13), chanceOfSplit(4, 4), chanceOfSplit(0, 0)]).toEqual([
    1 / 64,
    1394 / 65_536,
    1,
    1,
  ]);
});

test.each(['anywhere', 'hidden-carcass', 'red-herring'])(
  'a setting that is said not to matter in %s changes no hunt',
  (id) => {
    const played = { scenario: scenario(id), seed: 2 };
    const idle = withWorld(played, ({ view }) => parameterKeys.filter((key) => whyIdle(key, view)));
    // A trick that is never played still takes its turn in the draw, which changes the luck.
    const changed = idle
      .filter((key) => parameters[key].group !== 'Prey tricks')
      .map((key) => [key, (parameters[key] as any).max ?? !defaultSettings[key]]);
    expect(idle).toContain('decoyLife');
    expect(idle).not.toContain('decayRate');
    expect(play(country(), { ...played, settings: Object.fromEntries(changed) })).toEqual(play(country(), played));
  },
);

test('a trail that was never found has a sign of its own, and a wrong animal a count', () => {
  const cold = play(country(), { ...setUp, settings: { decayRate: 0.4 } });
  expect([cold.cause, mapOf([cold]).map(({ kind }) => kind)]).toEqual(['too faint', ['unfound']]);
  const outcomes = (identity) =>
    summarise(
      seeds(6).map((seed) => play(country(), { scenario: scenario('crowd'), seed, settings: { prey: 20, identity } })),
    );
  expect(outcomes('individual').caught).toBe(6);
  expect(outcomes('type').escapes['wrong animal']).toBeGreaterThanOrEqual(5);
});

test('even odds are named only where a curve crosses one half once', () => {
  const even = (...rates) => evenOddsOf(rates.map((rate, value) => ({ value, rate })));
  expect([even(1, 0.75, 0.25), even(0, 0.5, 1), even(1, 0.8), even(0.6, 0.4, 0.6)]).toEqual([
    1.5,
    1,
    undefined,
    undefined,
  ]);
});

test.each(parameterKeys)('the values tried of %s are valid, in order, and include the present one', (key) => {
  const parameter = parameters[key];
  for (const present of [
    defaultSettings[key],
    ...('max' in parameter ? [parameter.min, parameter.max - parameter.step] : []),
  ]) {
    const axis = new Axis(parameter, valuesToTry(parameter, present));
    expect(axis.values).toContain(present);
    expect(axis.values.flatMap((value) => faultIn(key, value) ?? [])).toEqual([]);
    expect(axis.values.map((value) => axis.indexAt(axis.shareOf(value)))).toEqual([...axis.values.keys()]);
  }
});

test.each(scenarios)('$id plays the same in the small crowd of a trial', (played) => {
  const [watched, tried] = [true, false].map((takesCommands) => {
    const world = World.open(country(), { scenario: played, seed: 2 }, takesCommands);
    world.run(played.kind === 'crowd' ? 0.5 : 5);
    const hash = stateHash(world);
    world.destroy();
    return hash;
  });
  expect(tried).toBe(watched);
});

describe("Surfaces on and off, over the page's 60 chases each", () => {
  // So that the fox runs on, as far as the stream.
  const odds = new Odds(
    { ...setUp, scenario: meadowChase, settings: { leaps: false, rollsInGarlic: false } },
    'surfaces',
    [true, false],
    60,
  );
  const pool = poolOf(here);
  const played = async () => (await odds.play(pool), odds.points);

  test('the stream stands out on the map with them, and not without', async () => {
    const points = await played();
    withWorld({}, ({ terrain }) => {
      const water = terrain.refs.filter((ref) => terrain.isWater(ref)).map((ref) => terrain.graph.centre(ref));
      const isByWater = (at) => water.some(({ x, z }) => Math.hypot(x - at.x, z - at.z) < 3);
      const areaOf = (refs) => refs.reduce((sum, ref) => sum + terrain.graph.area(ref), 0);
      const ground = areaOf(terrain.refs.filter((ref) => isByWater(terrain.graph.centre(ref)))) / areaOf(terrain.refs);
      // Losses to the square metre by the water, against those elsewhere.
      const [on, off] = points.map((point) => {
        const losses = mapOf(huntsOf(point)).filter(({ kind }) => kind !== 'caught');
        const total = (byWater) =>
          losses.reduce((sum, { at, count }) => sum + (isByWater(at) === byWater ? count : 0), 0);
        return total(true) / ground / (total(false) / (1 - ground));
      });
      expect(on).toBeGreaterThan(2);
      expect(off).toBeLessThan(1);
    });
  });

  test('a catch and an escape are the chases that a viewer then watches', async () => {
    const [point] = await played();
    for (const kind of ['caught', 'got away']) {
      const run = point.hunts.findIndex(({ outcome }) => outcome === kind);
      const { seconds, caughtAt, losses } = point.hunts[run];
      await withSession({}, (session) => {
        session.restart(odds.chaseOf(point.value, run));
        while (!session.view.score.outcome) session.run(STEP);
        const { score, story } = session.view;
        expect(score.outcome.kind).toBe(kind);
        expect(story.marks.filter((mark) => mark.kind === 'lost')).toHaveLength(losses.length);
        if (kind === 'got away') return void expect(losses.at(-1).kind).toBe('lost');
        // A trial counts to the end of the step in which the catch is made.
        expect([score.outcome.time + STEP, score.subject.position]).toEqual([expect.closeTo(seconds), caughtAt]);
      });
    }
  });
});
