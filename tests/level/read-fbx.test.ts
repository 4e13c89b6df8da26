import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { readLevelFiles } from '../../src/demo/level/files/read-level-files.js';
import { readSoup } from '../../src/demo/level/files/read-soup.js';
import { Fbx } from './fixtures/fbx.js';
import { objFile, onDisk, textFile } from './fixtures/files.js';
import { load, read } from './fixtures/measure.js';
import { box, floor, mapped, scaled, twoRooms, yard, zUp } from './fixtures/shapes.js';

const inCentimetres = scaled(yard(), 100);

describe.each([
  ['a text FBX', (fbx: Fbx) => fbx.text()],
  ['a binary FBX', (fbx: Fbx) => fbx.binary()],
  ['a binary FBX of version 7.5', (fbx: Fbx) => Object.assign(fbx, { version: 7500 }).binary()],
])('%s', (_, save) => {
  it('gives the navmesh of the same level as an OBJ', async () => {
    const level = await load(await readLevelFiles(onDisk(save(Fbx.of(inCentimetres)))));
    expect(level).toMatchObject({ size: [30, 3, 20], scale: 0.01, notes: 'The file says that it is in centimetres.' });
    expect(Buffer.compare(level.ground.navMeshBytes, (await load(objFile(yard()))).ground.navMeshBytes)).toBe(0);
  });

  it.each([
    [100, 'metres', 30],
    [2.54, 'inches', 0.762],
    [50, 'units of 0.5 m', 15],
  ])('with %d cm to the unit is in %s, whatever its walls suggest', async (centimetresPerUnit, name, width) => {
    const level = await load(save(Fbx.of(yard(), { centimetresPerUnit })), { agentRadius: 0.05 });
    expect([level.statedUnit.name, level.size[0]]).toEqual([name, expect.closeTo(width)]);
  });

  it('that says centimetres only by default is read in metres, with a note', async () => {
    const level = await load(save(Fbx.of(yard())));
    expect(level).toMatchObject({ scale: 1, notes: expect.stringContaining('would then be 0.3 m across') });
  });

  it.each([
    ['Z', [1, 3, -2], 'z', zUp],
    ['Z, and facing the other way', [-1, 3, 2], 'z', (faces) => mapped(faces, ([x, y, z]) => [-x, z, y])],
    ['X', [3, 1, 2], 'y', (faces) => mapped(faces, ([x, y, z]) => [y, z, x])],
    ['−Y', [1, -2, -3], 'y', (faces) => mapped(faces, ([x, y, z]) => [x, -y, -z])],
  ])('with %s up stands as the others do', async (_, axes, up, form) => {
    const file = save(Fbx.of(form(inCentimetres), { axes }));
    for (const settings of [{}, { up }]) {
      const level = await load(file, settings as object);
      expect(level).toMatchObject({ up, size: [30, 3, 20], notes: 'The file says that it is in centimetres.' });
      expect(level.areas[0].home).toEqual((await load(objFile(yard()))).areas[0].home);
    }
  });

  it('has its instances and mirrors placed, under a lone root that is turned about Z', async () => {
    const fbx = Object.assign(new Fbx(), { axes: [1, 3, -2] });
    const [parent, geometry] = [
      fbx.model('Root', { at: [5, 0, 0], turn: [0, 0, 90] }),
      fbx.geometry(floor(0, 0, 2, 3)),
    ];
    fbx.model('One', { geometry, parent, turn: [0, 0, -90] });
    fbx.model('Other', { geometry, parent, turn: [0, 0, -90], at: [1, 0, 0], scale: [-2, 1, 1] });
    expect(await read(save(fbx))).toEqual({ triangles: 4, area: 18, upward: 18, min: [1, 0, 0], max: [7, 1, 3] });
  });

  it('has names as they are written, and leaves things out by them', async () => {
    const fbx = Object.assign(new Fbx(), { centimetresPerUnit: 100 });
    fbx.model('Hall, east {100%}.001', { geometry: fbx.geometry(twoRooms.rooms) });
    fbx.model('Лист', { geometry: fbx.geometry(twoRooms.leaf), parent: fbx.model('Front Door') });
    const level = await load(save(fbx));
    expect(level.pieces.map(({ objects }) => objects)).toEqual([['Hall, east {100%}.001'], ['Front Door', 'Лист']]);
    expect([level.leftOut, level.walkableArea > 150]).toEqual([['Front Door'], true]);
  });

  it.each([
    ['Maya', 0.214],
    ['Blender (stable FBX IO)', 0.5],
  ])('from %s has a colour for each material, and fetches no texture', async (creator, green) => {
    const fbx = Object.assign(new Fbx(), { creator });
    const materials = [fbx.material('Lawn', [0, 0.214, 0]), fbx.material('Path', [1, 1, 1], 'C:\\path.png')];
    const strips = [0, 1, 2].flatMap((x) => floor(x, 0, x + 1, 1));
    fbx.model('Ground', { geometry: fbx.geometry(strips, [0, 1, 0]), materials });
    const { pieces, pieceOfVertex } = await readSoup(save(fbx), []);
    expect(pieces[0]).toMatchObject({ material: 'Lawn', colour: [0, expect.closeTo(green), 0] });
    expect(pieces[1]).toMatchObject({ material: 'Path', colour: expect.toSatisfy((rgb) => Math.max(...rgb) < 0.8) });
    expect(pieceOfVertex.filter((piece) => piece === 1).length / pieceOfVertex.length).toBeCloseTo(1 / 3);
  });

  it('may have a camera and a skinned mesh, and is read without a word on the console', async () => {
    const warn = vi.spyOn(console, 'warn');
    onTestFinished(() => warn.mockRestore());
    const fbx = Fbx.of(zUp(inCentimetres), { axes: [1, 3, -2] });
    const camera = fbx.add('Model', 'Camera', 'Camera');
    fbx.link(camera, 0n);
    fbx.link(fbx.add('NodeAttribute', '', 'Camera'), camera);
    const geometry = fbx.geometry(zUp(box([3000, 100, 0], [4000, 200, 500])));
    fbx.model('Drawbridge', { geometry });
    fbx.link(fbx.add('Deformer', '', 'Skin'), geometry);
    expect(await load(save(fbx))).toMatchObject({ size: [30, 3, 20], leftOut: ['Drawbridge'] });
    expect(await load(save(fbx), { keep: ['Drawbridge'] })).toMatchObject({ size: [40, 4, 20], leftOut: [] });
    expect([warn.mock.calls, 'window' in globalThis]).toEqual([[], false]);
  });

  it('that is cut short anywhere is refused as that', async () => {
    const { name, bytes } = save(Fbx.of(inCentimetres));
    const isRefused = async (length) => {
      await expect(read({ name, bytes: bytes.subarray(0, length) })).rejects.toThrow(/it is cut short/);
    };
    // The last 25 bytes of a binary file hold nothing.
    await fc.assert(fc.asyncProperty(fc.integer({ min: 11, max: bytes.length - 26 }), isRefused), { seed: 1 });
  });

  it('over the limit is refused, counting instances', async () => {
    const fbx = new Fbx();
    const geometry = fbx.geometry(Array(2500).fill(floor(0, 0, 1, 1)[0]));
    for (let copy = 0; copy < 801; copy++) fbx.model('Tile', { geometry });
    await expect(read(save(fbx))).rejects.toThrow(/more triangles than the limit/);
  });
});

it('an old FBX is refused by its version', async () => {
  const old = Fbx.of(yard(), { version: 6100 });
  for (const file of [old.text(), old.binary()]) await expect(load(file)).rejects.toThrow(/FBX 6\.1, which is too old/);
});

it('too many corners are refused before they are read', async () => {
  const text = new TextDecoder().decode(Fbx.of(yard()).text().bytes).replace(/(?<=Index: \*)\d+/, '12000003');
  const binary = Buffer.from(Fbx.of(yard()).binary().bytes);
  binary.writeUInt32LE(12_000_003, binary.indexOf('PolygonVertexIndex') + 19);
  for (const file of [textFile('level.fbx', text), { name: 'level.fbx', bytes: binary }]) {
    await expect(read(file)).rejects.toThrow(/more triangles than the limit/);
  }
});

it.each([
  ['spaces for tabs', (text) => Buffer.from(text.replaceAll('\t', '    '))],
  ['Windows line ends, and spaces before them', (text) => Buffer.from(text.replaceAll('\n', ' \r\n'))],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['no comment at the top', (text) => Buffer.from(text.replace(/.*\n/, ''))],
])('a text FBX with %s reads the same', async (_, resave) => {
  const file = Fbx.of(yard()).text();
  expect(await read({ ...file, bytes: resave(new TextDecoder().decode(file.bytes)) })).toEqual(await read(file));
});
