// Versions 1 to 3, turned into the present one. They kept scent by polygon, so their footprints come at the centres.
import type { SavedAir } from '../air/air.js';
import { newPuff, WIDTH, type Wind } from '../air/puff.js';
import { newSource } from '../air/sources.js';
import { centreOf, cornersOf, type Outline } from '../graph/geometry.js';
import type { ScentGraph } from '../graph/graph.js';
import type { Point } from '../point.js';
import { halvingsIn } from '../store/decay.js';
import { defaultOptions, holdsOf, resolveOptions, type FieldOptions } from '../store/field-options.js';
import { DRIFTED, type ScentRecord } from '../store/lists.js';
import { NatureTable } from '../store/natures.js';
import { OWN_CLOCK, type PlacedRecord } from '../store/placed-record.js';
import type { Extract } from './extract.js';
import type { SavedField } from './field-save.js';
import { loadPolygon, type SavedPolygon, type SaveFile } from './save-file.js';

interface OldFieldHead {
  options: FieldOptions & { wind: Wind };
  time: number;
  sweepAt: number;
  /** Version 1 has `decay` in place of `units`. */
  decay?: [areaId: number, halvings: number, atTime: number, scaledOut: number][];
  units?: SavedField['units'];
  scents: string[];
  closed: SavedPolygon[];
  /** From version 2: closed ground that is no longer one polygon. The rest are from version 3. */
  doors?: Outline[];
  doorways?: SavedField['doors'];
  parked?: { centre: Point; areaId: number; halvings: number; records: ScentRecord[] }[];
  senders?: [id: number, clock: { offset: number; latest: number }][];
  air?: {
    /** Metres that the air has moved along each axis and in all, and the exponent of what rain has washed out. */
    sums: { x: number; z: number; blown: number; washed: number };
    sources: { at: Point; puffedAt: number; wisp: number }[];
    /** Their numbers end the body. */
    wisps: { scent: string; spread: number; numbers: number }[];
  };
}

/** The body is doubles. For each polygon: its name, area id and count; for each record: its scent, stored strength and time. */
export function readOldField({ version, head: given, body }: SaveFile, graph: ScentGraph): SavedField {
  const head = given as OldFieldHead;
  const { time, air } = head;
  // Without `air`, the wind moved scent along the ground.
  const { wind, air: hadAir } = head.options;
  const options = { ...head.options, air: hadAir || wind.x !== 0 || wind.z !== 0 || ('auto' as const) };
  let at = 0;
  const next = (): number => body.getFloat64(8 * at++, true);
  const airAt = body.byteLength / 8 - (air?.wisps.reduce((sum, wisp) => sum + wisp.numbers, 0) ?? 0);
  const listed: PlacedRecord[] = [];
  const seen = new Map<string, number>();
  while (at < airAt) {
    const [x, y, z] = [next(), next(), next()];
    // Version 1 cannot tell apart polygons that share a centre, so they take their lists in turn.
    const nth = version > 1 ? next() : (seen.get(`${x} ${y} ${z}`) ?? 0);
    seen.set(`${x} ${y} ${z}`, nth + 1);
    const [areaId, points] = [next(), version <= 2 ? partsOfCell(graph, { x, y, z }) : [{ x, y, z }]];
    for (let left = next(); left > 0; left--) {
      const [scent, strength, saved] = [head.scents[next()], next(), next()];
      // Up to version 2 no footprint was older than the clock, and −1 stood for drift.
      const record = {
        scent,
        strength,
        time: version <= 2 && saved < 0 ? DRIFTED : saved,
        areaId,
        nth,
        clock: OWN_CLOCK,
      };
      for (const point of points) listed.push({ ...record, point });
    }
  }
  const resolved = resolveOptions(defaultOptions, options);
  const weather = { options: resolved, holds: holdsOf(resolved), natures: new NatureTable(resolved) };
  const decay = head.decay?.map(([areaId, count, atTime, scaledOut]): SavedField['units'][number] => {
    const halvings = count + halvingsIn(weather, areaId, 0, time - atTime);
    return [areaId, 2 ** Math.min(1000, halvings), scaledOut + halvings];
  });
  const closed = head.closed.flatMap(([x, y, z, nth]) =>
    partsOfCell(graph, { x, y, z }).map((part) => loadPolygon(graph, [part.x, part.y, part.z, nth])),
  );
  return {
    options,
    time,
    timing: { dueAt: head.sweepAt, turnover: 0 },
    units: head.units ?? decay ?? [],
    tiles: [],
    doors: head.doorways ?? [],
    closed: [
      ...(head.doors ?? []),
      ...closed.flatMap((polygon) => (polygon < 0 ? [] : [cornersOf(graph.mesh, polygon)])),
    ],
    erasures: [],
    clocks: (head.senders ?? []).map(([id, clock], index) => [id, { ...clock, key: index + 1, via: id }]),
    air: air && readOldAir(time, air, next),
    listed,
    parked: (head.parked ?? []).flatMap(({ centre: point, areaId, halvings, records }) =>
      records.map(({ scent, strength, time: laidAt }) => {
        return {
          scent,
          strength: Math.log2(strength) + halvings,
          time: laidAt ?? DRIFTED,
          point,
          areaId,
          clock: OWN_CLOCK,
        };
      }),
    ),
  };
}

/** Puffs were kept in the air's own frame, and on no polygon. They find one at their first move. */
function readOldAir(
  time: number,
  { sums, sources, wisps }: NonNullable<OldFieldHead['air']>,
  next: () => number,
): SavedAir {
  const plumes = wisps.map(({ scent, numbers }) => {
    const puffs = Array.from({ length: numbers / 7 }, () => {
      const [x, y, z, amount, bornAt, blown, washed] = Array.from({ length: 7 }, next);
      const place = { x: x + sums.x, y, z: z + sums.z, polygon: -1 };
      const radius = WIDTH.atFirst + WIDTH.perMetre * (sums.blown - blown) + WIDTH.perSecond * (time - bornAt);
      return { ...newPuff(place, amount * Math.exp(washed - sums.washed), time), radius, bornAt };
    });
    return { scent, startedAt: time, beats: -1, side: 1, puffs };
  });
  return {
    count: plumes.length,
    plumes,
    sources: sources.map(({ at, puffedAt, wisp }) => ({ ...newSource(wisps[wisp].scent, at, puffedAt), plume: wisp })),
  };
}

/** Version 3. A footprint is five 32-bit floats (x, y, z, log₂ of the strength, age), two bytes of width, and the area id. */
export function readOldExtract({ head, body }: SaveFile): Extract {
  const { sender, time, scents } = head as { sender: number; time: number; scents: [name: string, count: number][] };
  const records = scents
    .flatMap(([scent, length]) => Array.from({ length }, () => scent))
    .map((scent, index) => {
      const [x, y, z, strength, age] = [0, 4, 8, 12, 16].map((at) => body.getFloat32(23 * index + at, true));
      return {
        scent,
        strength,
        time: age,
        point: { x, y, z },
        areaId: body.getUint8(23 * index + 22),
        clock: OWN_CLOCK,
      };
    });
  return { clocks: [[OWN_CLOCK, sender, time]], erasures: [], records };
}

/** Up to version 2 a cell could lie on several tiles. Now each tile has its own part, and these are their centres. */
function partsOfCell(graph: ScentGraph, centre: Point): Point[] {
  const { mesh, cellSize } = graph;
  const under = cellSize === undefined ? -1 : graph.nearest(centre, cellSize);
  if (
    cellSize === undefined ||
    under < 0 ||
    (centreOf(mesh, under).x === centre.x && centreOf(mesh, under).z === centre.z)
  )
    return [centre];
  const squareOf = ({ x, z }: Point): string => `${Math.floor(x / cellSize)} ${Math.floor(z / cellSize)}`;
  const parts = new Set([under]);
  for (const part of parts) {
    for (const { target, jump } of mesh.linksOf(part)) {
      const isAlike = !jump && mesh.areaIds[target] === mesh.areaIds[under];
      if (isAlike && squareOf(centreOf(mesh, target)) === squareOf(centre)) parts.add(target);
    }
  }
  return Array.from(parts, (part) => centreOf(mesh, part));
}
