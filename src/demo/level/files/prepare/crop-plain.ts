import { boundsOf, emptyBounds, includeVertex, sizeOf, type Bounds } from '../../bounds.js';
import { heightsOf } from '../../vector.js';
import { keepTriangles, type Soup } from '../soup.js';

/** Metres. A narrower level gets fine polygons as it is. */
const WIDE_PLAIN = 300;
/** The plain is cropped only if the level takes up less than this share of it. */
const MOST_DETAILED_SHARE = 0.15;
/** Of the level's width, kept on every side. */
const MARGIN = 0.05;

/** Cuts back a vast, empty, flat plane that is only there to reach the horizon. Returns nothing if there is none. */
export function cropPlain(soup: Soup, scale: number): Soup | undefined {
  const [width, , depth] = sizeOf(boundsOf(soup));
  if (Math.max(width, depth) * scale < WIDE_PLAIN) return undefined;

  const { positions, indices } = soup;
  const detail = emptyBounds();
  for (let corner = 0; corner < indices.length; corner += 3) {
    const [lowest, highest] = heightsOf(soup, corner / 3);
    if ((highest - lowest) * scale < 0.01) continue;
    for (let next = 0; next < 3; next++) includeVertex(detail, positions, indices[corner + next]);
  }
  const [detailWidth, , detailDepth] = sizeOf(detail);
  if (detailWidth < 0 || detailWidth * detailDepth > MOST_DETAILED_SHARE * width * depth) return undefined;

  const margin = Math.max(MARGIN * Math.max(detailWidth, detailDepth), 20 / scale);
  for (const axis of [0, 2]) {
    detail.min[axis] -= margin;
    detail.max[axis] += margin;
  }
  return clip(soup, detail);
}

function clip(soup: Soup, { min, max }: Bounds): Soup {
  const added: number[] = [];
  const addedPieces: number[] = [];
  const whole = keepTriangles(soup, (triangle) => {
    const corners = [0, 1, 2].map((corner) => {
      const at = soup.indices[triangle * 3 + corner] * 3;
      return [...soup.positions.subarray(at, at + 3)];
    });
    if (corners.every(([x, , z]) => x >= min[0] && x <= max[0] && z >= min[2] && z <= max[2])) return true;
    let polygon = corners;
    for (const axis of [0, 2]) {
      polygon = keepSide(polygon, (point) => point[axis] - min[axis]);
      polygon = keepSide(polygon, (point) => max[axis] - point[axis]);
    }
    for (let last = 2; last < polygon.length; last++) added.push(...polygon[0], ...polygon[last - 1], ...polygon[last]);
    while (addedPieces.length < added.length / 3) addedPieces.push(soup.pieceOfVertex[soup.indices[triangle * 3]]);
    return false;
  });

  const positions = new Float64Array(whole.positions.length + added.length);
  positions.set(whole.positions);
  positions.set(added, whole.positions.length);
  const indices = new Uint32Array(whole.indices.length + added.length / 3);
  indices.set(whole.indices);
  for (let extra = 0; extra < added.length / 3; extra++) {
    indices[whole.indices.length + extra] = whole.positions.length / 3 + extra;
  }
  const pieceOfVertex = new Uint32Array(positions.length / 3);
  pieceOfVertex.set(whole.pieceOfVertex);
  pieceOfVertex.set(addedPieces, whole.pieceOfVertex.length);
  return { positions, indices, pieceOfVertex };
}

/** The part of a convex polygon where `inside` is not negative. */
function keepSide(polygon: readonly number[][], inside: (point: readonly number[]) => number): number[][] {
  return polygon.flatMap((from, index) => {
    const to = polygon[(index + 1) % polygon.length];
    const kept = inside(from) >= 0 ? [from] : [];
    if (inside(from) * inside(to) >= 0) return kept;
    const share = inside(from) / (inside(from) - inside(to));
    return [...kept, from.map((value, axis) => value + (to[axis] - value) * share)];
  });
}
