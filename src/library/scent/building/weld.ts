/** Merges vertices that lie within `tolerance` metres of an earlier one. `indexOf` maps old indices to new. */
export function weldVertices(
  source: ArrayLike<number>,
  tolerance: number,
): { positions: number[]; indexOf: Uint32Array } {
  const count = source.length / 3;
  const positions: number[] = [];
  const indexOf = new Uint32Array(count);
  // Cells much wider than the tolerance leave most vertices with a single cell to look in.
  const cellSize = Math.max(tolerance * 16, 0.01);
  const cellOf = (coordinate: number): number => Math.floor(coordinate / cellSize + 0.5) | 0;
  const firstInBucket = new Int32Array(count * 2 + 1).fill(-1);
  const nextInBucket = new Int32Array(count);
  const bucketOf = (column: number, row: number): number =>
    ((Math.imul(column, 73856093) ^ Math.imul(row, 19349663)) >>> 0) % firstInBucket.length;

  const findTwin = (x: number, y: number, z: number): number => {
    for (let column = cellOf(x - tolerance); column <= cellOf(x + tolerance); column++) {
      for (let row = cellOf(z - tolerance); row <= cellOf(z + tolerance); row++) {
        for (let kept = firstInBucket[bucketOf(column, row)]; kept >= 0; kept = nextInBucket[kept]) {
          const at = kept * 3;
          if (Math.hypot(positions[at] - x, positions[at + 1] - y, positions[at + 2] - z) <= tolerance) return kept;
        }
      }
    }
    return -1;
  };

  for (let vertex = 0; vertex < count; vertex++) {
    const [x, y, z] = [source[vertex * 3], source[vertex * 3 + 1], source[vertex * 3 + 2]];
    let kept = findTwin(x, y, z);
    if (kept < 0) {
      kept = positions.push(x, y, z) / 3 - 1;
      const bucket = bucketOf(cellOf(x), cellOf(z));
      nextInBucket[kept] = firstInBucket[bucket];
      firstInBucket[bucket] = kept;
    }
    indexOf[vertex] = kept;
  }
  return { positions, indexOf };
}
