import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { boundsOf, sizeOf } from './bounds.js';
import type { Triangles } from './level.js';
import type { Vec3 } from './vector.js';

export interface Hit {
  readonly distance: number;
  /** Whether the ray met the surface from behind. A sheet modelled with both its sides has no behind. */
  readonly back: boolean;
  /** 1 if the ray enters a solid here, −1 if it leaves one, and 0 if it does both. */
  readonly entering: number;
  /** From 0 for a wall to 1 for a floor or ceiling. */
  readonly flatness: number;
  /** Of several in one place, the last. */
  readonly triangle: number;
}

const indexes = new WeakMap<Triangles, TriangleIndex>();

/** Casts rays at a level. Babylon's picking will not do, since a worker and the command have no scene. */
export class TriangleIndex {
  private readonly tree: MeshBVH;
  /** Surfaces nearer to each other than this are in one place, as far as 32 bits can tell. */
  private readonly tolerance: number;

  /** Made once for each set of triangles, which must not change afterwards. */
  static of(triangles: Triangles): TriangleIndex {
    if (!indexes.has(triangles)) indexes.set(triangles, new TriangleIndex(triangles));
    return indexes.get(triangles)!;
  }

  constructor(triangles: Triangles) {
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(triangles.positions, 3));
    // A direct tree would sort the indices.
    this.tree = new MeshBVH(geometry.setIndex(new BufferAttribute(triangles.indices, 1)), {
      verbose: false,
      indirect: true,
    });
    this.tolerance = Math.max(...sizeOf(boundsOf(triangles))) * 1e-6;
  }

  /** Whether any surface lies between two points. */
  isBetween(from: Vec3, to: Vec3): boolean {
    const ray = new Ray(new Vector3(...from), new Vector3(...to));
    const reach = ray.direction.sub(ray.origin).length();
    ray.direction.normalize();
    return this.tree.raycastFirst(ray, DoubleSide, 0, reach) !== null;
  }

  /** Every surface along a ray, nearest first. */
  cast(origin: Vec3, direction: Vec3, reach = Infinity): Hit[] {
    const ray = new Ray(new Vector3(...origin), new Vector3(...direction));
    const surfaces: Hit[] = [];
    for (const { distance, face, faceIndex } of this.tree
      .raycast(ray, DoubleSide, 0, reach)
      .sort((a, b) => a.distance - b.distance)) {
      const back = face!.normal.dot(ray.direction) > 0;
      const hit = { distance, back, entering: back ? -1 : 1, flatness: Math.abs(face!.normal.y), triangle: faceIndex! };
      const last = surfaces.at(-1);
      if (!last || distance - last.distance > this.tolerance) surfaces.push(hit);
      else {
        const sides = last.entering === hit.entering ? {} : { back: false, entering: 0 };
        surfaces[surfaces.length - 1] = { ...last, ...sides, triangle: Math.max(last.triangle, hit.triangle) };
      }
    }
    return surfaces;
  }
}
