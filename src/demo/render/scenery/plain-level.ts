import { Vector3, Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import type { Bounds } from '../../level/bounds.js';
import type { Ground } from '../../level/ground.js';
import { Area, type Level } from '../../level/level.js';
import type { WorldView } from '../../sim/view.js';
import { Layer, type Atmosphere } from '../atmosphere.js';
import { easing } from '../frame.js';
import { makeMesh, makeTexture } from '../meshes.js';
import { FLOOR_MAP, FloorMap } from './floor-map.js';
import { plainLevelShader } from './plain-level-shader.js';
import type { Scenery } from './scenery.js';

/** In heights of the walker, round the line of sight to the watched animal. */
const CLEARING = 6;
/** Per second. */
const FOLLOWS = 6;

/**
 * A user's level as a clay model in its own colours, with floors dark so that scent glows on them. Above head height
 * only the fronts of triangles are drawn, which opens rooms and skyboxes to a camera outside them, and what is in
 * the way is faded.
 */
export function plainLevel(
  atmosphere: Atmosphere,
  { level, home, agentHeight }: Ground,
  { field, huntingGround }: WorldView,
  bounds: Bounds,
): Scenery {
  const floors = new FloorMap(
    huntingGround.map((ref) => field.graph.corners(ref)),
    bounds,
  );
  const mapSize = new Vector4(floors.side, floors.rise, agentHeight, 0);
  const watched = new Vector4(home.x, home.y, home.z, CLEARING * agentHeight);
  const material = atmosphere
    .material(plainLevelShader)
    .setTexture('floorMap', makeTexture(atmosphere.scene, floors.texels, FLOOR_MAP))
    .setVector3('mapOrigin', new Vector3(...floors.origin))
    .setVector4('mapSize', mapSize)
    .setVector4('watched', watched);
  return {
    meshes: [makeMesh(material, Layer.ground, { ...level.triangles, attributes: { paint: paintOf(level) } })],
    draw({ view, followed = home, seconds }): void {
      mapSize.w = Number(view.fadesRoofs);
      const share = view.reducedMotion ? 1 : easing(FOLLOWS, seconds);
      for (const axis of ['x', 'y', 'z'] as const) watched[axis] += (followed[axis] - watched[axis]) * share;
    },
    isFaded(point, eye): boolean {
      const [lowest, highest] = floors.at(point);
      if (mapSize.w > 0 && point.y > highest + agentHeight) return true;
      if (point.y < Math.max(lowest, watched.y) + agentHeight) return false;
      const sight = new Vector3(...eye).subtract(watched.toVector3()).normalize();
      const offset = new Vector3(point.x, point.y, point.z).subtract(watched.toVector3());
      return mapSize.w > 0 || offset.cross(sight).length() + 3 * Math.max(0, -offset.dot(sight)) < watched.w;
    },
  };
}

function paintOf({ triangles, pieces }: Level): Float32Array {
  const paint = new Float32Array((triangles.positions.length / 3) * 4);
  for (let vertex = 0; vertex < paint.length / 4; vertex++) {
    const { colour = [-1, -1, -1], area = Area.grass } = pieces?.finishes[pieces.ofVertex[vertex]] ?? {};
    paint.set(colour, vertex * 4);
    paint[vertex * 4 + 3] = area;
  }
  return paint;
}
