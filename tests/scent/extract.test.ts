import { ScentField, Trail } from 'navscent';
import { graphFromNavMesh, syncTiles } from 'navscent/recast';
import { init } from 'recast-navigation';
import { describe, expect, test } from 'vitest';
import { followWalkers } from '../bench/client.js';
import { allRecords, grid } from '../support/grid.js';
import { boxes } from '../support/meshes.js';
import { tiledGround } from '../support/tiles.js';

await init();
const at = (x, z) => ({ x, y: 0, z });
const options = { halfLife: 20, diffusion: 0.2 };
const ground = grid(24, 8, 2);
const footprints = (field) =>
  allRecords(field).flatMap((list, ref) => list.flatMap(({ scent, time }) => (time === null ? [] : `${scent} ${ref}`)));

/** A fox has walked along z = 5 and a deer along z = 11, at 4 m/s. `each` is called every second. */
function server(graph = ground, each = undefined) {
  const field = new ScentField(graph, options);
  const trails = ['fox', 'deer'].map((scent) => new Trail(field, scent));
  for (let tick = 1; tick <= 110; tick++) {
    field.advance(0.1);
    trails.forEach((trail, index) => trail.moveTo(at(1 + tick * 0.4, 5 + 6 * index)));
    if (tick % 10 === 0) each?.(field);
  }
  return field;
}

function clientAt(time, graph = ground) {
  const field = new ScentField(graph, { halfLife: 20 });
  field.advance(time);
  return field;
}

test.each([0, 5000])('footprints come with their strengths and ages to a clock at %d s, and drift does not', (time) => {
  const [field, other] = [server(), clientAt(time)];
  other.merge(field.extract());
  expect(allRecords(other).flat()).toHaveLength(footprints(field).length);
  for (const x of [3, 20, 44]) {
    const { strength, age, direction } = field.sample(at(x, 5), 'fox');
    const near = (value) => expect.closeTo(value, 4);
    expect(other.sample(at(x, 5), 'fox')).toMatchObject({
      strength: near(strength),
      age: near(age),
      direction: { x: near(direction.x) },
    });
  }
});

test('each key narrows it', () => {
  const taken = (given) => {
    const other = clientAt(0);
    other.merge(server().extract(given));
    return footprints(other);
  };
  expect(taken({ scents: ['deer'] })).toEqual(footprints(server()).filter((name) => name.startsWith('deer')));
  expect(taken({ near: at(21, 5), radius: 2.5 })).toEqual(['fox 57', 'fox 58', 'fox 59']);
  expect(taken({ newerThan: 0.2, scents: ['fox'] })).toEqual(['fox 70']);
  expect(() => taken({ radius: 3 })).toThrow(/radius needs near/);
  expect(() => taken({ newerthan: 3 })).toThrow(/newerthan/);
});

test('`age` is as if that long had passed', () => {
  const [field, other] = [server(), clientAt(0)];
  other.merge(field.extract(), { age: 40 });
  const [then, now] = [field, other].map((one) => one.sample(at(20, 5), 'fox'));
  expect([now.strength / then.strength, now.age - then.age]).toEqual([expect.closeTo(1 / 4, 5), expect.closeTo(40, 4)]);
});

test('merging twice, late or out of order does no harm', () => {
  const [extracts, prompt] = [[], clientAt(0)];
  server(ground, (field) => {
    extracts.push(field.extract({ newerThan: 2 }));
    prompt.advance(1);
    prompt.merge(extracts.at(-1));
  });
  const muddled = clientAt(11);
  for (const bytes of [...extracts.toReversed(), ...extracts]) muddled.merge(bytes);
  for (const x of [3, 20, 44]) {
    expect(muddled.sample(at(x, 5), 'fox').age).toBeCloseTo(prompt.sample(at(x, 5), 'fox').age, 3);
  }
  prompt.advance(30);
  const before = allRecords(prompt);
  for (const bytes of extracts) prompt.merge(bytes);
  expect(allRecords(prompt)).toEqual(before);
});

test('footprints find their place on other polygons, and wait for a tile that is not loaded', () => {
  const tiles = tiledGround(boxes([[0, -1, 0, 48, 0, 16]]));
  tiles.unload(2, 0);
  const [field, other] = [server(), clientAt(3, graphFromNavMesh(tiles.navMesh, { cellSize: 1 }))];
  other.merge(field.extract());
  tiles.load(2, 0);
  syncTiles(other, tiles.navMesh);
  for (let x = 3.1; x < 44; x++)
    expect(other.sample(at(x, 5), 'fox').age).toBeCloseTo(field.sample(at(x, 5), 'fox').age, 0);
});

describe('refused bytes change nothing', () => {
  const bytes = server().extract();
  test.each([
    ['cut short', bytes.slice(0, -30), /truncated/],
    ['altered', bytes.map((byte, index) => (index === bytes.length - 40 ? byte ^ 1 : byte)), /altered/],
    ['newer', bytes.map((byte, index) => (index === 4 ? 4 : byte)), /version 4 is newer/],
    ['a save', server().save(), /it is a saved field/],
    ['text', 'fox', /Uint8Array/],
  ])('%s', (_, given, cause) => {
    const other = server();
    const before = other.save();
    expect(() => other.merge(given as Uint8Array)).toThrow(cause);
    expect(other.save()).toEqual(before);
  });
});

test('a client follows 30 walkers on 5 kB a second, within 5% in strength and age', () => {
  const { bytesPerSecond, strengthError, ageError, samples } = followWalkers(40);
  expect(samples).toBeGreaterThan(500);
  expect(bytesPerSecond).toBeLessThanOrEqual(5000);
  expect(Math.max(strengthError, ageError)).toBeLessThanOrEqual(0.05);
});
