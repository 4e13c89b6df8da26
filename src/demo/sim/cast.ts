// What there is in a hunt, and what each animal may be doing.
export type Species = 'hound' | 'fox' | 'hare' | 'deer';

export type HoundActivity =
  | 'waiting'
  | 'baited'
  | 'searching'
  | 'deciding'
  | 'tracking'
  | 'casting'
  | 'answering'
  | 'chasing'
  | 'at-source'
  | 'gave-up';
export type Activity = HoundActivity | 'resting' | 'roaming' | 'fleeing' | 'leaping' | 'hiding' | 'rolling' | 'caught';

export type SourceKind = 'decoy' | 'meat' | 'carcass' | 'garlic' | 'clover';

export const MOST_SOURCES = { decoy: 32, meat: 16, carcass: 16, garlic: 16, clover: 16 };
export const MOST_CRATES = 24;
