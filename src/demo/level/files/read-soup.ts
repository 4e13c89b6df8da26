import { lengthOf, triangleNormal, type Vector } from '../vector.js';
import { Refusal } from './level-error.js';
import type { LevelFile } from './level-file.js';
import { sniffFormat } from './sniff-format.js';
import { keepTriangles, type Model } from './soup.js';

/** Every triangle of a level that has an area, in the file's own units and axes. */
export async function readSoup(level: LevelFile, files: readonly LevelFile[]): Promise<Model> {
  const raw = await readModel(level, files);
  const normal: Vector = [0, 0, 0];
  const soup = keepTriangles(raw, (triangle) => {
    const area = lengthOf(triangleNormal(raw, triangle, normal));
    if (!Number.isFinite(area)) throw new Refusal('it has coordinates that are not finite numbers (NaN or infinity)');
    return area > 0;
  });
  if (soup.indices.length === 0) throw new Refusal('it has no triangles, so there is no walkable ground');
  return { ...raw, ...soup };
}

/** A reader is fetched only when a file needs it. */
async function readModel(level: LevelFile, files: readonly LevelFile[]): Promise<Model> {
  switch (sniffFormat(level)) {
    case 'obj':
      return (await import('./read-obj.js')).readObj(level.bytes, files);
    case 'fbx':
      return (await import('./fbx/read-fbx.js')).readFbx(level.bytes);
    case 'gltf':
      return (await import('./gltf/read-gltf.js')).readGltf(level.bytes, files);
  }
}
