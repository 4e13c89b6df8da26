import { ScentField } from 'navscent';
import { describe, expect, test } from 'vitest';
import { allRecords, grid } from '../support/grid.js';

const fieldOf = (options = {}) => new ScentField(grid(3, 3), options);
const scentsOn = (field, ref) => field.records(ref).map(({ scent }) => scent);

describe('deposits', () => {
  test('lists are strongest first, and a full one drops its weakest', () => {
    const field = fieldOf({ capacity: 3 });
    for (const [scent, strength] of Object.entries({ a: 2, b: 5, c: 1, d: 3, e: 0.5 }))
      field.deposit(4, scent, strength);
    expect(scentsOn(field, 4)).toEqual(['b', 'd', 'a']);
  });

  test('the list decays before the new scent is ranked', () => {
    const field = fieldOf({ capacity: 1, halfLife: 1 });
    field.deposit(0, 'old', 8);
    field.advance(4);
    field.deposit(0, 'new', 1);
    expect(field.records(0)).toEqual([{ scent: 'new', strength: 1, time: 4 }]);
  });

  test('a weaker repeat keeps the strength and renews the time', () => {
    const field = fieldOf({ halfLife: 10 });
    field.deposit(0, 'fox', 8);
    field.advance(10);
    field.deposit(0, 'fox', 1);
    expect(field.records(0)).toEqual([{ scent: 'fox', strength: 4, time: 10 }]);
  });

  test('repeats can add up', () => {
    const field = fieldOf({ repeat: 'add' });
    for (const strength of [1, 2, 4]) field.deposit(0, 'fox', strength);
    expect(field.strength(0, 'fox')).toBe(7);
  });

  test.each(['', '__proto__', 'constructor', '狐 🦊'])('%j is a scent like any other', (scent) => {
    const field = fieldOf();
    expect(field.strength(0, scent)).toBe(0);
    field.deposit(0, scent, 2);
    expect(field.records(0)).toEqual([{ scent, strength: 2, time: 0 }]);
  });

  test('erase takes one scent, or all', () => {
    const field = fieldOf();
    for (const scent of 'abc') field.deposit(0, scent, 1);
    field.erase(0, 'b');
    field.erase(0, 'absent');
    expect(scentsOn(field, 0)).toEqual(['a', 'c']);
    field.erase(0);
    expect(field.records(0)).toEqual([]);
  });

  test('erasing a share ranks the rest anew, and leaves times alone', () => {
    const field = fieldOf({ halfLife: Infinity, diffusion: 0.1 });
    field.deposit(0, 'a', 8);
    field.deposit(0, 'b', 4);
    field.advance(0.75);
    const before = allRecords(field);
    for (const ref of [0, 1]) field.erase(ref, 'a', 0.75);
    for (const ref of [0, 1]) {
      const [a, b] = before[ref];
      expect(field.records(ref)).toEqual([b, { ...a, strength: a.strength / 4 }]);
    }
    expect([0, 1].map((ref) => field.records(ref)[1].time)).toEqual([0, null]);
  });

  test("'' does not read back as the scent that takes a faded record's id", () => {
    const field = new ScentField(grid(30, 30), { halfLife: 1 });
    for (let ref = 0; ref < 256; ref++) field.deposit(ref, `old ${ref}`, 1);
    field.advance(60);
    field.deposit(899, 'new', 1);
    for (let ref = 0; ref < 256; ref++) field.deposit(ref, '', 1);
    for (let ref = 256; ref < 600; ref++) field.deposit(ref, `new ${ref}`, 1);
    for (let ref = 0; ref < 256; ref++) expect(scentsOn(field, ref)).toEqual(['']);
  });
});

describe('decay', () => {
  test('a change of half-life leaves the past alone', () => {
    const field = fieldOf({ halfLife: 10 });
    field.deposit(0, 'fox', 1);
    field.advance(10);
    field.configure({ halfLife: Infinity });
    field.advance(1000);
    expect(field.strength(0, 'fox')).toBe(0.5);
    field.configure({ halfLife: 2 });
    field.advance(4);
    expect(field.strength(0, 'fox')).toBeCloseTo(0.125, 12);
  });

  test('what fell below faintest stays gone when faintest is lowered', () => {
    const field = fieldOf({ halfLife: 1, faintest: 0.1 });
    field.deposit(0, 'fox', 1);
    field.advance(4);
    field.configure({ faintest: 1e-9 });
    expect(field.records(0)).toEqual([]);
  });

  test('stays exact over hundreds of half-lives, and survives an enormous step', () => {
    const field = fieldOf({ halfLife: 1, faintest: 1e-300, diffusion: 0 });
    field.deposit(0, 'fox', 1);
    for (let second = 0; second < 900; second++) field.advance(1);
    expect(field.strength(0, 'fox') / 2 ** -900).toBeCloseTo(1, 9);
    field.configure({ diffusion: 0.2 });
    field.advance(1e12);
    field.deposit(1, 'hare', 1);
    expect(allRecords(field).flat()).toEqual([{ scent: 'hare', strength: 1, time: 1e12 + 900 }]);
  });

  test('surfaces and rain', () => {
    const [grass, stone, water, barn] = [0, 1, 2, 3];
    const surfaces = { [stone]: { holds: 0.5 }, [water]: { holds: 0 }, [barn]: { sheltered: true } };
    const field = new ScentField(
      grid(4, 1, 1, (x) => x),
      { halfLife: 10, surfaces },
    );
    const strengths = () => [grass, stone, water, barn].map((ref) => +field.strength(ref, 'fox').toFixed(6));
    for (const ref of field.graph.refs) field.deposit(ref, 'fox', 1);
    field.advance(10);
    expect(strengths()).toEqual([0.5, 0.25, 0, 0.5]);
    field.configure({ rain: 2 });
    field.advance(10);
    expect(strengths()).toEqual([0, 0, 0, 0.25]);
  });
});

describe('masking', () => {
  test('hides a scent below the ratio from smell, but not from strength', () => {
    const field = fieldOf({ maskingRatio: 0.02 });
    field.deposit(0, 'fox', 1);
    field.deposit(0, 'pepper', 50);
    expect(field.smell(0, 'fox')).toBe(1);
    field.deposit(0, 'pepper', 51);
    expect([field.smell(0, 'fox'), field.strength(0, 'fox'), field.smell(0, 'pepper')]).toEqual([0, 1, 51]);
    expect(field.smell(0, 'fox', ['pepper'])).toBe(1);
    field.configure({ maskingRatio: 0 });
    expect(field.smell(0, 'fox')).toBe(1);
  });
});

describe('arguments', () => {
  test.each([9, -1, 0.5, 2 ** 32, undefined])('the ref %s takes no deposit and smells of nothing', (ref) => {
    const field = fieldOf();
    field.deposit(ref, 'fox', 1);
    field.erase(ref);
    field.setClosed(ref, true);
    expect([field.isClosed(ref), field.strength(ref, 'fox'), field.graph.neighbours(ref)]).toEqual([false, 0, []]);
    expect(() => field.graph.centre(ref)).toThrow(/a polygon of this graph/);
    expect([field.graph.has(ref), field.records(ref), field.smell(ref, 'fox')]).toEqual([false, [], 0]);
    expect(allRecords(field).flat()).toEqual([]);
  });

  test.each([
    [(field) => field.deposit(0, 'fox', -1), /strength.*-1/],
    [(field) => field.deposit(0, 'fox', NaN), /strength.*NaN/],
    [(field) => field.deposit(0, 'fox', Infinity), /strength.*Infinity/],
    [(field) => field.deposit(0, 7, 1), /scent.*7/],
    [(field) => field.deposit('0', 'fox', 1), /ref.*"0"/],
    [(field) => field.advance(-2), /seconds.*-2/],
    [(field) => field.advance(Infinity), /seconds.*Infinity/],
    [(field) => field.configure({ capacity: 2, halfLife: 0 }), /halfLife.*0/],
    [(field) => field.configure({ capacity: 1.5 }), /capacity.*1.5/],
    [(field) => field.configure({ faintest: 0 }), /faintest.*0/],
    [(field) => field.configure({ repeat: 'stack' }), /repeat.*stack/],
    [(field) => field.configure({ halflife: 3 }), /halflife/],
    [(field) => field.configure({ wind: { x: 1 } }), /wind.z.*undefined/],
    [(field) => field.configure({ surfaces: { mud: {} } }), /surfaces.*mud/],
    [(field) => field.configure({ surfaces: new Map([[1, { holds: 0 }]]) }), /surfaces.*plain object.*Map/],
    [(field) => field.configure(new Map([['rain', 1]])), /options.*Map/],
    [(field) => field.erase(0, 'fox', 2), /share.*2/],
    [(field) => field.remap({}), /graph/],
    [(field) => field.smell(0, 'fox', 'hound'), /ignore.*"hound"/],
    [(field) => field.smell(0, 'fox', ['hound', 7]), /scent.*7/],
    [(field) => field.advance(Number.MAX_VALUE), /seconds.*e\+308/],
    [(field) => field.decayExponent(0.5), /areaId.*0.5/],
  ])('%s throws, names the value and changes nothing', (misuse, message) => {
    const field = fieldOf();
    field.deposit(0, 'fox', 2);
    const before = field.save();
    expect(() => misuse(field)).toThrow(message);
    expect(field.save()).toEqual(before);
  });

  test("reordering the graph's refs does not reorder the graph", () => {
    const field = new ScentField(grid(3, 1));
    field.graph.refs.reverse();
    expect(field.graph.locate({ x: 0.5, y: 0, z: 0.5 })).toBe(0);
  });

  test('a smaller capacity drops the weakest at once', () => {
    const field = fieldOf();
    for (const [scent, strength] of Object.entries({ a: 1, b: 3, c: 2 })) field.deposit(8, scent, strength);
    field.configure({ capacity: 2 });
    expect(scentsOn(field, 8)).toEqual(['b', 'c']);
  });
});

describe('long games', () => {
  test('scents that come and go reuse their ids, and spare those that last', () => {
    const field = fieldOf({ halfLife: 1, diffusion: 0.1 });
    for (let npc = 0; npc < 100_000; npc++) {
      field.deposit(npc % 9, `npc ${npc}`, 1);
      field.deposit(4, 'resident', 5);
      field.advance(0.25);
    }
    expect(field.store.names.idLimit).toBeLessThanOrEqual(256);
    expect(scentsOn(field, 4)[0]).toBe('resident');
    expect(scentsOn(field, 99_999 % 9)).toContain('npc 99999');
  });

  test('freshness resolves a tenth of a second after a month', () => {
    const field = fieldOf();
    field.advance(31 * 86_400);
    field.deposit(0, 'fox', 1);
    field.advance(0.1);
    field.deposit(1, 'fox', 1);
    expect(field.records(1)[0].time - field.records(0)[0].time).toBeCloseTo(0.1, 6);
  });

  test('the limit on living scents is named', () => {
    const field = new ScentField(grid(400, 320));
    const fill = () => {
      for (let npc = 0; npc <= 1_000_000; npc++) field.deposit(npc >> 3, `npc ${npc}`, 1);
    };
    expect(fill).toThrow('at most 1000000 scents');
  });
});

test('a watcher hears of changed polygons only, until it is ended', () => {
  const field = new ScentField(grid(9, 1), { diffusion: 0.1 });
  const heard = new Set();
  const end = field.watch((ref) => heard.add(ref));
  field.deposit(4, 'fox', 1);
  field.advance(0.999);
  end();
  field.deposit(0, 'fox', 1);
  expect([...heard].sort()).toEqual([3, 4, 5]);
});
