import { graphFromPolygons, ScentField, Tracker, Trail } from 'navscent';
import { graphFromNavMesh, syncTiles, TrackerSteering } from 'navscent/recast';
import { Crowd, init } from 'recast-navigation';
import { describe, expect, test, vi } from 'vitest';
import { distance } from '../../src/library/scent/point.js';
import { Random } from '../../src/demo/sim/basics/random.js';
import { grid, rectangles, total } from '../support/grid.js';
import { boxes, stockNavMesh } from '../support/meshes.js';
import { tiledGround } from '../support/tiles.js';

await init();
const at = (x, z, y = 0) => ({ x, y, z });
const posts = [at(11.3, 6.5), at(11.3, 9.5)] as const;

/** Two rooms, and a doorway 3 m wide that lies across the border of two tiles. */
function rooms(options = {}, cellSize = 2) {
  const ground = tiledGround(
    boxes([
      [0, -1, 0, 24, 0, 16],
      [11, 0, 0, 11.6, 3, 6.5],
      [11, 0, 9.5, 11.6, 3, 16],
    ]),
  );
  const field = new ScentField(graphFromNavMesh(ground.navMesh, { cellSize }), options);
  return { ground, field, door: field.addDoor(...posts) };
}

let puffs = 0;
/** Whether what is spilt in the west room reaches the east one. */
function isOpen(field) {
  const scent = `spill ${puffs++}`;
  field.emit(at(3, 8), scent, 1, 100);
  const reaches = field.strength(field.graph.locate(at(21, 8)), scent) > 0;
  for (const ref of field.graph.refs) field.erase(ref, scent);
  return reaches;
}

test('a door is as the game left it in 1,000 tries with barrels beside it, and through saves', () => {
  const { ground, field, door } = rooms();
  const random = new Random(23);
  const wrong = [];
  for (let round = 0; round < 500; round++) {
    // Clear of the middle of the doorway, which it would otherwise block.
    const spot = at(11.3 + random.pick([-1, 1]) * random.between(1.6, 4), random.between(4, 12));
    const barrel = ground.addBarrel(spot, random.between(0.3, 0.7));
    for (const undo of [() => {}, () => ground.removeBarrel(barrel)]) {
      undo();
      syncTiles(field, ground.navMesh);
      if (isOpen(field) === door.closed) wrong.push(round);
      if (random.between(0, 1) < 0.4) door.closed = !door.closed;
      if (isOpen(field) === door.closed) wrong.push(round);
    }
    if (round % 50 > 0) continue;
    const loaded = ScentField.load(graphFromNavMesh(ground.navMesh, { cellSize: 2 }), field.save());
    expect(loaded.doors).toMatchObject([{ from: posts[0], to: posts[1], closed: door.closed }]);
    expect(isOpen(loaded)).toBe(!door.closed);
  }
  expect(wrong).toEqual([]);
});

test('it stays shut while its tiles are away and through remap, and can be removed', () => {
  const { ground, field, door } = rooms();
  door.closed = true;
  for (const change of [ground.unload, ground.load]) {
    for (const row of [0, 1]) change(1, row);
    syncTiles(field, ground.navMesh);
  }
  expect(isOpen(field)).toBe(false);
  field.remap(graphFromNavMesh(ground.navMesh, { cellSize: 1 }));
  expect(isOpen(field)).toBe(false);
  door.remove();
  expect([isOpen(field), field.doors]).toEqual([true, []]);
});

test('no scent drifts through until it opens', () => {
  const { field, door } = rooms({ diffusion: 2, faintest: 1e-12 });
  const beyond = () => (
    field.emit(at(8, 8), 'meat', 100),
    field.advance(10),
    field.strength(field.graph.locate(at(15, 8)), 'meat')
  );
  door.closed = true;
  expect(beyond()).toBe(0);
  door.closed = false;
  expect(beyond()).toBeGreaterThan(0.01);
});

test('a hound waits at it, and goes on when it opens', () => {
  const { field, door } = rooms();
  const trail = new Trail(field, 'thief');
  for (let x = 2; x < 22; x += 0.4) {
    field.advance(0.1);
    trail.moveTo(at(x, 8.4));
  }
  const [dog, nose] = [at(2, 8.4), new Tracker(field, 'thief')];
  const hunt = (seconds) => {
    let decision;
    for (let tick = 0; tick < seconds * 10; tick++) {
      field.advance(0.1);
      trail.moveTo(at(21.6, 8.4));
      const { point } = (decision = nose.nextAt(dog));
      const share = point ? Math.min(1, 0.3 / distance(dog, point)) : 0;
      if (point) Object.assign(dog, at(dog.x + (point.x - dog.x) * share, dog.z + (point.z - dog.z) * share));
    }
    return decision;
  };
  door.closed = true;
  expect(hunt(15)).toMatchObject({ reason: 'closed door', cue: 'door' });
  expect([dog.x > 7, dog.x < 12.4]).toEqual([true, true]);
  door.closed = false;
  expect([hunt(10).state, dog.x > 19]).toEqual(['at-source', true]);
});

test('it bars its own floor only', () => {
  const { navMesh } = tiledGround(boxes([0, 4].map((y) => [0, y - 0.2, 0, 24, y, 16])));
  const field = new ScentField(graphFromNavMesh(navMesh, { cellSize: 2 }));
  field.addDoor(at(11.3, 0, 4), at(11.3, 16, 4)).closed = true;
  field.emit(at(3, 8, 4), 'smoke', 1, 100);
  expect([isOpen(field), field.records(field.graph.locate(at(21, 8, 4)))]).toEqual([true, []]);
});

const corridor = (cellSize) => graphFromPolygons(...rectangles([[0, 0, 20, 3]]), { cellSize });
function walk(field, from, to, trail = new Trail(field, 'thief')) {
  for (let x = from; x <= to; x += 0.05) {
    field.advance(0.025);
    trail.moveTo(at(x, 1.3));
  }
  return trail;
}

describe.each([2, undefined])('across a corridor with cellSize %s', (cellSize) => {
  const places = Array.from({ length: 21 }, (_, step) => 10 + step / 10);

  test.each([0, 0.9])('nothing is smelled 0.4 m beyond it, wherever it is, at a slant of %d m', (slant) => {
    for (const x of places) {
      const field = new ScentField(corridor(cellSize), { diffusion: 1, faintest: 1e-12 });
      const door = field.addDoor(at(x - (slant * 1.3) / 3, 0), at(x + (slant * 1.7) / 3, 3));
      door.closed = true;
      walk(field, 1, x - 0.2);
      field.emit(at(x - 0.3, 1.3), 'meat', 100, 6);
      field.advance(10);
      const [before, beyond] = [at(x - 0.4, 1.3), at(x + 0.4, 1.3)];
      expect([x, field.sniff(beyond), field.sample(beyond, 'thief'), field.trail(beyond, 'thief')]).toEqual([
        x,
        [],
        undefined,
        [],
      ]);
      expect(new Tracker(field, 'thief').nextAt(beyond).scent).toBeUndefined();
      expect(field.sniff(before).map(({ scent }) => scent)).toEqual(['meat', 'thief']);
      door.closed = false;
      expect(field.sniff(beyond)).toHaveLength(2);
    }
  });
});

test('a cell that it cuts shows no drift and passes none, and no scent is lost', () => {
  const field = new ScentField(grid(5, 1, 2), { diffusion: 1, halfLife: Infinity, faintest: 1e-12 });
  field.deposit(0, 'meat', 1);
  field.advance(5);
  const [door, held] = [field.addDoor(at(5, 0), at(5, 2)), field.records(2)];
  door.closed = true;
  field.advance(50);
  expect([held.length, field.records(2)]).toEqual([1, []]);
  door.closed = false;
  expect([field.strength(2, 'meat'), total(field, 'meat')]).toEqual([
    expect.closeTo(held[0].strength, 9),
    expect.closeTo(4, 9),
  ]);
});

describe.each([2, undefined])('a crowd dog that runs at a door which shuts, with cellSize %s', (cellSize) => {
  const navMesh = stockNavMesh(boxes([[0, -1, 0, 40, 0, 4]]), cellSize ? 'solo' : 'tiled');
  const graph = graphFromNavMesh(navMesh, { cellSize });

  test('stays on its own side in 72 tries, waits there, and goes on when it opens', () => {
    const faults = [];
    for (const x of [20, 20.3, 20.7, 21, 21.4, 21.9]) {
      for (const ahead of [0.05, 0.3, 0.8, 1.5, 3, 8]) {
        for (const maxAcceleration of [8, 20]) {
          const field = new ScentField(graph);
          const trail = walk(field, 2, 37);
          const door = field.addDoor(at(x, 0), at(x, 4));
          const crowd = new Crowd(navMesh, { maxAgents: 1, maxAgentRadius: 0.6 });
          const dog = crowd.addAgent(at(8, 1.3), { radius: 0.4, maxSpeed: 5, maxAcceleration });
          const teleport = vi.spyOn(dog, 'teleport');
          const steering = new TrackerSteering(new Tracker(field, 'thief'), dog);
          const tick = () => (
            crowd.update(1 / 30),
            field.advance(1 / 30),
            trail.moveTo(at(37, 1.3)),
            steering.update()
          );
          for (let left = 300; left > 0 && dog.position().x + 5 / 30 < x - ahead; left--) tick();
          door.closed = true;
          const wait = Array.from({ length: 120 }, () => ({ ...tick(), x: dog.position().x }));
          const fault = (what) => faults.push(`${what}: door at ${x}, ${ahead} m ahead, ${maxAcceleration} m/s²`);
          if (wait.some((one) => one.x > x)) fault('through');
          if (wait.at(-1).reason !== 'closed door' || wait.at(-1).point || wait.at(-1).x < x - 3) fault('not waiting');
          if (ahead >= 3 && teleport.mock.calls.length > 0) fault('not braked');
          door.closed = false;
          for (let left = 200; left > 0; left--) tick();
          if (dog.position().x < 34.5) fault('stuck');
          crowd.destroy();
        }
      }
    }
    expect(faults).toEqual([]);
  });
});

test.each([0.3, 1, 1.7])('a hound goes round a free-standing one at %d m into a cell, and never through', (into) => {
  const field = new ScentField(grid(20, 10, 2));
  const trail = new Trail(field, 'thief');
  for (let x = 1; x < 38; x += 0.2) {
    field.advance(0.1);
    trail.moveTo(at(x, 9));
  }
  field.addDoor(at(20 + into, 4.5), at(20 + into, 13.5)).closed = true;
  const [dog, nose, crossings] = [at(1, 9), new Tracker(field, 'thief'), []];
  for (let tick = 0; tick < 300; tick++) {
    field.advance(0.1);
    trail.moveTo(at(37.8, 9));
    const [{ point = dog }, was] = [nose.nextAt(dog), dog.x];
    const share = Math.min(1, 0.3 / (distance(dog, point) || 1));
    Object.assign(dog, at(dog.x + (point.x - dog.x) * share, dog.z + (point.z - dog.z) * share));
    if (was > 20 + into !== dog.x > 20 + into) crossings.push(Math.abs(dog.z - 9) > 4.5);
  }
  expect([crossings, dog.x > 35]).toEqual([[true], true]);
});

test.each([0, 3])('it bars an off-mesh link that rises %d m', (rise) => {
  const links = [{ from: at(9.5, 1.3), to: at(14.5, 1.3, rise) }];
  const graph = graphFromPolygons(
    ...rectangles([
      [0, 0, 10, 3],
      [14, 0, 24, 3, rise],
    ]),
    { cellSize: 2, links },
  );
  const field = new ScentField(graph);
  walk(field, 1, 9.5);
  field.advance(1);
  field.emit(at(14.5, 1.3, rise), 'thief', 1);
  const door = field.addDoor(at(12, 0), at(12, 3));
  const goesOver = () => new Tracker(field, 'thief').nextAt(at(9.5, 1.3)).target === graph.locate(links[0].to);
  expect(goesOver()).toBe(true);
  door.closed = true;
  expect(goesOver()).toBe(false);
});

test.each([0, 1.6, 2.2])('with its ends %d m up it bars the floor below, and not the one above', (y) => {
  const floors = rectangles([0, 3].map((height) => [0, 0, 24, 16, height]));
  const field = new ScentField(graphFromPolygons(...floors, { cellSize: 2 }));
  field.addDoor(at(11.3, 0, y), at(11.3, 16, y)).closed = true;
  field.emit(at(3, 8, 3), 'smoke', 1, 100);
  expect([isOpen(field), field.strength(field.graph.locate(at(21, 8, 3)), 'smoke')]).toEqual([false, 1]);
});

test('one off the mesh is refused, unless a tile could load there', () => {
  const solo = graphFromNavMesh(stockNavMesh(boxes([[0, -1, 0, 20, 0, 4]]), 'solo'));
  for (const field of [new ScentField(corridor(2)), new ScentField(solo)]) {
    for (const [from, to] of [
      [at(50, 0), at(50, 3)],
      [at(5, 5), at(8, 5)],
      [at(5, 0, 9), at(5, 3, 9)],
    ])
      expect(() => field.addDoor(from, to)).toThrow(/crosses no polygon, and no tile could load there/);
    expect(field.doors).toEqual([]);
  }
  const { ground, field, door } = rooms();
  expect(() => field.addDoor(at(4, 4, 20), at(4, 6, 20))).toThrow(/crosses no polygon/);
  door.remove();
  for (const change of [ground.unload, ground.load]) {
    for (const row of [0, 1]) change(1, row);
    syncTiles(field, ground.navMesh);
    if (field.doors.length === 0) field.addDoor(...posts).closed = true;
  }
  expect(isOpen(field)).toBe(false);
});

test('shutting one costs the same however many are shut', () => {
  const field = new ScentField(grid(100, 100, 2), { diffusion: 0.1 });
  const doors = Array.from({ length: 900 }, (_, index) => {
    const [x, z] = [7 + 6 * (index % 30), 6 + 6 * Math.floor(index / 30)];
    return field.addDoor(at(x, z), at(x, z + 2));
  });
  const writes = vi.spyOn(Map.prototype, 'set');
  const costs = doors.map(
    (door) => (writes.mockClear(), (door.closed = true), field.advance(1), writes.mock.calls.length),
  );
  writes.mockRestore();
  expect([costs[1] > 0, costs[899]]).toEqual([true, costs[1]]);
});

test('bad arguments are named', () => {
  const { field, door } = rooms();
  expect(() => field.addDoor(at(1, 1), at(1, 1, 2))).toThrow(/two points that lie apart/);
  expect(() => field.addDoor(at(1, 1), at(NaN, 1))).toThrow(/to.*NaN/);
  expect(() => (door.closed = 1 as never)).toThrow(/closed must be a boolean/);
  expect(field.doors).toEqual([door]);
});
