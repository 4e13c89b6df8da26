// Rule: masking. A scent cannot be smelled beside a much stronger one.

export interface Rival {
  readonly scent: string;
  readonly strength: number;
}

/** The record that masks a scent of this strength, if one does. The scents in `ignore` mask nothing. */
export function maskOver(
  strength: number,
  records: readonly Rival[],
  maskingRatio: number,
  ignore: readonly string[],
): Rival | undefined {
  const strongest = records.find(({ scent }) => !ignore.includes(scent));
  return strongest && strength / strongest.strength < maskingRatio ? strongest : undefined;
}
