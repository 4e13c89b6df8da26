// Rule: masking. A scent cannot be smelled beside a much stronger one.
import type { ScentRecord } from './store.js';

/** The record that masks a scent of this strength, if one does. The scents in `ignore` mask nothing. */
export function maskOver(
  strength: number,
  records: readonly ScentRecord[],
  maskingRatio: number,
  ignore: readonly string[],
): ScentRecord | undefined {
  const strongest = records.find(({ scent }) => !ignore.includes(scent));
  return strongest && strength / strongest.strength < maskingRatio ? strongest : undefined;
}
