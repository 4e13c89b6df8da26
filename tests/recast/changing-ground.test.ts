// Scent stays where it was laid, whatever the game does to the ground.
import { readFileSync } from 'node:fs';
import { Pack, ScentField, Tracker, Trail } from 'navscent';
import { graphFromNavMesh, syncTiles, TrackerSteering } from 'navscent/recast';
import { Crowd, init, NavMeshQuery } from 'recast-navigation';
import { describe, expect, test, vi } from 'vitest';
import { distance, lerp } from '../../src/library/scent/point.js';
import { boxes, stockNavMesh } from '../support/meshes.js';
import { tiledGround } from '../support/tiles.js';

await init();
const at = (x, z, y = 0) => ({ x, y, z });
const strip = (tile = 8) => tiledGround(boxes([[0, -1, 0, 48, 0, 16]]), tile);
const stepsOf = (field) => field.footprints().map(({ point, age, strength }) => ({ point, age, strength }));
const alike = (steps) => steps.map((step) => ({ ...step, strength: expect.closeTo(step.strength, 9) }));

/** Walks along z = 5 at 4 m/s. */
function walk(field, from = 2, to = 45) {
  const trail = new Trail(field, 'fox');
  for (let x = from; x <= to; x += 0.2) {
    field.advance(0.05);
    trail.moveTo(at(x, 5));
  }
  field.advance(0.3);
  trail.moveTo(at(to, 5));
}

/** Moves a dog at 3 m/s until it is near a point, or for some seconds. Returns its decisions. */
function hunt(nose, dog, lair, seconds, chore: (tick: number) => void = () => {}) {
  const log = [];
  while (log.length < seconds * 10 && distance(dog, lair) > 2.5) {
    chore(log.length);
    nose.field.advance(0.1);
    const { point = dog } = log[log.push(nose.nextAt(dog)) - 1];
    Object.assign(dog, lerp(dog, point, Math.min(1, 0.3 / (distance(dog, point) || 1))));
  }
  return log;
}

describe.each([undefined, 2])('with cellSize %s', (cellSize) => {
  const graphOf = ({ navMesh }) => graphFromNavMesh(navMesh, { cellSize });
  function walked(ground = strip()) {
    const [field, twin] = [0, 1].map(() => new ScentField(graphOf(ground), { halfLife: 30 }));
    for (const one of [field, twin]) walk(one);
    return { ground, field, twin, sync: () => syncTiles(field, ground.navMesh) };
  }

  test.each(['syncTiles', 'remap'])('a trail is back, aged, once an obstacle on it has gone, by %s', (call) => {
    const { ground, field, twin, sync } = walked();
    const follow = call === 'remap' ? () => field.remap(graphOf(ground)) : sync;
    const barrel = ground.addBarrel(at(22, 5), 3);
    follow();
    expect([twin, field].map((one) => one.footprints({ near: at(22, 5), radius: 2.5 }).length > 0)).toEqual([
      true,
      false,
    ]);
    for (const one of [field, twin]) one.advance(30);
    ground.removeBarrel(barrel);
    follow();
    expect(stepsOf(field)).toEqual(alike(stepsOf(twin)));
  });

  test('a cart that moves along beside a trail leaves it as it was, and hardly slows a hunt', () => {
    const { ground, field, twin, sync } = walked();
    let cart;
    const push = (step) => {
      if (cart) ground.removeBarrel(cart);
      cart = ground.addBarrel(at(3 + ((step * 0.3) % 42), 7), 1);
      sync();
    };
    const [busy, quiet] = [field, twin].map((one) => {
      const chore = one === field ? push : undefined;
      return hunt(new Tracker(one, 'fox'), at(2, 5), at(45, 5), 60, chore).length;
    });
    expect([quiet < 150, busy < 1.15 * quiet]).toEqual([true, true]);
    ground.removeBarrel(cart);
    sync();
    const places = (one) => one.footprints().map(({ point }) => point);
    expect(places(field)).toEqual(places(twin));
  });

  test('a save opens with a crate moved and other tiles loaded, its trackers too, and is whole once they are back', () => {
    const { ground, field, twin, sync } = walked();
    const barrel = ground.addBarrel(at(12, 6));
    ground.unload(5, 1);
    sync();
    const [pack, dog] = [new Pack([new Tracker(field, 'fox')]), at(2, 5)];
    hunt(pack.members[0], dog, at(45, 5), 4);
    twin.advance(field.time - twin.time);
    const saved = { field: field.save(), pack: pack.save(), tracker: pack.members[0].save() };

    ground.removeBarrel(barrel);
    const moved = ground.addBarrel(at(20, 6));
    ground.load(5, 1);
    ground.unload(0, 0);
    const loaded = ScentField.load(graphOf(ground), saved.field);
    for (const nose of [Pack.load(loaded, saved.pack).members[0], Tracker.load(loaded, saved.tracker)]) {
      expect(nose.nextAt(dog)).toMatchObject({ state: 'tracking', scent: 'fox' });
    }
    ground.removeBarrel(moved);
    ground.load(0, 0);
    syncTiles(loaded, ground.navMesh);
    const aged = stepsOf(twin).map((step) => ({ ...step, age: expect.closeTo(step.age, 9) }));
    expect(stepsOf(loaded)).toEqual(alike(aged));
    expect(hunt(Tracker.load(loaded, saved.tracker), dog, at(45, 5), 30).length).toBeLessThan(150);
  });

  test('a save is refused on another grid of tiles, or where most of the ground differs', () => {
    const { field } = walked();
    const cut = tiledGround(
      boxes([
        [0, -1, 0, 48, 1, 13],
        [0, -1, 13, 48, 0, 16],
      ]),
    );
    expect(() => ScentField.load(graphOf(strip(16)), field.save())).toThrow(/another navmesh.*8 by 8 m.*16 by 16 m/);
    expect(() => ScentField.load(graphOf(cut), field.save())).toThrow(/another navmesh.*% of the ground/);
    expect(() => Tracker.load(new ScentField(graphOf(cut)), new Tracker(field, 'fox').save())).toThrow(/another/);
  });

  test.each(['before', 'after'])('a dog waits at a tile that was unloaded %s the quarry crossed it', (when) => {
    const ground = strip();
    const field = new ScentField(graphOf(ground));
    const stream = (change) => ([0, 1].forEach((row) => change(3, row)), syncTiles(field, ground.navMesh));
    if (when === 'before') stream(ground.unload);
    walk(field);
    if (when === 'after') stream(ground.unload);
    field.advance(5);
    const [nose, dog] = [new Tracker(field, 'fox', { patience: 30 }), at(2, 5)];
    const wait = hunt(nose, dog, at(45, 5), 25).slice(100);
    expect(new Set(wait.map(({ reason, target }) => `${reason}, ${target}`))).toEqual(
      new Set(['ground not loaded, undefined']),
    );
    const tired = Tracker.load(ScentField.load(field.graph, field.save()), nose.save());
    expect(hunt(tired, { ...dog }, at(45, 5), 20).at(-1).state).toBe('gave-up');

    stream(ground.load);
    const ages = field.trail(at(2, 5), 'fox').map(({ age }) => age);
    expect(ages).toEqual(ages.toSorted((a, b) => b - a));
    for (let x = 24.5; x < 32; x++) expect(field.sample(at(x, 5), 'fox')).toBeDefined();
    expect(hunt(nose, dog, at(45, 5), 30).length).toBeLessThan(90);
  });

  test("a trail that ends at the world's edge is only lost", () => {
    const field = new ScentField(graphOf(strip()));
    walk(field, 30, 48.5);
    field.advance(5);
    const reasons = hunt(new Tracker(field, 'fox'), at(30, 5), at(99, 5), 15).map(({ reason }) => reason);
    expect([reasons.includes('trail ends'), reasons.includes('ground not loaded')]).toEqual([true, false]);
  });

  test.each([
    ['beside', 26, 7.2],
    ['at', 31.5, 12],
  ])(
    'a trail that ends %s a tile which the quarry never entered, as if it were all wall, is only lost',
    (_, end, z) => {
      const ground = strip();
      const field = new ScentField(graphOf(ground));
      ground.unload(z < 8 ? 3 : 4, 1);
      syncTiles(field, ground.navMesh);
      const trail = new Trail(field, 'fox');
      for (let x = 2; x < end; x += 0.25) {
        field.advance(0.1);
        trail.moveTo(at(x, z));
      }
      field.advance(5);
      const reasons = hunt(new Tracker(field, 'fox'), at(2, z), at(99, 5), 15).map(({ reason }) => reason);
      expect([reasons.includes('trail ends'), reasons.includes('ground not loaded')]).toEqual([true, false]);
    },
  );

  test('a link whose flags were cleared while its tile was read comes back, and an edited area is seen', () => {
    const [foot, top] = [at(10, 10), at(12, 10, 4)];
    const offMeshConnections = [{ startPosition: foot, endPosition: top, radius: 1, bidirectional: true, flags: 1 }];
    const navMesh = stockNavMesh(boxes([0, 4].map((y) => [0, y - 0.2, 0, 20, y, 20])), 'tiled', { offMeshConnections });
    const field = new ScentField(graphFromNavMesh(navMesh, { cellSize, includeFlags: 1 }), {
      surfaces: { 7: { holds: 0 } },
    });
    const climbs = () => field.graph.neighbours(field.graph.locate(foot)).includes(field.graph.locate(top));
    const query = new NavMeshQuery(navMesh);
    const [start, end] = [foot, top].map((point) => query.findNearestPoly(point).nearestRef);
    const [, link] = query.findPath(start, end, foot, top).polys.toTypedArray();
    // The link's own tile, and then the one that it lands on.
    for (const edited of [start, end]) {
      navMesh.setPolyFlags(link, 0);
      syncTiles(field, navMesh, [edited]);
      expect(climbs()).toBe(false);
      navMesh.setPolyFlags(link, 1);
      syncTiles(field, navMesh);
      expect(climbs()).toBe(true);
    }
    field.emit(foot, 'fox', 1);
    for (const [areaId, strength] of [
      [7, 0],
      [0, 1],
    ]) {
      navMesh.setPolyArea(start, areaId);
      syncTiles(field, navMesh, [start]);
      const ref = field.graph.locate(foot);
      expect([field.graph.areaId(ref), field.strength(ref, 'fox')]).toEqual([areaId, strength]);
    }
    expect(() => syncTiles(field, navMesh, start as never)).toThrow(/edited must be a list/);
  });
});

describe('a loaded game goes on to the last bit as the unsaved one does', () => {
  const read = ({ navMesh }) => graphFromNavMesh(navMesh, { cellSize: 2 });

  test('with scent that was parked when it was saved', () => {
    const ground = strip();
    const field = new ScentField(read(ground));
    walk(field);
    ground.unload(2, 0);
    syncTiles(field, ground.navMesh);
    field.advance(7.3);
    const fields = [field, ScentField.load(read(ground), field.save())];
    ground.load(2, 0);
    for (const one of fields) {
      one.advance(3.1);
      syncTiles(one, ground.navMesh);
    }
    expect(stepsOf(fields[1])).toEqual(stepsOf(field));
  });

  test('where a fresh look at the ground would sweep at another rate', () => {
    const ground = tiledGround(boxes([[0, -1, 0, 48, 0, 48]]));
    const graph = read(ground);
    const meanArea = [...graph.refs].reduce((sum, ref) => sum + graph.area(ref), 0) / graph.size;
    // Just slow enough for the longer period, which a barrel's small cells would tip.
    const field = new ScentField(graph, { diffusion: 0.02999 * meanArea });
    ground.addBarrel(at(20, 20));
    syncTiles(field, ground.navMesh);
    field.emit(at(5, 5), 'fox', 1);
    const fields = [field, ScentField.load(read(ground), field.save())];
    for (const one of fields) one.advance(5);
    expect(fields[1].sniff(at(5, 5))).toEqual(field.sniff(at(5, 5)));
  });
});

test('a crowd dog that is stranded says that it is off the mesh', () => {
  const ground = strip();
  const field = new ScentField(graphFromNavMesh(ground.navMesh, { cellSize: 2 }));
  walk(field);
  const crowd = new Crowd(ground.navMesh, { maxAgents: 1, maxAgentRadius: 0.6 });
  const steering = new TrackerSteering(new Tracker(field, 'fox'), crowd.addAgent(at(2, 5), { radius: 0.4 }));
  const tick = () => (crowd.update(0.1), field.advance(0.1), steering.update());
  expect([tick(), tick()].at(-1).state).toBe('tracking');
  ground.unload(0, 0);
  syncTiles(field, ground.navMesh);
  expect([tick(), tick()].at(-1)).toMatchObject({ reason: 'off the mesh', target: undefined, point: undefined });
});

test('an extract near a point looks at no parked scent far from it', () => {
  const ground = strip();
  const field = new ScentField(graphFromNavMesh(ground.navMesh, { cellSize: 2 }));
  for (let x = 1000; x < 9000; x += 4) field.emit(at(x, 5), 'fox', 1);
  const looks = vi.spyOn(Map.prototype, 'values');
  const { length } = field.extract({ near: at(2000, 5), radius: 10 });
  const { calls } = looks.mock;
  const count = calls.length;
  looks.mockRestore();
  expect([length - field.extract({ near: at(0, 5), radius: 10 }).length >= 5 * 24, count < 10]).toEqual([true, true]);
});

describe.each([3, 4])('the files of a streamed game of version %d', (version) => {
  const file = (name) => readFileSync(new URL(`../fixtures/streamed-version-${version}/${name}.bin`, import.meta.url));
  function expectTrails(field) {
    for (let x = 3; x < 44; x += 2) expect(field.sample(at(x, 5), 'fox').age).toBeCloseTo((45 - x) / 4, -0.3);
    expect(field.sample(at(41, 13), 'hare').strength).toBeCloseTo(1, 5);
  }

  test('open with their parked scent, doors and air', () => {
    const ground = strip();
    ground.unload(2, 0);
    const field = ScentField.load(graphFromNavMesh(ground.navMesh, { cellSize: 2 }), file('field'));
    expect(field.doors).toMatchObject([{ from: at(31, 0), to: at(31, 16), closed: true }]);
    expect([...field.graph.refs].filter((ref) => field.isClosed(ref))).toEqual([field.graph.locate(at(5, 13))]);
    expect([...field.puffs()]).toHaveLength(36);
    expect([...field.puffs()][0]).toMatchObject({ point: { x: 2, z: expect.closeTo(15.7, 6) } });
    expect(field.sample(at(21, 5), 'fox')).toBeUndefined();
    ground.load(2, 0);
    syncTiles(field, ground.navMesh);
    field.doors[0].remove();
    expectTrails(field);
  });

  test('merge', () => {
    const field = new ScentField(graphFromNavMesh(strip().navMesh, { cellSize: 2 }));
    field.merge(file('extract'));
    expectTrails(field);
  });
});
