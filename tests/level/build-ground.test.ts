import type { Point } from 'navscent';
import { exportNavMesh, init, NavMeshQuery, Raw } from 'recast-navigation';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { buildGround, buildGroundAsync, type BuildSettings } from '../../src/demo/level/build-ground.js';
import type { Ground } from '../../src/demo/level/ground.js';
import { Area, PolygonFlag, type AreaVolume, type Level } from '../../src/demo/level/level.js';
import { findIslands } from '../../src/demo/level/navmesh/islands.js';
import { box, flipped, floor, mapped, terrain, toLevel, yard } from './fixtures/shapes.js';

beforeAll(() => init());

function build(level: Level, settings?: Partial<BuildSettings>): Ground {
  const ground = buildGround(level, settings);
  onTestFinished(() => ground.destroy());
  return ground;
}

/** The polygon straight under a spot, or 0, and its height there. */
function probe({ navMesh }: Ground, x: number, y: number, z: number): { ref: number; y: number } {
  const query = new NavMeshQuery(navMesh);
  const found = query.findNearestPoly({ x, y, z }, { halfExtents: { x: 0.01, y: 0.5, z: 0.01 } });
  query.destroy();
  const isUnder = Math.hypot(found.nearestPoint.x - x, found.nearestPoint.z - z) < 0.01;
  return { ref: isUnder ? found.nearestRef : 0, y: found.nearestPoint.y };
}

const islandsOf = (ground: Ground) => findIslands(ground.navMesh);

describe('buildGround', () => {
  it('covers a floor with polygons of the size asked for, short of its edges', () => {
    for (const polygonSize of [2, 4]) {
      const [island] = islandsOf(build(toLevel(floor(0, 0, 20, 20)), { polygonSize }));
      expect(island.polygons).toHaveLength((20 / polygonSize) ** 2);
      expect(island.area).toBeCloseTo(18.8 ** 2, 0);
    }
  });

  it('follows hills closely', () => {
    const heightAt = (x: number, z: number) => Math.sin(x / 3) * Math.cos(z / 4);
    const ground = build(toLevel(terrain(20, 40, heightAt)));
    for (let step = 0; step < 100; step++) {
      const [x, z] = [1 + ((step * 0.73) % 18), 1 + step * 0.18];
      const above = probe(ground, x, heightAt(x, z), z).y - heightAt(x, z);
      expect(above).toBeGreaterThan(-0.1);
      expect(above).toBeLessThan(0.25);
    }
  });

  const ramp = mapped(floor(0, 0, 10, 10), ([x, , z]) => [x + 10, x * Math.tan(Math.PI / 6), z]);
  const doorway = [...floor(10, 0, 20, 10), ...box([10, 0, 0], [10.4, 3, 4]), ...box([10, 0, 6], [10.4, 3, 10])];
  it.each([
    ['agentStep', box([10, 0, 0], [20, 0.4, 10]), 0.5, 0.3],
    ['agentSlope', ramp, 35, 25],
    ['agentRadius', doorway, 0.4, 1.2],
    ['agentHeight', [...floor(10, 0, 20, 10), ...box([10, 1.5, 0], [10.4, 4, 10])], 1.2, 1.8],
  ])('lets %s decide whether the far half is reached', (setting, farHalf, passes, fails) => {
    const level = toLevel([...floor(0, 0, 10, 10), ...farHalf]);
    expect(islandsOf(build(level, { [setting]: passes }))[0].area).toBeGreaterThan(130);
    expect(islandsOf(build(level, { [setting]: fails }))[0].area).toBeLessThan(100);
  });

  it('marks volumes on their own floor only, and lets later ones win', () => {
    const strip = (area: AreaVolume['area'], x0: number, x1: number): AreaVolume => ({
      area,
      outline: floor(x0, 0, x1, 10)[0].map(([x, , z]) => [x, z]),
      minY: -1,
      maxY: 1,
    });
    const volumes = [strip(Area.water, 3, 17), strip(Area.stone, 7, 11), strip(Area.grass, 13, 15)];
    const ground = build(toLevel([...floor(0, 0, 20, 10), ...floor(0, 0, 20, 10, 3)], { volumes }));
    const areaAt = (x: number, y = 0) => ground.navMesh.getPolyArea(probe(ground, x, y, 5).ref).area;
    expect([2.7, 3.3, 9, 14, 16].map((x) => areaAt(x))).toEqual([0, Area.water, Area.stone, 0, Area.water]);
    expect(areaAt(9, 3)).toBe(Area.grass);
    expect(ground.navMesh.getPolyFlags(probe(ground, 14, 0, 5).ref).flags).toBe(PolygonFlag.open);
  });

  it('puts home indoors, not on the larger roof, unless the level names a home', () => {
    const house = [...flipped(box([0, 0, 0], [10, 3, 10])), ...box([-1, 3.1, -1], [11, 3.4, 11])];
    expect(build(toLevel(house)).home.y).toBeLessThan(0.2);
    const home = { x: 1, y: 3.4, z: 1 };
    expect(build(toLevel(house, { places: { home } })).home).toEqual(home);
  });

  it('builds the same navmesh when it pauses, and reports progress up to 1', async () => {
    const shares: number[] = [];
    const paused = await buildGroundAsync(toLevel(yard()), {}, (share) => shares.push(share));
    expect(Buffer.compare(exportNavMesh(paused.navMesh), exportNavMesh(build(toLevel(yard())).navMesh))).toBe(0);
    paused.destroy();
    expect(shares.length).toBeGreaterThan(10);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  });

  it('opens the very navmesh that it would export', () => {
    const { navMesh, navMeshBytes } = build(toLevel(yard()));
    expect(Buffer.compare(exportNavMesh(navMesh), navMeshBytes)).toBe(0);
  });

  it('names a setting out of range, and a level without ground', () => {
    expect(() => buildGround(toLevel(yard()), { agentRadius: NaN })).toThrow(/agentRadius .* NaN/);
    expect(() => buildGround(toLevel(flipped(floor(0, 0, 9, 9))))).toThrow('no walkable ground');
  });

  it('gives back all the WebAssembly memory that it takes', () => {
    const cycle = () => {
      const ground = buildGround(toLevel(yard()));
      ground.setObstacles([{ position: { x: 4, y: 2, z: 4 }, size: 1 }]);
      ground.restore();
      ground.destroy();
    };
    // Small blocks fill every gap in the heap, so the last of them lies higher by however much has leaked.
    const topOfHeap = () => {
      const blocks = Array.from({ length: 200_000 }, () => Raw.Module._malloc(8));
      for (const block of blocks) Raw.Module._free(block);
      return blocks.reduce((a, b) => Math.max(a, b));
    };
    cycle();
    const before = topOfHeap();
    for (let round = 0; round < 10; round++) cycle();
    expect(topOfHeap() - before).toBeLessThan(1000);
  });
});

describe('setObstacles', () => {
  const storeys = toLevel([0, 2, 4].flatMap((y) => floor(0, 0, 20, 20, y)));
  const crate = (position: Point) => ({ position, size: 1 });

  it("cuts out the box and the walker's radius, on the box's own floor only", () => {
    const ground = build(storeys);
    ground.setObstacles([crate({ x: 10, y: 2, z: 9 })]);
    expect([10, 10.8, 9.2].map((x) => probe(ground, x, 2, 9).ref)).toEqual([0, 0, 0]);
    expect(probe(ground, 11.3, 2, 9).ref).not.toBe(0);
    expect(probe(ground, 10, 0, 9).ref).not.toBe(0);
    expect(probe(ground, 10, 4, 9).ref).not.toBe(0);
  });

  it('rebuilds only the tiles that change, and restores them', () => {
    const ground = build(storeys);
    const area = () => islandsOf(ground).map((island) => island.area.toFixed(3));
    const [whole, far, near] = [area(), probe(ground, 17, 0, 17).ref, probe(ground, 5, 4, 5).ref];
    const first = crate({ x: 5, y: 0, z: 5 });
    ground.setObstacles([first]);
    expect(ground.navMesh.isValidPolyRef(near)).toBe(false);
    expect(area()).not.toEqual(whole);

    const rebuilt = probe(ground, 5, 4, 5).ref;
    ground.setObstacles([crate({ x: 11, y: 0, z: 5 }), first]);
    expect([rebuilt, far].map((ref) => ground.navMesh.isValidPolyRef(ref))).toEqual([true, true]);
    ground.setObstacles([]);
    expect(area()).toEqual(whole);
  });

  it('closes a corridor, even where that empties a tile, and opens it again', () => {
    const ground = build(toLevel(floor(0, 0, 20, 2)));
    ground.setObstacles([{ position: { x: 9, y: 0, z: 1 }, size: 2 }]);
    expect(islandsOf(ground)).toHaveLength(2);
    ground.setObstacles([]);
    expect(islandsOf(ground)).toHaveLength(1);
  });

  it('refuses an obstacle that is nowhere', () => {
    expect(() => build(storeys).setObstacles([crate({ x: NaN, y: 0, z: 0 })])).toThrow(RangeError);
  });
});
