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

const stepsOf = (field) =>
  field
    .footprints()
    .map(({ scent, point }) => `${scent} ${point.x} ${point.z}`)
    .sort();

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
  expect(taken({ near: at(21.5, 5), radius: 2.5 })).toEqual(['fox 57', 'fox 58', 'fox 59']);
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
  expect(stepsOf(other)).toEqual(stepsOf(field));
  for (const { scent, point, age } of field.footprints()) expect(other.sample(point, scent).age).toBeCloseTo(age, 4);
});

test('an ArrayBuffer, as a socket gives it, or any view of one is taken', () => {
  const bytes = server().extract();
  for (const given of [bytes.slice().buffer, new DataView(bytes.buffer)]) {
    const other = clientAt(0);
    other.merge(given);
    expect(stepsOf(other)).toEqual(stepsOf(server()));
  }
  expect(stepsOf(ScentField.load(ground, server().save().slice().buffer))).toEqual(stepsOf(server()));
});

/** Without diffusion, so that strengths can be compared too. */
const still = () => clientAt(0);
const near = (value, digits = 3) => expect.closeTo(value, digits);
const trailOf = (field) =>
  field.footprints().map(({ scent, point, age, strength }) => ({ scent, point, age, strength }));
const expectSameTrail = (field, truth, late = 0) =>
  expect(trailOf(field)).toEqual(
    trailOf(truth).map((one) => ({
      ...one,
      age: near(one.age + late),
      strength: near(one.strength / 2 ** (late / 20)),
    })),
  );

describe('a late client', () => {
  /** An extract twice a second. `isHeld` says which wait for the next that is not. */
  function follow(isHeld, isPaused: (time: number) => boolean = () => false) {
    const [field, client] = [still(), clientAt(700)];
    const [trail, queue] = [new Trail(field, 'fox'), []];
    for (let tick = 1; tick <= 200; tick++) {
      client.advance(0.1);
      if (isPaused(tick / 10)) continue;
      field.advance(0.1);
      trail.moveTo(at(1 + field.time * 2.2, 5));
      if (tick % 5 > 0) continue;
      queue.push(field.extract({ newerThan: 1 }));
      if (!isHeld(tick / 10)) for (const bytes of queue.splice(0)) client.merge(bytes);
    }
    return { field, client };
  }

  test.each([
    ['in mid-game', (time) => time > 5 && time < 8],
    ['from the start', (time) => time < 3],
    ['again and again', (time) => time % 4 > 0],
    ['for a long time', (time) => time > 2 && time < 18],
  ])("has the server's trail though extracts are held up %s, and arrive together", (_, isHeld) => {
    const { field, client } = follow(isHeld);
    expectSameTrail(client, field);
  });

  test.each([4, 12])("has it too after the server's clock has stood still for %d s", (seconds) => {
    const { field, client } = follow(
      () => false,
      (time) => time > 2 && time <= 2 + seconds,
    );
    expectSameTrail(client, field);
  });
});

test.each([
  [2, 0],
  [2, 3],
  [3, 3],
])('%d peers that send each other everything, %d ticks late, age it as one field does', (count, lag) => {
  const peers = Array.from({ length: count }, (_, index) => clientAt(100 * index));
  const alone = still();
  const trails = [peers[0], alone].map((field) => new Trail(field, 'fox'));
  const sent = [];
  for (let tick = 1; tick <= 300; tick++) {
    for (const field of [...peers, alone]) field.advance(0.1);
    if (tick <= 50) for (const trail of trails) trail.moveTo(at(1 + tick * 0.4, 5));
    sent.push(peers.map((field) => field.extract()));
    sent[tick - 1 - lag]?.forEach((bytes, from) => peers.forEach((field, to) => to !== from && field.merge(bytes)));
  }
  expectSameTrail(peers[0], alone);
  // Nothing tells a peer how long the quickest extract took.
  for (const peer of peers.slice(1)) expectSameTrail(peer, alone, -lag / 10);
});

describe('what the server erases', () => {
  const spot = at(21, 5);
  function shared() {
    const [field, client] = [still(), clientAt(50)];
    const trail = new Trail(field, 'fox');
    const pass = (seconds) => [field, client].forEach((one) => one.advance(seconds));
    for (let x = 1; x < 45; x += 0.4) {
      pass(0.1);
      trail.moveTo(at(x, 5));
    }
    const before = field.extract();
    client.merge(before);
    pass(5);
    return { field, client, before, pass, ref: ground.locate(spot) };
  }

  test.each([1, 0.75])('by a share of %d is gone from both, whoever sends what afterwards', (share) => {
    const { field, client, before, pass, ref } = shared();
    const left = field.strength(ref, 'fox') * (1 - share) * 2 ** (-1 / 20);
    field.erase(ref, undefined, share);
    pass(1);
    field.merge(client.extract());
    const news = field.extract({ near: at(25, 5), radius: 3.5, newerThan: 2 });
    for (const bytes of [news, before, news, field.extract()]) client.merge(bytes);
    field.merge(client.extract());
    for (const one of [field, client]) expect(one.strength(ref, 'fox')).toBeCloseTo(left, 5);
    expectSameTrail(client, field);
  });

  test('does not take a step with it that came later in the same tick', () => {
    const [server, client] = [0, 1].map(() => new ScentField(grid(2, 1)));
    server.deposit(0, 'fox', 1);
    client.merge(server.extract());
    server.erase(0);
    server.deposit(0, 'fox', 1);
    for (const _ of [1, 2]) client.merge(server.extract());
    expect(client.strength(0, 'fox')).toBeCloseTo(1);
  });

  test('is forgotten after an hour without decay, even by peers that keep telling each other', () => {
    const [one, other] = [0, 1].map(() => new ScentField(grid(2, 1), { halfLife: null }));
    one.deposit(0, 'fox', 1);
    one.erase(0);
    const hasErasure = () => new TextDecoder().decode(one.extract()).includes('fox');
    const kept = [1, 2, 3, 4].map(() => {
      for (const field of [one, other]) field.advance(1000);
      other.merge(one.extract());
      one.merge(other.extract());
      return hasErasure();
    });
    expect(kept).toEqual([true, true, true, false]);
  });

  test('stays erased through a save, and a later step there comes through', () => {
    const { field, client, pass, ref } = shared();
    field.erase(ref);
    const loaded = ScentField.load(ground, field.save());
    loaded.merge(client.extract());
    expect(loaded.records(ref)).toEqual([]);
    pass(1);
    field.emit(spot, 'fox', 1);
    client.merge(field.extract());
    expect(client.sample(spot, 'fox').age).toBeCloseTo(0, 4);
  });

  test('is sent only within its place, scent and time, and is forgotten once it would have faded', () => {
    const { field, pass, ref } = shared();
    field.erase(ref);
    pass(3);
    const holdsIt = (options) => new TextDecoder().decode(field.extract(options)).includes('outline');
    const tried = [{}, { newerThan: 2 }, { near: at(40, 5), radius: 5 }, { scents: ['deer'] }];
    expect(tried.map(holdsIt)).toEqual([true, false, false, false]);
    pass(300);
    expect(holdsIt({})).toBe(false);
  });
});

test('a client that walks gets all 256 old footprints ahead of it with `wasNear`, and each only once', () => {
  const road = grid(256, 1, 2);
  const field = new ScentField(road, { halfLife: Infinity });
  for (const ref of road.refs) {
    field.deposit(ref, 'fox', 1);
    field.advance(0.5);
  }
  field.advance(10);
  const [walking, stale] = [0, 1].map(() => new ScentField(road, { halfLife: Infinity }));
  for (const client of [walking, stale]) client.merge(field.extract({ near: at(0, 1), radius: 80 }));
  let sent = 40;
  for (let x = 3; x < 512; x += 3) {
    const [options, counter] = [{ near: at(x, 1), radius: 80, newerThan: 2 }, new ScentField(road)];
    for (const client of [walking, counter]) client.merge(field.extract({ ...options, wasNear: at(x - 3, 1) }));
    stale.merge(field.extract(options));
    sent += footprints(counter).length;
  }
  expect([footprints(stale).length, footprints(walking).length, sent]).toEqual([40, 256, 256]);
  expect(() => field.extract({ wasNear: at(0, 0) })).toThrow(/wasNear needs near and radius/);
});

describe('refused bytes change nothing', () => {
  const bytes = server().extract();
  test.each([
    ['cut short', bytes.slice(0, -30), /truncated/],
    ['altered', bytes.map((byte, index) => (index === bytes.length - 40 ? byte ^ 1 : byte)), /altered/],
    ['newer', bytes.map((byte, index) => (index === 4 ? 5 : byte)), /version 5 is newer/],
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
