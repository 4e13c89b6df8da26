// Runs in the page: the scene of babylon.ts, in three.js.
import { ScentOverlay } from 'navscent/three';
import * as THREE from 'three';
import { WebGPURenderer } from 'three/webgpu';
import { CHANGES, layScent, makeCanvas, pictureOf, SIZE, style } from './scene.js';

const srgb = (red, green, blue) => new THREE.Color().setRGB(red, green, blue, THREE.SRGBColorSpace);

const FEATURES = {
  ...CHANGES,
  'thin fog': ({ scene }) => (scene.fog = new THREE.FogExp2(srgb(0.6, 0.7, 0.8), 0.03)),
  'thick fog': ({ scene }) => (scene.fog = new THREE.Fog(srgb(0.6, 0.7, 0.8), 1, 10)),
  'east clipped': ({ renderer }) => (renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(-1, 0, 0), 14)]),
  'west clipped': ({ renderer, overlay }) => {
    renderer.localClippingEnabled = true;
    overlay.mesh.material.clippingPlanes = [new THREE.Plane(new THREE.Vector3(1, 0, 0), -6)];
  },
  'dim exposure': ({ renderer }) =>
    Object.assign(renderer, { toneMapping: THREE.LinearToneMapping, toneMappingExposure: 0.25 }),
  'cut below the ground': ({ overlay }) => overlay.configure({ maxHeight: -1 }),
  async 'lost context'({ renderer }) {
    const after = (type) => new Promise((done) => renderer.domElement.addEventListener(type, () => setTimeout(done)));
    renderer.forceContextLoss();
    await after('webglcontextlost');
    renderer.forceContextRestore();
    await after('webglcontextrestored');
  },
  footprint: ({ overlay }) => overlay.field.deposit(99, 'fox', 1),
  'another frame': () => {},
  'matrices by hand': ({ scene }) => (scene.matrixWorldAutoUpdate = false),
};

/** The features in a list of their own come between the same two frames. */
export async function photographThree({ features = [], logarithmicDepthBuffer = false, webGpu = false }) {
  const canvas = makeCanvas();
  const renderer = webGpu
    ? await new WebGPURenderer({ canvas, forceWebGL: true }).init()
    : new THREE.WebGLRenderer({ canvas, logarithmicDepthBuffer });
  const scene = Object.assign(new THREE.Scene(), { background: srgb(0.2, 0.2, 0.3) });
  const camera = new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(0.8), 1, 1, 10_000);
  camera.position.set(10, 26.2, -6);
  camera.lookAt(10, 0, 9);
  const material = new THREE.MeshBasicMaterial({ color: srgb(0.2, 0.35, 0.25) });
  const ground = new THREE.PlaneGeometry(20, 20).rotateX(-Math.PI / 2).translate(10, 0, 10);
  for (const shape of [ground, new THREE.BoxGeometry(2, 2, 2).translate(11, 1, 9)]) {
    scene.add(new THREE.Mesh(shape, material));
  }
  const overlay = new ScentOverlay(scene, layScent(), style);

  renderer.render(scene, camera);
  for (const feature of features) {
    for (const part of [feature].flat()) await FEATURES[part]({ renderer, scene, overlay });
    renderer.render(scene, camera);
  }
  const picture = pictureOf(canvas, (place) => {
    const { x, y } = new THREE.Vector3().fromArray(place).project(camera);
    return { x: ((1 + x) / 2) * SIZE, y: ((1 - y) / 2) * SIZE };
  });
  const { calls } = renderer.info.render;
  renderer.dispose();
  renderer.forceContextLoss?.();
  return { ...picture, calls };
}
