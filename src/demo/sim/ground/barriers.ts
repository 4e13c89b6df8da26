import type { Door, Point, ScentField } from 'navscent';
import { syncTiles } from 'navscent/recast';
import { Area, type Gate, type Obstacle } from '../../level/level.js';
import { TriangleIndex } from '../../level/triangle-index.js';
import { ahead, bearing, closestBetween, distance, minBy } from '../basics/space.js';
import type { GateView } from '../view.js';
import { DOOR } from './planned-ground.js';
import type { Terrain } from './terrain.js';

/** Metres along a side. */
const CRATE_SIZE = 2.2;

/** What can be put in the way while the hunt runs: gates, which shut polygons and doors, and crates, which rebuild tiles. */
export class Barriers {
  gates: readonly GateView[];
  crates: readonly Obstacle[] = [];
  /** By gate. */
  private readonly doors: readonly (Door | undefined)[];

  constructor(
    private readonly terrain: Terrain,
    private readonly field: ScentField,
    levelsOwn: readonly Gate[],
  ) {
    this.gates = terrain.ground.level.gates.map((gate) => {
      const number = levelsOwn.findIndex(({ name }) => name === gate.name);
      return { ...gate, open: true, number: number < 0 ? undefined : number };
    });
    this.doors = this.gates.map((gate) => doorIn(gate, field));
    field.configure({ blocksAir: (from, to) => this.blocksAir(from, to) });
  }

  setGate(index: number, open: boolean): void {
    this.gates = this.gates.map((gate, at) => (at === index ? { ...gate, open } : gate));
    const door = this.doors[index];
    if (door) door.closed = !open;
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

  /** Air crosses a ditch or a low fence, which the navmesh cannot tell from a wall. A crate counts as a ball. */
  private blocksAir(from: Point, to: Point): boolean {
    const isInTheWay = ({ position, size }: Obstacle): boolean => {
      const middle = { ...position, y: position.y + size / 2 };
      return distance(closestBetween(from, to, middle), middle) < 0.6 * size;
    };
    const level = TriangleIndex.of(this.terrain.ground.level.triangles);
    return this.crates.some(isInTheWay) || level.isBetween([from.x, from.y, from.z], [to.x, to.y, to.z]);
  }

  /** Keeps the crowd out of shut gateways. The field's doors stay where they are by themselves. */
  private hangGates(): void {
    const { polygons } = this.terrain;
    for (const polygon of polygons.refs) {
      if (polygons.areaId(polygon) !== Area.gate) continue;
      const centre = polygons.centre(polygon);
      const open = minBy(this.gates, ({ from, to }) => distance(from, centre) + distance(to, centre))?.open ?? true;
      this.terrain.setOpen(polygon, open);
    }
  }
}

/** A plan may have a door where there is no ground, which the field refuses. Staging reports that as a fault of the plan. */
function doorIn({ from, to }: Gate, field: ScentField): Door | undefined {
  const way = bearing(from, to);
  try {
    return field.addDoor(ahead(from, way, -DOOR.overlap), ahead(to, way, DOOR.overlap));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
