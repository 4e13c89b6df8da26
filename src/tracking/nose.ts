// All that tracking reads of the field, it reads here.
import { centreOf } from '../scent/graph/geometry.js';
import { LAID } from '../scent/field/lists.js';
import { distance, type Point } from '../scent/point.js';
import type { ScentStore } from '../scent/field/store.js';
import type { Whiff } from './decision.js';
import { Search } from '../scent/graph/search.js';

/** Seconds by which two footprints must differ in age to be told apart, when they can only just be smelled. */
const BLUR_AT_THRESHOLD = 4;

/** A whiff, with what only the strategies need. */
export interface Reading {
  readonly polygon: number;
  readonly kind: Whiff['kind'];
  readonly strength: number;
  /** When a trail was laid; `-Infinity` for any other kind. */
  readonly time: number;
  /** Seconds within which `time` cannot be told from another. */
  readonly blur: number;
  readonly maskedBy?: string;
}

export interface Nose {
  readonly ignore: readonly string[];
  readonly sensitivity: number;
}

/** The polygons that a nose reaches, its own first: the neighbours, and those within `radius` along the mesh. */
export function polygonsInReach(store: ScentStore, here: number, position: Point, radius: number): number[] {
  const { mesh } = store.graph;
  const isNeighbour = (polygon: number): boolean => {
    for (let link = mesh.linkStart[here]; link < mesh.linkStart[here + 1]; link++) {
      if (mesh.linkTarget[link] === polygon) return true;
    }
    return false;
  };
  const polygons: number[] = [];
  Search.on(mesh).spread(here, {
    radius,
    passes: (_, link) => store.closed[mesh.linkTarget[link]] === 0,
    visit(polygon) {
      // The search measures from the centre, and on a large polygon the nose may be far from that.
      if (polygon === here || isNeighbour(polygon) || distance(position, centreOf(mesh, polygon)) <= radius) {
        polygons.push(polygon);
      }
    },
  });
  return polygons;
}

/** Which of the quarry's scents lie on these polygons, smelled or not. */
export function scentsOn(store: ScentStore, polygons: readonly number[], quarry: ReadonlySet<string>): Set<string> {
  const found = new Set<string>();
  for (const polygon of polygons) {
    store.refresh(polygon);
    store.lists.eachSlot(polygon, (slot) => {
      const scent = store.scentAt(slot);
      if (quarry.has(scent)) found.add(scent);
    });
  }
  return found;
}

export function sniff(store: ScentStore, polygon: number, scent: string | undefined, nose: Nose): Reading {
  const slot = scent === undefined ? -1 : store.slotOf(polygon, scent);
  if (slot < 0) return unsmelled(polygon, 'none');
  const loudest = store.loudest(polygon, nose.ignore);
  const { strengths } = store.lists.bank;
  if (loudest >= 0 && strengths[slot] / strengths[loudest] < store.options.maskingRatio) {
    return unsmelled(polygon, 'masked', store.scentAt(loudest));
  }
  const strength = store.strengthAt(polygon, slot);
  if (strength < nose.sensitivity) return unsmelled(polygon, 'faint');
  const laid = (store.lists.bank.tags[slot] & LAID) === LAID;
  const time = laid ? store.lists.times[slot] : -Infinity;
  const blur = (BLUR_AT_THRESHOLD * nose.sensitivity) / strength;
  return { polygon, kind: laid ? 'trail' : 'drift', strength, time, blur, maskedBy: undefined };
}

/** Whether another scent on sniffed ground would drown a trail of this strength, whether or not one lies there. */
export function isPungent(store: ScentStore, reading: Reading, trailStrength: number, nose: Nose): boolean {
  if (trailStrength === 0 || reading.strength > 0) return false;
  const loudest = store.loudest(reading.polygon, nose.ignore);
  return loudest >= 0 && trailStrength / store.strengthAt(reading.polygon, loudest) < store.options.maskingRatio;
}

export function unsmelled(polygon: number, kind: Whiff['kind'], maskedBy?: string): Reading {
  return { polygon, kind, strength: 0, time: -Infinity, blur: 0, maskedBy };
}

/** The first of the strongest readings that smell at all and are `wanted`. */
export function strongest(
  readings: readonly Reading[],
  wanted: (reading: Reading) => boolean = () => true,
): Reading | undefined {
  let best: Reading | undefined;
  for (const reading of readings) if (reading.strength > (best?.strength ?? 0) && wanted(reading)) best = reading;
  return best;
}

export function toWhiff(store: ScentStore, { polygon, kind, strength, time, blur }: Reading): Whiff {
  const age = store.time - time;
  const judged = blur > 0 ? Math.round(age / blur) * blur : age;
  return { ref: store.graph.mesh.refs[polygon], kind, strength, age: kind === 'trail' ? judged : null };
}
