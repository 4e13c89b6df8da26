import { areTouching, boxAround, type Box } from '../graph/box-tree.js';
import { squareAt } from '../graph/tile-grid.js';
import type { FieldSettings } from './field-options.js';
import type { PlacedRecord } from './placed-record.js';

/** Metres. Records are kept in squares of this side. */
const SQUARE = 8;
/** Squares that are cleared of faded records in a second. */
const PRUNING_RATE = 50;

interface Ageing {
  readonly time: number;
  readonly halvings: Float64Array;
  readonly options: FieldSettings;
  decayClassOf(record: PlacedRecord): number;
}

/** Records that are in no polygon's list, one for each scent and point. They go on ageing, and are freed once faded. */
export class RecordsByPlace<T extends PlacedRecord & { readonly until?: number }> {
  /**
   * The square that was pruned longest ago comes first. In place of its strength a record holds its level: log₂ of the
   * strength, plus the half-lives gone by in its decay class. That stays the same as it ages.
   */
  private readonly squares = new Map<number, Map<string, T>>();
  private pruningDue = 0;

  constructor(private readonly store: Ageing) {}

  /** It takes the place of any record with the same scent and point. */
  set(record: T): void {
    this.restore({ ...record, strength: Math.log2(record.strength) + this.halvingsOf(record) });
  }

  /** The record with the same scent and point, as of now. */
  get(like: PlacedRecord): T | undefined {
    const record = this.squares.get(squareOf(like))?.get(keyOf(like));
    return record && this.aged(record);
  }

  delete(record: PlacedRecord): void {
    this.squares.get(squareOf(record))?.delete(keyOf(record));
  }

  /** As of now. Without a box, all. */
  within(box?: Box): T[] {
    const found: T[] = [];
    for (const square of this.squaresIn(box)) {
      for (const kept of square.values()) {
        const record = !box || areTouching(box, boxAround(kept.point)) ? this.aged(kept) : undefined;
        if (record) found.push(record);
      }
    }
    return found;
  }

  /** As of now, and leaves none. */
  takeAll(): T[] {
    const all = this.within();
    this.squares.clear();
    return all;
  }

  /** For a save: the records as they are kept, which `restore` takes. */
  describe(): T[] {
    return this.squaresIn().flatMap((square) => [...square.values()].filter((record) => this.aged(record)));
  }

  restore(kept: T): void {
    const key = squareOf(kept);
    this.squares.set(key, (this.squares.get(key) ?? new Map<string, T>()).set(keyOf(kept), kept));
  }

  /** Frees faded records, a few squares at a time. Call it when so many seconds have passed. */
  prune(seconds: number): void {
    const { squares } = this;
    this.pruningDue = Math.min(squares.size, this.pruningDue + seconds * PRUNING_RATE);
    for (; this.pruningDue >= 1; this.pruningDue--) {
      const [[key, square]] = squares;
      for (const [name, record] of square) if (!this.aged(record)) square.delete(name);
      squares.delete(key);
      if (square.size > 0) squares.set(key, square);
    }
  }

  private squaresIn(box?: Box): Map<string, T>[] {
    const { squares } = this;
    if (!box || (box.maxX - box.minX) * (box.maxZ - box.minZ) >= squares.size * SQUARE ** 2)
      return [...squares.values()];
    const found = [];
    for (let column = Math.floor(box.minX / SQUARE); column * SQUARE <= box.maxX; column++) {
      for (let row = Math.floor(box.minZ / SQUARE); row * SQUARE <= box.maxZ; row++) {
        found.push(squares.get(squareAt(column, row)));
      }
    }
    return found.filter((square) => square !== undefined);
  }

  private halvingsOf(record: T): number {
    return this.store.halvings[this.store.decayClassOf(record)];
  }

  private aged(kept: T): T | undefined {
    const strength = 2 ** (kept.strength - this.halvingsOf(kept));
    const lasts = strength >= this.store.options.faintest && this.store.time < (kept.until ?? Infinity);
    return lasts ? { ...kept, strength } : undefined;
  }
}

function squareOf({ point }: PlacedRecord): number {
  return squareAt(Math.floor(point.x / SQUARE), Math.floor(point.z / SQUARE));
}

function keyOf({ point: { x, y, z }, scent }: PlacedRecord): string {
  return `${x} ${y} ${z} ${scent}`;
}
