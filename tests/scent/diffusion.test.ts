import { graphFromPolygons, ScentField } from 'navscent';
import { describe, expect, test } from 'vitest';
import { distance } from '../../src/library/scent/point.js';
import { allRecords, grid, gridSoup, total } from '../support/grid.js';

const lasting = { halfLife: Infinity, faintest: 1e-30 };

describe('diffusion', () => {
  const varianceOf = (field) =>
    Array.from(field.graph.refs, (ref) => field.strength(ref, 'fox') * ((ref % 81) - 40) ** 2).reduce((a, b) => a + b);

  test.each([0.01, 0.2, 1, 4])('a spot spreads with variance 2·D·t at D = %d', (diffusion) => {
    const field = new ScentField(grid(81, 81), { ...lasting, diffusion });
    field.deposit(40 * 81 + 40, 'fox', 1);
    field.advance(10);
    expect(varianceOf(field) / (2 * diffusion * 10)).toBeCloseTo(1, 3);
  });

  test.each([
    [0.31, 0.33],
    [0.33, 0.31],
  ])('and as fast when D flickers between %d and %d, which sweep at different rates', (...rates) => {
    const field = new ScentField(grid(81, 81), { ...lasting, diffusion: rates[0] });
    field.deposit(40 * 81 + 40, 'fox', 1);
    for (let frame = 0; frame < 1200; frame++) {
      field.configure({ diffusion: rates[frame % 2] });
      field.advance(1 / 60);
    }
    expect(Math.abs(varianceOf(field) / (2 * 0.32 * 20) - 1)).toBeLessThan(0.05);
  });

  test.each([
    ['the wind turns', (field) => field.configure({ wind: { x: 0, z: 1 } })],
    ['a door shuts', (field) => field.setClosed(41, true)],
  ])('once %s, a field that has blown before carries scent as a new one does', (_, change) => {
    const [used, fresh] = [0, 1].map(
      () => new ScentField(grid(9, 9), { ...lasting, diffusion: 0.1, wind: { x: 1, z: 0 } }),
    );
    used.deposit(40, 'fox', 1);
    for (const field of [used, fresh]) {
      field.advance(3);
      for (const ref of field.graph.refs) field.erase(ref);
      change(field);
      field.deposit(40, 'fox', 1);
      field.advance(3);
    }
    expect(allRecords(used)).toEqual(allRecords(fresh));
  });

  test('drifted scent has no time, and the source keeps its own', () => {
    const field = new ScentField(grid(3, 1), { diffusion: 0.2 });
    field.advance(2);
    field.deposit(1, 'fox', 1);
    field.advance(3);
    expect(allRecords(field).map(([{ time }]) => time)).toEqual([null, 2, null]);
  });

  test('a sliver between two large polygons stays stable', () => {
    const positions = [0, 20, 20.01, 40].flatMap((x) => [x, 0, 0, x, 0, 20]);
    const graph = graphFromPolygons(
      positions,
      [0, 2, 4].map((at) => [at, at + 1, at + 3, at + 2]),
    );
    const field = new ScentField(graph, { ...lasting, diffusion: 50 });
    field.deposit(0, 'fox', 1);
    for (let second = 0; second < 20; second++) {
      field.advance(1);
      const strengths = [0, 1, 2].map((ref) => field.strength(ref, 'fox'));
      expect(strengths).toEqual(strengths.toSorted((a, b) => b - a));
    }
    expect(field.strength(2, 'fox')).toBeGreaterThan(0.01);
    expect(total(field, 'fox')).toBeCloseTo(400, 6);
  });

  test('a closed polygon and water both stop it', () => {
    const field = new ScentField(
      grid(7, 1, 1, (x) => (x === 1 ? 9 : 0)),
      { ...lasting, diffusion: 0.3, surfaces: { 9: { holds: 0 } } },
    );
    const reached = () => allRecords(field).map((list) => list.length);
    field.setClosed(5, true);
    field.deposit(3, 'fox', 1);
    field.advance(20);
    expect(reached()).toEqual([0, 0, 1, 1, 1, 0, 0]);
    field.setClosed(5, false);
    field.advance(20);
    expect(reached()).toEqual([0, 0, 1, 1, 1, 1, 1]);
  });
});

describe('wind', () => {
  const at = (x, z) => z * 41 + x;
  function carcass(wind) {
    const field = new ScentField(grid(41, 21), { diffusion: 0.2, wind });
    // Renewed before every sweep, since a source that came in puffs would send real puffs downwind.
    for (let tick = 0; tick < 6000; tick++) {
      field.deposit(at(20, 10), 'carcass', 1);
      field.advance(0.01);
    }
    return field;
  }

  test.each([1, -1])('carries drift downwind (x = %d)', (x) => {
    const [calm, windy] = [carcass({ x: 0, z: 0 }), carcass({ x, z: 0 })];
    expect(windy.strength(at(20 + 18 * x, 10), 'carcass')).toBeGreaterThan(
      20 * calm.strength(at(20 + 18 * x, 10), 'carcass'),
    );
    expect(windy.strength(at(20 + 18 * x, 10), 'carcass')).toBeGreaterThan(0.01);
    expect(windy.strength(at(20 - 8 * x, 10), 'carcass')).toBe(0);
  });

  test.each([
    { x: 1, z: 0 },
    { x: 0.6, z: -2 },
    { x: -30, z: 9 },
  ])('makes no new peak, even at the far wall (%j)', (wind) => {
    const field = carcass(wind);
    const isPeak = (ref) =>
      field.graph.neighbours(ref).every((other) => field.strength(other, 'carcass') < field.strength(ref, 'carcass'));
    expect([...field.graph.refs].filter(isPeak)).toEqual([at(20, 10)]);
  });

  test.each([
    [0.2, 1.5, 0],
    [0.32, 1.5, 0],
    [0.6, 3, 0],
    [1, 5, 0],
    [0.3, 2, -2],
  ])('moves drift at its own speed (D = %d, x = %d, z = %d)', (diffusion, x, z) => {
    const field = new ScentField(grid(101, 101), { ...lasting, diffusion, wind: { x, z } });
    const middle = () => {
      const along = (axis) =>
        Array.from(field.graph.refs, (ref) => field.strength(ref, 'fox') * field.graph.centre(ref)[axis]).reduce(
          (a, b) => a + b,
        );
      return { x: along('x') / total(field, 'fox'), z: along('z') / total(field, 'fox') };
    };
    field.deposit(60 * 101 + 25, 'fox', 1);
    field.advance(1);
    field.erase(60 * 101 + 25);
    const from = middle();
    field.advance(5);
    expect([(middle().x - from.x) / 5, (middle().z - from.z) / 5]).toEqual([
      expect.closeTo(x, 2),
      expect.closeTo(z, 2),
    ]);
  });

  test('leaves a ground trail alone', () => {
    const field = new ScentField(grid(41, 21), { halfLife: 20, wind: { x: 3, z: 1 } });
    for (let z = 0; z < 21; z++) field.deposit(at(20, z), 'fox', 1);
    field.advance(20);
    expect(
      allRecords(field)
        .flat()
        .map(({ strength }) => +strength.toFixed(9)),
    ).toEqual(Array(21).fill(0.5));
  });
});

describe('a laid trail in wind', () => {
  /** Seconds until the middle of a trail, or a lone spot, has faded. */
  function life({ size = 1, rows, wind }) {
    const field = new ScentField(grid(31, 31, size), { diffusion: 0.1, wind });
    for (let row = 15 - (rows >> 1); row <= 15 + (rows >> 1); row++) field.deposit(row * 31 + 15, 'fox', 1);
    while (typeof field.records(15 * 31 + 15)[0]?.time === 'number') field.advance(1);
    return field.time;
  }

  // In calm a lone spot ends early, since its thin haze falls below `faintest` before it does.
  test.each([
    { rows: 31, most: 1.15 },
    { rows: 31, size: 2, most: 1.15 },
    { rows: 1, most: 1.4 },
  ])('lasts about as long as in calm: %j', (trail) => {
    const calm = life(trail);
    for (const wind of [
      { x: 0.2, z: 0 },
      { x: 3, z: 0 },
      { x: 1, z: -2 },
    ]) {
      const share = life({ ...trail, wind }) / calm;
      expect(share).toBeGreaterThan(0.9);
      expect(share).toBeLessThan(trail.most);
    }
  });
});

describe('on small polygons', () => {
  const spreadOf = (graph, diffusion, seconds) => {
    const field = new ScentField(graph, { ...lasting, diffusion });
    const start = graph.locate({ x: 7.6, y: 0, z: 7.6 });
    field.deposit(start, 'fox', 1);
    field.advance(seconds);
    const moment = (ref) =>
      field.strength(ref, 'fox') * graph.area(ref) * distance(graph.centre(ref), graph.centre(start)) ** 2;
    return Array.from(graph.refs, moment).reduce((a, b) => a + b) / total(field, 'fox') / (4 * diffusion * seconds);
  };

  test.each([0.5, 0.25, 0.125])('diffusion is true at %d m', (size) => {
    expect(spreadOf(grid(15 / size, 15 / size, size), 0.2, 2)).toBeCloseTo(1, 2);
  });

  test('and in a finely tiled room of a level with vast polygons', () => {
    const { positions, polygons } = gridSoup(60, 60, 0.25);
    const first = positions.push(100, 0, 0, 100, 0, 900, 900, 0, 0) / 3 - 3;
    expect(spreadOf(graphFromPolygons(positions, [...polygons, [first, first + 1, first + 2]]), 0.2, 2)).toBeCloseTo(
      1,
      2,
    );
  });
});
