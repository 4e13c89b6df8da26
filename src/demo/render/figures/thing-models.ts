import { randomSequence } from '../../level/noise.js';
import { paint, shade } from '../../level/shapes.js';
import type { Vec3 } from '../../level/vector.js';
import type { ThingKind } from '../../sim/plans/things.js';
import { scentColour } from '../palette.js';
import { buildModel, flap, tube, type Model } from './model.js';

const bone = paint('#f1e8d2');
const wood = paint('#b98b55');

/** A flask of aniseed oil. */
function decoy(): Model {
  return buildModel(({ body }) => {
    body.turned(
      [0, 0, 0],
      [
        [0, 0.22],
        [0.16, 0.42],
        [0.45, 0.44],
        [0.7, 0.16],
      ],
      8,
      paint(scentColour('decoy'), 0.55),
    );
    body.turned(
      [0, 0.7, 0],
      [
        [0, 0.16],
        [0.24, 0.13],
        [0.26, 0.21],
        [0.34, 0.21],
      ],
      8,
      paint('#efe2ff', 0.4),
    );
  });
}

/** A ham on the bone. */
function meat(): Model {
  return buildModel(({ body }) => {
    // prettier-ignore
    tube(body, [[-0.62, 0.34, 0.2, 0.18], [-0.5, 0.34, 0.4, 0.34], [-0.1, 0.34, 0.38, 0.33], [0.34, 0.3, 0.13, 0.12]], (band) =>
      paint(band === 0 ? scentColour('meat') : '#b5482f', 0.2),
    );
    body.beam([0, 0.3, 0.3], [0, 0.3, 0.74], 0.13, bone);
    for (const x of [-0.09, 0.09]) body.lump([x, 0.24, 0.78], 0.12, 0.14, bone, randomSequence(2), 5);
  });
}

function carcass(): Model {
  return buildModel(({ body }) => {
    tube(
      body,
      [
        [-0.85, 0.14, 0.16, 0.12],
        [-0.55, 0.2, 0.38, 0.2],
        [-0.3, 0.08, 0.3, 0.08],
        [0.55, 0.06, 0.26, 0.06],
      ],
      (band) => paint(band === 0 ? '#8a5c3a' : '#8c2a35'),
    );
    body.beam([0, 0.14, -0.4], [0, 0.12, 0.8], 0.09, bone);
    tube(
      body,
      [
        [0.72, 0.18, 0.1, 0.09],
        [0.86, 0.2, 0.19, 0.16],
        [1.26, 0.1, 0.07, 0.06],
      ],
      () => bone,
    );
    for (const s of [1, -1]) {
      [0.52, 0.64, 0.62, 0.48].forEach((height, rib) => {
        const bend: Vec3 = [s * 0.42, height * 0.55, rib * 0.22 - 0.22];
        body.beam([0, 0.1, bend[2]], bend, 0.07, bone);
        body.beam(bend, [s * 0.2, height * 1.15, bend[2]], 0.07, bone, 0.03);
      });
      body.beam([s * 0.1, 0.28, 0.85], [s * 0.5, 0.6, 0.8], 0.07, bone, 0.02);
    }
    body.beam([0.2, 0.1, -0.6], [0.85, 0.06, -0.85], 0.12, bone, 0.06);
  });
}

/** One plant: broad leaves under round flowers. */
function herb(petals: string): Model {
  return buildModel(({ body }) => {
    const random = randomSequence(3);
    for (let leaf = 0; leaf < 6; leaf++) {
      const at = (out: number, aside: number, y: number): Vec3 => [
        Math.sin(leaf * 1.05 + aside) * out,
        y,
        Math.cos(leaf * 1.05 + aside) * out,
      ];
      flap(
        body,
        [[0, -0.1, 0], at(0.32, -0.36, 0.24), at(0.62, 0, 0.32), at(0.32, 0.36, 0.24)],
        shade(paint('#3f9a55'), 0.8 + 0.3 * random()),
      );
      if (leaf % 2) continue;
      const flower = at(0.2, 0.5, 0.55 + 0.2 * random());
      body.beam([0, 0, 0], flower, 0.03, paint('#7fc27a'));
      body.lump(flower, 0.12, 0.1, paint(petals, 0.4), random, 5);
    }
  });
}

/** One metre each way. */
function crate(): Model {
  return buildModel(({ body }) => {
    const frame = shade(wood, 0.72);
    body.box([-0.47, -0.1, -0.47], [0.47, 0.97, 0.47], wood);
    const corners = [
      [-0.46, -0.46],
      [-0.46, 0.46],
      [0.46, 0.46],
      [0.46, -0.46],
    ];
    corners.forEach(([x, z], i) => {
      const [nextX, nextZ] = corners[(i + 1) % 4];
      body.beam([x, -0.1, z], [x, 1, z], 0.1, frame);
      for (const [from, to] of [
        [0.05, 0.05],
        [0.95, 0.95],
        [0.05, 0.95],
      ])
        body.beam([x, from, z], [nextX, to, nextZ], 0.09, frame);
    });
    body.beam([-0.44, 0.95, -0.44], [0.44, 0.95, 0.44], 0.09, frame);
  });
}

/** Metres from a gate leaf's hinge, on the origin, to its end along +z. */
export const gateLeafLength = 1.8;

function gateLeaf(): Model {
  return buildModel(({ body }) => {
    const colour = paint('#efe6d2');
    const end = gateLeafLength - 0.07;
    for (const y of [0.25, 0.6, 0.95, 1.3]) body.beam([0, y, 0], [0, y, end], 0.11, colour);
    body.beam([0, 0.1, 0.06], [0, 1.55, 0.06], 0.15, colour);
    body.beam([0, 0.1, end], [0, 1.42, end], 0.13, colour);
    body.beam([0, 1.3, 0.06], [0, 0.25, end], 0.1, shade(colour, 0.9));
  });
}

/** A burrow in a grassy mound, whose mouth opens on to the origin from the north. */
function den(): Model {
  return buildModel(({ body }) => {
    const random = randomSequence(5);
    body.turned(
      [0, -0.5, -2.1],
      [
        [0, 2.4],
        [1.1, 1.9],
        [1.8, 1.3],
        [2.1, 0.5],
      ],
      9,
      paint('#55793f'),
      random,
    );
    const arch = (radius: number, z: number): Vec3[] =>
      Array.from({ length: 7 }, (_, i) => [
        Math.cos((i * Math.PI) / 6) * radius,
        Math.sin((i * Math.PI) / 6) * radius * 1.35 - 0.3,
        z,
      ]);
    body.loft([arch(1.3, -1.6), arch(1.1, -0.05)], paint('#9a7148'));
    body.face(arch(0.78, -0.02), paint('#120c10'));
    for (const x of [-1.35, 1.3]) body.lump([x, 0, -0.1], 0.42, 0.4, paint('#9a9aa0'), random, 5);
  });
}

const garlic = (): Model => herb('#ffffff');
const clover = (): Model => herb('#ff8fd0');

/** A model, its glow, and its size when new and when worn off. Plants fill a patch. */
interface Look {
  readonly model: () => Model;
  readonly size?: readonly [fresh: number, worn: number];
  readonly glow: number;
  readonly isPlant?: true;
}

export const thingLooks: Readonly<Record<ThingKind | 'gateLeaf' | 'den', Look>> = {
  decoy: { model: decoy, size: [0.9, 0.55], glow: 0.2 },
  meat: { model: meat, size: [0.95, 0.45], glow: 0.15 },
  carcass: { model: carcass, size: [0.9, 0.9], glow: 0.2 },
  garlic: { model: garlic, glow: 0.1, isPlant: true },
  clover: { model: clover, glow: 0.1, isPlant: true },
  crate: { model: crate, glow: 0 },
  gateLeaf: { model: gateLeaf, glow: 0.05 },
  den: { model: den, glow: 0 },
};
