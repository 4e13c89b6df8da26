import { describe, expect, test } from 'vitest';
import { CameraRig } from '../../src/demo/render/camera/camera-rig.js';
import { Director } from '../../src/demo/render/camera/director.js';
import { Lens } from '../../src/demo/render/camera/lens.js';
import { boundsOfHunt, circleRound } from '../../src/demo/render/hunting-ground.js';
import { scenarios } from '../../src/demo/sim/plans/scenarios.js';
import { freeArea } from '../../src/demo/ui/free-area.js';
import { withSession } from '../support/world.js';

const screenOf = (width, height, top, right, bottom, left) => ({ width, height, inset: { top, right, bottom, left } });
const desktop = screenOf(1280, 800, 175, 0, 108, 0);
const SCREENS = {
  desktop,
  'a phone on its side': screenOf(667, 331, 0, 90, 62, 280),
  'a small phone': screenOf(375, 553, 130, 0, 150, 0),
  "a small phone with a hound's card": screenOf(375, 553, 130, 0, 290, 0),
};
const FRAME = 0.1;

/** A camera on a session's world, as the stage has it. */
function cameraOn(session, screen, view) {
  const rig = new CameraRig();
  const bounds = boundsOfHunt(session.view);
  const director = new Director(rig, bounds, 1);
  rig.enter(circleRound(bounds), 1, screen.height > screen.width);
  director.open(session.view, screen.height > screen.width);
  const update = () => {
    director.update(session.view, { cutHeight: Infinity, ...view }, screen);
    rig.update(view.camera, undefined, view.reducedMotion ? Infinity : FRAME);
  };
  const isOverLand = () =>
    [rig.orbit.x, rig.orbit.z].every((value, at) => value >= bounds.min[2 * at] && value <= bounds.max[2 * at]);
  return {
    rig,
    director,
    update,
    isOverLand,
    sees: ({ position }) => new Lens(rig.orbit, screen).outwards(position) < 1,
  };
}

describe('the director', () => {
  test.each(scenarios.filter(({ kind }) => kind !== 'crowd'))(
    'keeps the action of $id clear of the cards 95% of the time, and keeps over the land',
    (scenario) =>
      withSession({ scenario }, (session) => {
        const views = [{ camera: 'orbit' }, { camera: 'top' }, { camera: 'orbit', reducedMotion: true }];
        const cameras = Object.entries(SCREENS).flatMap(([name, screen]) =>
          views.map((view) => ({
            name: `${name}, ${JSON.stringify(view)}`,
            misses: 0,
            strays: 0,
            ...cameraOn(session, screen, view),
          })),
        );
        if (session.view.kind.hasPlayer) session.send({ type: 'steer', course: -2 });
        let frames = 0;
        for (
          ;
          session.view.time < 150 && !(session.view.kind.follows !== 'the next chase' && session.view.score.isOver);
          frames++
        ) {
          session.run(FRAME);
          const { hounds, score, sources } = session.view;
          const subject = session.view.kind.follows !== 'the next chase' && (score.subject ?? sources[0]);
          for (const camera of cameras) {
            camera.update();
            if (!camera.isOverLand()) camera.strays++;
            if (!((session.view.kind.hasPlayer || hounds.some(camera.sees)) && (!subject || camera.sees(subject))))
              camera.misses++;
          }
        }
        expect(cameras.filter(({ misses }) => misses > 0.05 * frames).map(({ name }) => name)).toEqual([]);
        expect(
          cameras.filter(({ strays }) => strays > 0).map(({ name, strays }) => `${name}: ${strays} of ${frames}`),
        ).toEqual([]);
      }),
  );

  test.each([-2, -1.5, 3])("shows more ahead of the player's fox than behind it, on course %d", (course) =>
    withSession({ scenario: 'fox', settings: { hounds: 0 } }, (session) => {
      const { rig, update } = cameraOn(session, desktop, { camera: 'orbit' });
      session.send({ type: 'steer', course });
      for (let frame = 0; frame < 3 / FRAME; frame++) {
        session.run(FRAME);
        update();
      }
      const { x, z } = session.view.score.subject.position;
      expect((rig.orbit.x - x) * Math.sin(course) + (rig.orbit.z - z) * Math.cos(course)).toBeGreaterThan(2);
    }),
  );

  test('stays in charge after a zoom, and gives way to a pan until it is asked back', () =>
    withSession({}, (session) => {
      const { rig, director, update, sees } = cameraOn(session, desktop, { camera: 'orbit' });
      const watch = (seconds) => {
        for (let left = seconds; left > 0; left -= FRAME) {
          session.run(FRAME);
          update();
        }
        return sees(director.lead);
      };
      watch(1);
      const { radius } = rig.orbit;
      rig.zoom(0.3);
      expect([watch(5), rig.orbit.radius / radius]).toEqual([true, expect.closeTo(0.3, 2)]);
      rig.pan(2000, 0, new Lens(rig.orbit, desktop));
      expect(watch(2)).toBe(false);
      rig.recentre();
      expect(watch(2)).toBe(true);
    }));
});

test('the free area is the roomiest that no card reaches into', () => {
  const box = (left, top, right, bottom) => ({ left, top, right, bottom });
  const [header, dock] = [box(12, 12, 320, 170), box(0, 700, 1280, 790)];
  expect(freeArea(1280, 800, [header, box(990, 12, 1270, 170), dock])).toEqual({
    top: 170,
    right: 0,
    bottom: 100,
    left: 0,
  });
  expect(freeArea(1280, 800, [header, box(990, 12, 1270, 660), dock])).toEqual({
    top: 170,
    right: 290,
    bottom: 100,
    left: 0,
  });
  expect(freeArea(667, 331, [box(8, 8, 278, 190), box(0, 270, 667, 331)])).toEqual({
    top: 0,
    right: 0,
    bottom: 61,
    left: 278,
  });
});
