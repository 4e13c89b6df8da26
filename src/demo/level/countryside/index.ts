import type { Point } from 'navscent';
import type { Level } from '../level.js';
import { addBridge, bridgeTop, bridgeVolume } from './bridge.js';
import { addFarm, farmGates, farmVolumes, loftSpot } from './farm.js';
import { addMaze } from './maze.js';
import { plan } from './plan.js';
import { Shapes, type Paint } from '../shapes.js';
import type { Vec3 } from '../vector.js';
import { addLand, landHeight, waterVolumes } from './landform.js';
import { addTrunksAndRocks, plantTrees, type Tree } from './woods.js';

export interface Countryside extends Level {
  readonly dressing: {
    /** One for each of the level's triangles. */
    readonly paints: readonly Paint[];
    /** How many of the triangles, from the first, are terrain. */
    readonly terrainTriangles: number;
    readonly trees: readonly Tree[];
  };
}

export function isCountryside(level: Level): level is Countryside {
  return 'dressing' in level;
}

function places(): Record<string, Point> {
  const onTerrain = (x: number, z: number): Vec3 => [x, landHeight(x, z), z];
  const spots: Record<string, Vec3> = {
    ...Object.fromEntries(Object.entries(plan.places).map(([name, [x, z]]) => [name, onTerrain(x, z)])),
    bridge: bridgeTop,
    underBridge: onTerrain(bridgeTop[0], bridgeTop[2]),
    loft: loftSpot,
  };
  return Object.fromEntries(Object.entries(spots).map(([name, [x, y, z]]) => [name, { x, y, z }]));
}

/** The built-in level, the same on every call. */
export function countryside(): Countryside {
  const shapes = new Shapes();
  const trees = plantTrees();
  addLand(shapes);
  const terrainTriangles = shapes.paints.length;
  addBridge(shapes);
  addFarm(shapes);
  addMaze(shapes);
  addTrunksAndRocks(shapes, trees);
  const positions = new Float32Array(shapes.positions);
  return {
    name: plan.name,
    triangles: { positions, indices: Uint32Array.from({ length: positions.length / 3 }, (_, i) => i) },
    volumes: [bridgeVolume, ...waterVolumes(), ...farmVolumes()],
    gates: farmGates(),
    places: places(),
    dressing: { paints: shapes.paints, terrainTriangles, trees },
  };
}
