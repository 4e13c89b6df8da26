import { numberFrom, oneOf, point, wholeFrom, yesOrNo } from '../basics/schemas.js';
import { someSettings } from '../settings/settings.js';
import { thingKinds } from './things.js';
import * as v from 'valibot';

/** The stamp of a change of settings that holds from before the first trail is laid. */
export const BEFOREHAND = -1;

const count = wholeFrom(0, 1e9);
const placeable = oneOf([...thingKinds, 'prey', 'hound']);

/** The fields of each type of command, in the order that a link has them. */
export const commandFields = {
  set: { changes: someSettings },
  place: { what: placeable, at: point },
  remove: { what: oneOf(['source', 'animal', 'crate']), id: count },
  'clear-decoys': {},
  wipe: { at: point },
  gate: { index: count, open: yesOrNo },
  /** Radians, or none to stand. */
  steer: { course: v.union([v.undefined(), numberFrom(-1e3, 1e3)]) as v.GenericSchema<unknown, number | undefined> },
  'drop-decoy': {},
  /** Not the viewer's: it makes the rest of the chase one of its other futures. */
  luck: { seed: count },
};

type Fields = typeof commandFields;
type Output<Schema> = Schema extends v.GenericSchema<unknown, infer Value> ? Value : never;
/** All input is one of these, applied between steps: the same seed and commands give the same hunt. */
export type Command = {
  [Type in keyof Fields]: { readonly type: Type } & {
    readonly [Name in keyof Fields[Type]]: Output<Fields[Type][Name]>;
  };
}[keyof Fields];
export type Placeable = v.InferOutput<typeof placeable>;

/** A command, and the count of steps at which it was given. */
export type Stamped = Command & { readonly step: number };

export const isChange = ({ type }: Command): boolean => type !== 'luck';
