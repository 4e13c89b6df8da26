import type { Value } from '../../sim/odds/odds.js';
import type { NumberParameter, Parameter } from '../../sim/settings/parameters.js';
import { least } from '../../sim/space.js';
import { isLogarithmic, shareOf, valueAt } from '../slider-scale.js';

/** Between the values that are tried of a number. */
const GAPS = 8;

/** The values of a setting that are tried, the present one among them, and where each lies along the plot. */
export class Axis {
  readonly values: readonly Value[];

  constructor(
    private readonly parameter: Parameter,
    present: Value,
  ) {
    if (parameter.kind === 'switch') this.values = [false, true];
    else if (parameter.kind === 'choice') this.values = parameter.choices as readonly Value[];
    else this.values = numbersOf(parameter, Number(present));
  }

  /** Whether there are values between its values, so that a line may join them. */
  get isContinuous(): boolean {
    return this.parameter.kind === 'number';
  }

  /** From 0 to 1. */
  shareOf(value: Value): number {
    const { parameter, values } = this;
    if (parameter.kind !== 'number') return (values.indexOf(value) + 0.5) / values.length;
    const { min, max } = parameter;
    return isEven(parameter) ? (Number(value) - min) / (max - min) : shareOf(parameter, Number(value));
  }

  /** The index of the value that lies nearest. */
  indexAt(share: number): number {
    return least(this.values.keys(), (index) => Math.abs(this.shareOf(this.values[index]) - share)) ?? 0;
  }
}

export function labelOf(value: Value): string {
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  return typeof value === 'number' ? String(Number(value.toPrecision(3))) : value;
}

/** Even steps read best, and serve unless the whole first one would pass over the default. */
function isEven(parameter: NumberParameter): boolean {
  const { min, max, default: usual } = parameter;
  return !isLogarithmic(parameter) || (usual - min) * GAPS >= max - min;
}

function numbersOf(parameter: NumberParameter, present: number): number[] {
  const { min, max, step } = parameter;
  const between = Array.from({ length: GAPS - 1 }, (_, index) => {
    const share = (index + 1) / GAPS;
    const value = isEven(parameter) ? min + share * (max - min) : Number(valueAt(parameter, share).toPrecision(1));
    return Number((Math.round(value / step) * step).toPrecision(6));
  });
  // The present value takes the place of its nearest, so that two do not crowd each other.
  const ousted = least([min, max, ...between], (value) => Math.abs(value - present));
  return [...new Set([min, ...between.filter((value) => value !== ousted), present, max])].toSorted((a, b) => a - b);
}
