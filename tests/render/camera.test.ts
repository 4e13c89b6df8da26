import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { describe, expect, it } from 'vitest';
import { aimCamera, makeCamera } from '../../src/demo/render/camera/aim-camera.js';
import { CameraRig } from '../../src/demo/render/camera/camera-rig.js';
import { Lens } from '../../src/demo/render/camera/lens.js';

const desktop = { width: 1280, height: 800, inset: { top: 60, right: 300, bottom: 90, left: 0 } };
const phone = { width: 390, height: 844, inset: { top: 120, right: 0, bottom: 160, left: 0 } };
const circle = { centre: { x: 5, y: 1, z: -8 }, radius: 20 };

function rigOn(screen: typeof desktop): CameraRig {
  const rig = new CameraRig();
  rig.enter({ centre: { x: 0, y: 0, z: 0 }, radius: 60 }, 1, screen.height > screen.width);
  rig.frame(circle);
  return rig;
}

describe('the camera', () => {
  it.each([
    ['desktop', desktop, 'orbit'],
    ['desktop', desktop, 'top'],
    ['phone', phone, 'orbit'],
    ['phone', phone, 'top'],
  ] as const)('frames a circle clear of the controls on a %s (%#)', (_, screen, mode) => {
    const rig = rigOn(screen);
    rig.update(mode, undefined, Infinity);
    const lens = new Lens(rig.orbit, screen);
    const { width, height, inset } = screen;
    const margins = Array.from({ length: 36 }, (_, i) => {
      const [dx, dz] = [Math.sin(i / 5.7), Math.cos(i / 5.7)].map((share) => 0.93 * share * circle.radius);
      const { x, y } = lens.project({ x: circle.centre.x + dx, y: 1, z: circle.centre.z + dz })!;
      return Math.min(x, width - inset.right - x, y - inset.top, height - inset.bottom - y);
    });
    expect(Math.min(...margins)).toBeGreaterThan(0);
    expect(Math.min(...margins)).toBeLessThan(60);
  });

  it('projects points where Babylon draws them', () => {
    const engine = new NullEngine();
    const scene = new Scene(engine);
    scene.useRightHandedSystem = true;
    const camera = makeCamera(scene);
    const lens = new Lens(rigOn(desktop).orbit, desktop);
    aimCamera(camera, lens, 100);
    const point = new Vector3(-9, 3, 4);
    const clip = Vector3.TransformCoordinates(point, camera.getViewMatrix().multiply(camera.getProjectionMatrix()));
    expect(lens.project(point)?.x).toBeCloseTo(((1 + clip.x) / 2) * desktop.width, 1);
    expect(lens.project(point)?.y).toBeCloseTo(((1 - clip.y) / 2) * desktop.height, 1);
    engine.dispose();
  });

  it('keeps the ground under the finger when panning from the top', () => {
    const rig = rigOn(phone);
    rig.update('top', undefined, Infinity);
    const before = new Lens(rig.orbit, phone);
    rig.drag(40, -25, before);
    const { x, y } = new Lens(rig.orbit, phone).project(circle.centre)!;
    expect(x - before.centre.x).toBeCloseTo(40, 0);
    expect(y - before.centre.y).toBeCloseTo(-25, 0);
  });

  it('follows an animal, then glides back to where it was', () => {
    const rig = rigOn(desktop);
    rig.update('follow', { x: 30, y: 0, z: 30 }, Infinity);
    expect(rig.orbit.x).toBe(30);
    rig.update('orbit', undefined, 0.1);
    expect(rig.orbit.x).toBeGreaterThan(15);
    rig.update('orbit', undefined, 5);
    expect(rig.orbit.x).toBeCloseTo(circle.centre.x);
  });
});
