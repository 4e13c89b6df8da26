// Moves a field on to other ground: its records are lifted off the old polygons, and filed again under their points.
import { checkCellSize } from '../building/cells.js';
import { changeTiles, polygonsOfTiles, type TileChange } from '../building/tiles.js';
import type { DiffusionSchedule } from '../diffusion/schedule.js';
import { boxRound, type Box } from '../graph/box-tree.js';
import { centreOf, closestOn, cornersOf, liesOn, type Outline } from '../graph/geometry.js';
import type { ScentGraph } from '../graph/graph.js';
import type { Point } from '../point.js';
import { fileAfresh } from '../store/filing.js';
import { isFootprint, type PlacedRecord } from '../store/placed-record.js';
import type { ScentStore } from '../store/store.js';

/** On hills a rebuild may fit the same floor higher or lower: by some metres, and by a share of a polygon's width. */
const REFIT = { metres: 0.8, perWidth: 0.2, most: 6 };

/** A record, and what is known of the polygon that it lay on. */
interface Lifted {
  readonly record: PlacedRecord;
  readonly outline: Outline;
  readonly area: number;
  /** Metres up or down to the next floor. */
  readonly headroom: number;
}

/** To another graph altogether. */
export function remap(store: ScentStore, graph: ScentGraph): void {
  store.pending?.finish();
  const lifted = lift(store, store.graph.mesh.polygons());
  store.startOn(graph);
  store.doors.followGround();
  store.air.followGround(() => true);
  putDown(store, lifted, boxesOf(graph, [...graph.tiles.keys()]), () => true);
}

/** Costs in proportion to the tiles that change. */
export function takeInTiles(store: ScentStore, diffusion: DiffusionSchedule, change: TileChange): void {
  const [added, beside] = [change.added, change.beside].map((tiles) => tiles.map(({ key }) => key));
  const leaving = polygonsOfTiles(store.graph, change.gone);
  checkCellSize(store.graph.cellSize, change.added, store.graph.size - leaving.length);
  // The sweep that is under way must have done with all whose links may change.
  for (const polygon of polygonsOfTiles(store.graph, beside)) store.refresh(polygon);
  const lifted = lift(store, leaving);
  for (const polygon of leaving) store.lists.clear(polygon);
  const reach = boxesOf(store.graph, [...change.gone, ...beside]);

  if (store.graph.owner !== store) store.graph = Object.assign(store.graph.copy(), { owner: store });
  const { graph } = store;
  const { fresh, relinked } = changeTiles(graph, change);
  store.lists.fit(graph.mesh.areaIds);
  store.countFor(Array.from(fresh, (polygon) => graph.mesh.areaIds[polygon]));
  diffusion.noteTiles([...fresh, ...relinked], fresh.size + leaving.length);
  store.doors.followGround({
    boxes: [...reach, ...boxesOf(graph, added)],
    polygons: new Set([...leaving, ...relinked]),
  });
  const gone = new Set(leaving);
  store.air.followGround((polygon) => gone.has(polygon));
  putDown(store, lifted, boxesOf(graph, added), (polygon) => fresh.has(polygon));
}

function lift(store: ScentStore, polygons: Iterable<number>): Lifted[] {
  const { graph } = store;
  return [...polygons].flatMap((polygon) =>
    store.recordsOn(polygon).map((record) => {
      const gaps = floorsAt(graph, record.point).map(({ gap }) => gap);
      const headroom = gaps.find((gap) => gap > REFIT.metres) ?? Infinity;
      return { record, outline: cornersOf(graph.mesh, polygon), area: graph.mesh.areas[polygon], headroom };
    }),
  );
}

function putDown(store: ScentStore, lifted: Lifted[], boxes: Box[], isNew: (polygon: number) => boolean): void {
  const { graph } = store;
  const records = lifted.flatMap((one) => {
    const points = isFootprint(one.record) ? [] : centresOn(graph, one.outline, isNew);
    return (points.length > 0 ? points : [refitted(graph, one)]).map((point) => ({ ...one.record, point }));
  });
  fileAfresh(store, records, boxes, isNew);
}

/** Drift has no place, so each new polygon takes what lay under its centre. */
function centresOn({ mesh, tree }: ScentGraph, outline: Outline, isNew: (polygon: number) => boolean): Point[] {
  const centres = tree
    .touching(boxRound(outline))
    .flatMap((polygon) => (isNew(polygon) ? centreOf(mesh, polygon) : []));
  return centres.filter((centre) => liesOn(outline, centre));
}

/** A record's point, at the height that its own floor has now. */
function refitted(graph: ScentGraph, { record: { point }, area, headroom }: Lifted): Point {
  const [floor] = floorsAt(graph, point);
  if (!floor || floor.gap <= REFIT.metres) return point;
  const slack = REFIT.metres + REFIT.perWidth * Math.sqrt(Math.max(area, graph.mesh.areas[floor.polygon]));
  return floor.gap <= Math.min(slack, headroom / 2) ? { ...point, y: floor.y } : point;
}

/** Nearest first. */
function floorsAt(graph: ScentGraph, point: Point): { polygon: number; y: number; gap: number }[] {
  return graph.polygonsUnder(point, { above: REFIT.most, below: REFIT.most }).map((polygon) => {
    const { y } = closestOn(graph.mesh, polygon, point);
    return { polygon, y: Math.fround(y), gap: Math.abs(y - point.y) };
  });
}

function boxesOf({ tiles }: ScentGraph, keys: readonly number[]): Box[] {
  return keys.flatMap((key) => tiles.get(key)?.tree.box ?? []);
}
