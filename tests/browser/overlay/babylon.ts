// Runs in the page: the overlay in a small, ordinary Babylon scene. `photograph` returns what that looks like.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { ImageProcessingPostProcess } from '@babylonjs/core/PostProcesses/imageProcessingPostProcess.js';
import { Scene, ScenePerformancePriority } from '@babylonjs/core/scene.js';
import { ScentOverlay } from 'navscent/babylon';
import { CHANGES, layScent, makeCanvas, pictureOf, SIZE, style } from './scene.js';

/** Each changes a scene that has been drawn once, as a game's settings menu might. */
const FEATURES = {
  ...CHANGES,
  'logarithmic depth': ({ material }) => (material.useLogarithmicDepth = true),
  'reverse depth': ({ engine, camera }) => ((engine.useReverseDepthBuffer = true), camera.getProjectionMatrix(true)),
  'image processing': ({ camera, engine }) =>
    new ImageProcessingPostProcess('grade', 1, camera, undefined, engine, false, Constants.TEXTURETYPE_HALF_FLOAT),
  'thin fog': ({ scene }) => Object.assign(scene, { fogMode: Scene.FOGMODE_EXP, fogDensity: 0.025 }),
  'thick fog': ({ scene }) => Object.assign(scene, { fogMode: Scene.FOGMODE_LINEAR, fogStart: 1, fogEnd: 10 }),
  'unfogged overlay': ({ overlay }) => (overlay.mesh.applyFog = false),
  'east clipped': ({ scene, level }) => (scene.clipPlane = new Plane(1, 0, 0, -level.position.x - 14)),
  'west clipped': ({ scene, level }) => (scene.clipPlane4 = new Plane(-1, 0, 0, level.position.x + 6)),
  'half visible': ({ overlay }) => (overlay.mesh.visibility = 0.5),
  'cut above the ground': ({ overlay, level }) => overlay.configure({ maxHeight: level.position.y + 1 }),
  'cut below the ground': ({ overlay, level }) => overlay.configure({ maxHeight: level.position.y - 1 }),
  frozen: ({ scene }) => new Promise((done) => scene.freezeActiveMeshes(false, done)),
  orthographic: ({ camera }) =>
    Object.assign(camera, { mode: 1, orthoLeft: -12, orthoRight: 12, orthoTop: 12, orthoBottom: -12 }),
};

function makeScene(engine, { rightHanded = false, floatingOrigin = false, aggressive = false }) {
  const scene = new Scene(engine, { useFloatingOrigin: floatingOrigin });
  scene.useRightHandedSystem = rightHanded;
  if (aggressive) Object.assign(scene, { performancePriority: ScenePerformancePriority.Aggressive, autoClear: true });
  scene.fogColor = new Color3(0.6, 0.7, 0.8);
  const level = new TransformNode('level', scene);
  if (floatingOrigin) level.position.set(40_000, 300, -25_000);
  const camera = new FreeCamera('camera', level.position.add(new Vector3(10, 26.2, -6)), scene);
  camera.setTarget(level.position.add(new Vector3(10, 0, 9)));
  const material = new StandardMaterial('grass', scene);
  Object.assign(material, { emissiveColor: new Color3(0.2, 0.35, 0.25), disableLighting: true });
  const ground = CreateGround('ground', { width: 20, height: 20 }, scene);
  Object.assign(ground, { material, parent: level, position: new Vector3(10, 0, 10) });
  const box = CreateBox('box', { size: 2 }, scene);
  Object.assign(box, { material, parent: level, position: new Vector3(11, 1, 9) });
  return { engine, scene, level, camera, material };
}

/** Shaders load and compile in the background, and some are asked for only by a render. */
async function settle(scene) {
  for (const _ of [1, 2]) {
    draw(scene);
    await scene.whenReadyAsync(true);
  }
  draw(scene);
}

function draw(scene) {
  scene.getEngine().beginFrame();
  scene.render();
  scene.getEngine().endFrame();
}

async function withScene({ webGpu = false, ...options }, use) {
  const settings = { useHighPrecisionMatrix: true, loseContextOnDispose: true, antialias: false };
  const engine = webGpu ? new WebGPUEngine(makeCanvas(), settings) : new Engine(makeCanvas(), false, settings);
  if (engine instanceof WebGPUEngine) await engine.initAsync();
  try {
    const parts = makeScene(engine, options);
    const overlay = new ScentOverlay(parts.scene, layScent(), style);
    overlay.mesh.parent = parts.level;
    return await use({ ...parts, overlay });
  } finally {
    engine.dispose();
  }
}

export function photograph({ features = [], ...options }) {
  return withScene(options, async (parts) => {
    const { engine, scene, camera, level } = parts;
    await settle(scene);
    for (const feature of features) {
      await FEATURES[feature](parts);
      draw(scene);
    }
    await settle(scene);
    draw(scene);
    return pictureOf(engine.getRenderingCanvas(), (place) =>
      Vector3.Project(
        Vector3.FromArray(place).add(level.position),
        Matrix.Identity(),
        scene.getTransformMatrix(),
        camera.viewport.toGlobal(SIZE, SIZE),
      ),
    );
  });
}

/** Counts the values in a multisampled floating-point target, seen from low down, where triangles are slivers. */
export function countHdrValues(options) {
  return withScene(options, async ({ scene, camera }) => {
    const target = new RenderTargetTexture('hdr', SIZE, scene, { type: Constants.TEXTURETYPE_HALF_FLOAT, samples: 4 });
    target.renderList = scene.meshes.slice();
    scene.customRenderTargets.push(target);
    camera.position.set(-9, 3, -7);
    camera.setTarget(new Vector3(10, 0, 9));
    await settle(scene);
    const values = Array.from((await target.readPixels()) as Float32Array);
    const isOrange = (red, at) => at % 4 === 0 && red > 0.7 && values[at + 2] < 0.4;
    return {
      samples: target.samples,
      orange: values.filter(isOrange).length,
      bad: values.filter((value) => !(value >= 0 && value < 2)).length,
    };
  });
}
