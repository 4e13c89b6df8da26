import fc from 'fast-check';
import { expect, it } from 'vitest';
import { spreadLabels } from '../../src/demo/ui/levels/spread-labels.js';

const label = (x, y) => ({ x, y, width: 120, height: 20 });

it('labels that are apart stay where they are, and one that is in the way takes the nearer side', () => {
  const wanted = [label(0, 100), label(120, 100), label(0, 200), label(10, 95)];
  expect(spreadLabels(wanted, 0, 400).map(({ y }) => y)).toEqual([100, 100, 200, 77]);
});

it('no label lies on another, or outside the free part of the screen', () => {
  const labels = fc.array(fc.tuple(fc.nat(150), fc.integer({ min: -200, max: 600 })), { minLength: 2, maxLength: 6 });
  const property = fc.property(labels, (places) => {
    const placed = spreadLabels(
      places.map(([x, y]) => label(x, y)),
      50,
      350,
    );
    for (const one of placed) {
      expect(one.y).toSatisfy((y) => y >= 50 && y <= 330);
      expect(placed.filter(({ x, y }) => Math.abs(x - one.x) < 120 && Math.abs(y - one.y) < 20)).toEqual([one]);
    }
  });
  fc.assert(property, { seed: 1 });
});
