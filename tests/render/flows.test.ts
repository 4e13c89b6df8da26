import { graphFromPolygons, ScentField } from 'navscent';
import { expect, test } from 'vitest';
import { Area } from '../../src/demo/level/level.js';
import { flowsOf } from '../../src/demo/render/navmesh/flows.js';
import { withWorld } from '../support/world.js';

/** Two squares side by side along x, the first holding scent. */
function pair(options = {}, areaIds = [0, 0]) {
  const positions = [0, 2, 4].flatMap((x) => [x, 0, 0, x, 0, 2]);
  const graph = graphFromPolygons(
    positions,
    [
      [0, 1, 3, 2],
      [2, 3, 5, 4],
    ],
    { areaIds },
  );
  const field = new ScentField(graph, { diffusion: 0.2, ...options });
  const [west, east] = graph.refs;
  field.deposit(west, 'fox', 1);
  return { field, west, east };
}

test('an arrow stands on the shared edge, and what one polygon loses the other gains', () => {
  const { field, west, east } = pair();
  const [[out], [back]] = [west, east].map((ref) => flowsOf(field, ref, 'fox'));
  expect(out).toMatchObject({ at: { x: 2, y: 0, z: 1 }, gain: expect.closeTo(-0.05) });
  expect(back.gain).toBeCloseTo(0.05);
  expect([Math.sin(out.outward), Math.sin(back.outward)]).toEqual([expect.closeTo(1), expect.closeTo(-1)]);
});

test('nothing flows with diffusion off, through a shut gate, or into ground that takes no scent', () => {
  const [still, shut, wet] = [
    pair({ diffusion: 0 }),
    pair({}, [0, Area.gate]),
    pair({ surfaces: { 0: { holds: 0 } } }),
  ];
  shut.field.addDoor({ x: 3, y: 0, z: 0 }, { x: 3, y: 0, z: 2 }).closed = true;
  for (const { field, west } of [still, shut, wet]) expect(flowsOf(field, west, 'fox')).toEqual([]);
});

test('on the countryside, the arrows add up to what the field then does', () => {
  const graph = withWorld({}, (world) => world.field.graph);
  const field = new ScentField(graph, { diffusion: 0.15, halfLife: Infinity });
  for (const ref of graph.refs) field.deposit(ref, 'fox', 2 + Math.sin(graph.centre(ref).x + graph.centre(ref).z));
  const isRoomy = (ref) => graph.area(ref) > 1.5;
  const refs = [...graph.refs].filter((ref) => isRoomy(ref) && graph.neighbours(ref).every(isRoomy));
  const foretold = refs.map((ref) =>
    flowsOf(field, ref, 'fox').reduce((sum, { gain }) => sum + 0.5 * gain, field.strength(ref, 'fox')),
  );
  field.advance(0.5);
  const errors = refs.map((ref, index) => Math.abs(field.strength(ref, 'fox') - foretold[index]));
  expect(refs.length).toBeGreaterThan(1000);
  // The changes themselves are up to about 0.04.
  expect(Math.max(...errors)).toBeLessThan(0.002);
});
