import { ScentField, Tracker } from 'navscent';
import { expect, test } from 'vitest';
import { grid } from '../support/grid.js';

function setUp(strengths, options = {}) {
  const field = new ScentField(grid(3, 3), { maskingRatio: 0.1 });
  for (const [ref, strength] of Object.entries(strengths)) field.deposit(Number(ref), 'fox', strength);
  return new Tracker(field, 'fox', { strategy: 'gradient', ...options });
}

test('goes to the strongest neighbour, even if that is weaker than here', () => {
  expect(setUp({ 4: 9, 1: 1, 5: 2, 8: 50 }).next(4)).toMatchObject({ state: 'tracking', target: 5 });
});

test('does not go back where it came from, however often it is asked', () => {
  const tracker = setUp({ 3: 9, 4: 5, 5: 1 });
  tracker.next(3);
  expect([1, 2, 3].map(() => tracker.next(4).target)).toEqual([5, 5, 5]);
});

test('turns back at a dead end', () => {
  const tracker = setUp({ 3: 1, 4: 5 });
  tracker.next(3);
  expect(tracker.next(4)).toMatchObject({ target: 3, reason: 'dead end' });
});

test('stays when no neighbour smells', () => {
  expect(setUp({ 4: 1 }).next(4)).toMatchObject({ state: 'at-source', target: undefined, point: undefined });
  expect(setUp({ 8: 1 }).next(0)).toMatchObject({ state: 'searching', target: undefined, point: undefined });
});

test('is stopped by a mask, unless it ignores that scent', () => {
  const [plain, inured] = [setUp({ 5: 1 }), setUp({ 5: 1 }, { ignore: ['hound'] })];
  for (const { field } of [plain, inured]) field.deposit(5, 'hound', 100);
  expect(plain.next(4)).toMatchObject({ target: undefined, reason: 'masked by hound' });
  expect(inured.next(4).target).toBe(5);
});

test('steers for a point inside its target', () => {
  const tracker = setUp({ 5: 1 });
  expect(tracker.field.graph.locate(tracker.next(4).point, 0)).toBe(5);
});

test('drops a target that it cannot reach', () => {
  const tracker = setUp({ 5: 2, 7: 1 });
  const targets = Array.from({ length: 12 }, () => (tracker.field.advance(0.5), tracker.next(4).target));
  expect([targets[0], targets.at(-1)]).toEqual([5, 7]);
});
