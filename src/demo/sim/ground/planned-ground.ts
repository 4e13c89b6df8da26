import type { Point } from 'navscent';
import type { Ground } from '../../level/ground.js';
import { Area, type AreaVolume } from '../../level/level.js';
import { ahead, bearing, between, distance } from '../basics/space.js';
import type { Plan } from '../plans/plan-schema.js';
import { Terrain, type Spot } from './terrain.js';

/** Metres across and up within which a point must have ground. One that was typed may not know the ground's height. */
export const REACH = { across: 2, up: 8 };
/** Metres: half a door's thickness, how far it reaches into its posts, and how near it must be to a gate to take its place. */
export const DOOR = { depth: 0.5, overlap: 0.6, isGate: 1.5 };
/** Metres up and down that paint reaches: less than a storey. A wide patch reaches further, over hills. */
const PAINT = { height: 1.2, perRadius: 0.2, corners: 16 };

/** The ground with a plan's paint and doors built into its navmesh. */
export function groundFor({ surfaces, doors, soloMesh }: Plan, usual: Ground): Ground {
  const ground = soloMesh ? usual.solo() : usual;
  const { level } = ground;
  if (surfaces.length + doors.length === 0) return ground;
  const terrain = new Terrain(ground);
  const heightAt = (point: Point): number => (groundNear(terrain, point)?.position ?? point).y;
  const paint = surfaces.map(({ kind, at, radius }): AreaVolume => {
    const y = heightAt(at);
    const height = PAINT.height + PAINT.perRadius * radius;
    const rim = Array.from({ length: PAINT.corners }, (_, corner) =>
      ahead(at, (2 * Math.PI * corner) / PAINT.corners, radius),
    );
    return { area: Area[kind], outline: rim.map(({ x, z }) => [x, z]), minY: y - height, maxY: y + height };
  });
  const gates = doors.map((door, index) => {
    const y = heightAt(between(door.from, door.to, 0.5));
    return { name: `door ${index + 1}`, from: { ...door.from, y }, to: { ...door.to, y } };
  });
  const doorways = gates.map(({ from, to }): AreaVolume => {
    const way = bearing(from, to);
    const [left, right] = [ahead(from, way, -DOOR.overlap), ahead(to, way, DOOR.overlap)];
    const corners = [left, right, right, left].map((post, at) =>
      ahead(post, way + Math.PI / 2, at < 2 ? DOOR.depth : -DOOR.depth),
    );
    return {
      area: Area.gate,
      outline: corners.map(({ x, z }) => [x, z]),
      minY: from.y - PAINT.height,
      maxY: from.y + PAINT.height,
    };
  });
  terrain.destroy();
  const kept = level.gates.filter((gate) => !gates.some((door) => isSameDoor(gate, door)));
  return ground.repainted([...paint, ...doorways], [...gates, ...kept]);
}

export const groundNear = (terrain: Terrain, point: Point): Spot | undefined =>
  terrain.snap(point, REACH.across) ?? terrain.snap(point, REACH.up);

export function isSameDoor(...doors: { from: Point; to: Point }[]): boolean {
  const [one, other] = doors.map(({ from, to }) => between(from, to, 0.5));
  return distance(one, other) < DOOR.isGate;
}
