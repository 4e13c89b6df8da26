import { ScentField, Trail } from 'navscent';
import { graphFromNavMesh, syncTiles } from 'navscent/recast';
import { init } from 'recast-navigation';
import { median } from '../../src/demo/sim/trials/summary.js';
import { boxes } from '../support/meshes.js';
import { tiledGround } from '../support/tiles.js';

const TILE = 32;
const options = { halfLife: 60, diffusion: 0.1 };

function timed(call) {
  const started = performance.now();
  call();
  return performance.now() - started;
}

/** Milliseconds to read a mesh of 32 m tiles into 2 m cells, and to take in one tile that a barrel has changed under a trail. */
export async function tileCosts(sizes) {
  await init();
  const worlds = sizes.map(([columns, rows]) => {
    const ground = tiledGround(boxes([[0, -1, 0, columns * TILE, 0, rows * TILE]]), TILE, 0.5);
    const read = () => graphFromNavMesh(ground.navMesh, { cellSize: 2 });
    const field = new ScentField(read(), options);
    const trail = new Trail(field, 'fox');
    for (let x = 10; x < 100; x += 0.2) {
      field.advance(0.05);
      trail.moveTo({ x, y: 0, z: 45 });
    }
    return { ground, field, read: median([0, 1, 2].map(() => timed(read))), syncs: [] };
  });
  for (let round = 0; round < 100; round++) {
    for (const { ground, field, syncs } of worlds) {
      const barrel = ground.addBarrel({ x: 40 + (round % 16), y: 0, z: 48 });
      syncs.push(timed(() => syncTiles(field, ground.navMesh)));
      ground.removeBarrel(barrel);
      syncs.push(timed(() => syncTiles(field, ground.navMesh)));
    }
  }
  return worlds.map(({ ground, read, syncs }) => (ground.destroy(), { read, sync: median(syncs), first: syncs[0] }));
}

/** Ten walkers cross 10 km at 5 m/s, with the 15 tiles round them loaded. For each kilometre, a tick's milliseconds and the bytes in use. */
export async function streamedWalk(bytesInUse) {
  await init();
  const columns = Math.ceil(10_100 / TILE);
  const ground = tiledGround(boxes([[0, -1, 0, columns * TILE, 0, 3 * TILE]]), TILE, 0.5);
  const each = (change, column) => [0, 1, 2].forEach((row) => change(column, row));
  for (let column = 3; column < columns; column++) each(ground.unload, column);
  const before = bytesInUse();
  const field = new ScentField(graphFromNavMesh(ground.navMesh, { cellSize: 2 }), options);
  const trails = Array.from({ length: 10 }, (_, index) => new Trail(field, `walker ${index}`));
  const kilometres = [];
  let [column, spent] = [0, 0];
  for (let tick = 1; tick <= 60_000; tick++) {
    const x = 2 + tick / 6;
    const hasMoved = Math.floor(x / TILE) > column;
    if (hasMoved) {
      each(ground.load, ++column + 2);
      each(ground.unload, column - 3);
    }
    spent += timed(() => {
      if (hasMoved) syncTiles(field, ground.navMesh);
      field.advance(1 / 30);
      trails.forEach((trail, index) => trail.moveTo({ x, y: 0, z: 10 + 8 * index }));
    });
    if (tick % 6000 > 0) continue;
    kilometres.push({ tick: spent / 6000, bytes: bytesInUse() - before });
    spent = 0;
  }
  ground.destroy();
  return kilometres;
}
