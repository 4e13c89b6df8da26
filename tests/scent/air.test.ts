import { readFileSync } from 'node:fs';
import { ScentField, Trail } from 'navscent';
import { describe, expect, test } from 'vitest';
import { airAt, at, breeze, groundOf, pass, plain, standing } from '../support/breeze.js';
import { allRecords, grid } from '../support/grid.js';

const SENSITIVITY = 5e-4;
const windy = (options = {}, ground = plain()) => new ScentField(ground, { wind: breeze(), ...options });
const blown = (field, ...sources) => (pass(field, 50, () => sources.forEach((source) => source())), field);

describe('a plume', () => {
  test('is smelled 100 m downwind, across water, and not 15 m upwind', () => {
    const banks = groundOf(
      [
        [-20, -9, 9, 9],
        [9, -9, 30, 9],
        [30, -9, 190, 9],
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

  const [a, b] = [at(0, 0), at(0, 3)];
  const ticks = [1 / 60, 0.1, 0.5];
  /** The mean strength 30 m downwind. `emits` gives what is emitted on a tick, by its number. */
  function meanOf(tick, emits, nose = at(30, 0)) {
    const field = windy();
    let [count, sum] = [0, 0];
    const emit = () => emits(count++, tick).forEach(([point, strength = 1]) => field.emit(point, 'fox', strength));
    pass(field, 20, emit, tick);
    pass(field, 12, () => (emit(), count % Math.round(0.5 / tick) || (sum += airAt(field, nose) / 24)), tick);
    return sum;
  }
  const steady = (point) => meanOf(0.25, () => [[point]]);
  const everyFew = (seconds) => (count, tick) => (seconds.includes(+((count * tick) % 4).toFixed(3)) ? [[a]] : []);

  test.each([
    ['two places on every tick', () => [[a], [b]], [a, b]],
    ['two places by turns', (count) => [[count % 2 ? a : b]], [a, b]],
    [
      'two places 1.2 m apart, in either order',
      (count) => [[a], [at(0, 1.2)]][count % 3 ? 'slice' : 'reverse'](),
      [a, at(0, 1.2)],
    ],
    ['one place twice, weakly and then strongly', () => [[a, 0.01], [a]], [a]],
    ['one place at an uneven rate', everyFew([0, 0.5, 2.5, 3]), [a]],
    ['one place every 2 s', everyFew([0, 2]), [a]],
  ])('from %s is what steady sources would give, at any tick rate', (_, emits, sources) => {
    const expected = sources.reduce((sum, point) => sum + steady(point), 0);
    for (const tick of ticks) expect(meanOf(tick, emits) / expected).toBeCloseTo(1, 1);
  });

  test('from something that runs at 9 m/s is the same at any tick rate', () => {
    const runs = (count, tick) => [[at(6 * Math.cos(1.5 * count * tick), 6 * Math.sin(1.5 * count * tick))]];
    const means = ticks.map((tick) => meanOf(tick, runs));
    expect(Math.max(...means) / Math.min(...means)).toBeLessThan(1.05);
  });

  test('from a Trail is the same at ticks of 3 s', () => {
    const [quick, slow] = [0.1, 3].map((tick) => {
      const field = windy();
      pass(field, 30, standing(field, a), tick);
      return airAt(field, at(30, 0));
    });
    expect(slow / quick).toBeCloseTo(1, 1);
  });

  test('comes wherever a wind blows, and in a calm only with `air: true`', () => {
    const counts = [
      {},
      { wind: () => breeze(0, 0) },
      { wind: breeze(), air: false },
      { wind: breeze() },
      { air: true },
    ].map((options) => {
      const field = new ScentField(plain(), options);
      field.emit(a, 'fox', 1);
      return [...field.puffs()].length;
    });
    expect(counts).toEqual([0, 0, 0, 1, 1]);
  });

  test('is one puff for a lone emit, even off the mesh, and two for two sources', () => {
    const field = windy();
    field.emit(at(500, 0), 'fox', 1);
    expect([...field.puffs()]).toEqual([
      { scent: 'fox', point: at(500, 0), radius: 0.7, strength: expect.any(Number) },
    ]);
    for (const x of [0, 0.1, 3]) field.emit(at(x, 0), 'fox', 1);
    field.advance(2);
    expect([...field.puffs()].map(({ point }) => point.x)).toEqual([506, 6, 9].map((x) => expect.closeTo(x)));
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
    const [calm, aired] = [{}, { wind: breeze() }].map((options) => {
      const field = new ScentField(grid(12, 12, 2), { diffusion: 0.3, ...options });
      return blown(field, standing(field, at(9, 9)));
    });
    expect(allRecords(aired)).toEqual(allRecords(calm));
    aired.configure({ air: false });
    expect([[...aired.puffs()], [...calm.puffs()]]).toEqual([[], []]);
    expect(() => aired.configure({ air: 1 })).toThrow(/air must be a boolean/);
  });

  test('is as long in a crowd as alone, has a few dozen puffs, and is freed as it ages', () => {
    const [alone, field] = [1, 400].map((length) => {
      const one = windy({ halfLife: 1 }, groundOf([[-9, -9, 200, 9]]));
      const crowd = Array.from({ length }, (_, index) => standing(one, at(0, 0), `deer ${index}`));
      pass(one, 62, () => crowd.forEach((stand) => stand()), 0.5);
      return one;
    });
    const far = (one) => airAt(one, at(160, 0), 'deer 0');
    expect([far(field), far(field) > 2e-4]).toEqual([far(alone), true]);
    expect([...field.puffs()].length).toBeLessThan(45 * 400);
    field.advance(62);
    expect(field.save().length).toBeLessThan(new ScentField(field.graph).save().length + 200);
  });
});

test('a save of version 3 that had a wind on the ground opens with air on', () => {
  const bytes = readFileSync(new URL('../fixtures/ground-wind-version-3/field.bin', import.meta.url));
  const field = ScentField.load(grid(12, 3, 2), bytes);
  expect(field.sample(at(3, 3), 'fox').age).toBe(1);
  pass(field, 12, standing(field, at(3, 3)));
  expect(airAt(field, at(20, 3))).toBeGreaterThan(SENSITIVITY);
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
