// A small fixed sample of what `npm run bench:hunts -- trial` measures on 400 chases a setting.
import { describe, expect, test } from 'vitest';
import { Area } from '../../src/demo/level/level.js';
import { play } from '../../src/demo/sim/trials/play.js';
import { chasesOf } from '../support/experiments.js';
import { country, withWorld } from '../support/world.js';

const count = 100;
const known = new Map();
const played = (settings = {}) => {
  const key = JSON.stringify(settings);
  return known.get(key) ?? known.set(key, chasesOf({ settings, count })).get(key);
};
const shareOf = (chases, holds) => chases.filter(holds).length / chases.length;
const caught = (chases) => shareOf(chases, ({ isCaught }) => isCaught);
const kinds = ({ marks }, kind) => marks.filter((mark) => mark.kind === kind);

describe('over a hundred chases of Hunt anywhere', () => {
  test('neither side wins under a fifth, escapes have several causes, and the pack mostly has to work', () => {
    const escapes = played().filter(({ isCaught }) => !isCaught);
    expect(escapes.length / count).toSatisfy((share) => share >= 0.2 && share <= 0.8);
    for (const { cause } of escapes)
      expect(shareOf(escapes, (other) => other.cause === cause)).toBeLessThanOrEqual(0.6);
    expect(shareOf(played(), (chase) => kinds(chase, 'lost').length === 0)).toBeLessThanOrEqual(1 / 3);
  });

  test('each of the three controls decides chases, and so does a nose', () => {
    const usual = caught(played());
    expect(caught(played({ diffusion: false }))).toBeLessThanOrEqual(usual - 0.15);
    expect(caught(played({ masking: false }))).toBeGreaterThanOrEqual(usual + 0.15);
    expect(caught(played({ decayRate: 0.4 }))).toBeLessThanOrEqual(0.25);
    expect(caught(played({ strategy: 'noseless' }))).toBeLessThanOrEqual(usual / 4);
  });

  test('every sentence is true of what the world recorded', () => {
    const all = [{}, { diffusion: false }, { masking: false }, { decayRate: 0.4 }, { strategy: 'noseless' }];
    const claims = {
      'masked by [a-z ]*garlic': ({ scentsAhead, isCaught }) => isCaught || scentsAhead.has('garlic'),
      'masked by [a-z ]*deer': ({ scentsAhead, isCaught }) => isCaught || scentsAhead.has('deer'),
      masked: ({ chase }) => chase.settings.masking !== false,
      'in the water': ({ areasAhead, isCaught }) => isCaught || areasAhead.has(Area.water),
      'on stone': ({ areasAhead, isCaught }) => isCaught || areasAhead.has(Area.stone),
      'a leap': (record) => kinds(record, 'trick').some(({ text }) => text === 'leapt aside'),
      'drifting scent': (record) => record.chase.settings.diffusion !== false && kinds(record, 'drift').length > 0,
      'never lost': (record) => record.isCaught && kinds(record, 'lost').length === 0,
      'ran it down': ({ sentence, catcher }) => sentence.includes(catcher.name) && catcher.metres < 2,
      'by sight alone': ({ chase }) => chase.settings.strategy === 'noseless',
      '^Caught': ({ isCaught }) => isCaught,
      'got away': ({ isCaught, sentence }) => !isCaught && /lost the trail|never found|sight alone/.test(sentence),
    };
    const chases = all.flatMap(played);
    for (const [claim, holds] of Object.entries(claims)) {
      const making = chases.filter(({ sentence }) => new RegExp(claim).test(sentence));
      expect(making.length, claim).toBeGreaterThan(0);
      expect(
        making.filter((chase) => !holds(chase)).map(({ sentence }) => sentence),
        claim,
      ).toEqual([]);
    }
    expect(chases.filter(({ sentence }) => sentence.includes('undefined'))).toEqual([]);
  });

  test.each([
    [/masked/, { masking: false }, {}],
    // Robbed of one trick, a quarry plays another, so those that it would turn to are off on both sides.
    [/water|stone/, { surfaces: false }, { leaps: false, rollsInGarlic: false }],
    [/leap/, { leaps: false }, { wades: false, rollsInGarlic: false }],
  ])('escapes that are put down to %s are mostly undone by %j, and not by a placebo', (cause, cure, base) => {
    const blamed = played(base).filter((chase) => cause.test(chase.cause));
    const caughtWith = (change) =>
      shareOf(blamed, ({ chase }) => play(country(), { ...chase, settings: { ...base, ...change } }).caughtAt);
    expect(caughtWith(cure)).toBeGreaterThan(Math.max(0.5, caughtWith({ houndSpeed: 4.61 })));
  });
});

test('switching Diffusion off takes the drift off the ground at once, and leaves the footprints', () =>
  withWorld({}, (world) => {
    const counts = () => {
      const records = Array.from(world.field.graph.refs).flatMap((ref) => world.field.records(ref));
      return [true, false].map((isDrift) => records.filter(({ time }) => (time === null) === isDrift).length);
    };
    const [drift, footprints] = counts();
    world.send({ type: 'set', changes: { diffusion: false } });
    expect([drift > 100, ...counts()]).toEqual([true, 0, footprints]);
  }));
