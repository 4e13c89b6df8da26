// The experiment on cells that docs/figures.md describes: a stock solo navmesh, and crowd agents for quarry and dog.
import { graphFromPolygons, ScentField, Tracker, Trail } from 'navscent';
import { graphFromNavMesh, TrackerSteering } from 'navscent/recast';
import { Crowd, NavMeshQuery } from 'recast-navigation';
import { closestOnSegment, distance, lerp } from '../../src/library/scent/point.js';
import { Random } from '../../src/demo/sim/basics/random.js';
import { total } from './grid.js';
import { mainland } from './meshes.js';

const TICK = 1 / 30;
const TIME_LIMIT = 150;

export function huntingGround(navMesh, cellSize) {
  const [graph, cells] = [cellSize, 2].map((size) => graphFromNavMesh(navMesh, { cellSize: size }));
  return { navMesh, graph, query: new NavMeshQuery(navMesh, { maxNodes: 8192 }), cells, refs: mainland(cells) };
}

/** A player walks two legs between random spots and hides. Returns how far off the dog ends, and its distances from the path. */
export function huntPlayer({ navMesh, graph, query, cells, refs }, seed) {
  const random = new Random(seed);
  const anywhere = () => {
    const ref = random.pick(refs);
    return query.findClosestPoint(lerp(cells.centre(ref), random.pick(cells.corners(ref)), random.next() * 0.9)).point;
  };
  const field = new ScentField(graph, { diffusion: 0.1 });
  const crowd = new Crowd(navMesh, { maxAgents: 1, maxAgentRadius: 0.6 });
  const start = anywhere();
  const player = crowd.addAgent(start, { radius: 0.4, maxSpeed: 2.5 });
  const trail = new Trail(field, 'player');
  const path = [start];
  for (const goal of [anywhere(), anywhere()]) {
    player.requestMoveTarget(goal);
    for (let tick = 0; tick < 60 / TICK && distance(player.position(), goal) > 0.4; tick++) {
      crowd.update(TICK);
      field.advance(TICK);
      trail.moveTo(player.position());
      if (tick % 6 === 0) path.push(player.position());
    }
  }
  const lair = player.position();
  path.push(lair);
  crowd.removeAgent(player);

  const dog = crowd.addAgent(start, { radius: 0.4, maxSpeed: 4 });
  const steering = new TrackerSteering(new Tracker(field, 'player', { seed }), dog);
  const strays = [];
  for (let [tick, stood] = [0, 0]; tick < TIME_LIMIT / TICK && stood < 1; tick++) {
    crowd.update(TICK);
    field.advance(TICK);
    trail.moveTo(lair);
    stood = steering.update()?.state === 'at-source' ? stood + TICK : 0;
    const at = dog.position();
    if (tick % 8 === 0)
      strays.push(Math.min(...path.slice(1).map((to, leg) => distance(at, closestOnSegment(path[leg], to, at)))));
  }
  const miss = distance(dog.position(), lair);
  crowd.destroy();
  return { miss, strays };
}

export function summariseHunts(hunts) {
  const strays = hunts.flatMap((hunt) => hunt.strays).sort((a, b) => a - b);
  return {
    found: hunts.filter(({ miss }) => miss <= 2.5).length / hunts.length,
    stray: strays[Math.floor(0.95 * strays.length)],
  };
}

/** A 60 m square as a fan of thin triangles about one point. */
export function wedges(perSide, [x, z], options) {
  const positions = [x, 0, z];
  for (const [fromX, fromZ, stepX, stepZ] of [
    [0, 0, 1, 0],
    [60, 0, 0, 1],
    [60, 60, -1, 0],
    [0, 60, 0, -1],
  ]) {
    for (let at = 0; at < perSide; at++)
      positions.push(fromX + (stepX * 60 * at) / perSide, 0, fromZ + (stepZ * 60 * at) / perSide);
  }
  const polygons = Array.from({ length: 4 * perSide }, (_, at) => [0, 1 + at, 1 + ((at + 1) % (4 * perSide))]);
  return graphFromPolygons(positions, polygons, options);
}

/** The mean squared distance that a spot of scent spreads, over the true 4·D·t. */
export function spreadFrom(graph, point, diffusion = 0.2, seconds = 60) {
  const field = new ScentField(graph, { diffusion, halfLife: Infinity, faintest: 1e-12 });
  const start = graph.locate(point);
  field.deposit(start, 'fox', 1);
  field.advance(seconds);
  const moment = (ref) =>
    field.strength(ref, 'fox') * graph.area(ref) * distance(graph.centre(ref), graph.centre(start)) ** 2;
  return Array.from(graph.refs, moment).reduce((a, b) => a + b) / total(field, 'fox') / (4 * diffusion * seconds);
}
