import type { ScentField } from '../scent/field/field.js';
import { decayClassOf } from '../scent/store/field-options.js';
import type { NatureTable } from '../scent/store/natures.js';
import { packColour, type ScentOverlayStyle } from './overlay-options.js';

/** The shader takes a decay exponent for each class in use: a kind of ground, and on it a scent's nature. */
export const GROUND_CLASSES = 64;
export const FLOATS_PER_POLYGON = 8;
/** Past this much decay since the texels were written, 32-bit floats would start to show steps. */
const MAX_EXPONENT = 4096;
/** Rewriting a few unchanged polygons is cheaper than another upload. */
const MAX_GAP = 8;
/** A change in the logarithm of a strength too small to show. */
const UNSEEN = 0.002;
/** Of decay, after which lists that mix natures are ranked again. */
const RERANK_AFTER = 0.05;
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
 * scent. A texel is (log strength + decay exponent, 0xrrggbb, class, prominence, negative when masked).
 * Scents of one nature decay alike, so their order and masking hold until the field reports a change.
 */
export class ScentTexels {
  readonly polygonsPerRow: number;
  readonly rows: number;
  readonly data: Float32Array;
  /** For each class, the decay that the shader must apply. */
  readonly exponents: number[] = Array.from({ length: GROUND_CLASSES }, () => 0);

  /** Each with a scent that is in it, unless it is that of plain scents. */
  private readonly classes: { decayClass: number; areaId: number; scent: string | undefined }[] = [];
  private readonly natures: NatureTable;
  private baseExponents: number[] = [];
  /** The polygons whose look changes by decay alone, and the exponents when they were last written. */
  private readonly shifting = new Set<number>();
  private rankedAt: number[] = [];
  private readonly stale = new Set<number>();

  constructor(readonly field: ScentField) {
    const { room } = field.graph.mesh;
    this.natures = field.view.natures;
    this.polygonsPerRow = Math.max(256, Math.ceil(room / 2048));
    this.rows = Math.max(1, Math.ceil(room / this.polygonsPerRow));
    this.data = new Float32Array(this.polygonsPerRow * this.rows * FLOATS_PER_POLYGON);
    this.markAll();
  }

  /** Whether it has room for every polygon of the field's graph, and its classes still hold. */
  get fits(): boolean {
    const { graph, view } = this.field;
    return graph.mesh.room <= this.polygonsPerRow * this.rows && view.natures.numbersAlike(this.natures);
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
    if (this.shifting.size > 0 && now.some((exponent, i) => !(exponent - this.rankedAt[i] < RERANK_AFTER))) {
      for (const polygon of this.shifting) this.stale.add(polygon);
      this.shifting.clear();
      this.rankedAt = now;
    }
    if (this.stale.size === 0) return;

    const allowed = style.polygons && new Set(style.polygons.map((ref) => this.field.view.polygonOf(ref)));
    const changed = Uint32Array.from(this.stale)
      .sort()
      .filter((polygon) => {
        if (!this.field.graph.mesh.has(polygon)) return false;
        return this.write(polygon, !allowed || allowed.has(polygon) ? this.shownOn(polygon, style) : [], style);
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

  /** For each class, the colour of its ground as 0xrrggbb. */
  groundColours(colour: (areaId: number) => string): number[] {
    const colours = this.classes.map(({ areaId }) => packColour(`area ${areaId}`, colour(areaId)));
    return this.exponents.map((_, i) => colours[i] ?? 0);
  }

  /** Past the shader's limit a class borrows the last, and is kept right by being written again. */
  private classOf(polygon: number, scent?: string): number {
    const { classes, field } = this;
    const areaId = field.graph.mesh.areaIds[polygon];
    const decayClass = decayClassOf(areaId, scent === undefined ? 0 : this.natures.of(scent));
    const known = classes.findIndex((one) => one.decayClass === decayClass);
    if (known >= 0) return known;
    if (classes.length === GROUND_CLASSES) this.shifting.add(polygon);
    else {
      classes.push({ decayClass, areaId, scent });
      this.baseExponents.push(field.decayExponent(areaId, scent));
    }
    return classes.length - 1;
  }

  private fieldExponents(): number[] {
    return this.classes.map(({ areaId, scent }) => this.field.decayExponent(areaId, scent));
  }

  private shownOn(polygon: number, style: Readonly<ScentOverlayStyle>): Shown[] {
    const { natures } = this;
    const records = this.field.view.recordsOn(polygon);
    if (records.some(({ scent }) => natures.of(scent) !== natures.of(records[0].scent))) this.shifting.add(polygon);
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
    const texels = [upper, lower].flatMap((entry) => {
      const ground = this.classOf(polygon, entry?.scent);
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
