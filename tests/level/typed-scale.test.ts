import { expect, it } from 'vitest';
import { scaleFromText } from '../../src/demo/level/files/level-settings.js';

it.each([
  ['1,000', 1000],
  ['1 000', 1000],
  ['1/1,000', 0.001],
  ['0,010', 0.01],
  ['2,5', 2.5],
  [' Auto', 'auto'],
  ['1,0,0', undefined],
  ['1/0', undefined],
  ['-1', undefined],
])('a scale typed as "%s" is %s', (text, scale) => expect(scaleFromText(text)).toBe(scale));
