import { describe, expect, test } from 'vitest';
import { Area } from '../../src/demo/level/level.js';
import { distance } from '../../src/demo/sim/basics/space.js';
import { country, endingOf, outcomeOf, seeds, withWorld } from '../support/world.js';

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

  test('with a list per polygon the hound claims the source far from the fox, and with cells it catches it', () => {
    const stopsShort = (seed) =>
      withWorld({ scenario: lesson, seed }, (world) => {
        const {
          hounds: [hound],
          prey: [fox],
        } = world.population;
        world.run(25, () => hound.activity === 'at-source');
        return hound.activity === 'at-source' && distance(hound.position, fox.position) > 8;
      });
    const catches = (cells) =>
      shareOf(20, (seed) => endingOf(outcomeOf({ scenario: lesson, seed, settings: { cells } })) === 'caught');
    expect(shareOf(20, stopsShort)).toBeGreaterThanOrEqual(0.9);
    expect(catches(false)).toBeLessThanOrEqual(0.1);
    expect(catches(true)).toBeGreaterThanOrEqual(0.9);
  });
});

describe('with cells, whose refs are not Detour’s', () => {
  const withCells = (use) => withWorld({ scenario: lesson, settings: { cells: true } }, use);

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
        const closed = [...field.graph.refs].filter((ref) => field.isClosed(ref));
        expect(closed).toEqual([...field.graph.refs].filter((ref) => !terrain.isOpen(ref)));
        expect(new Set(closed.map((ref) => field.graph.areaId(ref)))).toEqual(new Set([Area.gate]));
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
