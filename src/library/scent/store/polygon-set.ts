import { resized } from '../graph/runs.js';

/** A set of polygons as bits. It is walked in index order, which keeps a sweep's reads close together in memory. */
export class PolygonSet {
  count = 0;
  private words = new Int32Array(1);

  fit(room: number): void {
    this.words = resized(this.words, (room >> 5) + 1);
  }

  add(polygon: number): void {
    const word = this.words[polygon >> 5];
    this.count += (~word >>> polygon) & 1;
    this.words[polygon >> 5] = word | (1 << polygon);
  }

  delete(polygon: number): void {
    const word = this.words[polygon >> 5];
    this.count -= (word >>> polygon) & 1;
    this.words[polygon >> 5] = word & ~(1 << polygon);
  }

  /** The first member at or after `polygon`, or −1. */
  firstFrom(polygon: number): number {
    const { words } = this;
    let at = polygon >> 5;
    let word = words[at] & (-1 << polygon);
    while (word === 0) {
      if (++at === words.length) return -1;
      word = words[at];
    }
    return (at << 5) + 31 - Math.clz32(word & -word);
  }
}
