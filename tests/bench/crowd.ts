import { ScentField, Tracker } from 'navscent';
import { graphFromNavMesh, ScentTrail, TrackerSteering } from 'navscent/recast';
import { Crowd, init } from 'recast-navigation';
import { buildGround } from '../../src/demo/level/build-ground.js';
import { countryside } from '../../src/demo/level/countryside/index.js';
import { Random } from '../../src/demo/sim/basics/random.js';
import { mainland } from '../support/meshes.js';
import { options, scents } from './walkers.js';

const TICK = 1 / 60;

/**
 * 900 walkers and 100 hounds on the countryside's tiled navmesh, with the crowd's stock settings. After five minutes,
 * milliseconds per tick of scent and tracking and of DetourCrowd, for each of several ten-second windows.
 */
export async function crowdWindows(windows) {
  await init();
  const ground = buildGround(countryside());
  const graph = graphFromNavMesh(ground.navMesh);
  const refs = mainland(graph);
  const field = new ScentField(graph, { ...options, maskingRatio: 0.02 });
  const crowd = new Crowd(ground.navMesh, { maxAgents: 1000, maxAgentRadius: 0.4 });
  const random = new Random(3);
  const anywhere = () => graph.centre(random.pick(refs));
  const add = (maxSpeed) => crowd.addAgent(anywhere(), { radius: 0.4, height: 1.2, maxSpeed });
  const walkers = Array.from({ length: 900 }, () => add(2));
  const hounds = Array.from({ length: 100 }, () => add(4));
  const trackers = hounds.map(
    (_, at) => new Tracker(field, scents[at & 15], { seed: at, ignore: ['hound'], patience: Infinity }),
  );
  const helpers = [
    ...walkers.map((agent, at) => new ScentTrail(field, agent, scents[at & 15])),
    ...hounds.map((agent) => new ScentTrail(field, agent, 'hound')),
  ];
  const steerings = hounds.map((agent, at) => new TrackerSteering(trackers[at], agent));

  let tick = 0;
  const run = (seconds) => {
    const cost = { crowd: 0, scent: 0 };
    for (const end = tick + seconds / TICK; tick < end; tick++) {
      // Each walker gets a new goal every 15 s.
      walkers[tick % walkers.length].requestMoveTarget(anywhere());
      const started = performance.now();
      crowd.update(TICK);
      const moved = performance.now();
      field.advance(TICK);
      for (const helper of helpers) helper.update();
      for (const steering of steerings) steering.update();
      cost.scent += ((performance.now() - moved) * TICK) / seconds;
      cost.crowd += ((moved - started) * TICK) / seconds;
    }
    return cost;
  };
  run(300);
  const costs = Array.from({ length: windows }, () => run(10));
  return costs;
}
