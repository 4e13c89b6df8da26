// What stops a plume, and what does not.
import { ScentField } from 'navscent';
import { graphFromNavMesh, syncTiles } from 'navscent/recast';
import { init } from 'recast-navigation';
import { describe, expect, test } from 'vitest';
import { airAt, at, breeze, groundOf, pass } from '../support/breeze.js';
import { house, huntInHouse, rooms } from '../support/house.js';
import { boxes, stockNavMesh } from '../support/meshes.js';
import { tiledGround } from '../support/tiles.js';

await init();
const SENSITIVITY = 5e-4;
/** On large polygons a footprint would be smelled from afar, in place of the air. */
const bare = { surfaces: { 0: { holds: 0 } } };

/** A field in a west wind, in which a fox has stood for a while. */
function blown(ground, options = {}, source = at(0, 0), seconds = 40) {
  const field = ground instanceof ScentField ? ground : new ScentField(ground, { wind: breeze(), ...bare, ...options });
  pass(field, seconds, () => field.emit(source, 'fox', 1), 0.25);
  return field;
}

/** Two yards, with a gap of 0.6 m between them at x = 10 and perhaps a doorway from `z` to 1 m further. */
const yards = (z = undefined) =>
  groundOf([[-10, -20, 10, 20], [10.6, -20, 50, 20], ...(z === undefined ? [] : [[10, z, 10.6, z + 1]])]);

describe('a plume', () => {
  test('is stopped by a wall, right up to it', () => {
    const field = blown(yards());
    expect(airAt(field, at(9.8, 0))).toBeGreaterThan(0.01);
    expect([airAt(field, at(10.8, 0)), airAt(field, at(30, 0))]).toEqual([0, 0]);
    expect([...field.puffs()].filter(({ point }) => point.x > 10)).toEqual([]);
  });

  test.each([-0.5, 5, -7])('finds a doorway at z = %d, and stops when its door shuts', (z) => {
    const field = new ScentField(yards(z), { wind: breeze() });
    const door = field.addDoor(at(10.3, z), at(10.3, z + 1));
    expect(airAt(blown(field), at(25, z))).toBeGreaterThan(10 * SENSITIVITY);
    door.closed = true;
    blown(field, {}, at(0, 0), 65);
    expect([airAt(field, at(10.8, z + 0.5)), airAt(field, at(25, z))]).toEqual([0, 0]);
  });

  test('goes round the corner of a corridor, and is smelled as coming along it', () => {
    const corridor = groundOf([
      [-2, -1, 10, 1],
      [8, 1, 10, 30],
    ]);
    const [smell] = blown(corridor).sniff(at(9, 20));
    expect(smell.strength).toBeGreaterThan(SENSITIVITY);
    expect(smell.from.z).toBeLessThan(-0.9);
  });

  test('that is held up by a wall is not smelled far upwind', () => {
    const field = new ScentField(groundOf([[-32, -20, 8, 20]]), { wind: breeze() });
    for (const seconds of [30, 30, 30])
      expect(airAt(blown(field, {}, at(0, 0), seconds), at(-15, 0))).toBeLessThan(SENSITIVITY);
  });

  test('keeps to the ground up a slope', () => {
    const steps = Array.from({ length: 40 }, (_, step) => [step - 1, -1, -9, step, 0.4 * step, 9]);
    const graph = graphFromNavMesh(stockNavMesh(boxes(steps), 'solo'), { cellSize: 2 });
    const field = blown(graph, {}, at(1, 0, 0.8));
    expect(airAt(field, at(30, 0, 12.4))).toBeGreaterThan(10 * SENSITIVITY);
  });

  describe.each([2, undefined])('with cellSize %s', (cellSize) => {
    const meadow = (kind, ...things) =>
      graphFromNavMesh(stockNavMesh(boxes([[-9, -1, -24, 45, 0, 24], ...things]), kind), { cellSize });

    test.each(['solo', 'tiled'])('on a %s mesh casts no shadow behind a trunk, and bends round a barn', (kind) => {
      const open = airAt(blown(meadow(kind)), at(30, 0));
      const trunk = blown(meadow(kind, [9.2, 0, -0.8, 10.8, 9, 0.8]));
      expect(airAt(trunk, at(30, 0)) / open).toBeGreaterThan(0.8);
      const barn = blown(meadow(kind, [10, 0, -6, 20, 9, 6]));
      expect(airAt(barn, at(21, 0)) / open).toBeLessThan(0.5);
      for (const z of [-9, 9]) expect(airAt(barn, at(15, z)) / open).toBeGreaterThan(0.3);
    });
  });

  test('does not pass a post between two shut doors', () => {
    const field = new ScentField(
      groundOf([
        [-10, -2, 10, 2],
        [10, -2, 11, -0.5],
        [10, 0.5, 11, 2],
        [11, -2, 30, 2],
      ]),
      { wind: breeze() },
    );
    for (const side of [-1, 1]) field.addDoor(at(10.5, side * 0.5), at(10.5, side * 2)).closed = true;
    expect(airAt(blown(field), at(12, 0))).toBe(0);
  });

  test('crosses a tile that is not loaded, and carries on through a rebuild and a save', () => {
    const ground = tiledGround(boxes([[0, -1, 0, 40, 0, 24]]));
    const read = () => graphFromNavMesh(ground.navMesh, { cellSize: 2 });
    const [source, nose] = [at(3, 12), at(30, 12)];
    const whole = airAt(blown(read(), {}, source), nose);
    const field = blown(read(), {}, source);
    for (const row of [0, 1, 2]) ground.unload(2, row);
    ground.addBarrel(at(26, 2));
    syncTiles(field, ground.navMesh);
    expect(airAt(field, nose) / whole).toBeCloseTo(1, 1);
    const loaded = ScentField.load(read(), field.save());
    for (const one of [field, loaded]) blown(one, {}, source, 20);
    expect([airAt(field, nose) / whole, airAt(field, at(20, 12)) > whole]).toEqual([expect.closeTo(1, 1), true]);
    expect([...loaded.puffs()]).toEqual([...field.puffs()]);
    ground.destroy();
  });

  test('from a boat comes ashore, but not through the wall of the first house', () => {
    const shore = groundOf([
      [20, -20, 21, 20],
      [21.6, -20, 50, 20],
    ]);
    const field = blown(shore);
    expect([airAt(field, at(20.5, 0)) > 10 * SENSITIVITY, airAt(field, at(24, 0))]).toEqual([true, 0]);
  });

  test('follows a wind that differs from place to place', () => {
    const wind = ({ x }) => (x < 20 ? breeze() : breeze(Math.PI / 2));
    const field = blown(groundOf([[-10, -20, 60, 60]]), { wind });
    expect(field.sniff(at(21, 30))).toMatchObject([{ kind: 'air', from: { z: expect.closeTo(-1) } }]);
    expect(airAt(field, at(50, 0))).toBeLessThan(airAt(field, at(21, 30)) / 50);
    field.configure({ wind: () => ({ x: NaN, z: 0 }) });
    expect(() => field.advance(1)).toThrow(/wind.x must be/);
  });
});

describe('`blocksAir`', () => {
  const crosses = (x) => (from, to) => from.x < x !== to.x < x;

  test('lets air over a ravine, at about a metre above the ground', () => {
    const heights = new Set();
    const banks = groundOf([
      [-10, -20, 10, 20],
      [30, -20, 60, 20],
    ]);
    const field = blown(banks, { blocksAir: (from, to) => (heights.add(from.y).add(to.y), false) }, at(0, 0, 0.9));
    for (const x of [20, 40]) expect(airAt(field, at(x, 0))).toBeGreaterThan(10 * SENSITIVITY);
    expect([...heights]).toEqual([1]);
  });

  test('stops it on open ground', () => {
    const field = blown(groundOf([[-10, -90, 60, 90]]), { blocksAir: crosses(15) }, at(0, 0), 20);
    expect([airAt(field, at(14, 0)) > 0.01, airAt(field, at(15.5, 0))]).toEqual([true, 0]);
  });

  test('carries it over a table upstairs, and not down through the floor', () => {
    const floors = groundOf([
      [-10, -20, 40, 20],
      [-10, -20, 10, 20, 3],
      [15, -20, 40, 20, 3],
    ]);
    const field = blown(floors, { blocksAir: (from, to) => from.y < 3 !== to.y < 3 }, at(0, 0, 3));
    expect([airAt(field, at(30, 0, 3)) > 10 * SENSITIVITY, airAt(field, at(30, 0))]).toEqual([true, 0]);
  });

  test('does not open a shut door', () => {
    const field = new ScentField(yards(-0.5), { wind: breeze(), blocksAir: () => false });
    field.addDoor(at(10.3, -200), at(10.3, 200)).closed = true;
    blown(field);
    expect([airAt(field, at(11, 0)), airAt(field, at(11, 8))]).toEqual([0, 0]);
  });

  test('is given again after a load, like a wind that is a function', () => {
    const options = { blocksAir: crosses(15), wind: () => breeze(0.3) };
    const field = blown(yards(), options, at(0, 0), 10);
    const loaded = ScentField.load(field.graph, field.save());
    expect(loaded.options).toMatchObject({ blocksAir: null, wind: { x: 0, z: 0 } });
    loaded.configure(options);
    for (const one of [field, loaded]) blown(one, {}, at(0, 0), 10);
    expect([...loaded.puffs()]).toEqual([...field.puffs()]);
  });
});

describe('in a house of two storeys', () => {
  const smelledIn = (field) => rooms.filter((room) => field.sniff(room).length > 0);

  test.each([0, 1, 2, 3, 4, 5])('nothing is smelled through a floor, a wall or a shut door, in wind %d', (heading) => {
    const [field, room] = [house({ wind: breeze(heading), faintest: 1e-9 }), rooms[(heading * 5) % 12]];
    for (const door of field.doors) door.closed = true;
    pass(field, 30, () => field.emit(room, 'player', 100), 0.25);
    expect(smelledIn(field)).toEqual([room]);
    for (let x = 1; x < 18; x++) for (const y of [0, 3]) expect(field.sniff(at(x, 7.5, y))).toEqual([]);
  });

  test('the room opposite smells it once both doors are open', () => {
    expect(smelledIn(blown(house({ wind: breeze(Math.PI / 2) }), {}, rooms[2]))).toContain(rooms[3]);
  });

  test.each([0, 10])('a nose finds the player at least as often with air as without, across a gap of %d m', (gap) => {
    const [without, withAir] = [false, true].map(
      (air) => Array.from({ length: 20 }, (_, seed) => huntInHouse(seed + 1, air, gap) ?? []).flat().length,
    );
    expect(without).toBeGreaterThanOrEqual(gap ? 18 : 20);
    expect(withAir).toBeGreaterThanOrEqual(without);
  });
});
