import { VertexLayout, NodeIO } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMeshQuantization,
} from '@gltf-transform/extensions';
import { describe, expect, it } from 'vitest';
import { Gltf, textFile } from './fixtures/files.js';
import { read } from './fixtures/measure.js';
import { floor, toTriangleList, yard } from './fixtures/shapes.js';

const TILE = floor(0, 0, 4, 2);
const TILE_READ = { triangles: 2, area: 8, upward: 8, min: [0, 0, 0], max: [4, 0, 2] };
const YARD_READ = { triangles: 38, area: 850, upward: 600, min: [0, 2, 0], max: [30, 5, 20] };
const QUARTER_TURN: [number, number, number, number] = [0, Math.SQRT1_2, 0, Math.SQRT1_2];

describe('a glTF', () => {
  it('reads alike as a .glb, with a .bin, embedded, and under the wrong extension', async () => {
    const gltf = Gltf.of(yard());
    const [, bin] = await gltf.files();
    const uri = `data:application/octet-stream;base64,${Buffer.from(bin.bytes).toString('base64')}`;
    const [embedded] = await gltf.files((json) => (json.buffers![0].uri = uri));
    expect(await read(await gltf.glb())).toEqual(YARD_READ);
    expect(await read(...(await gltf.files()))).toEqual(YARD_READ);
    expect(await read(embedded)).toEqual(YARD_READ);
    expect(await read({ ...(await gltf.glb()), name: 'a.gltf' })).toEqual(YARD_READ);
    expect(await read(textFile('a.glb', `\uFEFF${Buffer.from(embedded.bytes)}`))).toEqual(YARD_READ);
  });

  it('finds a dropped .bin despite folders, escapes, case and decomposed accents', async () => {
    const [level, bin] = await Gltf.of(TILE).files((json) => (json.buffers![0].uri = 'data/Caf%C3%A9%20one.BIN'));
    expect(await read(level, { ...bin, name: 'cafe\u0301 one.bin' })).toEqual(TILE_READ);
  });

  it('keeps apart buffers of one name in two folders', async () => {
    const gltf = Gltf.of(TILE);
    const upper = gltf.mesh(floor(0, 0, 4, 2, 9));
    const second = gltf.document.createBuffer().setURI('b/mesh.bin');
    gltf.document.getRoot().listBuffers()[0].setURI('a/mesh.bin');
    for (const accessor of gltf.document.getRoot().listAccessors().slice(2)) accessor.setBuffer(second);
    gltf.place(upper);
    const [level, a, b] = await gltf.files();
    const renamed = (file, name) => ({ ...file, name });
    expect(await read(level, renamed(b, 'x/B/mesh.bin'), renamed(a, 'x/A/mesh.bin'))).toMatchObject({
      min: [0, 0, 0],
      max: [4, 9, 2],
    });
    await expect(read(level, renamed(a, 'mesh.bin'))).rejects.toThrow(/both "a.mesh.bin" and "b.mesh.bin"/);
    await expect(read(level, renamed(a, 'mesh.bin'), renamed(b, 'mesh.bin'))).rejects.toThrow(/keep its folders/);
  });

  it('leaves out a hidden node with all that hangs from it', async () => {
    const gltf = Gltf.of(TILE);
    gltf
      .place(gltf.mesh(yard()))
      .setName('hidden')
      .addChild(gltf.document.createNode().setMesh(gltf.mesh(yard())));
    const files = await gltf.files(({ nodes }) => {
      for (const node of nodes) node.extensions = { KHR_node_visibility: { visible: node.name !== 'hidden' } };
    });
    expect(await read(...files)).toEqual(TILE_READ);
  });

  it('applies nested transforms', async () => {
    const gltf = new Gltf();
    const child = gltf.document.createNode().setMesh(gltf.mesh(TILE)).setTranslation([1, 0, 0]).setScale([2, 1, 1]);
    gltf.scene.addChild(gltf.document.createNode().setTranslation([0, 5, 0]).setRotation(QUARTER_TURN).addChild(child));
    expect(await read(await gltf.glb())).toMatchObject({ upward: 16, min: [0, 5, -9], max: [2, 5, -1] });
  });

  it('applies a matrix, shear and all', async () => {
    const matrix = [1, 0, 0, 0, 0, 1, 0, 0, 3, 0, 1, 0, 0, 7, 0, 1];
    const files = await Gltf.of(TILE).files((json) => (json.nodes![0].matrix = matrix));
    expect(await read(...files)).toMatchObject({ upward: 8, min: [0, 7, 0], max: [10, 7, 2] });
  });

  it('keeps floors facing up in mirrored instances', async () => {
    const gltf = new Gltf();
    const mesh = gltf.mesh(TILE);
    gltf.place(mesh);
    gltf.place(mesh).setScale([-1, 1, 1]);
    gltf.place(mesh).setScale([-1, 1, -1]);
    expect(await read(await gltf.glb())).toEqual({
      triangles: 6,
      area: 24,
      upward: 24,
      min: [-4, 0, -2],
      max: [4, 0, 2],
    });
  });

  it("applies GPU instances within their node's transform", async () => {
    const gltf = new Gltf();
    const instances = gltf.document
      .createExtension(EXTMeshGPUInstancing)
      .createInstancedMesh()
      .setAttribute('TRANSLATION', gltf.accessor('VEC3', Float32Array.of(0, 0, 0, 10, 0, 0)))
      .setAttribute('ROTATION', gltf.accessor('VEC4', Float32Array.of(0, 0, 0, 1, ...QUARTER_TURN)))
      .setAttribute('SCALE', gltf.accessor('VEC3', Float32Array.of(-1, 1, 1, 1, 1, 1)));
    gltf.place(gltf.mesh(TILE)).setScale([2, 2, 2]).setExtension('EXT_mesh_gpu_instancing', instances);
    expect(await read(await gltf.glb())).toMatchObject({ upward: 64, min: [-8, 0, -8], max: [24, 0, 4] });
  });

  const [a, b, c, d] = TILE[0];
  it.each([
    ['a list without indices', 4, [a, b, c, a, c, d]],
    ['a strip', 5, [a, b, d, c]],
    ['a fan', 6, [a, b, c, d]],
  ] as const)('reads %s, and ignores points and lines', async (_, mode, points) => {
    const gltf = new Gltf();
    const mesh = gltf.document.createMesh().addPrimitive(gltf.primitive([...points], mode));
    for (const other of [0, 1, 2, 3] as const) mesh.addPrimitive(gltf.primitive(toTriangleList(yard()), other));
    gltf.place(mesh);
    expect(await read(await gltf.glb())).toEqual(TILE_READ);
  });

  it('reads interleaved and sparse positions', async () => {
    const gltf = Gltf.of(TILE);
    const [primitive] = gltf.document.getRoot().listMeshes()[0].listPrimitives();
    primitive.setAttribute('NORMAL', gltf.accessor('VEC3', new Float32Array(18).fill(77)));
    const { json } = await new NodeIO().setVertexLayout(VertexLayout.INTERLEAVED).writeJSON(gltf.document);
    expect(json.bufferViews!.some((view) => view.byteStride === 24)).toBe(true);
    expect(await read(await gltf.glb())).toEqual(TILE_READ);
    primitive.getAttribute('POSITION')!.setSparse(true);
    expect(await read(await gltf.glb())).toEqual(TILE_READ);
  });

  it('reads quantised positions', async () => {
    const gltf = new Gltf();
    gltf.document.createExtension(KHRMeshQuantization).setRequired(true);
    const shorts = Int16Array.from(toTriangleList(floor(0, 0, 32767, 32767)).flat());
    const primitive = gltf.primitive([]).setAttribute('POSITION', gltf.accessor('VEC3', shorts).setNormalized(true));
    gltf.place(gltf.document.createMesh().addPrimitive(primitive)).setScale([4, 1, 2]);
    expect(await read(await gltf.glb())).toEqual(TILE_READ);
  });

  it('reads Draco', async () => {
    const gltf = Gltf.of(yard());
    const options = { quantizationBits: { POSITION: 20 } };
    gltf.document.createExtension(KHRDracoMeshCompression).setRequired(true).setEncoderOptions(options);
    expect(await read(await gltf.glb())).toEqual(YARD_READ);
  });

  it('reads meshopt under both its names', async () => {
    const gltf = Gltf.of(yard());
    gltf.document.createExtension(EXTMeshoptCompression).setRequired(true);
    expect(await read(await gltf.glb())).toEqual(YARD_READ);
    const [level, ...buffers] = await gltf.files();
    const renamed = Buffer.from(level.bytes).toString().replaceAll('EXT_meshopt', 'KHR_meshopt');
    expect(await read(textFile('level.gltf', renamed), ...buffers)).toEqual(YARD_READ);
  });

  it('takes the default scene only, or every root when there is no scene', async () => {
    const gltf = Gltf.of(yard());
    const second = gltf.document.createScene().addChild(gltf.document.createNode().setMesh(gltf.mesh(TILE)));
    expect(await read(await gltf.glb())).toEqual(YARD_READ);
    expect((await read(...(await gltf.files((json) => delete json.scenes)))).triangles).toBe(40);
    gltf.document.getRoot().setDefaultScene(second);
    expect(await read(await gltf.glb())).toEqual(TILE_READ);
  });

  it('needs neither its textures nor their extensions', async () => {
    const files = await Gltf.of(TILE).files((json) => {
      json.images = [{ uri: 'gone.ktx2' }, { uri: 'https://example.invalid/a.png' }];
      json.extensionsUsed = json.extensionsRequired = ['KHR_texture_basisu', 'VENDOR_materials_fur'];
    });
    expect(await read(...files)).toEqual(TILE_READ);
  });
});
