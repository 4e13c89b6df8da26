import type { Point, ScentField } from 'navscent';
import { syncTiles } from 'navscent/recast';
import { Area, type Gate, type Obstacle } from '../../level/level.js';
import { distance, minBy } from '../basics/space.js';
import type { GateView } from '../view.js';
import type { Terrain } from './terrain.js';

/** Metres along a side. */
const CRATE_SIZE = 2.2;

/** What can be put in the way while the hunt runs: gates, which shut polygons, and crates, which rebuild tiles. */
export class Barriers {
  gates: readonly GateView[];
  crates: readonly Obstacle[] = [];

  constructor(
    private readonly terrain: Terrain,
    private readonly field: ScentField,
    levelsOwn: readonly Gate[],
  ) {
    this.gates = terrain.ground.level.gates.map((gate) => {
      const number = levelsOwn.findIndex(({ name }) => name === gate.name);
      return { ...gate, open: true, number: number < 0 ? undefined : number };
    });
  }

  setGate(index: number, open: boolean): void {
    this.gates = this.gates.map((gate, at) => (at === index ? { ...gate, open } : gate));
    this.hangGates();
  }

  setCrates(positions: readonly Point[]): void {
    this.crates = positions.map((position) => ({ position, size: CRATE_SIZE }));
    this.terrain.ground.setObstacles(this.crates);
    syncTiles(this.field, this.terrain.ground.navMesh);
    this.terrain.follow(this.field.graph);
    this.hangGates();
  }

  /** Reads the navmesh anew, with cells or without. Scent stays where it lay. */
  setCells(hasCells: boolean): void {
    this.terrain.survey(hasCells);
    this.field.remap(this.terrain.graph);
    this.hangGates();
  }

  /** Leaves the ground as it was found, for the next world. */
  clear(): void {
    for (const [index, gate] of this.gates.entries()) if (!gate.open) this.setGate(index, true);
    this.terrain.ground.restore();
  }

  private hangGates(): void {
    const { graph, polygons } = this.terrain;
    for (const polygon of polygons.refs) {
      if (polygons.areaId(polygon) !== Area.gate) continue;
      const centre = polygons.centre(polygon);
      const open = minBy(this.gates, ({ from, to }) => distance(from, centre) + distance(to, centre))?.open ?? true;
      this.terrain.setOpen(polygon, open);
      for (const ref of graph.refsOf(polygon)) this.field.setClosed(ref, !open);
    }
  }
}
