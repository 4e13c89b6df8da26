import type { ScentField } from '../scent/field/field.js';
import { packColour, type ScentOverlayStyle } from './overlay-options.js';

/** Detour has this many area ids; the shader takes a decay exponent for each class of ground in use. */
export const GROUND_CLASSES = 64;
export const FLOATS_PER_POLYGON = 8;
/** Past this much decay since the texels were written, 32-bit floats would start to show steps. */
const MAX_EXPONENT = 4096;
/** Rewriting a few unchanged polygons is cheaper than another upload. */
const MAX_GAP = 8;
/** A change in the logarithm of a strength too small to show. */
const UNSEEN = 0.002;
/** Scent that only drifted in is drawn fainter than a ground trail, which so stays crisp within its own haze. */
const DRIFT_PROMINENCE = 0.8;

interface Shown {
  readonly scent: string;
  readonly strength: number;
  readonly prominence: number;
  readonly masked: boolean;
}

/** Steep, so that a scent in the background wins a polygon only from a far weaker one. */
const rank = ({ strength, prominence }: Shown): number => strength * prominence ** 5;

/**
 * What the shader knows of the field: for each polygon, a texel for its leading scent and one for a second or masked
 * scent. A texel is (log strength + decay exponent, 0xrrggbb, class of ground, prominence, negative when masked).
 * All scents on a polygon decay alike, so their order and masking hold until the field reports a change.
 */
export class ScentTexels {
  readonly polygonsPerRow: number;
  readonly rows: number;
  readonly data: Float32Array;
  /** For each class of ground, the decay that the shader must apply. */
  readonly exponents: number[] = Array.from({ length: GROUND_CLASSES }, () => 0);

  private readonly areaIds: number[] = [];
  private baseExponents: number[] = [];
  private readonly stale = new Set<number>();

  constructor(readonly field: ScentField) {
    const { room } = field.graph.mesh;
    this.polygonsPerRow = Math.max(256, Math.ceil(room / 2048));
    this.rows = Math.max(1, Math.ceil(room / this.polygonsPerRow));
    this.data = new Float32Array(this.polygonsPerRow * this.rows * FLOATS_PER_POLYGON);
    this.markAll();
  }

  /** Whether it has room for every polygon of the field's graph. */
  get fits(): boolean {
    return this.field.graph.mesh.room <= this.polygonsPerRow * this.rows;
  }

  mark(polygon: number): void {
    this.stale.add(polygon);
  }

  markAll(): void {
    for (const polygon of this.field.graph.mesh.polygons()) this.stale.add(polygon);
  }

  /** Rewrites the marked polygons, and reports them as runs that each lie within one row. */
  refresh(style: Readonly<ScentOverlayStyle>, onRun: (first: number, count: number) => void): void {
    const now = this.fieldExponents();
    if (now.some((exponent, i) => Math.abs(exponent - this.baseExponents[i]) > MAX_EXPONENT)) {
      this.baseExponents = now;
      this.markAll();
    }
    now.forEach((exponent, i) => (this.exponents[i] = exponent - this.baseExponents[i]));
    if (this.stale.size === 0) return;

    const allowed = style.polygons && new Set(style.polygons.map((ref) => this.field.view.polygonOf(ref)));
    const changed = Uint32Array.from(this.stale)
      .sort()
      .filter((polygon) => {
        if (!this.field.graph.mesh.has(polygon)) return false;
        const ref = this.field.view.refOf(polygon);
        return this.write(polygon, !allowed || allowed.has(polygon) ? this.shownOn(ref, style) : [], style);
      });
    this.stale.clear();

    const rowOf = (polygon: number): number => Math.floor(polygon / this.polygonsPerRow);
    let first = changed[0];
    changed.forEach((polygon, i) => {
      const next = changed[i + 1];
      if (next - polygon <= MAX_GAP && rowOf(next) === rowOf(first)) return;
      onRun(first, polygon - first + 1);
      first = next;
    });
  }

  /** For each class of ground, its colour as 0xrrggbb. */
  groundColours(colour: (areaId: number) => string): number[] {
    const { areaIds } = this;
    return this.exponents.map((_, i) =>
      i < areaIds.length ? packColour(`area ${areaIds[i]}`, colour(areaIds[i])) : 0,
    );
  }

  private classOf(polygon: number): number {
    const areaId = this.field.graph.mesh.areaIds[polygon];
    if (!this.areaIds.includes(areaId)) {
      this.areaIds.push(areaId);
      if (this.areaIds.length <= GROUND_CLASSES) this.baseExponents.push(this.field.decayExponent(areaId));
    }
    return Math.min(GROUND_CLASSES - 1, this.areaIds.indexOf(areaId));
  }

  private fieldExponents(): number[] {
    return this.areaIds.slice(0, GROUND_CLASSES).map((areaId) => this.field.decayExponent(areaId));
  }

  private shownOn(ref: number, style: Readonly<ScentOverlayStyle>): Shown[] {
    const records = this.field.records(ref);
    return records
      .filter(({ scent }) => !style.scents || style.scents.includes(scent))
      .map(({ scent, strength, time }) => ({
        scent,
        strength,
        prominence: Math.min(1, style.prominence(scent)) * (time === null ? DRIFT_PROMINENCE : 1),
        masked: this.field.view.maskOver(strength, records, style.ignore) !== undefined,
      }))
      .filter(({ prominence }) => prominence > 0)
      .sort((a, b) => rank(b) - rank(a));
  }

  /** Returns whether the texels changed. */
  private write(polygon: number, shown: readonly Shown[], style: Readonly<ScentOverlayStyle>): boolean {
    const upper = shown.find(({ masked }) => !masked);
    const rest = shown.filter((other) => other !== upper);
    const lower =
      rest.find(({ masked, prominence }) => masked && prominence >= rest[0].prominence * DRIFT_PROMINENCE) ??
      rest.at(0);
    const ground = this.classOf(polygon);
    const texels = [upper, lower].flatMap((entry) => {
      if (!entry) return [0, 0, ground, 0];
      const { scent, strength, prominence, masked } = entry;
      const level = Math.log(strength) + this.exponents[ground];
      return [level, packColour(`"${scent}"`, style.colour(scent)), ground, masked ? -prominence : prominence];
    });
    const at = polygon * FLOATS_PER_POLYGON;
    if (texels.every((value, i) => Math.abs(value - this.data[at + i]) < UNSEEN)) return false;
    this.data.set(texels, at);
    return true;
  }
}
