/** Seen from above. */
export interface Box {
  minX: number;
  minZ: number;
  maxX: number;
  maxZ: number;
}

const LEAF_SIZE = 8;

export function boxAround({ x, z }: { readonly x: number; readonly z: number }): Box {
  return { minX: x, minZ: z, maxX: x, maxZ: z };
}

export function boxRound(points: readonly { readonly x: number; readonly z: number }[]): Box {
  const box = boxAround(points[0]);
  for (const { x, z } of points) {
    if (x < box.minX) box.minX = x;
    if (x > box.maxX) box.maxX = x;
    if (z < box.minZ) box.minZ = z;
    if (z > box.maxZ) box.maxZ = z;
  }
  return box;
}

export function grown({ minX, minZ, maxX, maxZ }: Box, margin: number): Box {
  return { minX: minX - margin, minZ: minZ - margin, maxX: maxX + margin, maxZ: maxZ + margin };
}

/** Finds numbered things by where they lie. Boxes are halved until few are left, so empty space costs nothing. */
export class BoxTree {
  private readonly items: Uint32Array;
  /** Four numbers a node, in the order of a `Box`. */
  private readonly bounds: Float64Array;
  /** Two numbers a node. A leaf has its run of `items`; a branch has −1 and its second child, the first being next. */
  private readonly runs: Int32Array;

  constructor(
    count: number,
    private readonly boxOf: (item: number) => Box,
  ) {
    const items = (this.items = new Uint32Array(count).map((_, item) => item));
    const [bounds, runs]: number[][] = [[], []];
    const middles = [new Float64Array(count), new Float64Array(count)];
    for (let item = 0; item < count; item++) {
      const { minX, minZ, maxX, maxZ } = boxOf(item);
      middles[0][item] = (minX + maxX) / 2;
      middles[1][item] = (minZ + maxZ) / 2;
    }
    const build = (start: number, end: number): Box => {
      const node = runs.push(start, end) / 2 - 1;
      bounds.push(0, 0, 0, 0);
      const half = end - start > LEAF_SIZE ? halve(items, start, end, middles) : start;
      const box = { minX: Infinity, minZ: Infinity, maxX: -Infinity, maxZ: -Infinity };
      if (half > start && half < end) {
        include(box, build(start, half));
        [runs[node * 2], runs[node * 2 + 1]] = [-1, runs.length / 2];
        include(box, build(half, end));
      } else {
        for (let at = start; at < end; at++) include(box, boxOf(items[at]));
      }
      bounds[node * 4] = box.minX;
      bounds[node * 4 + 1] = box.minZ;
      bounds[node * 4 + 2] = box.maxX;
      bounds[node * 4 + 3] = box.maxZ;
      return box;
    };
    build(0, count);
    [this.bounds, this.runs] = [Float64Array.from(bounds), Int32Array.from(runs)];
  }

  /** The items whose boxes touch a box. */
  touching(box: Box): number[] {
    const found: number[] = [];
    this.search(0, box, 0, (item) => (found.push(item), 0));
    return found;
  }

  /** The item with the least `gapTo` within `reach`, or −1. No gap may be less than that between the boxes. */
  least(box: Box, reach: number, gapTo: (item: number) => number): number {
    let best = -1;
    this.search(0, box, reach, (item) => {
      const gap = gapTo(item);
      if (gap < reach || (gap === reach && (best < 0 || item < best))) {
        // Set as a pair through an array, the index would become a double, and slow all that it is handed to.
        best = item;
        reach = gap;
      }
      return reach;
    });
    return best;
  }

  /** Visits the items within `reach` of a box, nearer branches first. `visit` and the search return the reach from then on. */
  private search(node: number, box: Box, reach: number, visit: (item: number) => number): number {
    const start = this.runs[node * 2];
    const end = this.runs[node * 2 + 1];
    if (start >= 0) {
      for (let at = start; at < end; at++) {
        const { minX, minZ, maxX, maxZ } = this.boxOf(this.items[at]);
        if (gapBetween(box, minX, minZ, maxX, maxZ) <= reach) reach = visit(this.items[at]);
      }
      return reach;
    }
    const toFirst = this.gapTo(node + 1, box);
    const toSecond = this.gapTo(end, box);
    if (toSecond < toFirst && toSecond <= reach) reach = this.search(end, box, reach, visit);
    if (toFirst <= reach) reach = this.search(node + 1, box, reach, visit);
    return toSecond >= toFirst && toSecond <= reach ? this.search(end, box, reach, visit) : reach;
  }

  private gapTo(node: number, box: Box): number {
    const { bounds } = this;
    return gapBetween(box, bounds[node * 4], bounds[node * 4 + 1], bounds[node * 4 + 2], bounds[node * 4 + 3]);
  }
}

/** The wider of the gaps along the two axes; not positive for boxes that touch. */
function gapBetween(box: Box, minX: number, minZ: number, maxX: number, maxZ: number): number {
  return Math.max(minX - box.maxX, box.minX - maxX, minZ - box.maxZ, box.minZ - maxZ);
}

function include(box: Box, other: Box): void {
  box.minX = Math.min(box.minX, other.minX);
  box.minZ = Math.min(box.minZ, other.minZ);
  box.maxX = Math.max(box.maxX, other.maxX);
  box.maxZ = Math.max(box.maxZ, other.maxZ);
}

/** Parts a run of items across the middle of its longer side, and returns where the second part starts. */
function halve(items: Uint32Array, start: number, end: number, middles: readonly Float64Array[]): number {
  const [x, z] = middles.map((along) => {
    let [low, high] = [Infinity, -Infinity];
    for (let at = start; at < end; at++) {
      if (along[items[at]] < low) low = along[items[at]];
      if (along[items[at]] > high) high = along[items[at]];
    }
    return { along, length: high - low, cut: (low + high) / 2 };
  });
  const { along, cut } = x.length > z.length ? x : z;
  let half = start;
  for (let at = start; at < end; at++) {
    const item = items[at];
    if (along[item] >= cut) continue;
    items[at] = items[half];
    items[half++] = item;
  }
  return half;
}
