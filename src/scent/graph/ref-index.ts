/** Finds a polygon by its ref: an open-addressed table, a fraction of the size of a `Map` and as quick. */
export class RefIndex {
  /** Polygon + 1, or 0 when free. Empty when every ref is its own index. */
  private readonly slots: Uint32Array;
  private readonly shift: number;

  constructor(private readonly refs: Uint32Array) {
    const bits = Math.max(1, Math.ceil(Math.log2(refs.length * 1.5 + 1)));
    this.shift = 32 - bits;
    this.slots = new Uint32Array(refs.every((ref, polygon) => ref === polygon) ? 0 : 2 ** bits);
    if (this.slots.length > 0) refs.forEach((ref, polygon) => (this.slots[this.slotOf(ref)] = polygon + 1));
  }

  /** −1 when there is no such polygon. Detour's queries give the same 32 bits as a signed number. */
  find(given: number | undefined): number {
    if (typeof given !== 'number' || (given >>> 0 !== given && (given | 0) !== given)) return -1;
    const ref = given >>> 0;
    if (this.slots.length > 0) return this.slots[this.slotOf(ref)] - 1;
    return ref < this.refs.length ? ref : -1;
  }

  private slotOf(ref: number): number {
    const { slots, refs } = this;
    let slot = Math.imul(ref, 0x9e3779b1) >>> this.shift;
    while (slots[slot] !== 0 && refs[slots[slot] - 1] !== ref) slot = (slot + 1) & (slots.length - 1);
    return slot;
  }
}
