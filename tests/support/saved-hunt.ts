import { graphFromPolygons, Pack, ScentField, Tracker } from 'navscent';
import { gridSoup } from './grid.js';
import { cellsAlong, lay } from './trails.js';

const soup = gridSoup(24, 12, 2);
/** The ground that the files in tests/fixtures were saved on. It must never change. */
export const savedGround = () => graphFromPolygons(soup.positions, soup.polygons);
/** The same ground with every ref changed. */
export const reorderedGround = () => graphFromPolygons(soup.positions, soup.polygons.toReversed());

/** Moves each member one polygon, `steps` times. Places are centres, so they hold on either ground. */
export function run(field, pack, places, steps) {
  const log = [];
  for (let step = 0; step < steps; step++) {
    field.advance(0.4);
    pack.members.forEach((member, index) => {
      const { state, reason, point, target, bays } = member.next(field.graph.locate(places[index]));
      if (target !== undefined) places[index] = field.graph.centre(target);
      log.push({ state, reason, point, bays });
    });
  }
  return log;
}

/** A pack of two, `steps` into a hunt along a trail with a gap in it. */
export function huntInProgress(steps) {
  const field = new ScentField(savedGround(), {
    halfLife: Infinity,
    diffusion: 0.02,
    maskingRatio: 0.02,
    faintest: 1e-3,
  });
  lay(field, cellsAlong(24, [1, 6], [9, 6]), 'füchsin');
  lay(field, cellsAlong(24, [14, 2], [22, 2]), 'füchsin');
  field.deposit(0, 'pepper', 500);
  field.setClosed(100, true);
  const pack = new Pack(
    [1, 2].map((seed) => new Tracker(field, ['füchsin', 'hare'], { seed, patience: Infinity })),
    { earshot: 30 },
  );
  const places = [field.graph.centre(145), field.graph.centre(241)];
  run(field, pack, places, steps);
  return { field, pack, places };
}
