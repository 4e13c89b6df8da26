import { ScentField, Tracker } from 'navscent';
import { graphFromNavMesh, ScentTrail, TrackerSteering } from 'navscent/recast';
import { Crowd, exportNavMesh, importNavMesh, init, NavMeshQuery } from 'recast-navigation';
import { generateTileCache } from 'recast-navigation/generators';
import { describe, expect, test } from 'vitest';
import { distance } from '../../src/library/scent/point.js';
import { Random } from '../../src/demo/sim/basics/random.js';
import { allRecords, total } from '../support/grid.js';
import { boxes, mainland, ruins, stockNavMesh } from '../support/meshes.js';

await init();
const level = ruins(new Random(5), 40, 14);
const tileCacheOf = ({ positions, indices }) =>
  generateTileCache(positions, indices, {
    cs: 0.3,
    ch: 0.2,
    tileSize: 16,
    walkableHeight: 6,
    walkableClimb: 2,
    walkableRadius: 1,
    expectedLayersPerTile: 4,
  });
const meshes = {
  solo: stockNavMesh(level, 'solo'),
  tiled: stockNavMesh(level, 'tiled'),
  'tile cache': tileCacheOf(level).navMesh,
};

/** A crowd and a field on one navmesh, with a fox and a hound at `start`. */
function kennel(navMesh, start) {
  const field = new ScentField(graphFromNavMesh(navMesh));
  const crowd = new Crowd(navMesh, { maxAgents: 2, maxAgentRadius: 0.6 });
  const add = (maxSpeed) => crowd.addAgent(start, { radius: 0.3, height: 1, maxSpeed });
  const fox = add(3);
  const helpers = [new ScentTrail(field, fox, 'fox')];
  const run = (seconds, tick = 1 / 30) => {
    for (let left = seconds; left > 0; left -= tick) {
      crowd.update(tick);
      field.advance(tick);
      for (const helper of helpers) helper.update();
    }
  };
  const release = (strategy = 'hound') => {
    const hound = add(4);
    helpers.push(new TrackerSteering(new Tracker(field, 'fox', { strategy }), hound));
    return hound;
  };
  return { field, crowd, fox, run, release, trail: helpers[0] };
}

describe.each(Object.entries(meshes))('a %s navmesh', (_, navMesh) => {
  const graph = graphFromNavMesh(navMesh);
  const refs = mainland(graph);
  const query = new NavMeshQuery(navMesh);

  test("has Detour's refs, and a link for each step of Detour's paths", () => {
    const random = new Random(1);
    expect(graph.has(0)).toBe(false);
    for (let trial = 0; trial < 20; trial++) {
      const [from, to] = [random.pick(refs), random.pick(refs)];
      expect(query.findNearestPoly(graph.centre(from)).nearestRef).toBe(from);
      const path = [...query.findPath(from, to, graph.centre(from), graph.centre(to)).polys.toTypedArray()];
      path.slice(1).forEach((ref, step) => expect(graph.neighbours(path[step])).toContain(ref));
    }
  });

  test('conserves scent across partial portals, and keeps it off the tops of walls', () => {
    const field = new ScentField(graph, { diffusion: 2, halfLife: Infinity, faintest: 1e-100 });
    field.deposit(refs[0], 'fox', 1);
    field.advance(60);
    expect(total(field, 'fox') / graph.area(refs[0])).toBeCloseTo(1, 6);
    expect([...graph.refs].filter((ref) => field.strength(ref, 'fox') > 0).sort()).toEqual(refs.toSorted());
  });

  test('a trail has no holes even with long strides, and a hound follows it to the fox', () => {
    const [start, end] = [refs[0], refs.at(-1)];
    const { field, fox, run, release, trail } = kennel(navMesh, graph.centre(start));
    fox.requestMoveTarget(graph.centre(end));
    run(40, 0.2);
    const joined = new Set([start]);
    for (const ref of joined)
      for (const other of graph.neighbours(ref)) if (field.strength(other, 'fox') > 0) joined.add(other);
    expect(trail.ref).toBe(query.findNearestPoly(fox.position()).nearestRef);
    expect(joined).toContain(trail.ref);
    const hound = release();
    run(30);
    expect(distance(hound.position(), fox.position())).toBeLessThan(4);
    expect(distance(graph.centre(start), fox.position())).toBeGreaterThan(20);
  });

  test('a save opens on the same navmesh after a restart', () => {
    const field = new ScentField(graph, { diffusion: 0.5 });
    field.deposit(refs[3], 'fox', 1);
    field.advance(7.3);
    const again = graphFromNavMesh(importNavMesh(exportNavMesh(navMesh)).navMesh);
    expect(allRecords(ScentField.load(again, field.save()))).toEqual(allRecords(field));
  });
});

describe.each([
  ['a two-way jump', 0, true],
  ['a one-way drop', 3, false],
])('%s', (_, height, bidirectional) => {
  const [near, far] = [
    { x: 10, y: height, z: 5 },
    { x: 18, y: 0, z: 5 },
  ];
  const ledges = boxes([
    [0, height - 1, 0, 12, height, 10],
    [16, -1, 0, 30, 0, 10],
  ]);
  const offMeshConnections = [{ startPosition: near, endPosition: far, radius: 1, bidirectional }];
  const navMesh = stockNavMesh(ledges, 'tiled', { tileSize: 32, offMeshConnections });

  test('is a link that no scent drifts along', () => {
    const field = new ScentField(graphFromNavMesh(navMesh), { diffusion: 2 });
    const [from, to] = [near, far].map((point) => field.graph.locate(point));
    expect([field.graph.neighbours(from).includes(to), field.graph.neighbours(to).includes(from)]).toEqual([
      true,
      bidirectional,
    ]);
    field.deposit(from, 'fox', 1);
    field.advance(20);
    expect(field.records(to)).toEqual([]);
  });

  test.each(['hound', 'gradient'])('is followed by the %s strategy', (strategy) => {
    const { fox, run, release } = kennel(navMesh, { x: 2, y: height, z: 5 });
    fox.requestMoveTarget({ x: 27, y: 0, z: 5 });
    run(12);
    const hound = release(strategy);
    let furthest = 0;
    for (let second = 0; second < 12; second++) furthest = Math.max(furthest, (run(1), hound.position().x));
    expect(furthest).toBeGreaterThan(19);
  });
});

test('an obstacle rebuilds tiles: scent stays where it lay, on its floor, and the hound carries on', () => {
  const { navMesh, tileCache } = tileCacheOf(
    boxes([
      [0, -1, 0, 50, 0, 12],
      [15, 2.8, 0, 35, 3, 12],
    ]),
  );
  const { field, fox, run, release } = kennel(navMesh, { x: 2, y: 0, z: 6 });
  fox.requestMoveTarget({ x: 47, y: 0, z: 6 });
  run(18);
  const hound = release();
  run(2);
  const [beside, above] = [
    { x: 27.5, y: 0, z: 6 },
    { x: 27.5, y: 3, z: 6 },
  ];
  const staleRef = field.graph.locate(beside);
  const [before] = field.records(staleRef);
  tileCache.addBoxObstacle({ x: 25, y: 0.5, z: 6 }, { x: 1.2, y: 1, z: 1.2 }, 0);
  while (!tileCache.update(navMesh).upToDate);
  field.remap(graphFromNavMesh(navMesh));

  expect(field.graph.has(staleRef)).toBe(false);
  expect(field.records(field.graph.locate(beside))).toEqual([
    { ...before, strength: expect.closeTo(before.strength, 3) },
  ]);
  expect(field.records(field.graph.locate(above))).toEqual([]);
  run(15);
  expect(distance(hound.position(), fox.position())).toBeLessThan(4);
});

test("the game's own area ids pick the surface", () => {
  const navMesh = stockNavMesh(level, 'tiled');
  const [dry, wet] = graphFromNavMesh(navMesh).refs;
  navMesh.setPolyArea(wet, 41);
  const field = new ScentField(graphFromNavMesh(navMesh), { surfaces: { 41: { holds: 0 } } });
  for (const ref of [dry, wet]) field.deposit(ref, 'fox', 1);
  expect([dry, wet].map((ref) => field.strength(ref, 'fox'))).toEqual([1, 0]);
});

test('what is not a navmesh or an agent is named', () => {
  const { field, release } = kennel(meshes.solo, { x: 1, y: 0, z: 1 });
  expect(() => graphFromNavMesh({ navMesh: meshes.solo })).toThrow(/navMesh must be/);
  expect(() => new ScentTrail(field, 3, 'fox')).toThrow(/agent.*3/);
  expect(() => [release(), release()]).toThrow(/crowd, which was full/);
});

test("a tile's refs still work after 512 rebuilds, when Detour's queries give them as negative numbers", () => {
  const { navMesh, tileCache } = tileCacheOf(boxes([[0, -1, 0, 4, 0, 4]]));
  const query = new NavMeshQuery(navMesh);
  const spot = { x: 1, y: 0, z: 1 };
  for (let round = 0; round < 600 && query.findNearestPoly(spot).nearestRef > 0; round++)
    tileCache.buildNavMeshTilesAt(0, 0, navMesh);
  const signed = query.findNearestPoly(spot).nearestRef;
  const field = new ScentField(graphFromNavMesh(navMesh));
  field.deposit(signed, 'fox', 1);
  expect(signed).toBeLessThan(0);
  expect([field.graph.locate(spot), field.strength(signed >>> 0, 'fox')]).toEqual([signed >>> 0, 1]);
  expect(new Tracker(field, 'fox').next(signed).scent).toBe('fox');
});

describe('on two floors', () => {
  const [foot, top] = [0, 4].map((y) => ({ x: 10, y, z: 10 }));
  const floors = boxes([0, 4].map((y) => [0, y - 0.2, 0, 20, y, 20]));
  const offMeshConnections = [{ startPosition: foot, endPosition: top, radius: 1, bidirectional: true }];
  const navMesh = stockNavMesh(floors, 'tiled', { offMeshConnections });
  const floorsScentedSince = (field, time) =>
    new Set(
      [...field.graph.refs]
        .filter((ref) => field.records(ref)[0]?.time > time)
        .map((ref) => Math.round(field.graph.centre(ref).y)),
    );

  test.each([0, 0.3, 3, 6])('an agent teleported 4 m up and %d m along scents the upper one only', (along) => {
    const { field, fox, run } = kennel(navMesh, { x: 5, y: 0, z: 5 });
    run(1);
    const { time } = field;
    fox.teleport({ x: 5 + along, y: 4, z: 5 });
    run(1);
    expect([...floorsScentedSince(field, time)]).toEqual([4]);
  });

  test.each([10, 20, 60])('an agent that climbs a ladder at %d Hz scents the floor that it is on', (rate) => {
    const { field, fox, run } = kennel(navMesh, { x: 5, y: 0, z: 10 });
    for (const y of [4, 0]) {
      fox.requestMoveTarget({ x: 10.5, y, z: 10.3 });
      run(6, 1 / rate);
      expect(Math.round(fox.position().y)).toBe(y);
      expect([...floorsScentedSince(field, field.time - 1)]).toEqual([y]);
    }
  });
});

test.each([true, false])(
  'a removed agent lays nothing, and lends the next no scent (updated in between: %s)',
  (between) => {
    const { field, crowd, fox, run, trail } = kennel(meshes.tiled, { x: 1, y: 0, z: 1 });
    const steering = new TrackerSteering(new Tracker(field, 'hare'), fox);
    run(1);
    const before = allRecords(field).map((list) => list[0]?.time);
    crowd.removeAgent(fox);
    if (between) run(1);
    const next = crowd.addAgent({ x: 38, y: 0, z: 38 }, { radius: 0.3 });
    const start = next.position();
    for (let tick = 0; tick < 30; tick++) {
      run(0.1);
      steering.update();
    }
    expect([next.agentIndex, trail.ref]).toEqual([fox.agentIndex, undefined]);
    expect(next.position()).toEqual(start);
    expect(allRecords(field).map((list) => list[0]?.time)).toEqual(before);
  },
);

test('a closed polygon is closed again once an obstacle on it has gone', () => {
  const { navMesh, tileCache } = tileCacheOf(boxes([[0, -1, 0, 20, 0, 20]]));
  const field = new ScentField(graphFromNavMesh(navMesh));
  const spot = { x: 7.2, y: 0, z: 7.2 };
  const rebuild = () => {
    while (!tileCache.update(navMesh).upToDate);
    field.remap(graphFromNavMesh(navMesh));
  };
  field.setClosed(field.graph.locate(spot), true);
  for (const radius of [0.5, 2, 4]) {
    const { obstacle } = tileCache.addCylinderObstacle(spot, radius, 2);
    rebuild();
    tileCache.removeObstacle(obstacle);
    rebuild();
    expect([...field.graph.refs].filter((ref) => field.isClosed(ref))).toEqual([field.graph.locate(spot)]);
  }
});
