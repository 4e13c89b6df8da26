import { Random } from '../../src/demo/sim/basics/random.js';

export const CELL = 3;
export const TICKS = 30 * 60;
export const options = { halfLife: 60, capacity: 8, diffusion: 0.2, faintest: 1e-4 };
export const scents = Array.from({ length: 16 }, (_, index) => `scent ${index}`);

/** The polygon under each walker at each tick: straight lines at about 2 m/s, from a 180 m square in the middle. */
export function routes(walkers, width, depth) {
  const random = new Random(7);
  const refs = new Int32Array(TICKS * walkers);
  for (let walker = 0; walker < walkers; walker++) {
    const [x, z] = [width, depth].map((cells) => Math.floor(cells / 2) * CELL + random.between(-90, 90));
    const [heading, speed] = [random.between(0, 2 * Math.PI), random.between(1.8, 2.2)];
    for (let tick = 0; tick < TICKS; tick++) {
      const walked = (speed * tick) / 60;
      const [column, row] = [x + Math.sin(heading) * walked, z + Math.cos(heading) * walked].map((at) =>
        Math.floor(at / CELL),
      );
      refs[tick * walkers + walker] = row * width + column;
    }
  }
  return refs;
}

/** Milliseconds of each tick: every walker deposits, the field advances, and one polygon is read. */
export function runTicks(field, refs) {
  const times = new Float64Array(TICKS);
  const walkers = refs.length / TICKS;
  let smelled = 0;
  for (let tick = 0; tick < TICKS; tick++) {
    const started = performance.now();
    for (let walker = 0; walker < walkers; walker++)
      field.deposit(refs[tick * walkers + walker], scents[walker & 15], 1);
    field.advance(1 / 60);
    smelled += field.strength(refs[tick * walkers], scents[0]);
    times[tick] = performance.now() - started;
  }
  if (!(smelled > 0)) throw new Error('The walkers left no scent');
  return times;
}

export function costOf(times) {
  const sorted = times.toSorted();
  return { mean: times.reduce((sum, time) => sum + time) / times.length, p99: sorted[Math.floor(times.length * 0.99)] };
}

export function scentLeft(field, size) {
  const left = { total: 0, polygons: 0 };
  for (let ref = 0; ref < size; ref++) {
    const records = field.records(ref);
    if (records.length > 0) left.polygons++;
    for (const { strength } of records) left.total += strength;
  }
  return left;
}

/** Milliseconds of the processor, which other programs on the machine do not add to. */
export function cpuTimeOf(call) {
  const before = process.cpuUsage();
  call();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}
