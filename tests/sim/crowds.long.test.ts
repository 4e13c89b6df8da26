import { expect, test } from 'vitest';
import { distance } from '../../src/demo/sim/basics/space.js';
import { StuckWatch } from '../../src/demo/sim/movement/stuck-watch.js';
import { at, bare, lanes, lawn } from '../support/plots.js';
import { noTricks, withWorld } from '../support/world.js';

const inLanes = { on: lanes, scenario: bare() };
const [open, winding] = [at(-12, 0), at(18, 0)];
const laneRefs = ({ terrain }) => terrain.refs.filter((ref) => terrain.graph.centre(ref).x > 6.5);
const nobody = { hounds: 0, prey: 0, bystanders: 0, ...noTricks };

/** Sends a fox off for each `[from, to]`, all at once, and counts those that get there in time. */
function arrivals(world, trips, seconds, eachStep = () => {}) {
  const arrived = new Set();
  const foxes = trips.map(([from, to]) => {
    const fox = world.population.addPrey(from);
    fox.follow([to], 'roams');
    return fox;
  });
  world.run(seconds, () => {
    eachStep();
    for (const [trip, fox] of foxes.entries()) if (distance(fox.position, trips[trip][1]) < 2) arrived.add(fox);
    return arrived.size === trips.length;
  });
  return arrived.size;
}

test("more long paths at once than Detour's queue can find are all walked to their end", () => {
  withWorld({ ...inLanes, settings: { ...nobody, preySpeed: 5 } }, (world) => {
    const { terrain, random } = world;
    const among = (refs) => terrain.choose(random, () => 0, refs).position;
    const trips = Array.from({ length: 200 }, () => [
      among(laneRefs(world)),
      among(terrain.around(terrain.snap(open), 14)),
    ]);
    expect(arrivals(world, trips, 60)).toBe(200);
  });
});

test('fast animals find their way through winding lanes while the queue stays full', () => {
  withWorld({ ...inLanes, settings: { ...nobody, preySpeed: 10, diffusion: false } }, (world) => {
    const { terrain, random, population } = world;
    const winds = laneRefs(world);
    const somewhere = () => terrain.choose(random, () => 0, winds).position;
    const queuers = Array.from({ length: 40 }, () => population.addPrey(open));
    for (const fox of queuers) fox.agent.maxAcceleration = 0;
    const trips = Array.from({ length: 100 }, () => [somewhere(), somewhere()]);
    const fillQueue = () => queuers.forEach((fox) => fox.follow([winding], 'roams'));
    expect(arrivals(world, trips, 40, fillQueue)).toBe(100);
  });
});

test('an animal gets through a passage that others stand in', () => {
  withWorld({ ...inLanes, settings: { ...nobody, preySpeed: 0.8 } }, (world) => {
    for (let count = 0; count < 30; count++) {
      const to = at(10.5 + 0.85 * (count % 3), 0.9 * Math.floor(count / 3));
      world.population.addPrey(to).follow([], 'rests');
    }
    world.run(1);
    expect(arrivals(world, [[at(11.3, -5), at(11.3, 10)]], 40)).toBe(1);
  });
});

test('slow animals get round corners: none gives up on its way unless others crowd it', () => {
  withWorld({ ...inLanes, settings: { ...nobody, preySpeed: 0.5, diffusion: false } }, (world) => {
    const { terrain, random, population } = world;
    for (let count = 0; count < 200; count++) {
      const from = terrain.choose(random, () => 0);
      const to = terrain.choose(random, () => 0, terrain.around(from, 25)).position;
      population.addPrey(from.position).follow([to], 'roams');
    }
    const foxes = population.prey;
    const isAlone = (fox) => foxes.every((other) => other === fox || distance(other.position, fox.position) > 2);
    const gaveUp = [];
    world.run(70, () => {
      for (const fox of foxes) if (fox.pilot.wasThwarted && isAlone(fox)) gaveUp.push(fox.position);
    });
    expect(foxes.filter(({ walked }) => walked > 25).length).toBeGreaterThan(150);
    expect(gaveUp).toEqual([]);
  });
});

test('a hound that the plain rule sends to and fro between two polygons is called off', () => {
  const settings = {
    ...nobody,
    hounds: 1,
    prey: 1,
    preySpeed: 0,
    strategy: 'gradient',
    patience: 180,
    diffusion: false,
  };
  withWorld({ on: lawn, scenario: bare(), settings }, (world) => {
    const { field, population } = world;
    const [[hound], [fox]] = [population.hounds, population.prey];
    const { ref } = hound.spot;
    for (const scented of [ref, field.graph.neighbours(ref)[0]]) field.deposit(scented, fox.scent, 1);
    const reasons = new Set();
    world.run(12, () => (reasons.add(hound.decision?.reason), reasons.has('dead end') && !hound.decision));
    expect(reasons).toContain('dead end');
    expect(world.time).toBeLessThan(10);
  });
});

test('the stampede has a thousand, which keep running, and none is stuck or off the mesh', () => {
  withWorld({ scenario: 'stampede' }, (world) => {
    const stuckWatch = new StuckWatch();
    let [willing, standing] = [0, 0];
    world.run(15, () => {
      stuckWatch.inspect(world.view);
      const runners = world.population.all.filter(({ pilot }) => pilot.wantsToMove);
      willing += runners.length;
      standing += runners.filter(({ speed }) => speed < 0.35).length;
    });
    expect([world.population.all.length, stuckWatch.stuck.size, stuckWatch.offMesh.size]).toEqual([1000, 0, 0]);
    expect(standing / willing).toBeLessThan(0.02);
  });
});

test('the watch does notice an animal that cannot move', () => {
  withWorld({ on: lawn, scenario: bare() }, (world) => {
    const stuckWatch = new StuckWatch();
    const [hound] = world.population.hounds;
    hound.agent.maxAcceleration = 0;
    world.send({ type: 'set', changes: { hounds: 1 } });
    world.run(12, () => stuckWatch.inspect(world.view));
    expect([...stuckWatch.stuck]).toEqual([hound.id]);
    expect(stuckWatch.longestHold).toBeGreaterThan(10);
  });
});
