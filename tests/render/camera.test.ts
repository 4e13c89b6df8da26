import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { describe, expect, it } from 'vitest';
import { aimCamera, makeCamera } from '../../src/demo/render/camera/aim-camera.js';
import { Lens } from '../../src/demo/render/camera/lens.js';
import { pointAlong } from '../../src/demo/render/level-picker.js';
import { distance } from '../../src/demo/sim/basics/space.js';
import { DESKTOP, Filming, PHONE } from '../support/filming.js';
import { withSession } from '../support/world.js';

const orbit = { x: 5, y: 1, z: -8, yaw: 0.3, pitch: 0.6, distance: 40 };
const filmed = (setUp, screen, view, check) =>
  withSession(setUp, (session) => check(new Filming(session, screen, view), session));

describe('the lens', () => {
  it('projects points where Babylon draws them', () => {
    const engine = new NullEngine();
    const scene = new Scene(engine);
    scene.useRightHandedSystem = true;
    const camera = makeCamera(scene);
    const lens = new Lens(orbit, DESKTOP);
    aimCamera(camera, lens, 100);
    const point = new Vector3(-9, 3, 4);
    const clip = Vector3.TransformCoordinates(point, camera.getViewMatrix().multiply(camera.getProjectionMatrix()));
    expect(lens.project(point)?.x).toBeCloseTo(((1 + clip.x) / 2) * DESKTOP.width, 1);
    expect(lens.project(point)?.y).toBeCloseTo(((1 - clip.y) / 2) * DESKTOP.height, 1);
    engine.dispose();
  });

  it('marks what is out of the picture at the edge that lies its way, even behind the eye', () => {
    const lens = new Lens({ ...orbit, yaw: 0 }, DESKTOP);
    expect(lens.edgeTowards({ ...orbit, x: 200 }).x).toBeGreaterThan(0.9 * DESKTOP.width);
    expect(lens.edgeTowards({ ...orbit, z: 200 }).y).toBeGreaterThan(0.85 * DESKTOP.height);
  });
});

describe('the camera', () => {
  it.each([DESKTOP, PHONE])('runs within 12 m of a hound on the trail, and rises at a check (%#)', (screen) =>
    filmed({}, screen, {}, (film) => {
      const looks = { tracking: [], casting: [] };
      film.run(60, ({ eye: [x, y, z] }, { activity, position }) =>
        looks[activity]?.push({ metres: distance({ x, y, z }, position), height: y - position.y }),
      );
      const median = (activity, part) =>
        looks[activity].map((look) => look[part]).sort((a, b) => a - b)[looks[activity].length >> 1];
      expect(median('tracking', 'metres')).toBeLessThan(12);
      expect(median('casting', 'height')).toBeGreaterThan(1.3 * median('tracking', 'height'));
    }),
  );

  it('keeps the ground under a pointer still, and the hound in view, until the pointer has rested', () =>
    filmed({}, DESKTOP, {}, (film) => {
      film.run(2);
      const pointer = { x: 500, y: 330 };
      const ray = film.lens.ray(pointer.x, pointer.y);
      const spot = pointAlong(ray, film.level.cast(ray, Infinity));
      const slid = () => Math.hypot(film.lens.project(spot).x - pointer.x, film.lens.project(spot).y - pointer.y);
      film.run(
        10,
        (lens, star) => {
          expect([slid() < 0.5, lens.outwards(star.position) < 1]).toEqual([true, true]);
        },
        () => film.director.point(pointer),
      );
      film.run(5);
      expect(film.lens.distance).toBeLessThan(25);
      expect(film.director.isRunning).toBe(true);
    }));

  it.each([DESKTOP, PHONE])('has the whole land in the map, which stays under a dragging finger (%#)', (screen) =>
    filmed({}, screen, { camera: 'top' }, (film) => {
      film.run(1);
      const corners = [-49, 49].flatMap((x) => [-45, 45].map((z) => film.lens.outwards({ x, y: 1, z })));
      expect(Math.max(...corners)).toSatisfy((share) => share > 0.85 && share < 1);
      const [spot, before] = [{ ...film.director.orbit }, film.lens];
      film.director.drag(40, -25, before);
      film.run(1);
      expect(film.lens.project(spot).x - before.centre.x).toBeCloseTo(40, 0);
      expect(film.lens.project(spot).y - before.centre.y).toBeCloseTo(-25, 0);
    }),
  );

  it('stays in charge after a zoom, and gives way to a pan until it is asked back', () =>
    filmed({}, DESKTOP, {}, (film) => {
      film.run(1);
      const before = film.lens.distance;
      film.director.zoom(0.5);
      film.run(3);
      expect([film.seesStar, film.lens.distance < 0.7 * before]).toEqual([true, true]);
      film.director.pan(4000, 0, film.lens);
      film.run(2);
      expect([film.seesStar, film.director.isMoved]).toEqual([false, true]);
      film.director.recentre();
      film.run(2);
      expect([film.seesStar, film.director.isMoved]).toEqual([true, false]);
    }));

  it('stands high and still under reduced motion, but for a few cuts', () =>
    filmed({}, DESKTOP, { reducedMotion: true }, (film) => {
      const eyes = [];
      film.run(25, ({ eye }) => eyes.push(eye));
      expect(new Set(eyes.map(String)).size).toBeLessThan(12);
      expect(Math.min(...eyes.map(([, y]) => y))).toBeGreaterThan(18);
    }));

  it("does not turn under a player's keys", () =>
    filmed({ scenario: 'fox', settings: { hounds: 0 } }, DESKTOP, {}, (film, session) => {
      film.run(0.1);
      const { yaw } = film.director.orbit;
      session.send({ type: 'steer', course: -1 });
      film.run(4);
      expect([film.director.orbit.yaw, film.seesStar]).toEqual([expect.closeTo(yaw), true]);
    }));
});
