import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Lens } from './lens.js';

export function makeCamera(scene: Scene): TargetCamera {
  return new TargetCamera('camera', Vector3.Zero(), scene);
}

function projection({ focalLength, centre, screen }: Lens, { minZ: near, maxZ: far }: Camera): Matrix {
  const { width, height } = screen;
  // prettier-ignore
  return Matrix.FromValues(
    (2 * focalLength) / width, 0, 0, 0,
    0, (2 * focalLength) / height, 0, 0,
    1 - (2 * centre.x) / width, (2 * centre.y) / height - 1, (far + near) / (near - far), -1,
    0, 0, (2 * far * near) / (near - far), 0,
  );
}

/** Makes Babylon's camera see what the lens sees, out to `reach` metres beyond its target. */
export function aimCamera(camera: TargetCamera, lens: Lens, reach: number): void {
  camera.position.fromArray(lens.eye);
  camera.setTarget(Vector3.FromArray(lens.ahead).scaleInPlace(lens.distance).addInPlace(camera.position));
  camera.minZ = lens.distance / 20;
  camera.maxZ = 2 * lens.distance + reach;
  camera.freezeProjectionMatrix(projection(lens, camera));
}
