import { Area, type AreaVolume } from '../level.js';
import { fillSolid, paleStone, stone, volumeOver } from './masonry.js';
import { hash } from '../noise.js';
import { plan } from './plan.js';
import { shade, type Shapes } from '../shapes.js';
import type { Vec3 } from '../vector.js';
import { streamZ } from './landform.js';

const { x, width, length, rise, archSpan, archHeight } = plan.bridge;
const middle = streamZ(x);
const [west, east] = [x - width / 2, x + width / 2];
const footing = -0.9;
const parapet = { thickness: 0.4, height: 0.8 };

export const bridgeTop: Vec3 = [x, rise, middle];

export const bridgeVolume: AreaVolume = volumeOver(
  Area.stone,
  { west, east, north: middle - length / 2, south: middle + length / 2 },
  -0.1,
  rise + 1,
);

const deckHeight = (along: number): number => 0.03 + (rise - 0.03) * Math.cos((along / length) * Math.PI) ** 1.5;

const archUnderside = (along: number): number =>
  footing + (archHeight - footing) * Math.sqrt(Math.max(0, 1 - ((2 * along) / archSpan) ** 2));

/** A humpbacked bridge that runs north to south, built in slices. */
export function addBridge(shapes: Shapes): void {
  const arch = [0, 0.3, 0.58, 0.8, 0.94, 1].map((share) => (share * archSpan) / 2);
  const ramp = [0.2, 0.4, 0.6, 0.8, 0.999].map((share) => archSpan / 2 + (share * (length - archSpan)) / 2);
  const half = [...arch, ...ramp];
  const cuts = [
    ...half
      .slice(1)
      .map((along) => -along)
      .reverse(),
    ...half,
  ];
  const section = (along: number, x0: number, x1: number, low: number, high: number): Vec3[] => {
    const z = middle + along;
    return [
      [x0, low, z],
      [x1, low, z],
      [x1, high, z],
      [x0, high, z],
    ];
  };
  shapes.loft(
    cuts.map((along) => section(along, west, east, archUnderside(along), deckHeight(along))),
    (band, side) => shade(stone, 0.88 + 0.14 * hash(band, side)),
  );
  for (const x0 of [west - 0.08, east + 0.08 - parapet.thickness]) {
    const x1 = x0 + parapet.thickness;
    shapes.loft(
      cuts
        .slice(1, -1)
        .map((along) => section(along, x0, x1, deckHeight(along) - 0.15, deckHeight(along) + parapet.height)),
      (band, side) => shade(paleStone, 0.86 + 0.16 * hash(band, side + 7)),
    );
    for (const along of [cuts[1], cuts[cuts.length - 2]]) {
      shapes.box([x0 - 0.1, -0.1, middle + along - 0.3], [x1 + 0.1, 1.35, middle + along + 0.3], paleStone, 0.05);
    }
  }
  for (const side of [-1, 1]) {
    const ends = [middle + side * (archSpan / 2), middle + side * (archSpan / 2 + 1.9)];
    fillSolid(shapes, { west, east, north: Math.min(...ends), south: Math.max(...ends) }, 1);
  }
}
