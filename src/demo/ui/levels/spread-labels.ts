/** In pixels. */
export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

const GAP = 3;

/** Moves each label up or down as little as it takes to clear those before it, and to lie between `top` and `bottom`. */
export function spreadLabels(wanted: readonly Box[], top: number, bottom: number): Box[] {
  const placed: Box[] = [];
  for (const box of wanted) {
    const inLine = placed.filter(({ x, width }) => x < box.x + box.width && box.x < x + width);
    const ideal = Math.max(top, Math.min(box.y, bottom - box.height));
    const [y = ideal] = [
      ideal,
      ...inLine.flatMap((other) => [other.y + other.height + GAP, other.y - box.height - GAP]),
    ]
      .filter((y) => y >= top && y + box.height <= bottom)
      .filter((y) => inLine.every((other) => y >= other.y + other.height || y + box.height <= other.y))
      .sort((a, b) => Math.abs(a - ideal) - Math.abs(b - ideal));
    placed.push({ ...box, y });
  }
  return placed;
}
