import { ScentField } from 'navscent';
import { expect, test } from 'vitest';
import { grid, total } from '../support/grid.js';

const graph = grid(60, 60, 2);

/** How many lists a call works out anew, on ground that is scented all over and has just begun a sweep. */
function listsTouchedBy(call) {
  const field = new ScentField(graph, { diffusion: 0.2, surfaces: { 3: { holds: 2 } } });
  for (const ref of graph.refs) field.deposit(ref, 'fox', 1e100);
  field.advance(0.5);
  let touched = 0;
  field.watch(() => touched++);
  call(field);
  return touched;
}

test.each(
  Object.entries({
    'a tick': (field) => field.advance(1 / 60),
    'a gust': (field) => field.configure({ wind: { x: 3, z: 1 } }),
    'a shower': (field) => field.configure({ rain: 0.2, halfLife: 20, maskingRatio: 0.1, diffusion: 1 }),
    'the same options again': (field) => field.configure(structuredClone(field.options)),
    'a door': (field) => field.setClosed(7, true),
    'taking back ids': (field) => {
      for (let count = 0; count < 300; count++) field.deposit(0, `npc ${count}`, 1);
    },
    'two hundred half-lives in one tick': (field) => {
      field.configure({ halfLife: 1 / 60 / 201 });
      field.advance(1 / 60);
    },
  }),
)('%s does not finish the sweep at once', (_, call) => {
  expect(listsTouchedBy(call)).toBeLessThan(graph.size / 10);
});

test.each([3600, 1e12])('a stall of %d s costs no more than a minute, and decays in full', (seconds) => {
  const small = grid(6, 6, 2);
  const [minute, stall] = [60, seconds].map((step) => {
    const field = new ScentField(small, { diffusion: 0.2, halfLife: seconds, faintest: 1e-12 });
    field.deposit(0, 'fox', 1);
    let touched = 0;
    field.watch(() => touched++);
    field.advance(step);
    return { left: total(field, 'fox'), touched, time: field.time };
  });
  expect(stall).toMatchObject({ left: expect.closeTo(2, 2), time: seconds });
  expect(stall.touched).toBeLessThanOrEqual(minute.touched);
});

test('a whole period does', () => {
  expect(listsTouchedBy((field) => field.advance(0.5))).toBeGreaterThanOrEqual(graph.size);
});
