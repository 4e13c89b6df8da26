import { init, NavMeshQuery } from 'recast-navigation';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { buildGround } from '../../src/demo/level/build-ground.js';
import { countryside } from '../../src/demo/level/countryside/index.js';
import { plan } from '../../src/demo/level/countryside/plan.js';
import { streamZ, landHeight } from '../../src/demo/level/countryside/landform.js';
import type { Ground } from '../../src/demo/level/ground.js';
import { Area } from '../../src/demo/level/level.js';

type Point = { x: number; y: number; z: number };

const level = countryside();
const halfExtents = { x: 0.3, y: 0.5, z: 0.3 };
let ground: Ground;
let query: NavMeshQuery;

beforeAll(async () => {
  await init();
  ground = buildGround(level);
  query = new NavMeshQuery(ground.navMesh, { maxNodes: 8192 });
});

afterAll(() => {
  query.destroy();
  ground.destroy();
});

const onTerrain = (x: number, z: number): Point => ({ x, y: landHeight(x, z), z });
const refAt = (point: Point): number => query.findNearestPoly(point, { halfExtents }).nearestRef;
const areaAt = (point: Point): number | undefined =>
  refAt(point) === 0 ? undefined : ground.navMesh.getPolyArea(refAt(point)).area;
const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** Infinity when there is no way. */
function walk(from: Point, to: Point): number {
  const { path } = query.computePath(from, to, { halfExtents, maxPathPolys: 1024 });
  if (path.length === 0 || distance(path.at(-1)!, to) > 0.6) return Infinity;
  return path.slice(1).reduce((sum, point, i) => sum + distance(point, path[i]), 0);
}

describe('the countryside', () => {
  it('is the same on every call, with a colour for each triangle', () => {
    expect(countryside().triangles.positions.join()).toBe(level.triangles.positions.join());
    expect(level.dressing.paints).toHaveLength(level.triangles.indices.length / 3);
  });

  it.each(Object.keys(level.places))('has a way from home to %s', (name) => {
    expect(walk(level.places.home, level.places[name])).toBeLessThan(200);
  });

  it.each([
    ['meadow', Area.grass],
    ['ford', Area.water],
    ['underBridge', Area.water],
    ['bridge', Area.stone],
    ['yard', Area.stone],
    ['barn', Area.roofed],
    ['loft', Area.roofed],
  ])('marks the ground at %s as area %i', (name, area) => {
    expect(areaAt(level.places[name])).toBe(area);
  });

  it('has ground under the loft as well as on it', () => {
    const below = { ...level.places.loft, y: 0.1 };
    expect(areaAt(below)).toBe(Area.roofed);
    expect(walk(below, level.places.loft)).toBeGreaterThan(10);
    expect(walk(below, level.places.loft)).toBeLessThan(30);
  });

  it('can be waded from end to end, and crossed straight nearly anywhere', () => {
    for (let x = -48; x < 48; x += 3) {
      const here = onTerrain(x, streamZ(x));
      expect(areaAt(here), `x = ${x}`).toBe(Area.water);
      expect(walk(here, onTerrain(x + 3, streamZ(x + 3))), `x = ${x}`).toBeLessThan(4.5);
      if (Math.abs(x - plan.bridge.x) < 4) continue;
      expect(walk(onTerrain(x, here.z - 3), onTerrain(x, here.z + 3)), `x = ${x}`).toBeLessThan(7.5);
    }
  });

  it('leaves the meadow clear', () => {
    for (let z = 8; z <= 43; z += 5) expect(walk(onTerrain(-26, z), onTerrain(26, z))).toBeLessThan(53);
  });

  it('lets nothing into the yard but through a gate', () => {
    const gateRefs = level.gates.flatMap(({ from, to }) => {
      const middle = { x: (from.x + to.x) / 2, y: from.y, z: (from.z + to.z) / 2 };
      expect(areaAt(middle)).toBe(Area.gate);
      const { polyRefs } = query.queryPolygons(middle, { x: 3, y: 1, z: 3 });
      return polyRefs.filter((ref) => ground.navMesh.getPolyArea(ref).area === Area.gate);
    });
    const flags = gateRefs.map((ref) => ground.navMesh.getPolyFlags(ref).flags);
    for (const ref of gateRefs) ground.navMesh.setPolyFlags(ref, 0);
    const whileShut = walk(level.places.home, level.places.yard);
    gateRefs.forEach((ref, i) => ground.navMesh.setPolyFlags(ref, flags[i]));
    expect(whileShut).toBe(Infinity);
  });
});
