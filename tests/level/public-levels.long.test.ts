import { existsSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { openGround } from '../../src/demo/cli/trial-ground.js';
import { readLevelFiles } from '../../src/demo/level/files/read-level-files.js';
import { anyLevelScenario } from '../../src/demo/sim/plans/scenarios.js';
import { play } from '../../src/demo/sim/trials/play.js';
import { summarise } from '../../src/demo/sim/trials/summary.js';
import { seeds } from '../support/world.js';
import { load, read } from './fixtures/measure.js';

const FOLDER = fileURLToPath(new URL('../../../shared/levels/', import.meta.url));
const present = existsSync(FOLDER);
if (!present) console.warn('Skipping the tests on public levels: ../shared/levels is absent.');

const filesOf = (name: string) => readLevelFiles(FOLDER + name);

describe.skipIf(!present)('public levels in ../shared/levels', () => {
  it.each([
    { name: 'recast_dungeon.obj', scale: 1, leastArea: 1400, lowest: 0, highest: 21 },
    { name: 'recast_nav_test.obj', scale: 1, leastArea: 1700, lowest: -2, highest: -1 },
    { name: 'recast_undulating.obj', scale: 1, leastArea: 8500, lowest: -4, highest: 4 },
    { name: 'cube2_pandora.obj', scale: 0.125, leastArea: 4500, lowest: 26, highest: 39 },
    { name: 'threepf_level.glb', scale: 2, leastArea: 250, lowest: 1, highest: 8 },
    { name: 'threepf_tower-big.glb', scale: 3, leastArea: 400, lowest: 3, highest: 34 },
    { name: 'navcat_bridges.glb', scale: 1, leastArea: 250, lowest: 0, highest: 2 },
    { name: 'unity_probuilder.fbx', scale: 0.01, leastArea: 1400, lowest: -7, highest: -6 },
    { name: 'godot_town/town_model.gltf', scale: 1, leastArea: 30_000, lowest: -1, highest: 15 },
  ])('$name gives a hunting ground with no settings', async ({ name, scale, leastArea, lowest, highest }) => {
    const level = await load(await filesOf(name));
    expect(level).toMatchObject({ scale, up: 'y' });
    expect(level.areas[0].kind).toBe('ground');
    expect(level.walkableArea).toBeGreaterThan(leastArea);
    expect(level.heightRange).toEqual([expect.closeTo(lowest, -0.5), expect.closeTo(highest, -0.5)]);
  });

  const names = present ? readdirSync(FOLDER, { recursive: true, encoding: 'utf8' }) : [];
  it.each(names.filter((name) => /^(?!formats).*\.(obj|glb|gltf|fbx)$/.test(name)))(
    '%s gives a working hunt',
    async (name) => {
      const { ground } = await openGround(FOLDER + name, { values: new Map(), texts: new Map(), words: [] }, () => {});
      const hunt = (seed, settings) => play(ground, { scenario: anyLevelScenario, seed, settings });
      // A quarry that breaks or hides its trail is meant to get away often, on any ground.
      const trial = summarise([1, 2, 3, 4].map((seed) => hunt(seed, { leaps: false, rollsInGarlic: false })));
      expect(hunt(1, {})).toMatchObject({ stuck: 0, offMesh: 0 });
      ground.destroy();
      expect(trial).toMatchObject({ caught: expect.toSatisfy((count) => count >= 3), stuck: 0, offMesh: 0 });
    },
  );

  it.each(['recast_dungeon.obj', 'cases/two-storeys.obj'])(
    'on %s a nose is no handicap, however fast scent fades',
    async (name) => {
      const { ground } = await openGround(FOLDER + name, { values: new Map(), texts: new Map(), words: [] }, () => {});
      const caught = (strategy) =>
        summarise(
          seeds(40).map((seed) =>
            play(ground, { scenario: anyLevelScenario, seed, settings: { strategy, decayRate: 0.4 } }),
          ),
        ).caught;
      expect(caught('hound')).toBeGreaterThanOrEqual(caught('noseless'));
      ground.destroy();
    },
  );

  it('finds the same ground in the same shapes as OBJ and as glb', async () => {
    const obj = await load(await filesOf('recast_nav_test.obj'));
    const glb = await load(await filesOf('threepf_level.glb'), { scale: 5 });
    expect(glb.walkableArea / obj.walkableArea).toBeCloseTo(1, 1.5);
  });

  it.each([
    ['Box_Draco.glb', { triangles: 12, area: 6 }],
    ['Buffer_Interleaved_03.gltf', { triangles: 2, area: 1 }],
    ['Mesh_PrimitiveMode_11.gltf', { triangles: 2, area: 1 }],
    ['Node_NegativeScale_01.gltf', { triangles: 54, min: [-7.5, -1, -7.5] }],
  ])('reads %s', async (name, expected) => {
    expect(await read(...(await filesOf(`formats/${name}`)))).toMatchObject(expected);
  });
});
