import { ScentField, Tracker, Trail } from 'navscent';
import { graphFromNavMesh, syncTiles } from 'navscent/recast';
import { init } from 'recast-navigation';
import { expect, test } from 'vitest';
import { distance } from '../../src/library/scent/point.js';
import { Random } from '../../src/demo/sim/basics/random.js';
import { boxes } from '../support/meshes.js';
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

test.each([{}, { wind: { x: 2, z: 0 } }])('no scent drifts through until it opens: %j', (weather) => {
  const { field, door } = rooms({ diffusion: 2, faintest: 1e-12, ...weather });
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

test('bad arguments are named', () => {
  const { field, door } = rooms();
  expect(() => field.addDoor(at(1, 1), at(1, 1, 2))).toThrow(/two points that lie apart/);
  expect(() => field.addDoor(at(1, 1), at(NaN, 1))).toThrow(/to.*NaN/);
  expect(() => (door.closed = 1 as never)).toThrow(/closed must be a boolean/);
  expect(field.doors).toEqual([door]);
});
