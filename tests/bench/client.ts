import { ScentField, Trail } from 'navscent';
import { Random } from '../../src/demo/sim/basics/random.js';
import { grid } from '../support/grid.js';

/**
 * A server with 30 walkers at 2 m/s on 2 m cells sends a client the last two seconds of footprints, once a second. The errors
 * are the worst over the places that the walkers passed more than 2 s before the end.
 */
export function followWalkers(seconds) {
  const graph = grid(100, 100, 2);
  const [server, client] = [0, 1].map(() => new ScentField(graph, { halfLife: 60 }));
  client.advance(1234);
  const random = new Random(7);
  const walkers = Array.from({ length: 30 }, (_, index) => ({
    trail: new Trail(server, `walker ${index}`),
    at: { x: random.between(70, 130), y: 0, z: random.between(70, 130) },
    heading: random.between(0, 7),
  }));
  const passed = [];
  let bytes = 0;
  for (let tick = 1; tick <= 30 * seconds; tick++) {
    for (const field of [server, client]) field.advance(1 / 30);
    for (const { trail, at, heading } of walkers) {
      at.x += Math.sin(heading + tick / 400) / 15;
      at.z += Math.cos(heading + tick / 400) / 15;
      trail.moveTo(at);
      if (tick % 30 === 0) passed.push([{ ...at }, trail.scent]);
    }
    if (tick % 30 > 0) continue;
    const extract = server.extract({ newerThan: 2 });
    bytes += extract.length;
    client.merge(extract);
  }
  const pairs = passed
    .map(([point, scent]) => [server, client].map((field) => field.sample(point, scent)))
    .filter(([real]) => real?.age > 2);
  const worst = (key) => Math.max(...pairs.map(([real, seen]) => Math.abs((seen?.[key] ?? 0) / real[key] - 1)));
  return {
    bytesPerSecond: bytes / seconds,
    strengthError: worst('strength'),
    ageError: worst('age'),
    samples: pairs.length,
  };
}
