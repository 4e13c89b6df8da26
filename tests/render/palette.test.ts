import { describe, expect, it } from 'vitest';
import { rampPosition, scentColour, scentRange } from '../../src/demo/render/palette.js';

/** On linear RGB; the dichromats' are from Machado, Oliveira and Fernandes (2009), at full severity. */
const visions = {
  normal: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopia: [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
  deuteranopia: [0.367, 0.861, -0.228, 0.28, 0.673, 0.047, -0.012, 0.043, 0.969],
  tritanopia: [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
};
const toWhiteRelativeXyz = [0.434, 0.376, 0.19, 0.213, 0.715, 0.072, 0.018, 0.109, 0.873];

const times = (m: number[], v: number[]): number[] =>
  [0, 3, 6].map((r) => m[r] * v[0] + m[r + 1] * v[1] + m[r + 2] * v[2]);

function cielab(hex: string, vision: number[]): number[] {
  const linear = [1, 3, 5].map((at) => (Number.parseInt(hex.slice(at, at + 2), 16) / 255) ** 2.2);
  const seen = times(vision, linear).map((value) => Math.min(1, Math.max(0, value)));
  const [x, y, z] = times(toWhiteRelativeXyz, seen).map(Math.cbrt);
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

describe('the palette', () => {
  it.each(Object.entries(visions))('keeps the kinds of scent apart for %s', (_, vision) => {
    const kinds = ['fox', 'hare', 'deer', 'hound', 'decoy', 'carcass', 'garlic', 'meat', 'clover'];
    const close = kinds.flatMap((a, i) =>
      kinds.slice(i + 1).flatMap((b) => {
        const [p, q] = [a, b].map((kind) => cielab(scentColour(kind), vision));
        const gap = Math.hypot(p[0] - q[0], p[1] - q[1], p[2] - q[2]);
        return gap < 20 ? `${a} and ${b}: ${gap.toFixed(0)}` : [];
      }),
    );
    expect(close).toEqual([]);
  });

  it('gives individuals their own shades, and any name a colour', () => {
    expect(new Set(['hare 1', 'hare 2', 'hare 3', 'hare 4'].map(scentColour)).size).toBe(4);
    for (const scent of ['hare 999', 'fox -2', 'constructor', '']) expect(scentColour(scent)).toMatch(/^#[0-9a-f]{6}$/);
  });

  it('has a logarithmic ramp', () => {
    const { faintest, strongest } = scentRange;
    expect(rampPosition(Math.sqrt(faintest * strongest))).toBeCloseTo(0.5);
    expect([0, 500].map(rampPosition)).toEqual([0, 1]);
  });
});
