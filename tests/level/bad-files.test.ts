import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { GLTF } from '@gltf-transform/core';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { LevelError } from '../../src/demo/level/files/level-error.js';
import type { LevelFile } from '../../src/demo/level/files/level-file.js';
import { levelLimits } from '../../src/demo/level/files/limits.js';
import { keepLevelFiles } from '../../src/demo/level/files/load-level-in-worker.js';
import { readLevelFiles } from '../../src/demo/level/files/read-level-files.js';
import { Gltf, objFile, objText, textFile } from './fixtures/files.js';
import { load } from './fixtures/measure.js';
import { box, floor, mapped, scaled, yard } from './fixtures/shapes.js';

async function expectRefusal(loading: Promise<unknown>, name: string, cause: RegExp): Promise<void> {
  const error = await loading.catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(LevelError);
  const { message } = error as LevelError;
  expect(message.slice(0, name.length + 2)).toBe(`${name}: `);
  expect(message).toMatch(cause);
  expect(message).not.toMatch(/\p{Cc}/u);
}

const edited = (edit: (json: GLTF.IGLTF) => void) => Gltf.of(yard()).files(edit);
const cut = (file: LevelFile, length: number) => ({ ...file, bytes: file.bytes.subarray(0, length) });
const TRIANGLE = 'v 0 0 0\nv 0 0 9\nv 9 0 0\n';

describe('a bad file is refused by name and cause', () => {
  it.each([
    ['a.glb', '', /empty/],
    ['a.obj', ' \r\n', /empty/],
    ['a.glb', '\n<!DOCTYPE html><html></html>', /web page/],
    ['a.obj', '<html>404</html>', /web page/],
    ['a.glb', 'version https://git-lfs.github.com/spec/v1\n', /Git LFS/],
    ['a.glb', 'PK\x03\x04', /zip/],
    ['a.glb', 'hello', /not a glTF/],
    ['a.obj', 'L\x01\x00\x00', /binary/],
    ['a.obj', 'Dear diary', /no vertices or faces/],
    ['a.dae', 'anything', /\.glb, \.gltf, \.fbx or \.obj/],
    ['a.fbx', 'anything', /not an FBX/],
    ['a.FBX', 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n', /Git LFS/],
    ['a.blend', 'BLENDER-v304', /File > Export > glTF/],
    ['a.unity', '%YAML 1.1', /FBX Exporter/],
    ['a.umap', '', /Unreal.*Export All/],
    ['a.TSCN', '[gd_scene]', /Godot.*Export As/],
    ['a.gltf', '{"asset": {"vers', /cut short/],
    ['a.gltf', '{"name": "a package"}', /not glTF/],
    ['a.gltf', '{"asset": {"version": "1.0"}}', /only glTF 2/],
    ['a.gltf', '{"asset": {"version": "2.0"}}', /no triangles/],
    ['a.obj', TRIANGLE, /no faces/],
    ['a.obj', `${TRIANGLE}f 1 2 3\nf 1 2`, /cut short.* line 5/],
    ['a.obj', `${TRIANGLE}f 1 2 4\n`, /line 4 uses vertex 4/],
    ['a.obj', `${TRIANGLE}f 0 1 2\n`, /line 4 .* does not exist/],
    ['a.obj', `v 0 nan 0\n${TRIANGLE}f 1 2 3\n`, /line 1 .* not a finite/],
    ['a.obj', `v 0 0 -1.#IND00\n${TRIANGLE}f 1 2 3\n`, /line 1 .* not a finite.*-1.#IND00/],
    ['a.obj', `v 1.#INF 0 0\n${TRIANGLE}f 1 2 3\n`, /line 1 .* not a finite/],
    ['a.obj', `v 0 1e999 0\n${TRIANGLE}f 1 2 3\n`, /not a finite/],
    ['a.obj', 'v 0 \x1b[2J 0\n', /not a finite/],
  ])('%s holding %j', (name, text, cause) => expectRefusal(load(textFile(name, text)), name, cause));

  it('a .glb cut short anywhere', async () => {
    const glb = await Gltf.of(yard()).glb();
    const lengths = fc.integer({ min: 4, max: glb.bytes.length - 1 });
    const property = fc.asyncProperty(lengths, (at) => expectRefusal(load(cut(glb, at)), 'level.glb', /cut short/));
    await fc.assert(property, { seed: 1 });
  });

  it('a .bin that is missing or cut short', async () => {
    const [level, bin] = await Gltf.of(yard()).files();
    await expectRefusal(load(level), 'level.gltf', /"level.bin" is missing/);
    await expectRefusal(load([level, cut(bin, 100)]), 'level.gltf', /"level.bin" is cut short/);
  });

  it.each<[string, (json: GLTF.IGLTF) => void, RegExp]>([
    ['a loop of nodes', (json) => (json.nodes![0].children = [0]), /node 0/],
    ['a mesh that is not there', (json) => (json.nodes![0].mesh = 7), /mesh 7/],
    ['an accessor past its data', (json) => (json.accessors![0].count *= 2), /past the end/],
    [
      'an index past the vertices',
      (json) => (json.accessors!.find(({ type }) => type === 'VEC3')!.count = 3),
      /vertex/,
    ],
    ['a mesh of nonsense', (json) => Object.assign(json, { meshes: [{ primitives: 5 }] }), /not valid glTF/],
    [
      'an unknown compression',
      (json) => {
        json.extensionsRequired = ['VENDOR_squeeze'];
        json.meshes![0].primitives[0].extensions = { VENDOR_squeeze: {} };
      },
      /VENDOR_squeeze/,
    ],
  ])('a glTF with %s', async (_, edit, cause) => expectRefusal(load(await edited(edit)), 'level.gltf', cause));

  it('a glTF with coordinates that are not finite', async () => {
    const glb = await Gltf.of([...yard(), ...floor(0, 0, NaN, 1)]).glb();
    await expectRefusal(load(glb), 'level.glb', /not finite/);
  });

  it.each([
    ['a cliff', mapped(floor(0, 0, 30, 30), ([x, , z]) => [x, 3 * x, z]), /no walkable ground.*slope/],
    ['a wall', mapped(floor(0, 0, 30, 30), ([x, , z]) => [x, z, 0]), /no walkable ground.*up axis to z/],
    [
      'a cliff that would be a slope if Z were up',
      mapped(floor(0, 0, 30, 30), ([x, , z]) => [x, 3 * z, z]),
      /up axis to z/,
    ],
    ['a small box', box([0, 0, 0], [1, 1, 1]), /no walkable ground.*larger scale/],
  ])('%s', (_, faces, cause) => expectRefusal(load(objFile(faces)), 'level.obj', cause));

  it('two levels at once, and a setting out of range', async () => {
    await expectRefusal(load([textFile('a.obj', ''), textFile('b.glb', '')]), 'a.obj, b.glb', /one at a time/);
    await expectRefusal(load(objFile(yard()), { scale: -1 }), 'level.obj', /scale .* -1/);
  });
});

describe('limits', () => {
  it('refuses too many triangles before it looks for their data', async () => {
    const [level] = await edited((json) => json.accessors!.forEach((accessor) => (accessor.count = 3e9)));
    await expectRefusal(load(level), 'level.gltf', /more triangles than the limit of 4,000,000/);
  });

  it('refuses too wide a level, and names the setting', async () => {
    await expectRefusal(load(objFile(floor(0, 0, 9e4, 9e4))), 'level.obj', /limit of 5,000 m.*set the scale/);
    await expectRefusal(load(objFile(scaled(yard(), 1000)), { scale: 1 }), 'level.obj', /over the limit/);
  });

  it('refuses too many bytes in the page before it starts a worker', async () => {
    const huge = { name: 'huge.glb', size: levelLimits.bytes + 1 } as File;
    await expectRefusal(keepLevelFiles([huge]), 'huge.glb', /limit of 256 MB/);
  });
});

describe('readLevelFiles', () => {
  function folderWith(files: readonly LevelFile[]): string {
    const folder = mkdtempSync(join(tmpdir(), 'navscent-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const { name, bytes } of files) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), bytes);
    }
    return folder;
  }
  const loadPath = async (...path: string[]) => load(await readLevelFiles(join(...path)));

  it.each([
    ['data/my%20yard.bin', 'data/my yard.bin'],
    ['C:\\Export\\Yard.BIN', 'yard.bin'],
  ])('finds the buffer %s at %s', async (uri, name) => {
    const [level, bin] = await edited((json) => (json.buffers![0].uri = uri));
    expect((await loadPath(folderWith([level, { ...bin, name }]), 'level.gltf')).triangles).toBe(38);
  });

  it("reads nothing outside the level's folder", async () => {
    const [level, bin] = await edited((json) => (json.buffers![0].uri = '../level.bin'));
    const folder = folderWith([{ ...level, name: 'inner/level.gltf' }, bin]);
    await expectRefusal(loadPath(folder, 'inner/level.gltf'), 'level.gltf', /missing/);
  });

  it('never fetches an address', async () => {
    let requests = 0;
    const server = createServer((_, response) => response.end(String(++requests)));
    await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
    onTestFinished(() => void server.close());
    const uri = `http://127.0.0.1:${(server.address() as AddressInfo).port}/level.bin`;
    const files = await edited((json) => (json.buffers![0].uri = uri));
    await expectRefusal(loadPath(folderWith(files), 'level.gltf'), 'level.gltf', /outside address/);
    await expectRefusal(load(files), 'level.gltf', /outside address/);
    expect(requests).toBe(0);
  });

  it("says how to export an engine's own file", async () => {
    await expectRefusal(loadPath(folderWith([textFile('a.tscn', '')]), 'a.tscn'), 'a.tscn', /Godot.*Export As/);
  });

  it('refuses a missing file, a folder and a file over the limit', async () => {
    const folder = folderWith([textFile('folder.obj/huge.obj', objText(yard()))]);
    truncateSync(join(folder, 'folder.obj/huge.obj'), levelLimits.bytes + 1);
    await expectRefusal(loadPath(folder, 'gone.obj'), 'gone.obj', /no such file/);
    await expectRefusal(loadPath(folder, 'folder.obj'), 'folder.obj', /not a file/);
    await expectRefusal(readLevelFiles(join(folder, 'folder.obj/huge.obj')), 'huge.obj', /limit of 256 MB/);
  });
});
