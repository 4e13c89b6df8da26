// Small flat levels, each built to show one mechanism of the world.
import { init } from 'recast-navigation';
import { buildGround } from '../../src/demo/level/build-ground.js';
import { scenarioFrom } from '../../src/demo/sim/plans/scenarios.js';
import { Area } from '../../src/demo/level/level.js';
import { box, floor, toLevel } from '../level/fixtures/shapes.js';

await init();

export const at = (x, z, y = 0) => ({ x, y, z });
const wall = (x0, z0, x1, z1) => box([x0, 0, z0], [x1, 2, z1]);
const patch = (area, x0, z0, x1, z1) => ({
  area,
  outline: floor(x0, z0, x1, z1)[0].map(([x, , z]) => [x, z]),
  minY: -1,
  maxY: 1,
});

export function plot(faces, extras = {}) {
  let ground;
  return () => (ground ??= buildGround(toLevel(faces, { places: { home: at(0, 0) }, ...extras })));
}

/** Open grass, 60 m by 40. */
export const lawn = plot(floor(-30, -20, 30, 20));

/** The lawn, with a stream 7 m wide along its north edge. */
export const riverside = plot(floor(-30, -20, 30, 20), { volumes: [patch(Area.water, -31, -21, 31, -13)] });

/** A wall along x = 5 with one gate in it, and a roof over the far corner beyond. */
export const paddock = plot([...floor(-15, -12, 21, 12), ...wall(4.7, -12, 5.3, -1.8), ...wall(4.7, 1.8, 5.3, 12)], {
  volumes: [patch(Area.roofed, 14, 5, 22, 13), patch(Area.gate, 4.6, -2, 5.4, 2)],
  gates: [{ name: 'gate', from: at(5, -1.8), to: at(5, 1.8) }],
});

/** A deck 2.5 m above the middle of the floor, with a ramp up to it. */
export const twoFloors = plot([
  ...floor(-16, -8, 16, 8),
  ...floor(-4, -2, 4, 2, 2.5),
  floor(4, -2, 12, 2)[0].map(([x, , z]) => [x, x === 4 ? 2.5 : 0, z]),
]);

/** Lanes 3 m wide and 24 m long that wind back and forth from x = 6 to 30, with open ground to their west. */
export const lanes = plot([
  ...floor(-24, -12, 30, 12),
  ...Array.from({ length: 7 }, (_, lane) => {
    const x = 6 + 3.4 * lane;
    return lane % 2 ? wall(x, -12, x + 0.5, 9) : wall(x, -9, x + 0.5, 12);
  }).flat(),
]);

/** A point as a file has it. */
export const xz = (x, z) => [x, 0, z];

/** A scenario with nothing in it but a pack at `kennel`, and the parts of a plan that are given. */
export const bare = ({ kind = 'crowd', kennel = [0, 0], settings = {}, ...plan }: any = {}) =>
  scenarioFrom({
    id: 'bare',
    title: '',
    caption: '',
    kind,
    settings: { prey: 0, bystanders: 0, garlic: 0, diffusionRate: 0.15, ...settings },
    plan: { headStart: 0, hounds: [{ at: xz(kennel[0], kennel[1]) }], afterwards: 'rests', ...plan },
  });
