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

/** Takes an item and the reach so far, and returns the reach from then on. */
type Visit = (item: number, reach: number) => number;

interface Nodes {
  /** Four numbers a node, in the order of a `Box`. */
  readonly bounds: Float64Array;
  /** Two numbers a node. A leaf has its run of `items`; a branch has −1 and its second child, the first being next. */
  readonly runs: Int32Array;
}

/** Finds numbered things by where they lie. */
abstract class BoxSearch {
  /** The items whose boxes touch a box. */
  touching(box: Box): number[] {
    const found: number[] = [];
    this.search(box, 0, (item) => (found.push(item), 0));
    return found;
  }

  /** The item with the smallest `gapTo` within `reach`, or −1. No gap may be less than that between the boxes. */
  nearest(
    box: Box,
    reach: number,
    gapTo: (item: number) => number,
    order = (a: number, b: number): number => a - b,
  ): number {
    let best = -1;
    this.search(box, reach, (item, smallest) => {
      const gap = gapTo(item);
      if (!(gap < smallest || (gap === smallest && (best < 0 || order(item, best) < 0)))) return smallest;
      best = item;
      return gap;
    });
    return best;
  }

  /** Visits the items within `reach` of a box, nearer branches first, and returns the reach that is left. */
  abstract search(box: Box, reach: number, visit: Visit): number;
}

/** Boxes are halved until few are left, so empty space costs nothing. */
export class BoxTree extends BoxSearch {
  /** In no particular order. */
  readonly items: Uint32Array;
  private readonly nodes: Nodes;

  /** Takes the items, or how many there are if they count from 0. */
  constructor(
    items: number | Uint32Array,
    private readonly boxOf: (item: number) => Box,
    nodes?: Nodes,
  ) {
    super();
    this.items = typeof items === 'number' ? new Uint32Array(items).map((_, item) => item) : items;
    this.nodes = nodes ?? sortIntoNodes(this.items, boxOf);
  }

  /** Round all the items. */
  get box(): Box {
    const [minX, minZ, maxX, maxZ] = this.nodes.bounds;
    return { minX, minZ, maxX, maxZ };
  }

  /** The same tree, reading the same boxes from elsewhere. */
  readingFrom(boxOf: (item: number) => Box): BoxTree {
    return new BoxTree(this.items, boxOf, this.nodes);
  }

  search(box: Box, reach: number, visit: Visit, node = 0): number {
    const start = this.nodes.runs[node * 2];
    const end = this.nodes.runs[node * 2 + 1];
    if (start >= 0) {
      for (let at = start; at < end; at++) {
        const { minX, minZ, maxX, maxZ } = this.boxOf(this.items[at]);
        if (gapBetween(box, minX, minZ, maxX, maxZ) <= reach) reach = visit(this.items[at], reach);
      }
      return reach;
    }
    const toFirst = this.gapTo(node + 1, box);
    const toSecond = this.gapTo(end, box);
    if (toSecond < toFirst && toSecond <= reach) reach = this.search(box, reach, visit, end);
    if (toFirst <= reach) reach = this.search(box, reach, visit, node + 1);
    return toSecond >= toFirst && toSecond <= reach ? this.search(box, reach, visit, end) : reach;
  }

  private gapTo(node: number, box: Box): number {
    const { bounds } = this.nodes;
    return gapBetween(box, bounds[node * 4], bounds[node * 4 + 1], bounds[node * 4 + 2], bounds[node * 4 + 3]);
  }
}

/** Several trees as one, so that one can be replaced without sorting the others' items again. */
export class BoxForest extends BoxSearch {
  private readonly top: BoxTree;

  constructor(private readonly trees: readonly BoxTree[]) {
    super();
    const boxes = trees.map(({ box }) => box);
    this.top = new BoxTree(trees.length, (at) => boxes[at]);
  }

  search(box: Box, reach: number, visit: Visit): number {
    return this.top.search(box, reach, (at, left) => this.trees[at].search(box, left, visit));
  }
}

/** Reorders the items. */
function sortIntoNodes(items: Uint32Array, boxOf: (item: number) => Box): Nodes {
  const [bounds, runs]: number[][] = [[], []];
  const middles = [new Float64Array(items.length), new Float64Array(items.length)];
  for (let at = 0; at < items.length; at++) {
    const { minX, minZ, maxX, maxZ } = boxOf(items[at]);
    middles[0][at] = (minX + maxX) / 2;
    middles[1][at] = (minZ + maxZ) / 2;
  }
  const order = items.map((_, at) => at);
  const build = (start: number, end: number): Box => {
    const node = runs.push(start, end) / 2 - 1;
    bounds.push(0, 0, 0, 0);
    const half = end - start > LEAF_SIZE ? halve(order, start, end, middles) : start;
    const box = { minX: Infinity, minZ: Infinity, maxX: -Infinity, maxZ: -Infinity };
    if (half > start && half < end) {
      include(box, build(start, half));
      [runs[node * 2], runs[node * 2 + 1]] = [-1, runs.length / 2];
      include(box, build(half, end));
    } else {
      for (let at = start; at < end; at++) include(box, boxOf(items[order[at]]));
    }
    bounds[node * 4] = box.minX;
    bounds[node * 4 + 1] = box.minZ;
    bounds[node * 4 + 2] = box.maxX;
    bounds[node * 4 + 3] = box.maxZ;
    return box;
  };
  build(0, items.length);
  items.set(order.map((at) => items[at]));
  return { bounds: Float64Array.from(bounds), runs: Int32Array.from(runs) };
}

export function areTouching(box: Box, { minX, minZ, maxX, maxZ }: Box): boolean {
  return gapBetween(box, minX, minZ, maxX, maxZ) <= 0;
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
