// A house of two storeys, with three rooms on each side of each hall, and hunts through it.
import { ScentField, Tracker, Trail } from 'navscent';
import { graphFromNavMesh, TrackerSteering } from 'navscent/recast';
import { Crowd, NavMeshQuery } from 'recast-navigation';
import { along, distance } from '../../src/demo/sim/basics/space.js';
import { Random } from '../../src/demo/sim/basics/random.js';
import { at, breeze, pass } from './breeze.js';
import { boxes, stockNavMesh } from './meshes.js';

export const STOREY = 3;
export const rooms = [0, STOREY].flatMap((y) => [3, 9, 15].flatMap((x) => [at(x, 3, y), at(x, 12, y)]));
const doorways = rooms.map(({ x, y, z }) => [-0.8, 0.8].map((side) => at(x + side, z < 7 ? 6 : 9, y)));

function storey(y) {
  const wall = (x0, z0, x1, z1) => [x0 - 0.1, y, z0 - 0.1, x1 + 0.1, y + STOREY - 0.2, z1 + 0.1];
  return [
    [0, y - 0.2, 0, 18, y, 15],
    ...[6, 12, 18].flatMap((x) => [wall(x, 0, x, 6), wall(x, 9, x, 15)]),
    ...[6, 9].flatMap((z) => [0, 3.8, 9.8, 15.8].map((x, nth) => wall(x, z, Math.min(18, 2.2 + 6 * nth), z))),
  ];
}

/** A flight east from the lower hall, a landing, and a flight back to the upper one. */
const stairs = [
  ...[0, 1, 2, 3, 4].flatMap((step) => [
    [18 + step, -0.2, 5, 19 + step, 0.3 * (step + 1), 7.4],
    [18 + step, 2.8 - 0.3 * step, 7.6, 19 + step, 3 - 0.3 * step, 10],
  ]),
  [23, -0.2, 5, 25, 1.5, 10],
];

let navMesh;
const houseMesh = () =>
  (navMesh ??= stockNavMesh(boxes([...storey(0), ...storey(STOREY), ...stairs]), 'solo', {
    cs: 0.15,
    ch: 0.1,
    walkableHeight: 18,
    walkableClimb: 4,
  }));

/** Its doors are open, and in the order of the rooms. */
export function house(options) {
  const field = new ScentField(graphFromNavMesh(houseMesh(), { cellSize: 2 }), options);
  for (const [from, to] of doorways) field.addDoor(from, to);
  return field;
}

/**
 * The player goes from one room to another and hides, leaving no scent for `gap` metres in the middle. Seconds for a nose
 * from the first room to get within 2.5 m, if under 60.
 */
export function huntInHouse(seed, air, gap = 0) {
  const random = new Random(seed);
  const start = random.pick(rooms);
  const hideout = random.pick(rooms.filter((room) => room !== start));
  const field = house({ air, wind: breeze(random.between(0, 7), random.between(0.5, 3)) });
  const query = new NavMeshQuery(houseMesh());
  const steps = along(query.computePath(start, hideout).path, 0.3).map(
    (point) => query.findClosestPoint(point, { halfExtents: at(0.3, 0.3, 1.4) }).point,
  );
  const [trail, player] = [new Trail(field, 'player'), steps.at(-1)];
  const halfway = steps.length / 2;
  const walk = () => {
    trail.strength = steps.length > 0 && Math.abs(steps.length - halfway) * 0.6 < gap ? 0 : 1;
    trail.moveTo(steps.shift() ?? player);
  };
  pass(field, 25, walk);
  const crowd = new Crowd(houseMesh(), { maxAgents: 1, maxAgentRadius: 0.3 });
  const agent = crowd.addAgent(start, { radius: 0.3, maxSpeed: 3, maxAcceleration: 20 });
  const nose = new TrackerSteering(new Tracker(field, 'player', { seed }), agent);
  const isThere = () => distance(agent.position(), player) < 2.5;
  while (field.time < 85 && !isThere()) pass(field, 0.1, () => (walk(), crowd.update(0.1), nose.update()));
  const seconds = isThere() ? field.time - 25 : undefined;
  for (const thing of [crowd, query]) thing.destroy();
  return seconds;
}
