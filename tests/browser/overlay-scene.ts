// Runs in the page: the overlay in a small, ordinary Babylon scene. `photograph` returns what that looks like.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { ImageProcessingPostProcess } from '@babylonjs/core/PostProcesses/imageProcessingPostProcess.js';
import { Scene } from '@babylonjs/core/scene.js';
import { ScentField } from 'navscent';
import { ScentOverlay } from 'navscent/babylon';
import { gridGraph } from '../babylon/grid.js';

const SIZE = 192;
const SIDE = 10;
/** On 20 m of level ground, a trail runs along z = 9, and a faint one along z = 3. A box stands on the first. */
const PLACES = { west: [3, 0, 9], east: [17, 0, 9], faint: [9, 0, 3], bare: [9, 0, 17], box: [11, 0, 9] };

function layScent() {
  const field = new ScentField(gridGraph(SIDE), { maskingRatio: 0.1 });
  for (let column = 0; column < SIDE; column++) {
    field.deposit(4 * SIDE + column, 'fox', 1);
    field.deposit(SIDE + column, 'fox', 0.06);
  }
  // A masked trail, which is hatched.
  for (const column of [0, 1, 2]) {
    field.deposit(7 * SIDE + column, 'fox', 1);
    field.deposit(7 * SIDE + column, 'decoy', 50);
  }
  return field;
}

/** Each changes a scene that has been drawn once, as a game's settings menu might. */
const FEATURES = {
  'no overlay': ({ overlay }) => overlay.dispose(),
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
  orthographic: ({ camera }) =>
    Object.assign(camera, { mode: 1, orthoLeft: -12, orthoRight: 12, orthoTop: 12, orthoBottom: -12 }),
};

function makeScene(engine, { rightHanded = false, floatingOrigin = false }) {
  const scene = new Scene(engine, { useFloatingOrigin: floatingOrigin });
  scene.useRightHandedSystem = rightHanded;
  scene.fogColor = new Color3(0.6, 0.7, 0.8);
  const level = new TransformNode('level', scene);
  if (floatingOrigin) level.position.set(40_000, 300, -25_000);
  const camera = new FreeCamera('camera', level.position.add(new Vector3(10, 26, -6)), scene);
  camera.setTarget(level.position.add(new Vector3(10, 0, 9)));
  scene.addLight(new HemisphericLight('sky', Vector3.Up(), scene, true));
  const material = new StandardMaterial('grass', scene);
  Object.assign(material, { diffuseColor: new Color3(0.2, 0.35, 0.25), specularColor: Color3.Black() });
  const ground = CreateGround('ground', { width: 20, height: 20 }, scene);
  Object.assign(ground, { material, parent: level, position: new Vector3(10, 0, 10) });
  const box = CreateBox('box', { size: 2 }, scene);
  Object.assign(box, { material, parent: level, position: new Vector3(11, 1, 9) });
  return { engine, scene, level, camera, material };
}

function addOverlay({ scene, level }) {
  const overlay = new ScentOverlay(scene, layScent(), { colour: (scent) => (scent === 'fox' ? '#ff8000' : '#8000ff') });
  overlay.mesh.parent = level;
  return overlay;
}

/** Shaders load and compile in the background, and some are asked for only by a render. */
async function settle(scene) {
  for (const _ of [1, 2]) {
    scene.render();
    await scene.whenReadyAsync(true);
  }
  scene.render();
}

async function withScene(options, use) {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE });
  const engine = new Engine(canvas, false, { useHighPrecisionMatrix: true, loseContextOnDispose: true });
  try {
    const parts = makeScene(engine, options);
    return await use({ ...parts, overlay: addOverlay(parts) });
  } finally {
    engine.dispose();
  }
}

/** The whole picture as RGBA from the bottom row up, and the `[red, green, blue]` at each of the places. */
function photograph({ features = [], ...options }) {
  return withScene(options, async (parts) => {
    const { engine, scene, camera, level } = parts;
    await settle(scene);
    for (const feature of features) FEATURES[feature](parts);
    await settle(scene);
    // Read in the same task as the render, before the browser clears the canvas.
    scene.render();
    const pixels = Array.from((await engine.readPixels(0, 0, SIZE, SIZE)) as Uint8Array);
    const colours = Object.entries(PLACES).map(([name, place]) => {
      const point = Vector3.FromArray(place).add(level.position);
      const at = Vector3.Project(
        point,
        Matrix.Identity(),
        scene.getTransformMatrix(),
        camera.viewport.toGlobal(SIZE, SIZE),
      );
      const first = 4 * (Math.floor(SIZE - at.y) * SIZE + Math.floor(at.x));
      return [name, pixels.slice(first, first + 3)];
    });
    return { picture: btoa(pixels.map((byte) => String.fromCharCode(byte)).join('')), ...Object.fromEntries(colours) };
  });
}

/** Counts the values in a multisampled floating-point target, seen from low down, where triangles are slivers. */
function countHdrValues(options) {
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

/** What becomes of an overlay on a real WebGPU engine, and whether the scene is left as it was. */
async function tryWebGpu() {
  const { WebGPUEngine } = await import('@babylonjs/core/Engines/webgpuEngine.js');
  const engine = new WebGPUEngine(document.createElement('canvas'));
  await engine.initAsync();
  const parts = makeScene(engine, {});
  let error;
  try {
    addOverlay(parts);
  } catch (thrown) {
    error = thrown.message;
  }
  engine.runRenderLoop(() => parts.scene.render());
  await new Promise((resolve) => parts.scene.onAfterRenderObservable.addOnce(resolve));
  await parts.scene.whenReadyAsync();
  const meshes = parts.scene.meshes.map(({ name }) => name);
  engine.dispose();
  return { error, meshes };
}

Object.assign(window, { photograph, countHdrValues, tryWebGpu });
