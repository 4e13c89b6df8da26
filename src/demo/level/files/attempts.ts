import { exportNavMesh } from 'recast-navigation';
import { boundsOf, sizeOf } from '../bounds.js';
import { CRAMPED_AREA } from '../ground.js';
import type { Finish } from '../level.js';
import { buildNavMesh, finish } from '../navmesh/build-navmesh.js';
import { planBuild } from '../navmesh/build-plan.js';
import { rankAreas } from '../navmesh/rank-areas.js';
import type { BuiltLevel } from './built-level.js';
import type { LevelSettings, SettingsInForce } from './level-settings.js';
import { USUAL_WALL } from './prepare/guess-scale.js';
import type { PreparedLevel } from './prepare/prepare-level.js';
import { toTriangles } from './prepare/recentre.js';
import { showFloors } from './show-floors.js';

/** One build of a level. Its `areas` may be empty. */
export type Attempt = Pick<BuiltLevel, 'level' | 'settings' | 'plan' | 'navMeshBytes' | 'areas' | 'offset'>;

/** What a level is, whatever its scale. */
interface Identity {
  readonly name: string;
  readonly finishes: readonly Finish[];
}

/** m² that an enlarged model must offer, and below which a level that is lower than its walker is no place at all. */
const ROOMY_AREA = 150;
const TABLE_TOP = 10;
const ENLARGEMENTS = [1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000];
/** An agent radius, in metres, that passes doors of 0.7 m, and the most m² on which a second build is quick. */
const SLIM_RADIUS = 0.25;
const QUICK_AREA = 3000;

/** Builds a level, and again if the result shows that a setting which the user left open was wrong. Adds to `notes`. */
export function bestAttempt(
  identity: Identity,
  prepared: PreparedLevel,
  given: Partial<LevelSettings>,
  onProgress: (share: number) => void,
): Attempt {
  const { settings, guess, statedUnit, notes } = prepared;
  const first = attempt(identity, prepared, settings, onProgress);
  if (settings.baked) return first;

  const misfit = (scale: number): number => Math.abs(Math.log((guess.wallHeight * scale) / USUAL_WALL));
  const scale = ENLARGEMENTS.reduce((best, next) => (misfit(next) < misfit(best) ? next : best));
  if ((given.scale ?? 'auto') === 'auto' && !statedUnit && scale > 1 && groundArea(first) < CRAMPED_AREA) {
    const enlarged = attempt(identity, prepared, { ...settings, scale });
    // Enlarging opens a model's doors and corridors. That it narrows the margin round any ground tells nothing.
    const withMargin = (Math.sqrt(groundArea(first)) + 2 * settings.agentRadius) ** 2;
    const fitsOnTable = groundArea(first) < TABLE_TOP && sizeOf(boundsOf(prepared.soup))[1] < settings.agentHeight;
    if (groundArea(enlarged) > Math.max(ROOMY_AREA, fitsOnTable ? 0 : 1.1 * withMargin * scale ** 2)) {
      notes.push(`Assumed a scale of ${scale}, since it looks like a model. If that is wrong, set the scale.`);
      return enlarged;
    }
  }

  const [most, next] = [groundArea(first), groundArea(first, 1)];
  if (given.agentRadius === undefined && most < QUICK_AREA && next > most / 10) {
    const slim = attempt(identity, prepared, { ...settings, agentRadius: SLIM_RADIUS });
    if (groundArea(slim) > 1.1 * most + next / 2) {
      notes.push(`Its doors are narrow, so the agent radius is ${SLIM_RADIUS} m.`);
      return slim;
    }
  }
  return first;
}

function attempt(
  { name, finishes }: Identity,
  { soup }: PreparedLevel,
  settings: SettingsInForce,
  onProgress?: (share: number) => void,
): Attempt {
  const { triangles, offset } = toTriangles(soup, settings.scale);
  const level = {
    name,
    triangles,
    volumes: [],
    gates: [],
    places: {},
    pieces: { ofVertex: soup.pieceOfVertex, finishes },
  };
  const plan = planBuild(triangles, settings, settings.baked ? 'navmesh' : 'model');
  const navMesh = finish(buildNavMesh(level, plan), onProgress);
  try {
    const areas = rankAreas(navMesh, triangles, settings);
    const shown = { ...level, triangles: showFloors(triangles, plan, areas) };
    return {
      level: { ...shown, offset, scale: settings.scale },
      settings,
      plan,
      navMeshBytes: exportNavMesh(navMesh),
      areas,
      offset,
    };
  } finally {
    navMesh.destroy();
  }
}

/** m² of an area, unless that is only a roof or the like. */
function groundArea({ areas }: Attempt, index = 0): number {
  return areas.at(index)?.kind === 'ground' ? areas[index].walkableArea : 0;
}
