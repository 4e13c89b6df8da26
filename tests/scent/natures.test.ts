import { ScentField } from 'navscent';
import { describe, expect, test } from 'vitest';
import { airAt, at, breeze, groundOf, pass } from '../support/breeze.js';
import { grid } from '../support/grid.js';

const scents = { blood: { halfLife: 100, air: 0 }, 'deer *': { halfLife: 20, air: 2 }, '*r 1': { halfLife: 1 } };
const fieldOf = (options = {}, graph = grid(3, 1, 2)) => new ScentField(graph, { halfLife: 10, scents, ...options });
const listOn = (field, ref = 0) => field.records(ref).map(({ scent, strength }) => [scent, +strength.toPrecision(5)]);

test.each([
  ['blood', 100],
  ['bloody', 10],
  ['deer 1', 20],
  ['deer ', 20],
  ['deer', 10],
  ['bear 1', 1],
  ['constructor', 10],
])('%j has a half-life of %d s: the first key that fits counts', (scent, halfLife) => {
  const field = fieldOf();
  field.deposit(0, scent, 1);
  field.advance(halfLife);
  expect([field.strength(0, scent), field.decayExponent(0, scent)]).toEqual([
    expect.closeTo(0.5),
    expect.closeTo(Math.LN2),
  ]);
});

test('a list is strongest first when it is read, and masking and a full list go by that', () => {
  const field = fieldOf({ capacity: 2, maskingRatio: 0.3 });
  field.deposit(0, 'fox', 8);
  field.deposit(0, 'blood', 1);
  expect([listOn(field)[0][0], field.smell(0, 'blood')]).toEqual(['fox', 0]);
  field.advance(100);
  expect([listOn(field)[0], field.smell(0, 'fox')]).toEqual([['blood', 0.5], 0]);
  field.deposit(0, 'hare', 0.1);
  expect(listOn(field).map(([scent]) => scent)).toEqual(['blood', 'hare']);
});

test('surfaces and rain act on it, and `null` is no decay, however long the rest have had', () => {
  const field = fieldOf({ surfaces: { 0: { holds: 0.5 } }, rain: Math.LN2 / 50 });
  field.deposit(0, 'blood', 1);
  field.advance(50);
  expect(field.strength(0, 'blood')).toBeCloseTo(0.25);
  field.configure({ rain: 0, scents: { ...scents, blood: { halfLife: null } } });
  field.advance(1e9);
  expect(field.strength(0, 'blood')).toBeCloseTo(0.25);
  expect(fieldOf({ halfLife: null }).options.halfLife).toBe(Infinity);
});

test('new keys apply from then on, to what is parked too', () => {
  const field = fieldOf({ scents: {} });
  for (const ref of [0, 2]) field.deposit(ref, 'blood', 1);
  field.remap(grid(1, 1, 2));
  field.advance(10);
  field.configure({ scents });
  field.advance(100);
  field.remap(grid(3, 1, 2));
  expect([listOn(field, 0), listOn(field, 2)]).toEqual([[['blood', 0.25]], [['blood', 0.25]]]);
});

test('saves and late extracts follow', () => {
  const [field, client] = [fieldOf({ scents: { infinity: {}, ...scents } }), fieldOf()];
  for (const scent of ['fox', 'blood']) field.deposit(0, scent, 1);
  client.merge(field.extract(), { age: 100 });
  const loaded = ScentField.load(field.graph, field.save());
  for (const one of [field, loaded]) one.advance(100);
  expect([listOn(loaded), listOn(client)]).toEqual([listOn(field), listOn(field)]);
});

test('`air` multiplies the plume', () => {
  const field = fieldOf({ wind: breeze() }, groundOf([[-9, -20, 40, 20]]));
  const all = ['fox', 'deer 2', 'blood'];
  pass(field, 20, () => all.forEach((scent) => field.emit(at(0, 0), scent, 1)));
  const [fox, deer, blood] = all.map((scent) => airAt(field, at(20, 0), scent));
  expect([deer / fox, blood]).toEqual([expect.closeTo(2, 1), 0]);
});

describe('a bad one is named, and changes nothing', () => {
  test.each([
    [[], /scents must be a plain object/],
    [{ blood: 600 }, /scents\["blood"\] must be a plain object/],
    [{ blood: { halflife: 1 } }, /has no "halflife"/],
    [{ blood: { halfLife: 0 } }, /scents\["blood"\].halfLife must be above 0/],
    [{ blood: { air: false } }, /scents\["blood"\].air must be/],
    [Object.fromEntries(Array.from({ length: 256 }, (_, key) => [key, {}])), /at most 255 keys/],
  ])('%#', (bad, message) => {
    const field = fieldOf();
    expect(() => field.configure({ scents: bad })).toThrow(message);
    expect(field.options.scents).toMatchObject(scents);
  });
});
