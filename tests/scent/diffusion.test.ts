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

  test('once a door shuts, a field that has diffused before carries scent as a new one does', () => {
    const [used, fresh] = [0, 1].map(() => new ScentField(grid(9, 9), { ...lasting, diffusion: 0.1 }));
    used.deposit(40, 'fox', 1);
    for (const field of [used, fresh]) {
      field.advance(3);
      for (const ref of field.graph.refs) field.erase(ref);
      field.setClosed(41, true);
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
