/** As people type it: 0,1 is a tenth to much of the world, and 1,000 a thousand to the rest. */
export function readNumber(typed: string): number | undefined {
  const text = typed.replaceAll(/\s/g, '');
  const isGrouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text);
  const plain = isGrouped ? text.replaceAll(',', '') : text.replace(',', '.');
  return /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) ? Number(plain) : undefined;
}
