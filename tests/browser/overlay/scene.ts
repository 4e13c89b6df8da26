// Runs in the page: what every engine draws, and how its picture is taken.
import { graphFromPolygons, ScentField, Trail } from 'navscent';
import { graphFromNavMesh, syncTiles } from 'navscent/recast';
import { init } from 'recast-navigation';
import { gridGraph } from '../../babylon/grid.js';
import { tiledGround } from '../../support/tiles.js';

export const SIZE = 192;
const SIDE = 10;
/** On 20 m of level ground, a trail runs along z = 9, and a faint one along z = 3. A box stands on the first. */
const PLACES = { west: [3, 0, 9], east: [17, 0, 9], faint: [9, 0, 3], bare: [9, 0, 17], box: [11, 0, 9] };

export const style = { colour: (scent) => (scent === 'fox' ? '#ff8000' : '#8000ff') };
export const makeCanvas = () => Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE });

export function layScent() {
  const field = new ScentField(gridGraph(SIDE), { maskingRatio: 0.1 });
  for (let column = 0; column < SIDE; column++) {
    field.deposit(4 * SIDE + column, 'fox', 1);
    field.deposit(SIDE + column, 'fox', 0.06);
  }
  // A masked trail, which is hatched.
  for (const column of [0, 1, 2]) {
    field.deposit(7 * SIDE + column, 'fox', 1);
    field.deposit(7 * SIDE + column, 'decoy', 50);
  }
  return field;
}

await init();
let ground: ReturnType<typeof tiledGround>;

/** Each changes the field or the overlay once it has been drawn, in any engine. */
export const CHANGES = {
  'no overlay': ({ overlay }) => overlay.dispose(),
  diagram: ({ overlay }) => overlay.configure({ flat: () => '#304050', outlined: 55, edgeOpacity: 0.3 }),
  'minutes later': ({ overlay }) => overlay.field.advance(180),
  plume({ overlay: { field } }) {
    field.configure({ air: true, wind: { x: 2, z: 0 } });
    const trail = new Trail(field, 'fox');
    for (let tick = 0; tick < 60; tick++) {
      field.advance(0.1);
      trail.moveTo({ x: 3, y: 0, z: 17 });
    }
  },
  'on tiles'({ overlay: { field } }) {
    ground = tiledGround({ positions: [0, 0, 0, 0, 0, 20, 20, 0, 20, 20, 0, 0], indices: [0, 1, 2, 0, 2, 3] });
    field.remap(graphFromNavMesh(ground.navMesh, { cellSize: 2 }));
  },
  'no ground': ({ overlay }) => (overlay.field = new ScentField(graphFromPolygons([], []))),
  'ground again': ({ overlay }) => (overlay.field = layScent()),
  barrel: ({ overlay }) => (ground.addBarrel({ x: 3, y: 0, z: 9 }, 1.5), syncTiles(overlay.field, ground.navMesh)),
  'east unloaded': ({ overlay }) => (ground.unload(2, 1), syncTiles(overlay.field, ground.navMesh)),
  'east loaded': ({ overlay }) => (ground.load(2, 1), syncTiles(overlay.field, ground.navMesh)),
};

/**
 * The whole picture as RGBA, and the `[red, green, blue]` at each of the places. Call it in the same task as the render,
 * before the browser clears the canvas.
 */
export function pictureOf(canvas, project: (place: number[]) => { x: number; y: number }) {
  const copy = makeCanvas().getContext('2d');
  copy.drawImage(canvas, 0, 0);
  const pixels = Array.from(copy.getImageData(0, 0, SIZE, SIZE).data);
  const colours = Object.entries(PLACES).map(([name, place]) => {
    const { x, y } = project(place);
    const first = 4 * (Math.floor(y) * SIZE + Math.floor(x));
    return [name, pixels.slice(first, first + 3)];
  });
  return { picture: btoa(pixels.map((byte) => String.fromCharCode(byte)).join('')), ...Object.fromEntries(colours) };
}
