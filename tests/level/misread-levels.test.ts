// Kinds of ordinary level that are easy to misread, each also turned, moved, Z up and cut into other triangles.
import { getNavMeshPositionsAndIndices, importNavMesh } from 'recast-navigation';
import { generateTiledNavMesh } from 'recast-navigation/generators';
import { describe, expect, it, onTestFinished } from 'vitest';
import { findIslands } from '../../src/demo/level/navmesh/islands.js';
import { Gltf, objFile, objText, textFile } from './fixtures/files.js';
import { climbsOf, load } from './fixtures/measure.js';
import {
  box,
  flipped,
  floor,
  mapped,
  quartered,
  scaled,
  terrain,
  toLevel,
  turned,
  walls,
  yard,
  zUp,
} from './fixtures/shapes.js';

const forms = Object.entries({
  'as drawn': (faces) => faces,
  turned: (faces) => turned(faces, 0.6),
  'turned by 45° and Z up': (faces) => zUp(turned(faces, Math.PI / 4)),
  'in small triangles': (faces) => quartered(quartered(turned(faces, 2))),
});

const hall = (width, depth, height) => [
  ...box([0, -0.2, 0], [width, 0, depth]),
  ...walls(width, depth, height),
  ...box([0, height, 0], [width, height + 0.1, depth]),
];

/** Three rooms of 6 by 7 m in a row. */
const house = (door) => [
  ...floor(0, 0, 18, 7),
  ...walls(18, 7, 2.5),
  ...[6, 12].flatMap((x) => [
    ...box([x, 0, 0], [x + 0.15, 2.5, x / 3]),
    ...box([x, 2, x / 3], [x + 0.15, 2.5, x / 3 + door]),
    ...box([x, 0, x / 3 + door], [x + 0.15, 2.5, 7]),
  ]),
];

/** Two rooms of 36 m² and a strip of 2 m² between them. */
const navMesh = [...floor(0, 0, 6, 6), ...floor(6, 2, 11, 2.4), ...floor(11, 0, 17, 6)];

/** 20 by 12 m and one skin thick, with every face outwards. */
// prettier-ignore
const barn = [
  ...box([0, 0, 0], [20, 4, 12]).toSpliced(3, 1),
  [[0, 4, 0], [0, 7, 6], [20, 7, 6], [20, 4, 0]],
  [[0, 7, 6], [0, 4, 12], [20, 4, 12], [20, 7, 6]],
  [[0, 4, 0], [0, 4, 12], [0, 7, 6]],
  [[20, 4, 0], [20, 7, 6], [20, 4, 12]],
];

describe.each(forms)('%s', (_, form) => {
  const loadFaces = (faces, settings = {}) => load(objFile(form(faces)), settings);

  it('no link climbs more than a step, in the exported navmesh either', async () => {
    const level = await loadFaces([...hall(16, 11, 2.1), ...box([5, 0, 3], [9, 0.7, 7])]);
    expect(level.heightRange).toEqual([expect.closeTo(0, 0.7), expect.closeTo(0.7, 0.7)]);
    const exported = importNavMesh(level.ground.navMeshBytes).navMesh;
    onTestFinished(() => exported.destroy());
    expect(Math.max(...climbsOf(exported))).toBeLessThanOrEqual(0.8);
  });

  it.each([0.9, 0.8, 0.7])('doors of %d m pass at scale 1', async (door) => {
    const level = await loadFaces(house(door));
    expect(level.scale).toBe(1);
    expect(level.walkableArea).toBeGreaterThan(95);
  });

  it('a door of 0.9 m passes on a large level too', async () => {
    const shed = [...walls(8, 8, 2.5).slice(6), ...box([0, 0, -0.2], [3, 2.5, 0]), ...box([3.9, 0, -0.2], [8, 2.5, 0])];
    const { areas } = await loadFaces([...floor(-30, -30, 40, 40), ...shed]);
    expect(areas).toHaveLength(1);
  });

  it('a baked navmesh is used as it is, however small', async () => {
    const level = await loadFaces(navMesh);
    expect(level).toMatchObject({ scale: 1, baked: true, notes: expect.stringContaining('baked navmesh') });
    expect(level.walkableArea / 74).toSatisfy((share) => share > 0.98 && share < 1.06);
  });

  it.each([
    [100, 2.2],
    [100, 2.56],
    [1000, 2.7],
    [64, 3],
    [64, 2.2],
    [64, 4],
    [32, 3],
    [1 / 0.0254, 3],
    [8, 3],
    [8, 6],
  ])('%d units to the metre are told from walls of %d m', async (units, height) => {
    const level = await loadFaces(scaled([...hall(20, 12, height), ...box([4, 0, 4], [6, 1, 6])], units));
    expect(level.scale).toBeCloseTo(1 / units, 6);
    expect(level.heightRange[0]).toBeCloseTo(0, 0.7);
  });

  it('the hunt is in a sunken arena, not on its rim', async () => {
    const rim = [
      [-20, -20, 40, 0],
      [-20, 18, 40, 40],
      [-20, 0, 0, 18],
      [20, 0, 40, 18],
    ].flatMap(([x0, z0, x1, z1]) => box([x0, -1, z0], [x1, 5, z1]));
    const level = await loadFaces([...rim, ...floor(0, 0, 20, 18), ...box([5, 0, 5], [7, 2, 9])]);
    expect(level.areas.find(({ kind }) => kind === 'rim').walkableArea).toBeGreaterThan(3000);
    expect(level.heightRange[1]).toBeLessThan(0.2);
  });

  it('the hunt is inside a house, not on its pitched roof', async () => {
    const level = await loadFaces(barn);
    expect(level.heightRange[1]).toBeLessThan(0.2);
    expect(level.areas[1].kind).toBe('roof');
  });

  it.each([
    ['beside it', [box([22, 0, 0], [30, 3, 8]), box([0, 0, 18], [4, 5, 30])]],
    ['as pockets in its walls', [box([17, 1.5, 5], [21, 4, 9]), box([2, 0, 14], [5, 2.5, 18])]],
    ['as the storey above', [box([1, 3, 1], [15, 6, 13])]],
  ])('a shell that faces inward is a room, with others %s', async (_, others) => {
    const level = await loadFaces(flipped([box([0, 0, 0], [20, 3, 16]), ...others].flat()));
    expect(level.notes).not.toMatch(/wrong way/);
    expect(level.areas[0]).toMatchObject({
      kind: 'ground',
      faceDown: 0,
      heightRange: [expect.closeTo(0, 0.7), expect.anything()],
    });
  });

  it('solids on a slab that all face inward are turned right side out', async () => {
    const level = await loadFaces(
      flipped([...box([-1, -2, -1], [31, 0, 21]), ...walls(30, 20, 3), ...box([5, 0, 5], [7, 1, 7])]),
    );
    expect(level.notes).toMatch(/wrong way/);
    expect(level.heightRange).toEqual([expect.closeTo(0, 0.7), expect.closeTo(0, 0.7)]);
  });

  const huts = (y) => [-12, 4].flatMap((x) => mapped(walls(7, 7, 3).slice(6), (at) => [at[0] + x, at[1] + y, at[2]]));
  it.each([1, 1.5, 4])('the hunt is on an island %d m high, not on the sea', async (height) => {
    const level = await loadFaces([
      ...floor(-45, -45, 45, 45),
      ...box([-15, -1, -15], [15, height, 15]),
      ...huts(height),
    ]);
    expect(level.areas[0].kind).toBe('ground');
    expect(level.heightRange[0]).toBeCloseTo(height, 0.7);
  });

  it('but it is in a walled yard, not on a busy stage there', async () => {
    const court = mapped([...floor(0, 0, 50, 50), ...walls(50, 50, 3)], ([x, y, z]) => [x - 25, y, z - 25]);
    const props = [1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap((x) => box([x, 1, -9], [x + 0.5, 2, -8]));
    const level = await loadFaces([...court, ...box([-15, 0, -10], [15, 1, 10]), ...huts(1), ...props]);
    expect(level.heightRange[1]).toBeLessThan(0.2);
  });

  it.each([3, 20])('a hut of %d m on ground 8 km wide is in metres, and the ground is cropped', async (height) => {
    const level = await loadFaces([...floor(-4000, -4000, 4000, 4000), ...walls(6, 6, height).slice(6)]);
    expect(level).toMatchObject({ scale: 1, notes: expect.stringContaining('Cropped') });
    expect(level.size[0]).toSatisfy((width) => width > 46 && width < 50);
  });

  it.each([0.1, 1])('a lawn with a statue on a plinth of %d m stays in metres', async (plinth) => {
    const statue = terrain(0.8, 2, (x, z) => (x === 0.4 && z === 0.4 ? 1.8 : 0));
    const lawn = [...floor(-2, -2, 3, 3), ...box([-0.2, 0, -0.2], [1, plinth, 1])];
    const level = await loadFaces([...lawn, ...mapped(statue, ([x, y, z]) => [x, y + plinth, z])], { baked: false });
    expect(level).toMatchObject({ scale: 1, notes: expect.stringContaining('If it is a small model') });
  });

  it('the insides of solids that touch and overlap are not offered', async () => {
    const blocks = [0, 5, 10, 13].flatMap((x) => box([x + 4, -1, 4], [x + 9, 3, 9]));
    const stacked = box([4, 3, 4], [22, 4, 9]);
    const { areas } = await loadFaces([...floor(0, 0, 30, 20), ...blocks, ...stacked]);
    expect(areas.map(({ heightRange }) => Math.round(heightRange[0]))).toEqual([0, 4]);
  });
});

describe('a unit', () => {
  const fenced = [...floor(0, 0, 30, 20), ...walls(30, 20, 1.2)];
  const stating = (header, scale) => textFile('level.obj', `${header}\n${objText(scaled(fenced, 1 / scale))}`);

  it.each([
    ['# Exported from SketchUp\n# File units = feet', 0.3048],
    ['# File units = inches\r', 0.0254],
    ['# Generated by Roblox Studio', 0.28],
    ['#Units: Millimeters', 0.001],
    ['# This file uses centimeters as units for non-parametric coordinates.', 0.01],
  ])('that the file states is believed: %j', async (header, scale) => {
    const level = await load(stating(header, scale));
    expect(level).toMatchObject({ scale, notes: expect.stringMatching(/^The file says that it is in \w+\.$/) });
    expect(level.size[0]).toBeCloseTo(30.4);
  });

  it("gives way to a setting, and Maya's default counts for nothing on a level of 30 cm", async () => {
    expect((await load(stating('# File units = feet', 1), { scale: 1 })).scale).toBe(1);
    expect((await load(stating('# This file uses centimeters as units for coordinates.', 1))).scale).toBe(1);
  });

  it('is only suggested for a glTF, unless that is too large to hunt in', async () => {
    const tall = await load(await Gltf.of(hall(36, 36, 32)).glb());
    expect(tall).toMatchObject({ scale: 1, notes: expect.stringContaining('set the scale to 0.125') });
    expect((await load(await Gltf.of(scaled(hall(20, 12, 2.7), 100)).glb())).scale).toBe(0.01);
  });

  it('is only offered for a district of towers', async () => {
    const towers = [0, 1, 2, 3].flatMap((at) => box([20 + at * 70, 0, 20], [60 + at * 70, 70 + 30 * at, 60]));
    const level = await load(objFile([...floor(0, 0, 300, 80), ...towers]), { polygonSize: 16, agentRadius: 1 });
    expect(level.scale).toBe(1);
    expect(level.guess.plausible.map(({ label }) => label)).toContain('in');
  });

  it("is told by the editor's grid where the walls are low", async () => {
    const blocks = [128, 384, 640].flatMap((x) => box([x, 0, 128], [x + 32, 64, 512]));
    expect((await load(objFile([...floor(0, 0, 960, 640), ...blocks]))).scale).toBe(1 / 32);
  });

  it.each([0.1, 0.02])('is not metres for a model at %d of its size', async (size) => {
    expect((await load(objFile(scaled(yard(), size)))).scale).toBe(1 / size);
  });
});

describe('what only looks like one of these', () => {
  it('a radius that is given is kept, though doors close', async () => {
    const level = await load(objFile(house(0.7)), { agentRadius: 0.5 });
    expect(level).toMatchObject({ scale: 1, settings: { agentRadius: 0.5 } });
    expect(level.walkableArea).toBeLessThan(40);
  });

  it.each([
    [
      'a terrain in chunks',
      [0, 20].flatMap((east) =>
        mapped(
          terrain(20, 10, (x) => 2 * Math.sin((x * Math.PI) / 10)),
          ([x, y, z]) => [x + east, y, z],
        ),
      ),
    ],
    ['a terrain', terrain(30, 20, (x, z) => Math.sin(x / 4) * Math.cos(z / 5))],
    [
      'a plain with a few props',
      [
        ...floor(0, 0, 60, 60),
        ...[...Array(9).keys()].flatMap((at) => box([at * 6, 0, 9], [at * 6 + 2, 0.3, 12]).toSpliced(2, 1)),
      ],
    ],
  ])('%s is no baked navmesh', async (_, faces) => {
    expect(await load(objFile(faces))).toMatchObject({ baked: false, notes: '' });
  });

  it('a setting overrides the guess about a navmesh, both ways', async () => {
    expect((await load(objFile(navMesh), { baked: false })).walkableArea).toBeLessThan(30);
    expect((await load(objFile(floor(0, 0, 12, 12)), { baked: true })).walkableArea).toBeCloseTo(144, -0.5);
  });

  it("Recast's own navmesh comes back whole", async () => {
    const { positions, indices } = toLevel(yard()).triangles;
    const baked = generateTiledNavMesh(positions, indices, { tileSize: 32, walkableRadius: 2 }).navMesh;
    onTestFinished(() => baked.destroy());
    const [points, corners] = getNavMeshPositionsAndIndices(baked);
    const at = (corner) => points.slice(corners[corner] * 3, corners[corner] * 3 + 3);
    const faces = Array.from({ length: corners.length / 3 }, (_, face) => [0, 1, 2].map((next) => at(face * 3 + next)));
    const level = await load(objFile(faces));
    expect(level.baked).toBe(true);
    expect(level.walkableArea / findIslands(baked)[0].area).toBeCloseTo(1, 1.2);
  });

  it('a city of plain towers stays in metres, where a roofless house in engine units does not', async () => {
    const city = [...floor(0, 0, 90, 40), ...[10, 35, 60].flatMap((x) => box([x, 0, 10], [x + 15, 40, 30]))];
    expect((await load(objFile(city))).scale).toBe(1);
    expect((await load(objFile(scaled(house(1), 32)))).scale).toBe(1 / 32);
  });

  it('a field with a small pit is no rim', async () => {
    const field = [
      [-30, -30, 38, 0],
      [-30, 8, 38, 38],
      [-30, 0, 0, 8],
      [8, 0, 38, 8],
    ].flatMap((corners) => floor(...corners));
    const level = await load(objFile([...field, ...flipped(box([0, -3, 0], [8, 0, 8])).toSpliced(3, 1)]));
    expect(level.areas[0]).toMatchObject({ kind: 'ground', heightRange: [expect.closeTo(0, 0.7), expect.anything()] });
  });

  const legs = [0, 0.9].flatMap((x) => [0, 0.9].flatMap((z) => box([x, 0, z], [x + 0.1, 0.7, z + 0.1])));
  const table = [...legs, ...box([0, 0.7, 0], [1, 0.75, 1])];
  it.each([
    ['a table', table],
    ['a chair', [...table, ...box([0, 0.75, 0], [1, 1.3, 0.1])]],
    ['an open crate', [...box([0, -0.05, 0], [1, 0, 1]), ...walls(1, 1, 0.6)]],
    [
      'a crate with battens',
      [...box([0, 0, 0], [1, 1, 1]), ...mapped(walls(0.6, 0.6, 0.03), ([x, y, z]) => [x + 0.2, y + 1, z + 0.2])],
    ],
    ['a cube in many triangles', quartered(box([0, 0, 0], [1, 1, 1]))],
  ])('%s is not enlarged into a level', async (_, faces) => {
    await expect(load(objFile(faces))).rejects.toThrow(/no walkable ground; at scale 1/);
  });

  it.each([
    [1, /walls are about 24 m high.*0\.125/],
    [1 / 64, /walls are about 0\.375 m high/],
  ])('a scale of %d that does not fit the walls is obeyed, with a note', async (scale, note) => {
    const level = await load(objFile(scaled(hall(40, 30, 3), 8)), { scale });
    expect(level).toMatchObject({ scale, notes: expect.stringMatching(note) });
    expect(level.size[0]).toBeCloseTo(40.4 * 8 * scale);
  });
});
