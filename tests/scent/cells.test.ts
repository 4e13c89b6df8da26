import fc from 'fast-check';
import { graphFromPolygons, Pack, ScentField, Tracker } from 'navscent';
import { graphFromNavMesh } from 'navscent/recast';
import { init, NavMeshQuery } from 'recast-navigation';
import { generateTileCache } from 'recast-navigation/generators';
import { describe, expect, test } from 'vitest';
import { distance } from '../../src/library/scent/point.js';
import { Random } from '../../src/demo/sim/basics/random.js';
import { spreadFrom, wedges } from '../support/cell-hunts.js';
import { allRecords, gridSoup, rectangles, total } from '../support/grid.js';
import { boxes, ruins, stockNavMesh } from '../support/meshes.js';

await init();
const areaOf = (graph, refs = graph.refs) => Array.from(refs, (ref) => graph.area(ref)).reduce((a, b) => a + b, 0);
function reachedFrom(graph, start) {
  const reached = new Set([start]);
  for (const ref of reached) for (const other of graph.neighbours(ref)) reached.add(other);
  return reached;
}
const cacheOf = ({ positions, indices }) =>
  generateTileCache(positions, indices, {
    cs: 0.3,
    ch: 0.2,
    tileSize: 48,
    walkableHeight: 6,
    walkableClimb: 2,
    walkableRadius: 1,
  });

const level = ruins(new Random(5), 40, 14);
describe.each([
  ['solo', stockNavMesh(level, 'solo')],
  ['tiled', stockNavMesh(level, 'tiled', { tileSize: 40 })],
  ['tile-cache', cacheOf(level).navMesh],
])('cells of a %s navmesh', (_, navMesh) => {
  const [polygons, cells] = [graphFromNavMesh(navMesh), graphFromNavMesh(navMesh, { cellSize: 2 })];

  test('cover the same ground, are about as wide as asked, and are found from their polygons', () => {
    expect(areaOf(cells) / areaOf(polygons)).toBeCloseTo(1, 2);
    for (const ref of cells.refs) {
      for (const corner of cells.corners(ref)) expect(distance(corner, cells.centre(ref))).toBeLessThan(2.4);
    }
    for (const ref of polygons.refs) {
      expect(cells.refsOf(ref)).toContain(cells.locate(polygons.centre(ref)));
      expect(polygons.refsOf(ref)).toEqual([ref]);
    }
    expect([cells.refsOf(0), cells.refsOf(undefined), cells.has(0)]).toEqual([[], [], false]);
  });

  test('join what the polygons join, and nothing across a wall', () => {
    const query = new NavMeshQuery(navMesh);
    for (const ref of [...polygons.refs].filter((_, at) => at % 25 === 0)) {
      const expected = new Set([...reachedFrom(polygons, ref)].flatMap((other) => cells.refsOf(other)));
      expect(reachedFrom(cells, cells.refsOf(ref)[0])).toEqual(expected);
    }
    for (const ref of cells.refs) {
      for (const other of cells.neighbours(ref)) {
        const { path } = query.computePath(cells.centre(ref), cells.centre(other));
        expect(path.slice(1).reduce((sum, corner, at) => sum + distance(path[at], corner), 0)).toBeLessThan(4.5);
      }
    }
  });

  test('conserve scent, and are saved with their pack', () => {
    const field = new ScentField(cells, { diffusion: 1, halfLife: Infinity, faintest: 1e-100 });
    const start = cells.locate({ x: 20, y: 0, z: 20 }, 5);
    field.deposit(start, 'fox', 1);
    field.advance(10);
    expect(total(field, 'fox') / cells.area(start)).toBeCloseTo(1, 6);
    const pack = new Pack([new Tracker(field, 'fox')]);
    const spot = cells.centre(cells.locate({ x: 25, y: 0, z: 25 }, 5));
    pack.members[0].nextAt(spot);
    const loaded = ScentField.load(graphFromNavMesh(navMesh, { cellSize: 2 }), field.save());
    expect(allRecords(loaded)).toEqual(allRecords(field));
    expect(Pack.load(loaded, pack.save()).members[0].nextAt(spot)).toEqual(pack.members[0].nextAt(spot));
  });
});

test('cells of any fan of wedges make one connected ground of the same area', () => {
  const place = fc.integer({ min: 1, max: 5999 }).map((centimetres) => centimetres / 100);
  const holds = fc.property(
    fc.integer({ min: 1, max: 30 }),
    place,
    place,
    fc.constantFrom(3, 4.7),
    (count, x, z, cellSize) => {
      const graph = wedges(count, [x, z], {
        cellSize,
        areaIds: Array.from({ length: 4 * count }, (_, at) => (at >> 2) % 2),
      });
      expect(Math.abs(areaOf(graph) - 3600)).toBeLessThan(1);
      expect(reachedFrom(graph, graph.refs[0]).size).toBe(graph.size);
    },
  );
  fc.assert(holds, { seed: 2, numRuns: 25 });
});

test.each([4, 32, 128])('diffusion is true on open ground cut into 4 × %d wedges', (count) => {
  const graph = wedges(count, [21.3, 33.4], { cellSize: 2 });
  expect(Math.abs(spreadFrom(graph, { x: 31, y: 0, z: 31 }) - 1)).toBeLessThan(0.05);
});

test('cells keep area ids apart, and a door can be closed by itself', () => {
  const rooms = [
    [0, 0, 20.5, 20],
    [20.5, 7, 21.3, 13],
    [21.3, 0, 30.5, 20],
    [30.5, 0, 50, 20],
  ];
  const graph = graphFromPolygons(...rectangles(rooms), { cellSize: 2, areaIds: [0, 0, 0, 7] });
  expect(areaOf(graph, graph.refsOf(1))).toBeCloseTo(0.8 * 6, 3);
  expect(
    areaOf(
      graph,
      [...graph.refs].filter((ref) => graph.areaId(ref) === 7),
    ),
  ).toBeCloseTo(19.5 * 20, 2);
  const field = new ScentField(graph, { diffusion: 1 });
  const beyond = () => field.strength(graph.locate({ x: 22, y: 0, z: 10 }), 'fox');
  for (const closed of [true, false]) {
    for (const ref of graph.refsOf(1)) field.setClosed(ref, closed);
    field.emit({ x: 19, y: 0, z: 10 }, 'fox', 1, 4);
    field.advance(10);
    expect(beyond() > 0).toBe(!closed);
  }
});

test('cells keep floors apart, and an off-mesh connection joins the two cells at its ends', () => {
  const [foot, top] = [
    { x: 5, y: 0, z: 5 },
    { x: 15, y: 3, z: 15 },
  ];
  const offMeshConnections = [{ startPosition: foot, endPosition: top, radius: 1, bidirectional: false }];
  const navMesh = stockNavMesh(boxes([0, 3].map((y) => [0, y - 0.2, 0, 20, y, 20])), 'solo', { offMeshConnections });
  const graph = graphFromNavMesh(navMesh, { cellSize: 2 });
  const climbs = [...graph.refs].flatMap((ref) =>
    graph
      .neighbours(ref)
      .flatMap((other) => (Math.abs(graph.centre(other).y - graph.centre(ref).y) > 1 ? [[ref, other]] : [])),
  );
  expect(climbs).toEqual([[graph.locate(foot), graph.locate(top)]]);
});

test('cells lie on a hill that its polygons cut through', () => {
  const { positions, polygons } = gridSoup(30, 30, 2);
  const heightAt = ({ x, z }) => 8 * Math.sin((x * Math.PI) / 60) * Math.sin((z * Math.PI) / 60);
  const hill = positions.map((value, at) =>
    at % 3 === 1 ? heightAt({ x: positions[at - 1], z: positions[at + 1] }) : value,
  );
  const navMesh = stockNavMesh(
    { positions: hill, indices: polygons.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]) },
    'solo',
  );
  const [flat, cells] = [undefined, 2].map((cellSize) => {
    const graph = graphFromNavMesh(navMesh, { cellSize });
    return Math.max(...Array.from(graph.refs, (ref) => Math.abs(graph.centre(ref).y - heightAt(graph.centre(ref)))));
  });
  expect([flat > 4, cells < 1]).toEqual([true, true]);
});

test('scent and a closed cell stay in place when an obstacle rebuilds their tile', () => {
  const { navMesh, tileCache } = cacheOf(boxes([[0, -1, 0, 40, 0, 40]]));
  const field = new ScentField(graphFromNavMesh(navMesh, { cellSize: 2 }));
  const [scented, shut] = [
    { x: 19, y: 0, z: 19 },
    { x: 25, y: 0, z: 21 },
  ];
  field.emit(scented, 'fox', 1, 3);
  field.setClosed(field.graph.locate(shut), true);
  tileCache.addCylinderObstacle({ x: 23, y: 0, z: 25 }, 1, 2);
  while (!tileCache.update(navMesh).upToDate);
  field.remap(graphFromNavMesh(navMesh, { cellSize: 2 }));
  expect(field.strength(field.graph.locate(scented), 'fox')).toBeCloseTo(1, 2);
  expect([shut, scented].map((point) => field.isClosed(field.graph.locate(point)))).toEqual([true, false]);
});

test.each([
  [0, /cellSize must be.*above 0, not 0/],
  [-2, /cellSize.*-2/],
  [NaN, /cellSize.*NaN/],
  ['2', /cellSize.*"2"/],
  [0.2, /about 25000000 cells; the limit is 1000000/],
])('a cellSize of %j is refused on a square kilometre', (cellSize, message) => {
  expect(() => graphFromPolygons(...rectangles([[0, 0, 1000, 1000]]), { cellSize })).toThrow(message);
});
