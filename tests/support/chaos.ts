import { createHash } from 'node:crypto';
import { parameterKeys, parameters } from '../../src/demo/sim/settings/parameters.js';
import { snapshotOf } from '../../src/demo/sim/world/snapshot.js';
import { StuckWatch } from '../../src/demo/sim/movement/stuck-watch.js';
import { allRecords } from './grid.js';

const HEAD_COUNTS = ['hounds', 'prey', 'bystanders'];

/** Any command that the page can send. Settings go to an end of their range, or back to their default. */
export function randomCommand({ field, huntingGround, animals, sources, crates, gates }, random, mostAnimals) {
  const at = field.graph.centre(random.pick(huntingGround));
  const set = () => {
    const key = random.pick(parameterKeys);
    const { kind, min, max, choices, default: usual } = parameters[key];
    const highest = HEAD_COUNTS.includes(key) ? Math.min(max, mostAnimals) : max;
    const values = { number: [min, highest, usual], switch: [true, false], choice: choices }[kind];
    return { type: 'set', changes: { [key]: random.pick(values) } };
  };
  return random.pick([
    set,
    set,
    set,
    () => ({ type: 'place', what: random.pick(['decoy', 'carcass', 'prey', 'hound', 'crate']), at }),
    () => ({ type: 'place', what: 'crate', at: random.pick(animals)?.position ?? at }),
    () => ({ type: 'remove', what: 'animal', id: random.pick(animals)?.id ?? 0 }),
    () => ({ type: 'remove', what: 'source', id: random.pick(sources)?.id ?? 0 }),
    () => ({ type: 'remove', what: 'crate', id: Math.floor(random.next() * crates.length) }),
    () => ({ type: 'gate', index: Math.floor(random.next() * gates.length), open: random.next() < 0.5 }),
    () => (random.next() < 0.2 ? { type: 'clear-decoys' } : { type: 'wipe', at }),
  ])();
}

/** A random command every two seconds, chase after chase. Returns what went wrong. */
export function endure(session, random, seconds, mostAnimals) {
  const stuckWatch = new StuckWatch();
  let unsound = 0;
  for (let left = seconds; left > 0; left -= 2) {
    session.send(randomCommand(session.view, random, mostAnimals));
    session.run(2, () => stuckWatch.inspect(session.view));
    const { field } = session.view;
    for (const ref of field.graph.refs) {
      unsound += field.records(ref).filter(({ strength }) => !(strength > 0 && strength < Infinity)).length;
    }
  }
  return {
    stuck: stuckWatch.stuck.size,
    offMesh: stuckWatch.offMesh.size,
    unsound,
    longestHold: +stuckWatch.longestHold.toFixed(1),
  };
}

/** Of every animal's place and state, and of all scent. Engines may round the last digits differently, so six count. */
export function stateHash(worldOrSession) {
  const { field, score } = worldOrSession.view;
  const snapshot = worldOrSession.snapshot?.() ?? snapshotOf(worldOrSession);
  const rounded = (_, value) => (typeof value === 'number' ? +value.toPrecision(6) : value);
  const state = JSON.stringify([{ ...snapshot, outcome: score.outcome ?? null }, allRecords(field)], rounded);
  return createHash('sha256').update(state).digest('hex').slice(0, 16);
}
