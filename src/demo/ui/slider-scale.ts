import { clamp } from '../level/noise.js';
import type { NumberParameter } from '../sim/settings/parameters.js';

export type Range = Pick<NumberParameter, 'default' | 'min' | 'max' | 'step'>;

/** A default within this share of the range from its low end would sit jammed there on an even slider. */
const JAMMED = 0.15;
/** The share of a logarithmic slider, at its low end, that means "off". */
const OFF = 0.06;

export function isLogarithmic({ default: usual, min, max }: Range): boolean {
  return usual > min && (usual - min) / (max - min) <= JAMMED;
}

/** Where a value lies on its slider, from 0 to 1. */
export function shareOf(parameter: Range, value: number): number {
  const { min, max, step } = parameter;
  if (!isLogarithmic(parameter)) return (value - min) / (max - min);
  const least = min || step;
  return value < least ? 0 : OFF + ((1 - OFF) * Math.log(value / least)) / Math.log(max / least);
}

export function valueAt(parameter: Range, share: number): number {
  const { min, max, step } = parameter;
  const least = min || step;
  const onLogScale = share < OFF ? min : least * (max / least) ** ((share - OFF) / (1 - OFF));
  const value = isLogarithmic(parameter) ? onLogScale : min + share * (max - min);
  return clamp(+(Math.round(value / step) * step).toPrecision(6), min, max);
}
