import { expect, test } from 'vitest';
import { wrapped } from '../../src/demo/sim/basics/space.js';
import { scenarios } from '../../src/demo/sim/plans/scenarios.js';
import { DESKTOP, Filming, FRAME, PHONE, screenOf } from '../support/filming.js';
import { withSession } from '../support/world.js';

const SCREENS = {
  desktop: DESKTOP,
  'a phone on its side': screenOf(667, 331, 0, 0, 56, 290),
  "a small phone with a hound's card": screenOf(375, 553, 54, 0, 220, 0),
};

test.each(scenarios.filter(({ kind }) => kind !== 'crowd'))(
  'the star of $id is clear of the cards 98% of the time',
  (scenario) =>
    withSession({ scenario }, (session) => {
      const films = Object.entries(SCREENS).flatMap(([name, screen]) =>
        [{}, { camera: 'top' }, { reducedMotion: true }].map((view) => ({
          name: `${name}, ${JSON.stringify(view)}`,
          misses: 0,
          film: new Filming(session, screen, view),
        })),
      );
      if (session.view.kind.hasPlayer) session.send({ type: 'steer', course: -2 });
      const isOver = () => session.view.kind.follows !== 'the next chase' && session.view.score.isOver;
      let frames = 0;
      for (; session.view.time < 150 && !isOver(); frames++) {
        session.run(FRAME);
        for (const one of films) {
          one.film.update();
          if (!one.film.seesStar) one.misses++;
        }
      }
      expect(films.filter(({ misses }) => misses > 0.02 * frames).map(({ name }) => name)).toEqual([]);
    }),
);

test.each([DESKTOP, PHONE])(
  'over ten minutes it turns calmly, sees over walls and holds both at the end (%#)',
  (screen) =>
    withSession({ scenario: 'anywhere' }, (session) => {
      const film = new Filming(session, screen, {});
      const [turns, hidden, ends] = [[], [], []];
      let yaw;
      film.run(600, (lens, { position }) => {
        const { score, time } = session.view;
        turns.push(Math.abs(wrapped(film.director.orbit.yaw - (yaw ?? 0))) / FRAME);
        yaw = film.director.orbit.yaw;
        hidden.push(film.level.hides({ ...position, y: position.y + 0.6 }, lens.eye, Infinity));
        if (score.outcome && time > score.outcome.time + 3) ends.push(lens.outwards(score.subject.position) < 1);
      });
      const share = (looks, isSo = Boolean) => looks.filter(isSo).length / looks.length;
      // Cuts are the only faster turns.
      expect(share(turns, (rate) => rate > 0.65)).toBeLessThan(0.005);
      // Trunks count here too, and on screen the hounds show through them.
      expect(share(hidden)).toBeLessThan(0.05);
      expect(share(ends)).toBeGreaterThan(0.95);
    }),
);
