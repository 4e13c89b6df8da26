import { Random } from '../../src/demo/sim/basics/random.js';
import { cpuTimeOf, options, scents } from './walkers.js';

/** Milliseconds a tick for some walkers, who wander over a 180 m square at 2 m/s, with ten sniffs a second. Also their field. */
export function walkInTheOpen({ ScentField, Trail }, graph, weather = {}, { length = 200, seconds = 90 } = {}) {
  const field = new ScentField(graph, { ...options, ...weather });
  const random = new Random(7);
  const walkers = Array.from({ length }, (_, index) => ({
    trail: new Trail(field, scents[index & 15]),
    at: { x: random.between(400, 580), y: 0, z: random.between(280, 460) },
    heading: random.between(0, 7),
  }));
  const spent = cpuTimeOf(() => {
    for (let tick = 0; tick < 60 * seconds; tick++) {
      for (const { trail, at, heading } of walkers) {
        at.x += Math.sin(heading + tick / 900) / 30;
        at.z += Math.cos(heading + tick / 900) / 30;
        trail.moveTo(at);
      }
      field.advance(1 / 60);
      if (tick % 6 === 0) field.sniff(walkers[tick % length].at);
    }
  });
  return { field, tick: spent / (60 * seconds) };
}
