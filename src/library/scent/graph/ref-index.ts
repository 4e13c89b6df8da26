import type { Mesh } from './mesh.js';

/** Finds a polygon by its ref: an open-addressed table, a fraction of the size of a `Map` and as quick. */
export class RefIndex {
  /** Polygon + 1, or 0 when free. Empty when every ref is its own index. */
  private slots = new Uint32Array(0);
  private shift = 0;
  /** Counts the entries of polygons that have gone, which stay until the table is refilled. */
  private entries = 0;

  constructor(private readonly mesh: Mesh) {}

  /** −1 when there is no such polygon. Detour's queries give the same 32 bits as a signed number. */
  find(given: number | undefined): number {
    if (typeof given !== 'number' || (given >>> 0 !== given && (given | 0) !== given)) return -1;
    const ref = given >>> 0;
    if (this.slots.length > 0) return this.slots[this.slotOf(ref)] - 1;
    return ref < this.mesh.end && this.mesh.has(ref) ? ref : -1;
  }

  /** Call after polygons were added to the mesh. */
  add(polygons: readonly number[]): void {
    const { mesh } = this;
    if (this.slots.length === 0 && polygons.every((polygon) => mesh.refs[polygon] === polygon)) return;
    if ((this.entries + polygons.length) * 1.25 < this.slots.length) return this.enter(polygons);
    const bits = Math.max(1, Math.ceil(Math.log2(mesh.size * 1.5 + 1)));
    [this.slots, this.shift, this.entries] = [new Uint32Array(2 ** bits), 32 - bits, 0];
    this.enter(mesh.polygons());
  }

  copyFor(mesh: Mesh): RefIndex {
    return Object.assign(new RefIndex(mesh), this, { mesh, slots: this.slots.slice() });
  }

  private enter(polygons: Iterable<number>): void {
    for (const polygon of polygons) {
      this.slots[this.slotOf(this.mesh.refs[polygon])] = polygon + 1;
      this.entries++;
    }
  }

  private slotOf(ref: number): number {
    const { slots, mesh } = this;
    let slot = Math.imul(ref, 0x9e3779b1) >>> this.shift;
    while (slots[slot] !== 0 && (mesh.refs[slots[slot] - 1] !== ref || !mesh.has(slots[slot] - 1))) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }
}
