// Scent whose ground is not there: its tile was unloaded, or has yet to be loaded. It goes on ageing.
import { areTouching, boxAround, grown, type Box } from '../graph/box-tree.js';
import type { Point } from '../point.js';
import type { Outline } from './closed-ground.js';
import type { FieldOptions } from './field-options.js';
import type { ScentRecord } from './lists.js';

/** One polygon's list, by position. */
export interface Patch {
  readonly centre: Point;
  /** Metres across a square of its area. */
  readonly width: number;
  /** Missing from footprints that another field has sent. */
  readonly outline?: Outline;
  readonly areaId: number;
  /** The count for its class of ground at which the strengths hold. */
  readonly halvings: number;
  readonly records: readonly ScentRecord[];
}

/** Metres. Patches are kept in squares of this side, by their centres. */
const SQUARE = 32;
/** Squares that are cleared of faded scent in a second. */
const PRUNING_RATE = 10;

export class ParkedScent {
  /** By square, and then by centre. The square that was pruned longest ago comes first. */
  private readonly squares = new Map<string, Map<string, Patch>>();
  private pruningDue = 0;

  constructor(private readonly store: { readonly halvings: Float64Array; readonly options: FieldOptions }) {}

  /** As of now, without what has faded. */
  get all(): Patch[] {
    return [...this.squares.values()].flatMap((square) =>
      [...square.values()].flatMap((patch) => this.aged(patch) ?? []),
    );
  }

  /** As of now. */
  at(centre: Point): Patch | undefined {
    const patch = this.squares.get(squareOf(centre))?.get(nameOf(centre));
    return patch && this.aged(patch);
  }

  /** It takes the place of any patch with the same centre. */
  add(patch: Patch): void {
    const key = squareOf(patch.centre);
    this.squares.set(key, (this.squares.get(key) ?? new Map<string, Patch>()).set(nameOf(patch.centre), patch));
  }

  /** Takes out the patches whose centres lie in a box, as of now. */
  take(box: Box): Patch[] {
    const taken: Patch[] = [];
    const near = grown(box, 0.01);
    for (let x = Math.floor(near.minX / SQUARE) * SQUARE; x <= near.maxX && this.squares.size > 0; x += SQUARE) {
      for (let z = Math.floor(near.minZ / SQUARE) * SQUARE; z <= near.maxZ; z += SQUARE) {
        const square = this.squares.get(squareOf({ x, z }));
        for (const [name, patch] of square ?? []) {
          if (areTouching(near, boxAround(patch.centre)) && square?.delete(name)) taken.push(patch);
        }
      }
    }
    return taken.flatMap((patch) => this.aged(patch) ?? []);
  }

  /** Frees faded patches, a few squares at a time. Call it when so many seconds have passed. */
  prune(seconds: number): void {
    const { squares } = this;
    this.pruningDue = Math.min(squares.size, this.pruningDue + seconds * PRUNING_RATE);
    for (; this.pruningDue >= 1; this.pruningDue--) {
      const [[key, square]] = squares;
      for (const [name, patch] of square) if (!this.aged(patch)) square.delete(name);
      squares.delete(key);
      if (square.size > 0) squares.set(key, square);
    }
  }

  private aged(patch: Patch): Patch | undefined {
    const halvings = this.store.halvings[patch.areaId];
    const records = patch.records
      .map((record) => ({ ...record, strength: record.strength * 2 ** (patch.halvings - halvings) }))
      .filter(({ strength }) => strength >= this.store.options.faintest);
    return records.length > 0 ? { ...patch, halvings, records } : undefined;
  }
}

function squareOf({ x, z }: { x: number; z: number }): string {
  return `${Math.floor(x / SQUARE)} ${Math.floor(z / SQUARE)}`;
}

function nameOf({ x, y, z }: Point): string {
  return `${x} ${y} ${z}`;
}
