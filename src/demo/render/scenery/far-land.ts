import { landGrid, landHeight, streamZ, waterHalfWidth } from '../../level/countryside/landform.js';
import { plan } from '../../level/countryside/plan.js';
import { clamp, hash, noise, randomSequence, smoothstep, type Random } from '../../level/noise.js';
import { blend, paint, shade, type Shapes } from '../../level/shapes.js';
import type { Vec3 } from '../../level/vector.js';
import type { Geometry } from '../meshes.js';

/** Metres beyond the hunting ground at which the far land has a row of vertices. */
const BEYOND = [3, 8, 16, 28, 44, 66, 96, 140, 200, 290, 420, 600];
const [EAST, SOUTH] = [plan.width / 2, plan.depth / 2];
/** Metres from the stream within which nothing grows. */
const BANK = 3.6;
const pasture = [paint('#3c7856'), paint('#6f9552')];
const greens = ['#3f7a48', '#356c47', '#528a48', '#2f6659'].map((hex) => paint(hex));

const metresOut = (x: number, z: number): number =>
  Math.hypot(Math.max(0, Math.abs(x) - EAST), Math.max(0, Math.abs(z) - SOUTH));

/** The stream runs straight on where it leaves the hunting ground. */
const fromStream = (x: number, z: number): number => Math.abs(z - streamZ(clamp(x, -EAST, EAST)));

function farHeight(x: number, z: number): number {
  const out = metresOut(x, z);
  const hills =
    9 * noise(x / 45 + 3, z / 45) * smoothstep(3, 70, out) +
    34 * noise(x / 150, z / 150 + 7) ** 2 * smoothstep(70, 400, out);
  return landHeight(clamp(x, -EAST, EAST), clamp(z, -SOUTH, SOUTH)) + hills * smoothstep(BANK, 40, fromStream(x, z));
}

/** Rolling country from the edge of the hunting ground to the horizon. It carries the land's own grid on outwards. */
export function addFarLand(shapes: Shapes): void {
  const moved = ([x, , z]: Vec3, east: number, south: number): Vec3 => [
    x + east,
    farHeight(x + east, z + south),
    z + south,
  ];
  const extended = <T>(line: T[], move: (item: T, metres: number) => T): T[] => [
    ...BEYOND.map((metres) => move(line[0], -metres)).reverse(),
    ...line,
    ...BEYOND.map((metres) => move(line[line.length - 1], metres)),
  ];
  const columns = landGrid().map((column) => extended(column, (at, metres) => moved(at, 0, metres)));
  const grid = extended(columns, (column, metres) => column.map((at) => moved(at, metres, 0)));
  for (let column = 1; column < grid.length; column++) {
    for (let row = 1; row < grid[0].length; row++) {
      const corners = [grid[column - 1][row - 1], grid[column - 1][row], grid[column][row], grid[column][row - 1]];
      if (corners.some(([x, , z]) => metresOut(x, z) > 1)) shapes.face(corners, blend(pasture[0], pasture[1], 0.25));
    }
  }
}

function addFarTree(shapes: Shapes, x: number, z: number, size: number, random: Random): void {
  const colour = shade(greens[Math.floor(random() * greens.length)], 1.1);
  const isConifer = noise(x / 40 + 9, z / 40) > 0.6;
  const rings = isConifer
    ? [
        [0.2, 2.1],
        [7.5, 0.02],
      ]
    : [
        [-0.3, 1.5],
        [1.9, 2.8],
        [4, 2.2],
        [5.1, 0.7],
      ];
  shapes.turned(
    [x, farHeight(x, z), z],
    rings.map(([y, radius]) => [y * size, radius * size]),
    isConifer ? 6 : 5,
    colour,
    random,
  );
}

/** Copses, which thin out with distance. */
export function addFarWoods(shapes: Shapes): void {
  const random = randomSequence(15);
  for (let tries = 0; tries < 620; tries++) {
    const [angle, reach] = [random() * 2 * Math.PI, 52 + 170 * random() ** 2];
    const [x, z] = [Math.sin(angle) * reach, Math.cos(angle) * reach];
    if (metresOut(x, z) < 6 || fromStream(x, z) < 2 * BANK || noise(x / 22, z / 22 + 4) < 0.54) continue;
    addFarTree(shapes, x, z, 0.7 + 0.5 * random() + reach / 400, random);
  }
}

/** A hedge round the hunting ground, and rails where the stream runs through it. */
export function addHedge(shapes: Shapes): void {
  const [east, south] = [EAST + 0.6, SOUTH + 0.6];
  const corners = [
    [-east, -south],
    [-east, south],
    [east, south],
    [east, -south],
  ];
  const section = [
    [0.85, -0.3],
    [1, 0.8],
    [0.55, 1.55],
    [-0.5, 1.6],
    [-1, 0.8],
    [-0.85, -0.3],
  ];
  corners.forEach(([x0, z0], side) => {
    const [x1, z1] = corners[(side + 1) % corners.length];
    const length = Math.hypot(x1 - x0, z1 - z0);
    const [dx, dz] = [(x1 - x0) / length, (z1 - z0) / length];
    const runs: Vec3[][][] = [[]];
    for (let step = 0; step * 1.5 < length + 1.5; step++) {
      const [x, z] = [x0 + dx * step * 1.5, z0 + dz * step * 1.5];
      const rough = (corner: number): number => hash(step + 100 * side, corner) - 0.5;
      const tall = 0.55 + 0.3 * noise(step / 2.5, side * 9);
      if (fromStream(x, z) < BANK - 1) runs.push([]);
      else
        runs[runs.length - 1].push(
          section.map(([out, up], corner): Vec3 => {
            const [across, along] = [0.8 * out + 0.35 * rough(corner), 0.7 * rough(corner + 20)];
            return [
              x + dz * across + dx * along,
              farHeight(x, z) + up * tall + 0.3 * rough(corner + 10),
              z - dx * across + dz * along,
            ];
          }),
        );
    }
    for (const run of runs.filter(({ length }) => length > 1))
      shapes.loft(run, (band, face) => shade(greens[1], 0.85 + 0.3 * hash(band, face + side)));
  });
  for (const x of [-EAST, EAST]) {
    const [z, timber] = [streamZ(x), paint('#8a6a4c')];
    for (const y of [0.1, 0.7]) shapes.beam([x, y, z - BANK], [x, y, z + BANK], 0.12, timber);
    for (const along of [-1.2, 1.2]) shapes.beam([x, -0.9, z + along], [x, 1, z + along], 0.16, timber);
  }
}

/** A ribbon that runs into both banks. */
export function streamSurface(): Geometry {
  const { waterLevel, fordX } = plan.stream;
  const course = [-EAST - 200, ...landGrid().map(([[x]]) => x), EAST + 200];
  const [positions, flow, indices]: number[][] = [[], [], []];
  course.forEach((x, step) => {
    const at = step * 2;
    if (step > 0) indices.push(at - 2, at - 1, at, at - 1, at + 1, at);
    for (const across of [-1.1, 1.1]) {
      positions.push(x, waterLevel, streamZ(clamp(x, -EAST, EAST)) + across * waterHalfWidth);
      flow.push(across, smoothstep(4, 1, Math.abs(x - fordX)), 0, 0);
    }
  });
  return {
    positions: new Float32Array(positions),
    indices: new Uint32Array(indices),
    attributes: { flow: new Float32Array(flow) },
  };
}
