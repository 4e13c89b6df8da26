import type { Point } from 'navscent';
import { describe, expect, it } from 'vitest';
import { Area } from '../../src/demo/level/level.js';
import { Lens } from '../../src/demo/render/camera/lens.js';
import { LevelPicker, pointAlong } from '../../src/demo/render/level-picker.js';
import { groundNear } from '../../src/demo/render/picking.js';
import { country, withWorld } from '../support/world.js';

const ground = country();
const { level } = ground;
const world = withWorld({}, ({ view }) => view);
const { graph } = world.field;
const picker = new LevelPicker(level.triangles);
const screen = { width: 1280, height: 800, inset: { top: 0, right: 0, bottom: 0, left: 0 } };

/** The ground picked by a click on the pixel where a point is drawn. */
function click(point: Point, pitch: number, cutHeight = Infinity) {
  const lens = new Lens({ ...point, x: point.x + 3, yaw: 0.2, pitch, distance: 60 }, screen);
  const { x, y } = lens.project(point)!;
  const ray = lens.ray(x, y);
  return groundNear(world, pointAlong(ray, picker.cast(ray, cutHeight)), 1)!;
}

describe('picking the ground', () => {
  it('finds the point clicked on a slope', () => {
    const { meadow } = level.places;
    const { point, ref } = click({ ...meadow, x: meadow.x + 0.3 }, 0.6);
    expect(Math.hypot(point.x - meadow.x - 0.3, point.y - meadow.y, point.z - meadow.z)).toBeLessThan(0.3);
    expect(ref).toBe(graph.locate(point));
  });

  it('takes the floor that is seen, and the one below once that is cut away', () => {
    const { underBridge, loft } = level.places;
    expect(graph.areaId(click(underBridge, 1.5).ref)).toBe(Area.stone);
    expect(graph.areaId(click(underBridge, 1.5, 0.5).ref)).toBe(Area.water);
    expect(click(loft, 1.5).point.y).toBeCloseTo(loft.y, 1);
    expect(click(loft, 1.5, 1.5).point.y).toBeLessThan(0.3);
  });

  it('moves a click on a tree to the walkable ground at its foot', () => {
    const [x, y, z] = level.dressing.trees[0].foot;
    const { point, ref } = click({ x, y: y + 2, z }, 0.4);
    expect(world.huntingGround).toContain(ref);
    expect(Math.hypot(point.x - x, point.z - z)).toBeLessThan(1.5);
    expect(graph.locate(point, 0.3)).toBe(ref);
  });

  it('sees through the back of a face, as drawing does', () => {
    const positions = new Float32Array([0, 0, 0, 0, 0, 9, 9, 0, 0, 0, 3, 0, 9, 3, 0, 0, 3, 9]);
    const room = new LevelPicker({ positions, indices: new Uint32Array([0, 1, 2, 3, 4, 5]) });
    expect(room.cast({ origin: [1, 10, 1], direction: [0, -1, 0] }, Infinity)).toBe(10);
  });
});
