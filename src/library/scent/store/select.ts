import { checkPoint, checkRange, checkScents } from '../check.js';
import { boxAround, grown, type Box } from '../graph/box-tree.js';
import { distance, type Point } from '../point.js';
import type { ScentStore } from './store.js';

export interface SelectOptions {
  /** With `radius`: only footprints within so many metres of this point, in a straight line. */
  readonly near?: Point;
  readonly radius?: number;
  /** Default: all. */
  readonly scents?: readonly string[];
  /** Only footprints less than so many seconds old. */
  readonly newerThan?: number;
}

export const SELECT_ALL: SelectOptions = {
  near: undefined,
  radius: undefined,
  scents: undefined,
  newerThan: undefined,
};

/** Some of a field's footprints, by place, scent and age. It costs what its circle holds. */
export class Selection {
  /** `undefined` is everywhere. */
  readonly box: Box | undefined;
  private readonly scents: ReadonlySet<string> | undefined;

  /** Age counts for nothing on ground that was out of range from `wasNear`. */
  constructor(
    private readonly store: ScentStore,
    private readonly options: SelectOptions & { readonly wasNear?: Point },
  ) {
    const { near, radius, scents, newerThan = 0, wasNear } = options;
    if (near !== undefined) checkPoint('near', near);
    else if (radius !== undefined) throw new RangeError('radius needs near, the point that it is measured from');
    if (wasNear !== undefined) checkPoint('wasNear', wasNear);
    if (radius !== undefined) checkRange('radius', radius, 0, Infinity);
    else if (wasNear !== undefined) throw new RangeError('wasNear needs near and radius');
    checkRange('newerThan', newerThan, 0, Infinity);
    this.scents = scents === undefined ? undefined : new Set(checkScents('scents', scents));
    this.box = near && radius !== undefined && radius < Infinity ? grown(boxAround(near), radius) : undefined;
  }

  /** Those that may hold any of it. */
  polygons(): number[] {
    const { store, box } = this;
    if (box) return store.graph.tree.touching(box);
    const polygons: number[] = [];
    store.pending?.finish();
    store.lists.eachScented((polygon) => polygons.push(polygon));
    return polygons;
  }

  /** Whether it takes in something of that time, which reaches `spread` metres from its point. */
  has({ scent, point }: { scent: string; point: Point }, time: number, spread = 0): boolean {
    const { near = point, radius = Infinity, newerThan = Infinity, wasNear } = this.options;
    if (time === -Infinity || this.scents?.has(scent) === false || distance(near, point) > radius + spread)
      return false;
    return this.store.time - time < newerThan || (wasNear !== undefined && distance(wasNear, point) > radius - spread);
  }
}
