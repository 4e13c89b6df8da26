import fc from 'fast-check';
import { graphFromPolygons, ScentField } from 'navscent';
import { expect, test } from 'vitest';
import { allRecords, grid, gridSoup, total } from '../support/grid.js';
import { PlainField } from '../support/plain-field.js';

const SIDE = 5;
const runs = { seed: 20, numRuns: 240 };
const between = (min, max) => fc.double({ min, max, noNaN: true });

/** Columns and rows of any width from a sliver to a field. */
const unevenGraph = fc
  .array(fc.constantFrom(0.02, 0.3, 1, 2.5, 14), { minLength: 2 * SIDE, maxLength: 2 * SIDE })
  .map((widths) => {
    const { positions, polygons } = gridSoup(SIDE, SIDE);
    const sum = (from, count) => widths.slice(from, from + count).reduce((a, b) => a + b, 0);
    const moved = positions.map((value, at) => (at % 3 === 1 ? 0 : sum(at % 3 === 0 ? 0 : SIDE, value)));
    return graphFromPolygons(moved, polygons, { areaIds: polygons.map((_, ref) => ref % 2) });
  });
const natures = fc.constantFrom({}, { a: { halfLife: 0.5 }, b: { halfLife: null } }, { c: {}, '*': { halfLife: 9 } });
const options = fc.record({
  halfLife: fc.constantFrom(0.02, 3, 60, Infinity),
  capacity: fc.integer({ min: 1, max: 5 }),
  diffusion: fc.constantFrom(0, 0.05, 0.4, 3),
  repeat: fc.constantFrom('refresh', 'add'),
  // The heaviest makes the decay unit of open ground start afresh in mid-sweep.
  rain: fc.constantFrom(0, 0.2, 900),
  scents: natures,
  surfaces: fc.constantFrom({}, { 1: { holds: 0.3, sheltered: true } }),
});

const event = {
  ref: fc.nat(SIDE * SIDE - 1),
  scent: fc.constantFrom(...'abcdef'),
  strength: fc.integer({ min: 1, max: 1e6 }).map((n) => n / 1009),
  wait: fc.integer({ min: 0, max: 40 }).map((n) => n * 0.07),
};
const events = fc.array(fc.record(event), { minLength: 1, maxLength: 30 });
/** With doors and options that change in mid-sweep. */
const liveEvents = fc.array(
  fc.record({
    ...event,
    closed: fc.constantFrom(undefined, true, false),
    changes: fc.record(
      {
        halfLife: fc.constantFrom(0.02, 60),
        diffusion: fc.constantFrom(0, 0.05, 0.9),
        scents: natures,
        faintest: fc.constantFrom(1e-4, 0.1),
        capacity: fc.constantFrom(6, 7),
        surfaces: fc.constantFrom({}, { 1: { holds: 0 } }),
      },
      { requiredKeys: [] },
    ),
  }),
  { minLength: 1, maxLength: 30 },
);

function play(field, script, advance = (seconds) => field.advance(seconds)) {
  for (const { ref, scent, strength, wait, closed, changes } of script) {
    if (closed !== undefined) field.setClosed((ref + 1) % field.graph.size, closed);
    if (changes) field.configure(changes);
    field.deposit(ref, scent, strength);
    advance(wait);
  }
  return field;
}

/** Ties may rank either way, so lists are compared by scent. */
function expectSameScent(actual, expected) {
  const byScent = (list) => list.toSorted((a, b) => a.scent.localeCompare(b.scent));
  expected.forEach((list, ref) => {
    const got = byScent(actual[ref]);
    expect(got.map(({ scent }) => scent)).toEqual(byScent(list).map(({ scent }) => scent));
    byScent(list).forEach(({ strength, time }, rank) => {
      expect(got[rank].strength / strength).toBeCloseTo(1, 5);
      expect(got[rank].time ?? -1).toBeCloseTo(time ?? -1, 6);
    });
  });
}

test('lists stay sorted and bounded, with distinct scents of at least the faintest strength', () => {
  const holds = fc.property(unevenGraph, options, events, (graph, given, script) => {
    for (const list of allRecords(play(new ScentField(graph, given), script))) {
      const strengths = list.map(({ strength }) => strength);
      expect(list.length).toBeLessThanOrEqual(given.capacity);
      expect(strengths).toEqual(strengths.toSorted((a, b) => b - a));
      expect(strengths.every((strength) => strength >= 0.99999e-4 && strength < Infinity)).toBe(true);
      expect(new Set(list.map(({ scent }) => scent)).size).toBe(list.length);
    }
  });
  fc.assert(holds, runs);
});

test('strength and smell say what the records do', () => {
  const masking = fc.tuple(fc.constantFrom(0, 0.3, 1), fc.subarray([...'abc']));
  const holds = fc.property(unevenGraph, options, events, masking, (graph, given, script, [maskingRatio, ignore]) => {
    const field = play(new ScentField(graph, { ...given, maskingRatio }), script);
    for (const { ref, scent } of script) {
      const answers = [field.strength(ref, scent), field.smell(ref, scent, ignore)];
      const records = field.records(ref);
      const strength = records.find((record) => record.scent === scent)?.strength ?? 0;
      const loudest = records.find((record) => !ignore.includes(record.scent))?.strength ?? 0;
      expect(answers).toEqual([strength, strength / loudest < maskingRatio ? 0 : strength]);
    }
  });
  fc.assert(holds, runs);
});

test('diffusion conserves scent and makes no new maximum, at any moment of a sweep', () => {
  const holds = fc.property(
    unevenGraph,
    between(0.001, 20),
    events,
    between(0, 6),
    (graph, diffusion, script, seconds) => {
      const field = play(new ScentField(graph, { diffusion, halfLife: Infinity, faintest: 1e-200 }), script);
      const { scent } = script[0];
      const peak = () => Math.max(...Array.from(graph.refs, (ref) => field.strength(ref, scent)));
      const before = { total: total(field, scent), peak: peak() };
      field.advance(seconds);
      expect(total(field, scent) / before.total).toBeCloseTo(1, 9);
      expect(peak()).toBeLessThanOrEqual(before.peak * (1 + 1e-12));
    },
  );
  fc.assert(holds, runs);
});

test('faintest and eviction only ever take scent away', () => {
  const holds = fc.property(unevenGraph, between(0.01, 3), events, (graph, diffusion, script) => {
    const field = play(new ScentField(graph, { diffusion, halfLife: Infinity, faintest: 0.5, capacity: 2 }), script);
    const before = Array.from('abcdef', (scent) => total(field, scent));
    field.advance(3);
    [...'abcdef'].forEach((scent, at) => expect(total(field, scent)).toBeLessThanOrEqual(before[at] * (1 + 1e-12)));
  });
  fc.assert(holds, runs);
});

test('results depend neither on how time is sliced nor on what is read meanwhile', () => {
  const holds = fc.property(
    unevenGraph,
    options,
    fc.oneof(events, liveEvents),
    fc.integer({ min: 2, max: 17 }),
    (graph, given, script, slices) => {
      const roomy = { ...given, capacity: 6 };
      const sliced = new ScentField(graph, roomy);
      play(sliced, script, (seconds) => {
        for (let slice = 0; slice < slices; slice++) {
          sliced.advance(seconds / slices);
          sliced.records((slice * 7) % graph.size);
        }
      });
      expectSameScent(allRecords(sliced), allRecords(play(new ScentField(graph, roomy), script)));
    },
  );
  fc.assert(holds, runs);
});

test('the lazy field equals the model written plainly', () => {
  const graph = grid(SIDE, SIDE);
  const holds = fc.property(
    events,
    between(0.05, 0.3),
    fc.integer({ min: 1, max: 6 }),
    fc.constantFrom({}, { a: { halfLife: 1 }, b: { halfLife: 90 } }),
    (script, diffusion, capacity, scents) => {
      const given = { scents, halfLife: 7, capacity, diffusion, faintest: 1e-4 };
      // Distinct strengths, so that no eviction hangs on a tie.
      const distinct = script.map((event, at) => ({
        ...event,
        strength: event.strength * (1 + Math.sin(at + 1) / 10),
      }));
      const plain = play(new PlainField(graph, 1, given), distinct);
      expectSameScent(
        allRecords(play(new ScentField(graph, given), distinct)),
        Array.from(graph.refs, (ref) => plain.records(ref)),
      );
    },
  );
  fc.assert(holds, runs);
});

test('and does so while thousands of scents come and go in mid-sweep', () => {
  const graph = grid(12, 12);
  const given = { halfLife: 0.2, capacity: 8, diffusion: 0.25, faintest: 1e-4 };
  const [lazy, plain] = [new ScentField(graph, given), new PlainField(graph, 1, given)];
  for (let at = 0; at < 3000; at++) {
    const script = [{ ref: (at * 53) % graph.size, scent: `npc ${at}`, strength: 2 + Math.sin(at), wait: 0.07 }];
    for (const field of [lazy, plain]) play(field, script);
    if (at % 10 === 0)
      expectSameScent(
        allRecords(lazy),
        Array.from(graph.refs, (ref) => plain.records(ref)),
      );
  }
});

test('a field loaded at any moment goes on exactly as the original', () => {
  const scripts = fc.oneof(events, liveEvents);
  const holds = fc.property(unevenGraph, options, scripts, scripts, (graph, given, before, after) => {
    const original = play(new ScentField(graph, given), before);
    const twin = play(new ScentField(graph, given), before);
    const loaded = ScentField.load(graph, twin.save());
    expect(allRecords(play(loaded, after))).toEqual(allRecords(play(original, after)));
  });
  fc.assert(holds, runs);
});
