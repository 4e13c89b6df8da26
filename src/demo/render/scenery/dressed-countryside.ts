import type { Countryside } from '../../level/countryside/index.js';
import type { Tree } from '../../level/countryside/woods.js';
import { randomSequence, smoothstep } from '../../level/noise.js';
import { distanceToRectangle, plan } from '../../level/countryside/plan.js';
import { Shapes, type Paint } from '../../level/shapes.js';
import { cross, unit } from '../../level/vector.js';
import type { Point } from 'navscent';
import { Layer, type Atmosphere } from '../atmosphere.js';
import type { Frame } from '../frame.js';
import { makeMesh, makeTexture, type Geometry } from '../meshes.js';
import { BakedLight, LIGHT_MAP } from './baked-light.js';
import { addFittings, addPaving, addRoofs, lamps } from './buildings.js';
import { addEveningLife } from './evening-life.js';
import { addCanopy, addPebbles, addReeds } from './foliage.js';
import { addFarLand, addFarWoods, addHedge, streamSurface } from './far-land.js';
import { makeGrass } from './grass.js';
import type { Scenery } from './scenery.js';
import { groundShader, MAX_CLEARINGS, propShader, waterShader } from './scenery-shaders.js';

interface Painted {
  readonly positions: ArrayLike<number>;
  readonly paints: readonly Paint[];
  /** Metres that it sways, for each metre above the ground. */
  readonly sway?: number;
  /** Lit as the ground is, whichever way it faces. */
  readonly groundLit?: boolean;
  /** The pivot of the tree that a vertex belongs to, so that a tree fades as a whole. */
  pivotAt?(x: number, z: number): number[] | undefined;
}

interface Baked {
  readonly ground: Geometry;
  readonly props: Geometry;
  readonly cover: Geometry;
  readonly lightMap: Uint8Array;
  readonly turfMap: Uint8Array;
}

function joined(lists: readonly ArrayLike<number>[]): Float32Array {
  const all = new Float32Array(lists.reduce((sum, { length }) => sum + length, 0));
  lists.reduce((at, list) => (all.set(list, at), at + list.length), 0);
  return all;
}

function vertexPaints(parts: readonly Painted[]): Float32Array {
  const paints = parts.flatMap((part) => part.paints);
  const all = new Float32Array(paints.length * 12);
  for (let vertex = 0; vertex < paints.length * 3; vertex++) all.set(paints[Math.floor(vertex / 3)], vertex * 4);
  return all;
}

function groundGeometry(terrain: Painted, bare: Painted): Geometry {
  const p = joined([terrain.positions, bare.positions]);
  const facing = new Float32Array((p.length / 3) * 4);
  for (let at = 0; at < p.length; at += 9) {
    const [u, v] = [at + 3, at + 6].map((to) => [p[to] - p[at], p[to + 1] - p[at + 1], p[to + 2] - p[at + 2]] as const);
    const normal = [...unit(cross(u, v)), at < terrain.positions.length ? 1 : 0];
    for (let corner = 0; corner < 3; corner++) facing.set(normal, (at / 3 + corner) * 4);
  }
  return { positions: p, attributes: { paint: vertexPaints([terrain, bare]), facing } };
}

function litGeometry(baked: BakedLight, parts: readonly Painted[]): Geometry {
  const lights = parts.map(({ positions, sway = 0, groundLit = false }) =>
    baked.vertexLight(positions, groundLit).map((value, i) => (i % 4 === 3 ? Math.max(0, value) * sway : value)),
  );
  const pivots = parts.map(({ positions: p, pivotAt }) => {
    const pivot = new Float32Array((p.length / 3) * 4);
    for (let at = 0; at < p.length; at += 3)
      pivot.set(pivotAt?.(p[at], p[at + 2]) ?? [p[at], p[at + 1], p[at + 2]], (at / 3) * 4);
    return pivot;
  });
  return {
    positions: joined(parts.map(({ positions }) => positions)),
    attributes: { paint: vertexPaints(parts), light: joined(lights), pivot: joined(pivots) },
  };
}

function sculpted(sway: number, ...sculptors: ((shapes: Shapes) => void)[]): Painted {
  const shapes = new Shapes();
  for (const sculpt of sculptors) sculpt(shapes);
  return { positions: shapes.positions, paints: shapes.paints, sway };
}

/** Metres from a tree's foot within which the level's triangles are its trunk, and the opacity that a faded trunk keeps. */
const TRUNK = { radius: 0.8, opacity: 0.75 };

const pivotOf = ({ foot: [x, y, z] }: Tree, opacity: number): number[] => [x, y + 4.5, z, opacity];

function bake({ triangles: { positions }, dressing: { paints, terrainTriangles, trees } }: Countryside): Baked {
  const terrain = { positions: positions.subarray(0, terrainTriangles * 9), paints: paints.slice(0, terrainTriangles) };
  const solids: Painted = {
    positions: positions.subarray(terrainTriangles * 9),
    paints: paints.slice(terrainTriangles),
    pivotAt(x, z) {
      const tree = trees.find(({ foot }) => (foot[0] - x) ** 2 + (foot[2] - z) ** 2 < TRUNK.radius ** 2);
      return tree && pivotOf(tree, TRUNK.opacity);
    },
  };
  const random = randomSequence(11);
  const canopies = trees.map((tree): Painted => ({
    ...sculpted(0.022, (shapes) => addCanopy(shapes, tree, random)),
    pivotAt: () => pivotOf(tree, 0),
  }));
  const [roofs, hedge] = [sculpted(0, addRoofs), sculpted(0, addHedge)];
  const light = new BakedLight(
    terrain.positions,
    [solids, ...canopies, roofs, hedge].map(({ positions }) => positions),
    lamps,
  );
  return {
    ground: groundGeometry(terrain, sculpted(0, addPaving, addFarLand)),
    props: litGeometry(light, [
      solids,
      hedge,
      sculpted(0, addFittings, addPebbles, addFarWoods),
      { ...sculpted(0.25, addReeds), groundLit: true },
    ]),
    cover: litGeometry(light, [roofs, ...canopies]),
    lightMap: light.groundMap(),
    turfMap: light.turfMap(),
  };
}

/** The countryside is always the same, so coming back to it costs no second bake. */
let baked: Baked | undefined;

/** Metres round the line of sight: from the camera that runs with the pack, from the map, and more under the barn's roof. */
const CLEARS = { running: 5.4, map: 4, indoors: 3 };

/** Where roofs and crowns must part. On the map that is over all that matters, as far as the shader has room. */
function seenThroughCover({ animals, world, followed, view }: Frame): number[] {
  const isMap = view.camera === 'top' || view.map || !followed;
  const watched = [...animals.filter((placed) => placed.watched), ...world.sources].map(({ position }) => position);
  const points = isMap ? [world.den ?? [], watched].flat() : [followed];
  return points.slice(0, MAX_CLEARINGS).flatMap(({ x, y, z }: Point) => {
    const indoors = smoothstep(2.5, 0, distanceToRectangle(plan.barn, x, z));
    return [x, y, z, (isMap ? CLEARS.map : CLEARS.running) + CLEARS.indoors * indoors];
  });
}

export function dressedCountryside(atmosphere: Atmosphere, level: Countryside): Scenery {
  baked ??= bake(level);
  const lightMap = makeTexture(atmosphere.scene, baked.lightMap, LIGHT_MAP.size);
  const props = atmosphere.material(propShader);
  const roofsAndCrowns = makeMesh(props, Layer.props, baked.cover);
  const grass = makeGrass(atmosphere, lightMap, baked.turfMap);
  return {
    meshes: [
      makeMesh(atmosphere.material(groundShader).setTexture('lightMap', lightMap), Layer.ground, baked.ground),
      makeMesh(props, Layer.props, baked.props),
      makeMesh(atmosphere.material(waterShader).setTexture('lightMap', lightMap), Layer.water, streamSurface()),
      roofsAndCrowns,
      grass,
    ],
    burrow: level.places.den,
    draw(frame, { air }): void {
      const { view } = frame;
      roofsAndCrowns.isVisible = !view.navmesh;
      grass.isVisible = !view.navmesh && view.camera === 'follow';
      const clearings = seenThroughCover(frame);
      props.setInt('clearingCount', clearings.length / 4);
      if (clearings.length > 0) props.setArray4('clearings', clearings);
      if (!view.navmesh && !frame.nose) addEveningLife(air, frame);
    },
  };
}
