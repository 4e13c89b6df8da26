import { describe, expect, it } from 'vitest';
import { GroundHeights } from '../../src/library/overlay/ground-heights.js';
import { quadsOf, type Outline } from '../../src/library/overlay/overlay-geometry.js';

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

const verticesOf = (outlines: Outline[], heights?: GroundHeights) =>
  outlines
    .flatMap((_, own) => quadsOf(own, (polygon) => outlines[polygon], heights))
    .map((all) => ({
      position: all.slice(0, 3),
      polygons: all.slice(3, 7),
      shares: all.slice(7, 11),
      bulge: all[12],
      walled: all[13],
    }));

describe('the overlay’s geometry', () => {
  it('lies on a hill that a large flat polygon cuts through', () => {
    const hill = (x: number, z: number): number => 2 * Math.sin((x * Math.PI) / 20) * Math.sin((z * Math.PI) / 20);
    const vertices = verticesOf([square(0, 20)], ground(hill));
    for (let at = 0; at < vertices.length; at += 4) {
      for (const triangle of [
        [0, 1, 2],
        [0, 2, 3],
      ]) {
        const [x, y, z] = [0, 1, 2].map((axis) =>
          triangle.reduce((sum, i) => sum + vertices[at + i].position[axis] / 3, 0),
        );
        expect(Math.abs(hill(x, z) - y)).toBeLessThan(0.1);
        expect(hill(x, z) - y).toBeLessThan(1.5 * vertices[at].bulge + 0.01);
      }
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
    const blends = (outlines: Outline[]): boolean =>
      verticesOf(outlines).some(({ polygons, shares }) =>
        polygons.some((one, at) => one !== polygons[0] && shares[at] > 0),
      );
    expect(blends([square(0, 2, [1]), square(2, 2, [0])])).toBe(true);
    expect(blends([square(0, 2), square(2, 2)])).toBe(false);
  });

  it('marks the edges that have no neighbour, and no part of a doorway but its posts', () => {
    const open = verticesOf([square(0, 2, [1]), square(2, 2, [0])]).filter(({ walled }) => walled === 0);
    const places = new Set(open.map(({ position: [x, , z], polygons: [own] }) => `${own}: ${x},${z}`));
    expect([...places].sort()).toEqual(['0: 1,1', '0: 2,1', '1: 2,1', '1: 3,1']);
  });
});
