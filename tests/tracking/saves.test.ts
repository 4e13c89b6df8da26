import { readdirSync, readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { graphFromPolygons, Pack, ScentField, Tracker } from 'navscent';
import { describe, expect, test } from 'vitest';
import { allRecords, grid, gridSoup } from '../support/grid.js';
import { huntInProgress, reorderedGround, run, savedGround } from '../support/saved-hunt.js';

test.each([0, 3, 9, 14, 22, 40])(
  'a hunt saved after %d steps goes on exactly, on the same ground with other refs',
  (steps) => {
    const { field, pack, places } = huntInProgress(steps);
    const loaded = ScentField.load(reorderedGround(), field.save());
    const restored = run(loaded, Pack.load(loaded, pack.save()), [...places], 60);
    expect(restored).toEqual(run(field, pack, places, 60));
    expect(allRecords(loaded).reverse()).toEqual(allRecords(field));
    expect([loaded.time, loaded.options]).toEqual([field.time, field.options]);
  },
);

test('a tracker saved alone goes on exactly', () => {
  const { field, pack, places } = huntInProgress(12);
  const [tracker] = pack.members;
  pack.remove(tracker);
  const twin = Tracker.load(field, tracker.save());
  const ref = field.graph.locate(places[0]);
  expect(twin.next(ref)).toEqual(tracker.next(ref));
  expect(twin.next(ref).state).toBe('casting');
});

test.each([
  [
    'wound both ways',
    [0, 0, 0, 0, 0, 3, 3, 0, 0],
    [
      [0, 1, 2],
      [2, 1, 0],
    ],
  ],
  [
    'given twice',
    [0, 0, 0, 0, 0, 3, 3, 0, 0],
    [
      [0, 1, 2],
      [0, 1, 2],
    ],
  ],
  [
    'that cross',
    [0, 0, 0, 0, 0, 3, 3, 0, 0, 2, 0, 2, 2, 0, -1, -1, 0, 2],
    [
      [0, 1, 2],
      [3, 4, 5],
    ],
  ],
])('triangles with one centre, %s, keep their own lists', (_, positions, polygons) => {
  const graph = graphFromPolygons(positions, polygons);
  for (const scented of [[0], [1], [0, 1]]) {
    const field = new ScentField(graph);
    for (const ref of scented) field.deposit(ref, `scent ${ref}`, 1);
    field.setClosed(scented[0], true);
    const loaded = ScentField.load(graph, field.save());
    expect(allRecords(loaded)).toEqual(allRecords(field));
    // A closed polygon is a place, and both lie on it.
    expect([0, 1].map((ref) => loaded.isClosed(ref))).toEqual([true, true]);
  }
});

test('any string is saved as it is', () => {
  const field = new ScentField(grid(2, 2));
  for (const scent of ['', '狐 🦊', '\ud800', '\ufeff"']) field.deposit(0, scent, 1);
  expect(ScentField.load(field.graph, field.save()).records(0)).toEqual(field.records(0));
});

describe('refusals', () => {
  const { field, pack } = huntInProgress(10);
  const load =
    (bytes, graph = savedGround()) =>
    () =>
      ScentField.load(graph, bytes);
  const bytes = field.save();

  test('every truncation', () => {
    for (let length = 0; length < bytes.length; length += 1 + (length >> 3))
      expect(load(bytes.slice(0, length))).toThrow(/truncated/);
  });

  test('a flipped bit anywhere', () => {
    for (let at = 0; at < bytes.length; at += at < 20 ? 1 : 37) {
      expect(load(bytes.map((byte, index) => (index === at ? byte ^ 4 : byte)))).toThrow(
        at < 12 ? /Cannot load the field/ : /checksum/,
      );
    }
  });

  test('a newer version, another kind of save, and something else altogether', () => {
    expect(load(bytes.map((byte, index) => (index === 4 ? 99 : byte)))).toThrow(/version 99 is newer/);
    expect(load(pack.save())).toThrow(/it is a saved pack/);
    expect(load(new TextEncoder().encode('<!doctype html><title>Not found</title>'))).toThrow(/not a Navscent save/);
    expect(load('save.bin')).toThrow(/Uint8Array/);
  });

  test('another navmesh, even one of as many polygons', () => {
    const { positions, polygons } = gridSoup(24, 12, 2);
    const raised = graphFromPolygons(
      positions.map((value, at) => (at % 3 === 1 ? 0.5 : value)),
      polygons,
    );
    for (const other of [grid(12, 24, 2), grid(24, 13, 2), raised]) {
      expect(load(bytes, other)).toThrow(/another navmesh/);
      expect(() => Pack.load(new ScentField(other), pack.save())).toThrow(/another navmesh/);
    }
  });

  test('a graph where the field belongs', () => {
    for (const Kind of [Tracker, Pack])
      expect(() => Kind.load(field.graph, pack.save())).toThrow(/field must be a ScentField, not a ScentGraph/);
  });

  test('the checksum is the standard CRC-32, and a view into a larger buffer loads', () => {
    const padded = Buffer.concat([Buffer.alloc(3), bytes]).subarray(3);
    expect(padded.readUInt32LE(bytes.length - 4)).toBe(crc32(bytes.subarray(0, -4)));
    expect(load(padded)().time).toBe(field.time);
  });
});

const fixtures = new URL('../fixtures/saves/', import.meta.url);
test.each(readdirSync(fixtures))('the files of %s open with their scent and quarry', (version) => {
  const file = (name) => readFileSync(new URL(`${version}/${name}.bin`, fixtures));
  const field = ScentField.load(savedGround(), file('field'));
  expect(field.time).toBeCloseTo(13, 9);
  expect(field.options).toMatchObject({ halfLife: Infinity, diffusion: 0.02, maskingRatio: 0.02 });
  expect(field.records(70)).toEqual([{ scent: 'füchsin', strength: expect.closeTo(0.9416, 4), time: 9 }]);
  expect(field.footprints({ near: field.graph.centre(70), radius: 0 })).toMatchObject([{ scent: 'füchsin' }]);
  expect(field.isClosed(100)).toBe(true);
  const pack = Pack.load(field, file('pack'));
  expect([pack.options.earshot, pack.members.length]).toEqual([30, 2]);
  for (const tracker of [...pack.members, Tracker.load(field, file('tracker'))]) {
    expect([tracker.quarry, tracker.options.patience]).toEqual([['füchsin', 'hare'], Infinity]);
    expect(tracker.next(62).scent).toBe('füchsin');
  }
});

test('a hunt saved in version 1 goes on to the end of its trail', () => {
  const file = (name) => readFileSync(new URL(`version-1/${name}.bin`, fixtures));
  const field = ScentField.load(savedGround(), file('field'));
  const places = [field.graph.centre(154), field.graph.centre(155)];
  const log = run(field, Pack.load(field, file('pack')), places, 40);
  expect(log).toContainEqual(expect.objectContaining({ state: 'tracking', point: field.graph.centre(70) }));
});
