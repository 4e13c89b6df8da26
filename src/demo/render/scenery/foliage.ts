import { noise, randomSequence, type Random } from '../../level/noise.js';
import { plan } from '../../level/countryside/plan.js';
import { paint, shade, type Paint, type Shapes } from '../../level/shapes.js';
import type { Vec3 } from '../../level/vector.js';
import { streamZ, landHeight } from '../../level/countryside/landform.js';
import type { Tree } from '../../level/countryside/woods.js';

const leaves = ['#5f9a4e', '#4c8a52', '#7fa64a', '#5f9a4e', '#b3a544', '#c4803f'].map((hex) => paint(hex));
const needles = ['#34705a', '#3f7d56', '#2f6659'].map((hex) => paint(hex));

const oneOf = <T>(items: readonly T[], random: Random): T => items[Math.floor(random() * items.length)];

export function addCanopy(shapes: Shapes, { foot: [x, y, z], conifer, size }: Tree, random: Random): void {
  const colour = oneOf(conifer ? needles : leaves, random);
  for (let tier = 0; tier < 3; tier++) {
    const tint = shade(colour, 0.9 + 0.09 * tier);
    if (conifer) {
      const rings = [
        [0, (2.1 - 0.5 * tier) * size],
        [(2.9 - 0.25 * tier) * size, 0.02],
      ] as const;
      shapes.turned([x, y + (1.9 + 1.55 * tier) * size, z], rings, 7, tint, random);
    } else {
      const [angle, out] = [x + tier * 2.6, tier === 2 ? 0.2 : 1.15 * size];
      const centre: Vec3 = [
        x + Math.sin(angle) * out,
        y + (3.3 + 0.3 * tier + (tier === 2 ? 0.7 : 0)) * size,
        z + Math.cos(angle) * out,
      ];
      const radius = (1.45 + 0.25 * tier) * size;
      shapes.lump(centre, radius, radius * 0.85, tint, random, 7);
    }
  }
}

/** Single blades, seen from both sides. */
function addTuft(shapes: Shapes, [x, y, z]: Vec3, height: number, colour: Paint, random: Random): void {
  const start = random() * 6;
  for (let blade = 0; blade < 3; blade++) {
    const [sin, cos] = [Math.sin(start + blade * 2.1), Math.cos(start + blade * 2.1)];
    const tall = height * (0.7 + 0.5 * random());
    const corners: Vec3[] = [
      [x + cos * 0.07 + sin * 0.05, y - 0.08, z - sin * 0.07 + cos * 0.05],
      [x - cos * 0.07 + sin * 0.05, y - 0.08, z + sin * 0.07 + cos * 0.05],
      [x + sin * 0.26, y + tall, z + cos * 0.26],
    ];
    shapes.face(corners, colour);
    shapes.face(corners.toReversed(), colour);
  }
}

/** Reeds along the stream, which can be walked through. */
export function addReeds(shapes: Shapes): void {
  const random = randomSequence(12);
  for (let tries = 0; tries < 420; tries++) {
    const x = (random() - 0.5) * (plan.width - 2);
    const side = random() < 0.5 ? -1 : 1;
    const crossing = Math.min(Math.abs(x - plan.bridge.x), Math.abs(x - plan.stream.fordX));
    if (crossing < 3.5 || noise(x / 3, side * 7) < 0.58) continue;
    const z = streamZ(x) + side * (1.7 + 0.8 * random());
    addTuft(shapes, [x, landHeight(x, z), z], 1.1, paint('#9db35f'), random);
  }
}

/** Pebbles along the banks, and flat stones across the ford. */
export function addPebbles(shapes: Shapes): void {
  const random = randomSequence(13);
  const { fordX, waterLevel } = plan.stream;
  for (let pebble = 0; pebble < 46; pebble++) {
    const x = (random() - 0.5) * (plan.width - 3);
    const z = streamZ(x) + (random() < 0.5 ? -1 : 1) * (1.6 + 0.7 * random());
    shapes.lump([x, landHeight(x, z), z], 0.2 + 0.25 * random(), 0.2, paint('#a3a2a4'), random, 5);
  }
  for (let stone = -2; stone <= 2; stone++) {
    const x = fordX + 1.2 + 0.25 * (stone % 2);
    shapes.turned(
      [x, waterLevel - 0.1, streamZ(x) + stone * 0.85],
      [
        [0, 0.46],
        [0.2, 0.36],
      ],
      6,
      paint('#b7b1a6'),
      random,
    );
  }
}
