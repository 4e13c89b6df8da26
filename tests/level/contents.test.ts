// A level's objects and materials: what is left out, and what the ground is made of.
import { KHRMaterialsPBRSpecularGlossiness, KHRMeshQuantization } from '@gltf-transform/extensions';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readFlags } from '../../src/demo/cli/flags.js';
import { levelFlags, openGround } from '../../src/demo/cli/trial-ground.js';
import { loadLevel } from '../../src/demo/level/files/load-level.js';
import { guessSurface, namesNotSolid } from '../../src/demo/level/files/usual-names.js';
import { Area } from '../../src/demo/level/level.js';
import { graphFromNavMesh } from '../../src/library/recast/index.js';
import { Gltf, namedObjFile, onDisk, textFile } from './fixtures/files.js';
import { load } from './fixtures/measure.js';
import { box, floor, twoRooms, yard } from './fixtures/shapes.js';

const { rooms, leaf } = twoRooms;
const withLeaf = (naming, faces = leaf) => namedObjFile({ 'o Rooms': rooms, [naming]: faces });
const isWhole = ({ walkableArea }) => walkableArea > 150;

describe('what is not solid', () => {
  it.each([
    ['o Door', leaf, ['Door']],
    ['g Box01\nusemtl common/trigger', leaf, ['common/trigger']],
    ['o IfcSpace/Kitchen', box([10, 0.01, 0], [20, 3, 10]), ['IfcSpace/Kitchen']],
  ])('is left out of an OBJ, with a note: %j', async (naming, faces, leftOut) => {
    const level = await load(withLeaf(naming, faces));
    expect(level).toMatchObject({ leftOut, notes: `Left out "${leftOut[0]}", as not solid by name.` });
    expect(level).toSatisfy(isWhole);
    expect(await load(withLeaf(naming, faces), { keep: leftOut })).not.toSatisfy(isWhole);
  });

  it('is left out of a glTF by the name of a node above it', async () => {
    const gltf = Gltf.of(rooms);
    const child = gltf.document.createNode('Cube').setMesh(gltf.mesh(leaf));
    gltf.scene.addChild(gltf.document.createNode('SM_FrontDoor.001').addChild(child));
    const level = await load(await gltf.glb());
    expect(level.leftOut).toEqual(['SM_FrontDoor.001']);
    expect(level).toSatisfy(isWhole);
  });

  it('is told by whole words', () => {
    const isOut = (name) => namesNotSolid({ objects: [name] }).length > 0;
    const out = ['func_door', 'IFCDOOR', 'IfcOpeningElement', 'TriggerVolume_2', 'tools/toolshint', 'Room Volume'];
    const solid = ['Outdoor', 'OutDoor_Set', 'DoorFrame', 'Wall_Door', 'Doorway', 'Trapdoor', 'Spaceship', 'Room'];
    expect([...out, ...solid].filter(isOut)).toEqual(out);
  });

  it('is kept where nothing else would be left', async () => {
    expect((await load(namedObjFile({ 'o Trigger test': yard() }))).leftOut).toEqual([]);
  });

  it.each([false, true])('includes a skinned character (quantised: %s)', async (isQuantised) => {
    const gltf = Gltf.of(yard());
    const mesh = gltf.mesh(box([-30, 0, -30], [30, 180, 30]));
    if (isQuantised) {
      gltf.document.createExtension(KHRMeshQuantization).setRequired(true);
      const positions = mesh.listPrimitives()[0].getAttribute('POSITION');
      positions.setArray(Int16Array.from(positions.getArray()));
    }
    gltf.place(mesh).setName('Guard').setSkin(gltf.document.createSkin().addJoint(gltf.document.createNode()));
    const level = await load(await gltf.glb());
    expect(level).toMatchObject({ size: [30, 3, 20], leftOut: ['Guard'], notes: expect.stringContaining('skinned') });
  });

  it('is kept when asked, and a skinned mesh then lies where its joints put it', async () => {
    const gltf = Gltf.of(yard());
    const joint = gltf.document.createNode().setTranslation([30, 2, 5]);
    gltf.scene.addChild(joint);
    const halved = gltf.accessor('MAT4', Float32Array.of(0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 1));
    const skin = gltf.document.createSkin().addJoint(joint).setInverseBindMatrices(halved);
    gltf
      .place(gltf.mesh(floor(0, 0, 20, 10)))
      .setName('Drawbridge')
      .setTranslation([0, 9, 0])
      .setSkin(skin);
    const [without, kept] = [await load(await gltf.glb()), await load(await gltf.glb(), { keep: ['Draw*'] })];
    expect(kept).toMatchObject({ size: [40, 3, 20], leftOut: [], notes: '' });
    expect(kept.walkableArea - without.walkableArea).toBeCloseTo(10 * 4.4, -0.6);
  });
});

describe('leaving out by name', () => {
  const file = withLeaf('o Old shutter\ng props east\nusemtl Material #25');

  it.each([
    ['Old shutter', 'Old shutter'],
    ['old*', 'Old shutter'],
    ['east', 'props east'],
    ['Material #25', 'Material #25'],
  ])('finds %j', async (name, found) => {
    const level = await load(file, { leaveOut: [name] });
    expect(level.leftOut).toEqual([found]);
    expect(level).toSatisfy(isWhole);
  });

  it('names what it cannot find, and refuses to leave out everything', async () => {
    expect(await load(file, { leaveOut: ['Old.shutter'] })).toMatchObject({
      leftOut: [],
      notes: expect.stringContaining('Found nothing called "Old.shutter".'),
    });
    await expect(load(file, { leaveOut: ['*'] })).rejects.toThrow(/nothing is left to walk on/);
  });

  it('takes a flag that is repeated, and parts names at commas only', async () => {
    const args = ['--leave-out', 'Old shutter, 007', '--leave-out=Mat*'];
    const { ground, report } = await openGround(onDisk(file), readFlags(args, levelFlags), () => {});
    ground.destroy();
    expect(report.leftOut).toEqual(['Old shutter', 'Material #25']);
    expect(report.notes).toContain('Found nothing called "007".');
  });
});

describe('materials', () => {
  const garden = namedObjFile({
    'usemtl Lawn': floor(0, 0, 9, 10),
    'usemtl Cobbles': floor(9, 0, 15, 10),
    'usemtl pond_water': floor(15, 0, 21, 10),
    'usemtl Thatch': box([4, 3, 0], [12, 3.2, 4]),
  });
  const areasAt = async (points, settings = {}) => {
    const { ground } = await loadLevel([garden], settings);
    onTestFinished(() => ground.destroy());
    const graph = graphFromNavMesh(ground.navMesh);
    return points.map(([x, z]) => graph.areaId(graph.locate({ x, y: 0, z })));
  };

  it('give the ground its surface, up to their edges, and a roof shelters it', async () => {
    const points = [8.6, 9.4, 14.6, 15.4].map((x) => [x, 8]).concat([6, 10.5].map((x) => [x, 2]));
    const { grass, stone, water, roofed, roofedStone } = Area;
    expect(await areasAt(points)).toEqual([grass, stone, stone, water, roofed, roofedStone]);
    const chosen = { water: ['Lawn'], grass: ['Cobbles'], stone: ['pond*'], leaveOut: ['Thatch'] };
    expect(await areasAt(points, chosen)).toEqual([water, grass, grass, stone, water, grass]);
  });

  it('are guessed from whole words', () => {
    const names = ['CementMaterial', 'sandstone_02', 'M_River', 'riverBank', 'Season', 'Rocket'];
    expect(names.map(guessSurface)).toEqual(['stone', 'stone', 'water', 'grass', 'grass', 'grass']);
  });

  const colours = async (files) => (await load(files)).ground.level.pieces.finishes.map(({ colour }) => colour);
  const near = (...shares) => shares.map((share) => expect.closeTo(share));
  const isQuiet = (colour) => Math.max(...colour) < 0.75 && Math.max(...colour) - Math.min(...colour) < 0.25;

  it.each([
    ['', [1, 0.214, 0]],
    ["# Blender 3.4.1 MTL File: 'None'\n", [1, 0.5, 0]],
  ])('have the colour of an .mtl that begins %j, and a tone of their own under a texture', async (header, lawn) => {
    const text =
      'newmtl Lawn\r\nKd 1 0,214 0\r\nnewmtl Cobbles\nKd 0.8 0.8 0.8\nmap_Kd c.png\nnewmtl pond_water\nmap_Kd w.png';
    const [first, cobbles, pond, thatch] = await colours([garden, textFile('level.mtl', header + text)]);
    expect([first, isQuiet(cobbles), isQuiet(pond), thatch]).toEqual([near(...lawn), true, true, undefined]);
    expect(cobbles).not.toEqual(pond);
  });

  it("have a glTF's factor, under either model of shading, or else a quiet tone", async () => {
    const gltf = new Gltf();
    const { document } = gltf;
    const older = document.createExtension(KHRMaterialsPBRSpecularGlossiness);
    const image = document.createTexture().setMimeType('image/png').setImage(new Uint8Array(8));
    const glossy = (shading) => document.createMaterial().setExtension(older.extensionName, shading);
    const materials = [
      document.createMaterial().setBaseColorFactor([1, 0.214, 0, 1]).setBaseColorTexture(image),
      glossy(older.createPBRSpecularGlossiness().setDiffuseFactor([0, 0.214, 1, 1])),
      document.createMaterial().setBaseColorTexture(image),
      glossy(older.createPBRSpecularGlossiness().setDiffuseTexture(image)),
    ];
    for (const [at, material] of materials.entries()) {
      const mesh = gltf.mesh(floor(at * 5, 0, at * 5 + 5, 10));
      mesh.listPrimitives()[0].setMaterial(material);
      gltf.place(mesh);
    }
    const quiet = expect.toSatisfy(isQuiet);
    expect(await colours(await gltf.glb())).toEqual([near(1, 0.5, 0), near(0, 0.5, 1), quiet, quiet]);
  });
});
