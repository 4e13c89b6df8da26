/** Hands out stretches of an array. One that is given back goes to the next who asks for that length. */
export class Runs {
  /** Nothing from here on has been handed out. */
  top = 0;
  /** By length: where free stretches start. */
  private free = new Map<number, number[]>();

  take(length: number): number {
    return this.free.get(length)?.pop() ?? (this.top += length) - length;
  }

  giveBack(start: number, length: number): void {
    const starts = this.free.get(length);
    if (starts) starts.push(start);
    else if (length > 0) this.free.set(length, [start]);
  }

  copy(): Runs {
    const copy = new Runs();
    copy.top = this.top;
    copy.free = new Map(Array.from(this.free, ([length, starts]) => [length, [...starts]]));
    return copy;
  }
}

type Numbers = Uint8Array | Uint16Array | Uint32Array | Int32Array | Float32Array | Float64Array;

/** An array that grows gets this much more than it needs, so that growing is rare. */
const GROWTH = 1.25;

/** The array itself if it is long enough, or else a longer copy. */
export function withRoom<T extends Numbers>(array: T, length: number): T {
  return array.length >= length ? array : resized(array, Math.max(length, Math.ceil(array.length * GROWTH)));
}

export function resized<T extends Numbers>(array: T, length: number): T {
  if (array.length === length) return array;
  const copy = new (array.constructor as new (length: number) => T)(length);
  copy.set(array.subarray(0, length));
  return copy;
}
