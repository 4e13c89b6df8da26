import { hash, noise, smoothstep } from '../../level/noise.js';
import { plan } from '../../level/countryside/plan.js';
import { paint, shade, type Shapes } from '../../level/shapes.js';
import type { Vec3 } from '../../level/vector.js';
import { streamZ, landGrid, waterHalfWidth } from '../../level/countryside/landform.js';
import type { Geometry } from '../meshes.js';

const strata = ['#4d7a48', '#70513c', '#5c4438', '#565060'].map((hex) => paint(hex));

/** The cut sides of the block of land: turf, soil and rock. */
export function addPlinth(shapes: Shapes): void {
  const grid = landGrid();
  const [west, east] = [grid[0], grid[grid.length - 1]];
  const rim = [
    ...west,
    ...grid.map((column) => column[column.length - 1]),
    ...east.toReversed(),
    ...grid.map(([first]) => first).reverse(),
  ];
  const layers = ([x, y, z]: Vec3): Vec3[] => {
    const wobble = noise(x / 5, z / 5);
    return [y, y - 0.35, y * 0.6 - 1.5 - wobble, y * 0.2 - 3.6 + wobble, -6].map((height) => [x, height, z]);
  };
  for (let i = 1; i < rim.length; i++) {
    const [from, to] = [layers(rim[i - 1]), layers(rim[i])];
    strata.forEach((colour, layer) => {
      shapes.face([from[layer], from[layer + 1], to[layer + 1], to[layer]], shade(colour, 0.95 + 0.1 * hash(i, layer)));
    });
  }
}

/** A ribbon that runs into both banks, and spills over the plinth where the stream is cut. */
export function streamSurface(): Geometry {
  const { waterLevel, fordX } = plan.stream;
  const steps = landGrid().map(([[x]]) => [x, waterLevel]);
  const edge = plan.width / 2 + 0.03;
  const course = [
    [-edge, waterLevel - 0.45],
    [-edge, waterLevel],
    ...steps,
    [edge, waterLevel],
    [edge + 0.35, -1.2],
    [edge + 0.5, -6],
  ];
  const [positions, flow, indices]: number[][] = [[], [], []];
  course.forEach(([x, y], step) => {
    const at = step * 2;
    if (step > 0) indices.push(at - 2, at - 1, at, at - 1, at + 1, at);
    for (const across of [-1.1, 1.1]) {
      positions.push(x, y, streamZ(x) + across * waterHalfWidth);
      flow.push(across, smoothstep(4, 1, Math.abs(x - fordX)), 0, 0);
    }
  });
  return {
    positions: new Float32Array(positions),
    indices: new Uint32Array(indices),
    attributes: { flow: new Float32Array(flow) },
  };
}
