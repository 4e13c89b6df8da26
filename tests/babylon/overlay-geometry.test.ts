import { describe, expect, it } from 'vitest';
import { GroundHeights } from '../../src/babylon/ground-heights.js';
import { buildOverlayGeometry, type Outline } from '../../src/babylon/overlay-geometry.js';

function square(x: number, side: number, neighbours: number[] = []): Outline {
  const corners = [
    [x, 0],
    [x, side],
    [x + side, side],
    [x + side, 0],
  ];
  return { corners: corners.map(([cornerX, z]) => ({ x: cornerX, y: 0, z })), neighbours };
}

/** Each surface is triangulated at half a metre over the extent. */
function ground(...surfaces: ((x: number, z: number) => number)[]): GroundHeights {
  const positions: number[] = [];
  for (const height of surfaces) {
    for (let cell = 0; cell < 1600; cell++) {
      for (const [u, v] of [
        [0, 0],
        [0, 1],
        [1, 1],
        [0, 0],
        [1, 1],
        [1, 0],
      ]) {
        const [x, z] = [((cell % 40) + u) / 2, (Math.floor(cell / 40) + v) / 2];
        positions.push(x, height(x, z), z);
      }
    }
  }
  return new GroundHeights({ positions, indices: Array.from({ length: positions.length / 3 }, (_, i) => i) });
}

describe('the overlay’s geometry', () => {
  it('lies on a hill that a large flat polygon cuts through', () => {
    const hill = (x: number, z: number): number => 2 * Math.sin((x * Math.PI) / 20) * Math.sin((z * Math.PI) / 20);
    const { position, placement, indices } = buildOverlayGeometry([square(0, 20)], ground(hill));
    for (let at = 0; at < indices.length; at += 3) {
      const [x, y, z] = [0, 1, 2].map((axis) =>
        [0, 1, 2].reduce((sum, i) => sum + position[indices[at + i] * 3 + axis] / 3, 0),
      );
      expect(Math.abs(hill(x, z) - y)).toBeLessThan(0.1);
      expect(hill(x, z) - y).toBeLessThan(1.5 * placement[indices[at] * 2 + 1] + 0.01);
    }
  });

  it('keeps to its own floor under another', () => {
    const heights = ground(
      () => -0.15,
      () => 1.4,
      () => -1,
    );
    expect(heights.near(3, 0, 3, 2)).toBeCloseTo(-0.15);
    expect(heights.near(3, 1.5, 3, 2)).toBeCloseTo(1.4);
    expect(heights.near(3, 9, 3, 2)).toBe(9);
  });

  it('blends scent across a shared edge, but not across a wall', () => {
    const blends = (outlines: Outline[]): boolean => {
      const { polygons, shares } = buildOverlayGeometry(outlines);
      return polygons.some((polygon, at) => polygon !== polygons[at - (at % 4)] && shares[at] > 0);
    };
    expect(blends([square(0, 2, [1]), square(2, 2, [0])])).toBe(true);
    expect(blends([square(0, 2), square(2, 2)])).toBe(false);
  });

  it('marks the edges that have no neighbour, and no part of a doorway but its posts', () => {
    const { position, walled } = buildOverlayGeometry([square(0, 2, [1]), square(2, 2, [0])]);
    const open = [...walled.keys()].filter((vertex) => walled[vertex] === 0);
    const places = open.map((vertex) => [position[vertex * 3], position[vertex * 3 + 2]].join());
    expect(places.sort()).toEqual(['1,1', '2,1', '2,1', '3,1']);
  });

  it('skips an off-mesh connection', () => {
    const jump = { corners: square(0, 2).corners.slice(0, 2), neighbours: [] };
    expect(buildOverlayGeometry([jump]).indices).toHaveLength(0);
  });
});
