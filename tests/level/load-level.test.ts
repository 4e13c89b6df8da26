import { exportNavMesh } from 'recast-navigation';
import { beforeAll, describe, expect, it } from 'vitest';
import { boundsOf, sizeOf } from '../../src/demo/level/bounds.js';
import { loadLevel } from '../../src/demo/level/files/load-level.js';
import { findIslands } from '../../src/demo/level/navmesh/islands.js';
import { triangleNormal } from '../../src/demo/level/vector.js';
import { Gltf, objFile } from './fixtures/files.js';
import { load } from './fixtures/measure.js';
import { box, flipped, floor, mapped, scaled, terrain, yard, zUp } from './fixtures/shapes.js';

type Loaded = Awaited<ReturnType<typeof load>>;

let clean: Loaded;
beforeAll(async () => {
  clean = await load(objFile(yard()));
});

function expectTheYard(level: Loaded, height = 2): void {
  expect(level.walkableArea / clean.walkableArea).toBeCloseTo(1, 1.7);
  for (const y of level.heightRange) expect(y).toBeCloseTo(height, 0.7);
}

const drawnSize = ({ ground }: Loaded) => sizeOf(boundsOf(ground.level.triangles));

describe('a clean level', () => {
  it('is taken as it is', () => {
    expect(clean).toMatchObject({ triangles: 38, scale: 1, up: 'y', offset: { x: 0, y: 0, z: 0 }, notes: '' });
    // 29.2 × 19.2 m inside the edges, less two walls and a hut, each with 0.3 to 0.4 m round it.
    expect(clean.walkableArea).toBeGreaterThan(505);
    expect(clean.walkableArea).toBeLessThan(516);
    expectTheYard(clean);
  });

  it('gives the same navmesh as OBJ and as glTF', async () => {
    expect(
      Buffer.compare((await load(await Gltf.of(yard()).glb())).ground.navMeshBytes, clean.ground.navMeshBytes),
    ).toBe(0);
  });

  it('offers its other areas, each with a navmesh of its own that takes obstacles', async () => {
    const level = await loadLevel([objFile([...yard(), ...floor(40, 0, 50, 10, 7)])]);
    level.ground.destroy();
    const other = level.groundFor(1);
    expect(other.home.x).toBeGreaterThan(40);
    expect(level.report(1).heightRange[0]).toBeCloseTo(7, 0.7);
    expect(exportNavMesh(other.navMesh)).toHaveLength(level.ground.navMeshBytes.length);
    other.setObstacles([{ position: other.home, size: 1 }]);
    expect(level.report(1).walkableArea - findIslands(other.navMesh)[1].area).toBeCloseTo(3.6, -0.3);
    other.destroy();
    expect(() => level.groundFor(99)).toThrow(RangeError);
  });
});

describe('faults that are mended', () => {
  it('turns over a level that is wound the wrong way', async () => {
    const level = await load(objFile(flipped(yard())));
    expectTheYard(level);
    expect(level.notes).toMatch(/wound the wrong way/);
  });

  it('spares the props of such a level that were the right way out', async () => {
    const inverted = flipped([...floor(0, 0, 40, 30), ...[0, 8, 16].flatMap((x) => box([x, -1, 1], [x + 6, 3, 7]))]);
    const { areas } = await load(objFile([...inverted, ...box([5, -1, 15], [10, 2, 20])]));
    expect(areas.map(({ heightRange }) => Math.round(heightRange[0]))).toEqual([0, 3, 3, 3, 2]);
  });

  it('walks on the odd floor that faces down', async () => {
    const halves = [...floor(0, 0, 15, 20, 2), ...flipped(floor(15, 0, 30, 20, 2))];
    const level = await load(objFile([...halves, ...yard().slice(1)]));
    expectTheYard(level);
    expect(level.notes).toMatch(/wound face down/);
  });

  it('draws such a floor from above, but not a ceiling', async () => {
    const room = flipped(box([0, 0, 0], [20, 3, 20])).toSpliced(2, 1);
    const floors = [...floor(0, 0, 15, 20), ...flipped(floor(15, 0, 20, 20))];
    const { triangles } = (await load(objFile([...room, ...floors]))).ground.level;
    let seenFromAbove = 0;
    for (let triangle = 0; triangle < triangles.indices.length / 3; triangle++) {
      seenFromAbove += Math.max(0, triangleNormal(triangles, triangle, [0, 0, 0])[1] / 2);
    }
    expect(seenFromAbove).toBe(400);
  });

  it('recentres a far level before rounding it, and reports heights in its own frame', async () => {
    const away: [number, number, number] = [654_321.37, 3000, -8_765_432.11];
    const gltf = new Gltf();
    gltf.place(gltf.mesh(yard())).setTranslation(away);
    const moved = mapped(yard(), ([x, y, z]) => [x + away[0], y + away[1], z + away[2]]);
    for (const file of [objFile(moved), await gltf.glb()]) {
      const level = await load(file);
      expectTheYard(level, 3002);
      expect(boundsOf(level.ground.level.triangles).min[2] + level.offset.z).toBeCloseTo(away[2], 3);
      expect(level.notes).toMatch(/recentred/);
    }
  });

  it('leaves out strays, even one with more triangles than the level', async () => {
    const detailed = mapped(terrain(2, 10, Math.hypot), ([x, y, z]) => [x, y - 4000, z]);
    const level = await load(objFile([...yard(), ...box([9e5, 0, 0], [9e5 + 1, 1, 1]), ...detailed]));
    expectTheYard(level);
    expect(drawnSize(level)).toEqual([30, 3, 20]);
    expect(level.notes).toMatch(/2 stray objects/);
  });

  const sky = box([-4000, -4000, -4000], [4000, 4000, 4000]);
  it.each([
    ['faces in', flipped(sky)],
    ['faces out', sky],
    ['has no bottom', flipped(box([-90, 2, -90], [90, 99, 90])).toSpliced(2, 1)],
  ])('leaves out a skybox that %s', async (_, faces) => {
    const level = await load(objFile([...faces, ...yard()]));
    expectTheYard(level);
    expect(drawnSize(level)).toEqual([30, 3, 20]);
    expect(level.notes).toMatch(/skybox/);
  });

  it('does not take a tall hall for a skybox', async () => {
    const level = await load(objFile([...flipped(box([0, 0, 0], [20, 14, 20])), ...box([5, 0, 5], [15, 2, 6])]));
    expect(drawnSize(level)).toEqual([20, 14, 20]);
    expect(level.heightRange[1]).toBeLessThan(0.2);
  });

  it('crops a plain that runs to the horizon', async () => {
    const village = terrain(40, 30, (x, z) => 0.1 * (2 + Math.sin(x) + Math.sin(z)));
    const level = await load(objFile([...floor(-2000, -2000, 2000, 2000), ...village]));
    expect(drawnSize(level)).toMatchObject({ 0: 80, 2: 80 });
    expect(level.walkableArea).toBeCloseTo(79.3 ** 2, -1.7);
    expect(level.notes).toMatch(/Cropped/);
  });
});

describe('what a file leaves open', () => {
  it.each([
    ['centimetres', 0.01],
    ['millimetres', 0.001],
  ])('assumes %s from the height of walls', async (unit, scale) => {
    const level = await load(objFile(scaled(yard(), 1 / scale)));
    expectTheYard(level);
    expect(level.notes).toContain(`Assumed ${unit} (scale ${scale})`);
  });

  it('assumes engine units from the height of rooms, and only suggests them outdoors', async () => {
    const indoors = await load(objFile(scaled([...yard(), ...flipped(floor(0, 0, 30, 20, 5))], 8)));
    expectTheYard(indoors);
    expect(indoors.notes).toContain('scale 0.125');
    const outdoors = await load(objFile(scaled(yard(), 8)));
    expect(outdoors.scale).toBe(1);
    expect(outdoors.notes).toContain('set the scale to 0.125');
  });

  it("enlarges a doll's house, but not a room that is merely small", async () => {
    const model = await load(objFile(scaled(yard(), 0.01)));
    expect(model.scale).toBeGreaterThanOrEqual(50);
    expect(model.walkableArea).toBeGreaterThan(150);
    expect(model.notes).toContain(`Assumed a scale of ${model.scale}`);
    const room = await load(objFile([...floor(0, 0, 7, 7), ...box([0, 0, 0], [1, 2, 1])]));
    expect(room.scale).toBe(1);
    expect(room.notes).toMatch(/set a larger scale/);
  });

  it('assumes Z up, without mirroring the level', async () => {
    const level = await load(objFile(zUp(yard())));
    expect(Buffer.compare(level.ground.navMeshBytes, clean.ground.navMeshBytes)).toBe(0);
    expect(level.notes).toMatch(/Assumed that Z is up/);
  });

  it.each([
    ['a long ramp', mapped(box([0, 0, 0], [40, 0.2, 12]), ([x, y, z]) => [x, y + x / 2, z])],
    ['a corridor along Z', flipped(box([0, 0, 0], [4, 5, 60]))],
    ['a tower', [0, 4, 8, 12, 16, 20].flatMap((y) => box([0, y, 0], [10, y + 0.3, 10]))],
    [
      'a maze of tall walls',
      [...box([0, -1, 0], [30, 0, 30]), ...[3, 9, 15, 21, 27].flatMap((z) => box([3, 0, z], [27, 8, z + 0.5]))],
    ],
  ])('keeps Y up for %s', async (_, faces) => {
    expect((await load(objFile(faces))).up).toBe('y');
  });

  it('obeys a scale and an up axis without comment', async () => {
    const level = await load(objFile(zUp(scaled(yard(), 40))), { scale: 0.025, up: 'z' });
    expectTheYard(level);
    expect(level.notes).toBe('');
  });

  it('obeys an up axis that looks wrong, and says so', async () => {
    const level = await load(objFile(zUp(scaled(yard(), 2))), { up: 'y', scale: 1 });
    expect(level.up).toBe('y');
    expect(level.notes).toMatch(/set the up axis to z/);
  });
});

describe('the default area', () => {
  const slabWalls = [
    ...box([0, 0, 0], [20, 3, 1]),
    ...box([0, 0, 19], [20, 3, 20]),
    ...box([0, 0, 1], [1, 3, 19]),
    ...box([19, 0, 1], [20, 3, 19]),
  ];
  const room = flipped(box([1, 0, 1], [19, 3, 19]));
  it.each([
    ['slabs', [...box([0, -3, 0], [20, 0, 20]), ...slabWalls, ...box([-2, 3, -2], [22, 6, 22])]],
    ['slabs, inside out', flipped([...box([0, -3, 0], [20, 0, 20]), ...slabWalls, ...box([-2, 3, -2], [22, 6, 22])])],
    ['sheets that face in', [...room.toSpliced(3, 1), ...flipped(floor(-2, -2, 22, 22, 3))]],
    ['sheets that face out', [...floor(1, 1, 19, 19), ...flipped(room).toSpliced(2, 2), ...floor(-2, -2, 22, 22, 3)]],
  ])('is the floor and not the larger roof of a house made of %s', async (_, faces) => {
    const level = await load(objFile(faces));
    expect(level.heightRange[0]).toBeCloseTo(0, 0.7);
    expect(level.walkableArea).toBeCloseTo(17 ** 2, -1.5);
    expect(level.areas.find(({ kind }) => kind === 'roof')!.walkableArea).toBeGreaterThan(level.walkableArea);
  });

  it('is the floor and not the top of a roof without walls', async () => {
    const level = await load(objFile([...yard(), ...box([0, 6, 0], [30, 6.5, 20])]));
    expect(level.heightRange[0]).toBeCloseTo(2, 0.7);
  });

  it('is the path round a block, not its larger inside or top', async () => {
    const level = await load(objFile([...floor(0, 0, 40, 40), ...box([3, -0.1, 3], [37, 6, 37])]));
    expect(level.areas.map(({ kind }) => kind)).toEqual(['ground', 'inside-solid', 'roof']);
    expect(level.walkableArea).toBeLessThan(40 ** 2 - 34 ** 2);
    expect(level.heightRange[1]).toBeLessThan(0.2);
  });

  it('is the top of a thick slab, not its inside', async () => {
    expect((await load(objFile(box([0, -4, 0], [20, 0, 20])))).heightRange[0]).toBeCloseTo(0, 0.7);
  });

  it('is the level and not the sea under it', async () => {
    const level = await load(objFile([...floor(-30, -30, 60, 50, -10), ...yard()]));
    expectTheYard(level);
    expect(level.notes).toMatch(/Passed over .* backdrop/);
  });
});

describe('a large level', () => {
  it('loads at a million triangles and 1 km across, in one piece', async () => {
    const gltf = new Gltf();
    const hills = gltf.mesh(
      terrain(100, 71, (x, z) => 9 * Math.sin((x * Math.PI) / 50) * Math.sin((z * Math.PI) / 50)),
    );
    for (let at = 0; at < 100; at++) gltf.place(hills).setTranslation([(at % 10) * 100, 0, Math.floor(at / 10) * 100]);
    const level = await load(await gltf.glb());
    expect(level).toMatchObject({ triangles: 1_008_200, scale: 1 });
    expect(level.walkableArea).toBeGreaterThan(990_000);
    expect(level.notes).toMatch(/polygons are about/);
  });
});
