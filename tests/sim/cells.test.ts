import { describe, expect, test } from 'vitest';
import { Area } from '../../src/demo/level/level.js';
import { distance } from '../../src/demo/sim/basics/space.js';
import { country, endingOf, outcomeOf, scenario, seeds, withWorld } from '../support/world.js';

const lesson = 'stock-navmesh';
const shareOf = (count, holds) => seeds(count).filter(holds).length / count;

describe('the lesson of the stock navmesh', () => {
  test('plays on one tile of large polygons, which cells leave as they are', () => {
    const [whole, cut] = [false, true].map((cells) =>
      withWorld({ scenario: lesson, settings: { cells } }, ({ terrain }) => terrain),
    );
    const largest = (graph) => Math.max(...Array.from(graph.refs, (ref) => graph.area(ref)));
    expect(country().solo().plan.grid).toMatchObject({ columns: 1, rows: 1 });
    expect([whole.ground.navMesh === cut.ground.navMesh, whole.graph === cut.polygons]).toEqual([true, true]);
    expect(largest(whole.graph)).toBeGreaterThan(500);
    expect(largest(cut.graph)).toBeLessThan(5);
  });

  test('with a list per polygon a stink 13 m away hides the fox; with cells, or with no masking, it is caught', () => {
    const catches = (settings) =>
      shareOf(10, (seed) => endingOf(outcomeOf({ scenario: lesson, seed, settings })) === 'caught');
    expect(catches({})).toBeLessThanOrEqual(0.1);
    expect(catches({ cells: true })).toBeGreaterThanOrEqual(0.9);
    expect(catches({ masking: false })).toBeGreaterThanOrEqual(0.9);
  });
});

describe('with cells, whose refs are not Detour’s', () => {
  const staged = scenario(lesson);
  const withCells = (use) =>
    withWorld({ scenario: { ...staged, plan: { ...staged.plan, things: [] } }, settings: { cells: true } }, use);

  test('a gate shuts its own cells, to scent and to sight, and stays shut when the cells go', () => {
    withCells((world) => {
      const { terrain, field } = world;
      const { from, to } = world.barriers.gates[0];
      const middle = { x: (from.x + to.x) / 2, y: from.y, z: (from.z + to.z) / 2 };
      const [across, along] = [(to.z - from.z) * 0.5, (from.x - to.x) * 0.5];
      const [inside, outside] = [1, -1].map((side) =>
        terrain.snap({ ...middle, x: middle.x + side * across, z: middle.z + side * along }),
      );
      expect(terrain.canSee(inside, outside.position)).toBe(true);
      world.send({ type: 'gate', index: 0, open: false });
      expect(terrain.canSee(inside, outside.position)).toBe(false);
      for (const cells of [true, false]) {
        world.send({ type: 'set', changes: { cells } });
        const shut = [...field.graph.refs].filter((ref) => !terrain.isOpen(ref));
        expect(new Set(shut.map((ref) => field.graph.areaId(ref)))).toEqual(new Set([Area.gate]));
        field.emit(inside.position, `${cells}`, 1, 6);
        const isSmelled = ({ position }) =>
          field.sniff(position, { radius: 1 }).some(({ scent }) => scent === `${cells}`);
        expect([inside, outside].map(isSmelled)).toEqual([true, false]);
      }
    });
  });

  test('a crate is cut out, a decoy scents only its own ground, and the hunt goes on', () => {
    withCells((world) => {
      const { terrain, field } = world;
      const [crate, decoy] = [
        [-15, 22],
        [30, 30],
      ].map(([x, z]) => terrain.snap({ x, y: 0, z }, 8).position);
      world.send({ type: 'set', changes: { decoyRadius: 7 } });
      world.send({ type: 'place', what: 'crate', at: crate });
      world.send({ type: 'place', what: 'decoy', at: decoy });
      expect(field.graph.locate(crate, 1)).toBeUndefined();
      const scented = [...field.graph.refs].filter((ref) => field.strength(ref, 'decoy') > 0);
      const furthest = Math.max(...scented.map((ref) => distance(field.graph.centre(ref), decoy)));
      expect(Math.abs(furthest - world.settings.decoyRadius)).toBeLessThan(1.5);
      world.run(25, () => world.referee.outcome !== undefined);
      expect(endingOf(world.referee.outcome)).toBe('caught');
    });
  });
});
