import type { FieldOptions, Point } from 'navscent';
import type { Animal } from '../animals/animal.js';
import type { Settings } from '../settings/parameters.js';
import type { Outcome } from '../view.js';
import type { Source } from '../ground/sources.js';
import type { World } from './world.js';

interface Placed extends Point {
  id: number;
  scent: string;
}

interface AnimalSnapshot extends Placed {
  species: string;
  state: string;
}

export interface Snapshot {
  time: number;
  polygons: number;
  catches: number;
  escapes: number;
  outcome: Outcome | null;
  scenario: string;
  settings: Settings;
  field: FieldOptions;
  hounds: (AnimalSnapshot & { name: string; reason: string | null })[];
  prey: AnimalSnapshot[];
  bystanders: AnimalSnapshot[];
  decoys: (Placed & { radius: number })[];
  meat: Placed[];
  carcasses: Placed[];
  /** Every source of scent, these included. */
  sources: Placed[];
  crates: Point[];
  gates: (Point & { name: string; open: boolean })[];
}

/** Plain data that shares nothing with the world. */
export function snapshotOf(
  world: Pick<World, 'time' | 'field' | 'scenario' | 'settings' | 'population' | 'referee' | 'sources' | 'barriers'>,
): Snapshot {
  const { population, referee, sources, barriers } = world;
  const placed = ({ id, scent, position }: Animal | Source): Placed => ({ id, scent, ...position });
  const animal = (one: Animal): AnimalSnapshot => ({ ...placed(one), species: one.species, state: one.activity });
  return structuredClone({
    time: world.time,
    polygons: world.field.graph.size,
    catches: referee.catches,
    escapes: referee.escapes,
    outcome: referee.outcome ?? null,
    scenario: world.scenario.id,
    settings: world.settings,
    field: { ...world.field.options, blocksAir: null },
    hounds: population.hounds.map((hound) => ({
      ...animal(hound),
      name: hound.name,
      reason: hound.decision?.reason ?? null,
    })),
    prey: population.prey.map(animal),
    bystanders: population.deer.map(animal),
    decoys: sources.ofKind('decoy').map((decoy) => ({ ...placed(decoy), radius: decoy.radius })),
    meat: sources.ofKind('meat').map(placed),
    carcasses: sources.ofKind('carcass').map(placed),
    sources: sources.all.map(placed),
    crates: barriers.crates.map(({ position }) => position),
    gates: barriers.gates.map(({ name, open, from, to }) => ({
      name,
      open,
      x: (from.x + to.x) / 2,
      y: from.y,
      z: (from.z + to.z) / 2,
    })),
  });
}
