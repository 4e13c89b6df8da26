import { ScentField, Trail } from 'navscent';
import { describe, expect, test } from 'vitest';
import { MOST_PUFFS } from '../../src/library/scent/air/air.js';
import { at, breeze, groundOf, pass, plain, standing } from '../support/breeze.js';
import { allRecords, grid } from '../support/grid.js';

const SENSITIVITY = 5e-4;
const windy = (options = {}, ground = plain()) => new ScentField(ground, { air: true, wind: breeze(), ...options });
const airAt = (field, point, scent = 'fox') =>
  field.sniff(point).find((smell) => smell.scent === scent && smell.kind === 'air')?.strength ?? 0;
const blown = (field, ...sources) => (pass(field, 50, () => sources.forEach((source) => source())), field);

describe('a plume', () => {
  test('is smelled 100 m downwind, across a ravine and water, and not 15 m upwind', () => {
    const banks = groundOf(
      [
        [-20, -9, 9, 9],
        [9, -9, 30, 9],
        [60, -9, 110, 9],
      ],
      { areaIds: [0, 2, 0] },
    );
    const field = windy({ surfaces: { 2: { holds: 0 } } }, banks);
    blown(field, standing(field, at(0, 0)));
    expect(field.sniff(at(100, 0))).toEqual([
      {
        scent: 'fox',
        kind: 'air',
        strength: expect.toSatisfy((strength) => strength > 2 * SENSITIVITY),
        age: expect.closeTo(33, -1),
        from: { x: -1, z: 0 },
      },
    ]);
    for (const point of [at(20, 0), at(45, 0, 5)]) expect(airAt(field, point)).toBeGreaterThan(SENSITIVITY);
    expect(field.sniff(at(-15, 0))).toEqual([]);
  });

  test('is the same at any bearing and tick rate, from a Trail or from emit', () => {
    const meanOf = (heading, tick, isTrail) => {
      const field = windy({ wind: breeze(heading) });
      const source = isTrail ? standing(field, at(0, 0)) : () => field.emit(at(0, 0), 'fox', 1);
      const { x, z } = breeze(heading, 20);
      pass(field, 30, source, tick);
      let sum = 0;
      pass(field, 10, () => (source(), (sum += (airAt(field, at(x, z)) * tick) / 10)), tick);
      return sum;
    };
    const means = [1 / 60, 0.1, 0.4, 1].flatMap((tick, index) => [
      meanOf(index, tick, true),
      meanOf(index + 0.4, tick, false),
    ]);
    expect(Math.max(...means) / Math.min(...means)).toBeLessThan(1.05);
  });

  test('is one puff for a lone emit, even off the mesh, and two for two sources', () => {
    const field = windy();
    field.emit(at(500, 0), 'fox', 1);
    expect([...field.puffs()]).toEqual([
      { scent: 'fox', point: at(500, 0), radius: 0.7, strength: expect.any(Number) },
    ]);
    for (const x of [0, 0.1, 3]) field.emit(at(x, 0), 'fox', 1);
    field.advance(2);
    expect([...field.puffs()].map(({ point }) => point.x)).toEqual([506, 6, 9]);
  });

  test('is thinned by rain, and neither leaves nor enters sheltered ground', () => {
    const ground = groundOf(
      [
        [-9, -9, 9, 9],
        [9, -9, 30, 9],
      ],
      { areaIds: [1, 2] },
    );
    const [dry, wet, fromIndoors, intoDoors] = [
      {},
      { rain: 0.2 },
      { surfaces: { 1: { sheltered: true } } },
      { surfaces: { 2: { sheltered: true } } },
    ].map((options) => {
      const field = windy(options, ground);
      return airAt(blown(field, standing(field, at(0, 0))), at(21, 0));
    });
    expect([wet / dry, fromIndoors, intoDoors]).toEqual([expect.closeTo(Math.exp(-0.2 * 7), 1), 0, 0]);
  });

  test('masks and is masked', () => {
    const field = windy({ maskingRatio: 0.05 });
    blown(field, standing(field, at(0, 0)), standing(field, at(0, 1), 'skunk', 100));
    field.deposit(field.graph.locate(at(30, 0)), 'hare', 0.01);
    const smelled = (options) => field.sniff(at(30, 0), options).map(({ scent }) => scent);
    expect([smelled({}), smelled({ ignore: ['skunk'] })]).toEqual([['skunk'], ['fox', 'hare']]);
  });

  test("leaves the ground's lists as they are in a calm, and is gone with air off", () => {
    const [calm, aired] = [{}, { air: true, wind: breeze() }].map((options) => {
      const field = new ScentField(grid(12, 12, 2), { diffusion: 0.3, ...options });
      return blown(field, standing(field, at(9, 9)));
    });
    expect(allRecords(aired)).toEqual(allRecords(calm));
    aired.configure({ air: false });
    expect([[...aired.puffs()], [...calm.puffs()]]).toEqual([[], []]);
    expect(() => aired.configure({ air: 1 })).toThrow(/air must be a boolean/);
  });

  test('keeps to its limit, and is freed as it ages', () => {
    const field = windy({}, grid(1, 1));
    const crowd = Array.from({ length: 600 }, (_, index) => standing(field, at(9 * index, 9), `deer ${index}`));
    pass(field, 50, () => crowd.forEach((stand) => stand()), 0.25);
    expect([...field.puffs()].length).toSatisfy((count) => count > MOST_PUFFS / 2 && count <= MOST_PUFFS);
    field.advance(62);
    expect(field.save().length).toBeLessThan(new ScentField(field.graph).save().length + 200);
  });
});

test('sniff tells which way a trail gets fresher and drift stronger', () => {
  const field = new ScentField(plain(), { diffusion: 0.5 });
  const [trail, walker] = [new Trail(field, 'fox'), { x: -21, y: 0, z: 1 }];
  pass(field, 14, () => (trail.moveTo({ ...walker, x: (walker.x += 0.3) }), field.emit(at(1, 13), 'meat', 9)));
  const [fox, meat] = [field.sniff(at(15, 1)), field.sniff(at(1, 21), { radius: 2 })].map(([smell]) => smell);
  expect(fox).toMatchObject({
    scent: 'fox',
    kind: 'trail',
    age: expect.toSatisfy((age) => age < 3),
    from: { x: expect.closeTo(1, 1) },
  });
  expect(meat).toMatchObject({ scent: 'meat', kind: 'drift', age: null, from: { z: expect.closeTo(-1, 1) } });
  expect(() => field.sniff(at(0, 0), { radius: -1 })).toThrow(/radius/);
});

describe('footprints', () => {
  const walk = (field, trail, from, to, seconds) => {
    let share = 0;
    const along = (axis) => from[axis] + (to[axis] - from[axis]) * share;
    pass(field, seconds, () => ((share += 0.1 / seconds), trail.moveTo(at(along('x'), along('z'), along('y')))));
  };

  test('are not changed by a deposit too weak to matter', () => {
    const field = new ScentField(grid(12, 2, 2));
    const trail = new Trail(field, 'fox');
    walk(field, trail, at(1, 1), at(23, 1), 8);
    const times = () => allRecords(field).map((records) => records[0]?.time);
    const before = times();
    trail.strength = 1e-9;
    walk(field, trail, at(23, 1), at(1, 1), 8);
    expect(times()).toEqual(before);
  });

  test.each([{}, { wind: breeze() }])(
    'keep their place in a full list against drift, but not against a deposit: %j',
    (weather) => {
      const field = new ScentField(grid(16, 7, 2), { diffusion: 1, halfLife: Infinity, faintest: 1e-30, ...weather });
      const ref = field.graph.locate(at(19, 7));
      field.deposit(ref, 'fox', 0.05);
      const deer = Array.from({ length: 8 }, (_, index) => `deer ${index}`);
      pass(field, 30, () => deer.forEach((scent) => field.emit(at(3, 7), scent, 500)));
      expect(
        field
          .records(ref)
          .map(({ scent, time }) => time ?? scent.split(' ')[0])
          .sort(),
      ).toEqual([0, ...Array(7).fill('deer')]);
      for (const scent of deer.slice(1)) field.deposit(ref, scent, 9);
      field.deposit(ref, 'hare', 1);
      expect(field.strength(ref, 'fox')).toBe(0);
    },
  );

  test.each([3, 4, 5, -3])('are not laid from %d m above the floor, but through a jump', (height) => {
    const field = new ScentField(groundOf([[0, 0, 60, 10]]));
    const trail = new Trail(field, 'fox');
    const legs = [
      at(1, 5),
      at(9, 5),
      at(12, 5, 2),
      at(15, 5),
      at(20, 5),
      at(24, 5, height),
      at(50, 5, height),
      at(52, 5),
      at(58, 5),
    ];
    legs.slice(1).forEach((to, leg) => walk(field, trail, legs[leg], to, Math.ceil((to.x - legs[leg].x) / 3)));
    const isLaid = (x) => field.strength(field.graph.locate(at(x, 5)), 'fox') > 0;
    expect([5, 11, 13, 27, 35, 47, 55].map(isLaid)).toEqual([true, true, true, false, false, false, true]);
  });

  test.each([9.5, 10.3, 11])('are read on up a ladder whose top is at x = %d', (x) => {
    const [foot, top] = [at(10.3, 5), at(x, 5, 3)];
    const field = new ScentField(
      groundOf(
        [
          [0, 0, 20, 10],
          [0, 0, 12, 10, 3],
        ],
        { links: [{ from: foot, to: top }] },
      ),
    );
    const trail = new Trail(field, 'fox');
    walk(field, trail, at(2, 5), foot, 3);
    walk(field, trail, foot, top, 2);
    walk(field, trail, top, at(2, 5, 3), 3);
    expect(field.trail(at(2, 5), 'fox').at(-1).point).toMatchObject({ x: expect.closeTo(2, -0.5), y: 3 });
  });
});

test('one listener that watches twice has two watches', () => {
  const field = new ScentField(grid(1, 1));
  const seen = [];
  const listener = (ref) => seen.push(ref);
  field.watch(listener);
  field.watch(listener)();
  field.deposit(0, 'fox', 1);
  expect(seen).toEqual([0]);
});
