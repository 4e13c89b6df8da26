/** Scents alive at one time. */
const MOST_SCENTS = 1_000_000;
const FIRST_COLLECTION = 256;

/** Gives each scent a small id, and takes ids back once their scent has left the field. */
export class ScentNames {
  private readonly idByName = new Map<string, number>();
  private readonly nameById: string[] = [];
  /** By id. */
  private readonly natures: number[] = [];
  private readonly freeIds: number[] = [];
  private collectAt = FIRST_COLLECTION;

  /** `markLive` must set a 1 at every id that a record still holds. */
  constructor(
    private readonly markLive: (live: Uint8Array) => void,
    private readonly findNature: (name: string) => number,
  ) {}

  /** Every id is below this. */
  get idLimit(): number {
    return this.nameById.length;
  }

  nameOf(id: number): string {
    return this.nameById[id];
  }

  natureOf(id: number): number {
    return this.natures[id];
  }

  /** Call after `findNature` has changed its mind. */
  findNatures(): void {
    for (const [name, id] of this.idByName) this.natures[id] = this.findNature(name);
  }

  intern(name: string): number {
    return this.idByName.get(name) ?? this.add(name);
  }

  private add(name: string): number {
    if (this.idByName.size >= this.collectAt) this.collect();
    if (this.idByName.size >= MOST_SCENTS) {
      throw new RangeError(`A field holds at most ${MOST_SCENTS} scents at one time; "${name}" would be one more`);
    }
    const id = this.freeIds.pop() ?? this.nameById.length;
    this.nameById[id] = name;
    this.natures[id] = this.findNature(name);
    this.idByName.set(name, id);
    return id;
  }

  private collect(): void {
    const live = new Uint8Array(this.idLimit);
    this.markLive(live);
    for (const [name, id] of this.idByName) {
      if (live[id] === 1) continue;
      this.idByName.delete(name);
      this.nameById[id] = '';
      this.freeIds.push(id);
    }
    this.collectAt = Math.min(MOST_SCENTS, Math.max(FIRST_COLLECTION, this.idByName.size * 2));
  }
}
