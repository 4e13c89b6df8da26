import type { Value } from '../../sim/trials/odds.js';
import type { NumberParameter, Parameter } from '../../sim/settings/parameters.js';
import { minBy } from '../../sim/basics/space.js';
import { isLogarithmic, shareOf, valueAt } from '../slider-scale.js';

/** Between the values that are tried of a number. */
const GAPS = 8;

/** The values of a setting that are tried at first, the present one among them. */
export function valuesToTry(parameter: Parameter, present: Value): readonly Value[] {
  if (parameter.kind === 'number') return numbersOf(parameter, Number(present));
  return parameter.kind === 'switch' ? [false, true] : (parameter.choices as readonly Value[]);
}

/** The nearest value that a setting's slider can take. */
export const onStep = ({ step }: NumberParameter, value: number): number =>
  Number((Math.round(value / step) * step).toPrecision(6));

/** Where each of some values of a setting lies along the plot. */
export class Axis {
  constructor(
    private readonly parameter: Parameter,
    readonly values: readonly Value[],
  ) {}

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
    return minBy(this.values.keys(), (index) => Math.abs(this.shareOf(this.values[index]) - share)) ?? 0;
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
  const { min, max } = parameter;
  const between = Array.from({ length: GAPS - 1 }, (_, index) => {
    const share = (index + 1) / GAPS;
    const value = isEven(parameter) ? min + share * (max - min) : Number(valueAt(parameter, share).toPrecision(1));
    return onStep(parameter, value);
  });
  // The present value takes the place of its nearest, so that two do not crowd each other.
  const ousted = minBy([min, max, ...between], (value) => Math.abs(value - present));
  return [...new Set([min, ...between.filter((value) => value !== ousted), present, max])].toSorted((a, b) => a - b);
}
