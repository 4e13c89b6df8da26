import type { Point } from 'navscent';
import { boundsOf, sizeOf } from '../bounds.js';
import { groundFrom } from '../build-ground.js';
import { CRAMPED_AREA, type Ground } from '../ground.js';
import type { AreaKind, ConnectedArea } from '../navmesh/rank-areas.js';
import type { Vec3 } from '../vector.js';
import type { BuiltLevel } from './built-level.js';
import type { SettingsInForce } from './level-settings.js';
import { roughly } from './wording.js';

/** About one connected area of a level. */
export interface LevelReport extends Pick<SettingsInForce, 'scale' | 'up' | 'baked'> {
  /** Metres along x, y and z of the whole level, with Y up. */
  readonly size: Vec3;
  /** In the file, counting every instance. */
  readonly triangles: number;
  readonly polygons: number;
  /** m², seen from above. */
  readonly walkableArea: number;
  /** In the level's own frame, after scale and up axis. */
  readonly heightRange: readonly [lowest: number, highest: number];
  /** The objects, groups and materials that were left out, whether guessed or given. */
  readonly leftOut: readonly string[];
  /** What was assumed or looks wrong. Plain text. */
  readonly notes: readonly string[];
}

export interface LoadedLevel extends Pick<BuiltLevel, 'pieces' | 'aside' | 'guess' | 'statedUnit'> {
  /** On the best area. The caller destroys it. */
  readonly ground: Ground;
  /** The best first, in the navmesh's frame. `area` below is an index into these. */
  readonly areas: readonly ConnectedArea[];
  /** Add this to a point of the navmesh to get back to the level's own frame. Zero unless the level lay far away. */
  readonly offset: Point;
  readonly settings: SettingsInForce;
  report(area?: number): LevelReport;
  /** A new ground with a navmesh of its own, copied and not rebuilt. The caller destroys it. */
  groundFor(area: number): Ground;
}

const DOUBTS: Readonly<Record<Exclude<AreaKind, 'ground'>, string>> = {
  rim: 'a bare rim round the level',
  roof: 'a roof',
  'inside-solid': 'the inside of a solid, or a room whose walls face out',
  backdrop: 'a backdrop under the level',
};

/** Brings a built level to life in this thread, whose Recast must be initialised. */
export function openLevel(built: BuiltLevel): LoadedLevel {
  const { level, plan, navMeshBytes, areas, offset, settings, pieces, aside, guess, statedUnit, leftOut } = built;
  const { scale, up, baked } = settings;
  const size = sizeOf(boundsOf(level.triangles));
  const areaAt = (index: number): ConnectedArea => {
    if (index in areas) return areas[index];
    throw new RangeError(`area must be from 0 to ${areas.length - 1}, not ${index}`);
  };
  const groundFor = (index: number): Ground => groundFrom(level, plan, navMeshBytes, areaAt(index).home);
  const report = (index = 0): LevelReport => {
    const area = areaAt(index);
    return {
      size,
      scale,
      up,
      baked,
      triangles: built.triangles,
      polygons: area.polygons,
      walkableArea: area.walkableArea,
      heightRange: [area.heightRange[0] + offset.y, area.heightRange[1] + offset.y],
      leftOut,
      notes: [...built.notes, ...notesOnArea(area, areas)],
    };
  };
  return { ground: groundFor(0), areas, offset, settings, pieces, aside, guess, statedUnit, report, groundFor };
}

function notesOnArea(area: ConnectedArea, all: readonly ConnectedArea[]): string[] {
  const notes = [];
  const largest = all.reduce((a, b) => (b.walkableArea > a.walkableArea ? b : a));
  if (area.kind !== 'ground') {
    notes.push(`This area looks like ${DOUBTS[area.kind]}. If the real floor is missing, check the scale.`);
  } else if (largest.kind !== 'ground') {
    notes.push(`Passed over an area of ${roughly(largest.walkableArea)} m² that looks like ${DOUBTS[largest.kind]}.`);
  }
  if (area.kind === 'ground' && area.faceDown > 0.1) {
    notes.push('Some of its floors are wound face down; they are walked on all the same.');
  }
  if (area.walkableArea < CRAMPED_AREA) {
    const remedy =
      all[0].walkableArea < CRAMPED_AREA ? 'If it is a small model, set a larger scale' : 'Choose a larger area';
    notes.push(`It has only ${roughly(area.walkableArea)} m² to hunt on, which is no room for a chase. ${remedy}.`);
  }
  return notes;
}
