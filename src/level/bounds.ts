export type Vector = [x: number, y: number, z: number];

/** An axis-aligned box. */
export interface Bounds {
  readonly min: Vector;
  readonly max: Vector;
}

export function emptyBounds(): Bounds {
  return { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };
}

/** Grows `bounds` to hold one vertex of a flat xyz list. */
export function includeVertex(bounds: Bounds, positions: ArrayLike<number>, vertex: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const value = positions[vertex * 3 + axis];
    if (value < bounds.min[axis]) bounds.min[axis] = value;
    if (value > bounds.max[axis]) bounds.max[axis] = value;
  }
}

/** Vertices that no triangle uses do not count. */
export function boundsOf(mesh: { readonly positions: ArrayLike<number>; readonly indices: Uint32Array }): Bounds {
  const bounds = emptyBounds();
  for (const vertex of mesh.indices) includeVertex(bounds, mesh.positions, vertex);
  return bounds;
}

export function sizeOf({ min, max }: Bounds): Vector {
  return [max[0] - min[0], max[1] - min[1], max[2] - min[2]];
}
