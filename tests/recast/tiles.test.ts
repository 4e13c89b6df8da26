import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { ScentField, Tracker, Trail } from 'navscent';
import { graphFromNavMesh, syncTiles } from 'navscent/recast';
import { init } from 'recast-navigation';
import { describe, expect, test } from 'vitest';
import { distance } from '../../src/library/scent/point.js';
import { Random } from '../../src/demo/sim/basics/random.js';
import { allRecords, grid, total } from '../support/grid.js';
import { boxes, ruins, stockNavMesh } from '../support/meshes.js';
import { shapeOf, tiledGround } from '../support/tiles.js';

await init();
const at = (x, z, y = 0) => ({ x, y, z });
const strip = () => tiledGround(boxes([[0, -1, 0, 48, 0, 16]]));

/** Walks along z = 5 at 4 m/s. */
function walk(field, from, to, trail = new Trail(field, 'fox')) {
  for (let x = from; x <= to; x += 0.4) {
    field.advance(0.1);
    trail.moveTo(at(x, 5));
  }
  return trail;
}

describe.each([undefined, 2])('with cellSize %s', (cellSize) => {
  const fieldOn = ({ navMesh }, options = {}) => new ScentField(graphFromNavMesh(navMesh, { cellSize }), options);

  test('after any changes the graph is as if read afresh, refs elsewhere stay, and stale ones name nothing', () => {
    const metres = fc.integer({ min: 0, max: 128 }).map((quarters) => quarters / 4);
    const change = fc.tuple(fc.constantFrom('barrel', 'barrel', 'clear', 'unload', 'load'), metres, metres);
    const rounds = fc.array(fc.array(change, { minLength: 1, maxLength: 3 }), { minLength: 2, maxLength: 6 });
    const property = fc.property(fc.nat(99), rounds, (seed, changes) => {
      const ground = tiledGround(ruins(new Random(seed), 32, 8));
      const field = fieldOn(ground, { diffusion: 0.5 });
      const [barrels, stale] = [[], new Set<number>()];
      for (const round of changes) {
        const before = new Map(Array.from(field.graph.refs, (ref) => [ref, field.graph.corners(ref)]));
        const touched = [];
        for (const [kind, x, z] of round) {
          if (kind === 'barrel') barrels.push({ point: at(x, z), barrel: ground.addBarrel(at(x, z), 1) });
          else if (kind !== 'clear') ground[kind](Math.min(3, x >> 3), Math.min(3, z >> 3));
          else if (barrels.length > 0) {
            touched.push(barrels[0].point);
            ground.removeBarrel(barrels.shift().barrel);
          }
          touched.push(at(x, z));
          field.emit(at(z, x), 'fox', 1);
          field.advance(0.3);
        }
        syncTiles(field, ground.navMesh);
        const { graph } = field;
        expect(shapeOf(graph)).toEqual(shapeOf(graphFromNavMesh(ground.navMesh, { cellSize })));
        for (const [ref, corners] of before) {
          const isFar = touched.every(
            ({ x, z }) => Math.max(Math.abs(x - corners[0].x), Math.abs(z - corners[0].z)) > 10,
          );
          if (isFar || graph.has(ref)) expect(graph.corners(ref)).toEqual(corners);
          else stale.add(ref);
        }
        expect([...stale].filter((ref) => graph.has(ref) || field.records(ref).length > 0)).toEqual([]);
      }
      ground.destroy();
    });
    fc.assert(property, { seed: 23, numRuns: 25 });
  });

  test('scent spreads over changed tiles just as it does on a fresh graph', () => {
    const ground = strip();
    const options = { diffusion: 1, halfLife: Infinity, faintest: 1e-12 };
    const synced = fieldOn(ground, options);
    ground.addBarrel(at(16, 8), 2);
    syncTiles(synced, ground.navMesh);
    const fields = [synced, fieldOn(ground, options)];
    for (const field of fields) {
      field.emit(at(12.7, 7.3), 'fox', 1);
      field.advance(20);
    }
    expect(total(synced, 'fox') / total(fields[1], 'fox')).toBeCloseTo(1, 6);
    const [ours, theirs] = fields.map((field) => field.strength(field.graph.locate(at(22.7, 7.3)), 'fox'));
    expect(ours / theirs).toBeCloseTo(1, 1);
  });

  test('a trail, and a dog on it, carry on while barrels come and go', () => {
    const ground = strip();
    const field = fieldOn(ground);
    const shared = field.graph;
    const shape = shapeOf(shared);
    const trail = walk(field, 2, 20);
    const [before] = field.records(shared.locate(at(17, 5)));
    ground.addBarrel(at(21, 7));
    syncTiles(field, ground.navMesh);
    const [after] = field.records(field.graph.locate(at(17, 5)));
    expect([after.time >= before.time, after.strength / before.strength > 0.5]).toEqual([true, true]);
    walk(field, 20.4, 45, trail);

    const [dog, nose] = [at(2, 5), new Tracker(field, 'fox')];
    for (let tick = 0; tick < 300; tick++) {
      if (tick % 10 === 0) {
        ground.removeBarrel(ground.addBarrel({ ...dog }));
        syncTiles(field, ground.navMesh);
      }
      field.advance(0.1);
      trail.moveTo(at(44.8, 5));
      const { point } = nose.nextAt(dog);
      const share = point ? Math.min(1, 0.3 / distance(dog, point)) : 0;
      if (point) Object.assign(dog, at(dog.x + (point.x - dog.x) * share, dog.z + (point.z - dog.z) * share));
    }
    expect(distance(dog, at(44.8, 5))).toBeLessThan(cellSize ? 2.5 : 8);
    // Other fields may be using the graph that it began with.
    expect(shapeOf(shared)).toEqual(shape);
  });

  test('scent on an unloaded tile goes on ageing, through a save too, and is there when the tile comes back', () => {
    const [ground, twinGround] = [strip(), strip()];
    const [field, twin] = [ground, twinGround].map((one) => fieldOn(one, { halfLife: 20 }));
    for (const one of [field, twin]) walk(one, 2, 45);
    for (const column of [1, 2]) ground.unload(column, 0);
    syncTiles(field, ground.navMesh);
    expect(field.sample(at(12, 4), 'fox')).toBeUndefined();
    for (const one of [field, twin]) {
      one.advance(15);
      one.configure({ halfLife: 40, rain: 0.01 });
      one.advance(15);
    }
    const loaded = ScentField.load(graphFromNavMesh(ground.navMesh, { cellSize }), field.save());

    for (const column of [1, 2]) ground.load(column, 0);
    for (const one of [field, loaded]) {
      syncTiles(one, ground.navMesh);
      for (const x of [5, 9, 12, 20, 23, 30]) {
        const { strength, age } = twin.sample(at(x, 5), 'fox');
        expect(one.sample(at(x, 5), 'fox')).toMatchObject({ strength: expect.closeTo(strength, 6), age });
      }
    }
  });

  test('parked scent that has faded is freed', () => {
    const ground = strip();
    const field = fieldOn(ground, { halfLife: 1 });
    walk(field, 2, 14);
    for (const column of [0, 1]) ground.unload(column, 0);
    syncTiles(field, ground.navMesh);
    const squares = () => field['store'].parked['squares'].size;
    expect(squares()).toBe(2);
    for (let second = 0; second < 20; second++) field.advance(1);
    expect(squares()).toBe(0);
  });

  test("Detour's flags leave out polygons and connections, also on tiles that come later", () => {
    const [foot, top] = [at(10, 10), at(10, 10, 4)];
    const offMeshConnections = [{ startPosition: foot, endPosition: top, radius: 1, bidirectional: true, flags: 8 }];
    const navMesh = stockNavMesh(boxes([0, 4].map((y) => [0, y - 0.2, 0, 20, y, 20])), 'tiled', { offMeshConnections });
    const climbs = (filter) => {
      const graph = graphFromNavMesh(navMesh, { cellSize, ...filter });
      return graph.neighbours(graph.locate(foot)).includes(graph.locate(top));
    };
    expect([{}, { excludeFlags: 8 }, { includeFlags: 1 }, { includeFlags: 9 }].map(climbs)).toEqual([
      true,
      false,
      false,
      true,
    ]);
    expect(graphFromNavMesh(navMesh, { cellSize, includeFlags: 2 }).size).toBe(0);
    expect(() => graphFromNavMesh(navMesh, { excludeFlags: -1 })).toThrow(/excludeFlags must be.*-1/);

    const ground = strip();
    const field = new ScentField(graphFromNavMesh(ground.navMesh, { cellSize, excludeFlags: 1 }));
    ground.load(1, 1);
    syncTiles(field, ground.navMesh);
    expect(field.graph.size).toBe(0);
  });
});

test('a connection whose ends lie on one polygon joins its cells', () => {
  const [from, to] = [at(5, 9), at(15, 11)];
  const offMeshConnections = [{ startPosition: from, endPosition: to, radius: 1, bidirectional: false }];
  const navMesh = stockNavMesh(boxes([[0, -1, 0, 20, 0, 20]]), 'solo', { offMeshConnections, maxEdgeLen: 0 });
  expect(graphFromNavMesh(navMesh).size).toBe(1);
  const graph = graphFromNavMesh(navMesh, { cellSize: 2 });
  const [start, end] = [from, to].map((point) => graph.locate(point));
  expect([graph.neighbours(start).includes(end), graph.neighbours(end).includes(start)]).toEqual([true, false]);
});

test('with nothing changed it does nothing, and it names a field that has no navmesh', () => {
  const { navMesh } = strip();
  const field = new ScentField(graphFromNavMesh(navMesh));
  walk(field, 2, 20);
  const [graph, records] = [field.graph, allRecords(field)];
  syncTiles(field, navMesh);
  expect([field.graph === graph, allRecords(field)]).toEqual([true, records]);
  expect(() => syncTiles(new ScentField(grid(2, 2)), navMesh)).toThrow(/graphFromNavMesh/);
  expect(() => syncTiles(field, {} as never)).toThrow(/navMesh must be/);
});

// Version 2 let a cell span the border of two tiles.
test('a save of version 2 opens on a tiled navmesh with cells, with its trail', () => {
  const navMesh = stockNavMesh(boxes([[0, -1, 0, 30, 0, 12]]), 'tiled');
  const file = (name) => readFileSync(new URL(`../fixtures/tiled-cells-version-2/${name}.bin`, import.meta.url));
  const field = ScentField.load(graphFromNavMesh(navMesh, { cellSize: 2 }), file('field'));
  for (let x = 3; x < 27; x += 0.5) expect(field.sample(at(x, 5), 'fox').age).toBeCloseTo((27 - x) / 4, -0.3);
  expect(Tracker.load(field, file('tracker')).nextAt(at(6, 5)).point.x).toBeGreaterThan(6);
});
