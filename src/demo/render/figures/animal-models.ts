import { paint, shade, type Paint, type Shapes } from '../../level/shapes.js';
import type { Vec3 } from '../../level/vector.js';
import type { Species } from '../../sim/view.js';
import { buildModel, flap, tube, type Joint, type Model, type Parts, type Skeleton } from './model.js';

/** Metres from the ground to about the top of the head. */
export const bodySize: Readonly<Record<Species, number>> = { hound: 1.3, fox: 1.1, hare: 0.95, deer: 1.9 };

const white = paint('#fbf3e4');
const black = paint('#2a2326');
const sides = [1, -1];

interface Legs {
  /** Metres from the middle plane. */
  readonly spread: number;
  readonly thickness: number;
  readonly upper: Paint;
  readonly lower: Paint;
}

function addLeg(shapes: Shapes, x: number, [z, y]: Joint, hind: boolean, { thickness, upper, lower }: Legs): void {
  const square = (height: number, forward: number, width: number, length: number): Vec3[] =>
    [
      [-1, -1],
      [-1, 1],
      [1, 1],
      [1, -1],
    ].map(([u, v]) => [x + (u * width) / 2, height, z + forward + (v * length) / 2]);
  const paw = square(0, hind ? -0.04 : 0.03, thickness, thickness * 1.35);
  const knee = square(y * 0.45, hind ? -0.13 * y : 0, thickness * 0.85, thickness * 0.9);
  const top = square(y * 1.08, 0, thickness * 1.35, thickness * (hind ? 2.7 : 1.9));
  shapes.loft([paw, knee, top], (band) => (band === 0 ? lower : upper));
}

function addLegs(parts: Parts, { shoulder, hip }: Skeleton, legs: Legs): void {
  addLeg(parts.frontLeft, legs.spread, shoulder, false, legs);
  addLeg(parts.frontRight, -legs.spread, shoulder, false, legs);
  addLeg(parts.hindLeft, legs.spread, hip, true, legs);
  addLeg(parts.hindRight, -legs.spread, hip, true, legs);
}

function addEyes(head: Shapes, [x, y, z]: Vec3, size: number): void {
  for (const side of sides) {
    const eye: Vec3[] = [
      [side * x, y, z - size],
      [side * (x - size / 3), y + size, z],
      [side * (x - size / 2), y, z + size],
      [side * (x + size / 4), y - size, z],
    ];
    flap(head, eye, black);
  }
}

/** A foxhound: white, with a black saddle, a coloured head, hanging ears and a raised tail. */
function hound(tan: Paint): Model {
  const skeleton: Skeleton = {
    neck: [0.38, 0.76],
    head: [0.62, 1.04],
    tail: [-0.54, 0.82],
    shoulder: [0.3, 0.62],
    hip: [-0.42, 0.64],
  };
  return buildModel((parts) => {
    const { body, neck, head, tail } = parts;
    tube(
      body,
      [
        [-0.6, 0.74, 0.13, 0.11],
        [-0.42, 0.73, 0.21, 0.17],
        [-0.14, 0.74, 0.19, 0.15],
        [0.2, 0.69, 0.25, 0.24],
        [0.42, 0.7, 0.23, 0.22],
        [0.54, 0.72, 0.13, 0.13],
      ],
      (band, facing) => ({ back: [tan, black, black], flank: [white, tan, tan], belly: [] })[facing][band] ?? white,
    );
    tube(
      neck,
      [
        [0.3, 0.76, 0.17, 0.17],
        [0.66, 1.02, 0.13, 0.15],
      ],
      () => white,
    );
    tube(
      head,
      [
        [0.53, 1.08, 0.11, 0.1],
        [0.64, 1.09, 0.18, 0.16],
        [0.82, 1.08, 0.16, 0.14],
        [0.88, 1.02, 0.1, 0.095],
        [1.08, 1, 0.085, 0.085],
        [1.13, 1.03, 0.05, 0.04],
      ],
      (band, facing) => (band === 4 ? black : band === 3 || (band === 2 && facing === 'back') ? white : tan),
    );
    addEyes(head, [0.15, 1.14, 0.8], 0.03);
    for (const s of sides) {
      flap(
        head,
        [
          [s * 0.13, 1.25, 0.6],
          [s * 0.13, 1.24, 0.75],
          [s * 0.29, 1, 0.78],
          [s * 0.3, 0.85, 0.68],
          [s * 0.29, 1, 0.56],
        ],
        shade(tan, 0.58),
      );
    }
    tail.beam([0, 0.8, -0.52], [0, 1.02, -0.76], 0.11, tan, 0.09);
    tail.beam([0, 1, -0.75], [0, 1.32, -0.8], 0.095, white, 0.04);
    addLegs(parts, skeleton, { spread: 0.16, thickness: 0.115, upper: white, lower: white });
  }, skeleton);
}

function fox(): Model {
  const red = paint('#f2661c');
  const skeleton: Skeleton = {
    neck: [0.3, 0.56],
    head: [0.5, 0.74],
    tail: [-0.46, 0.58],
    shoulder: [0.24, 0.46],
    hip: [-0.34, 0.48],
  };
  return buildModel((parts) => {
    const { body, neck, head, tail } = parts;
    tube(
      body,
      [
        [-0.5, 0.55, 0.1, 0.09],
        [-0.33, 0.55, 0.18, 0.15],
        [0.18, 0.53, 0.2, 0.17],
        [0.42, 0.55, 0.13, 0.13],
      ],
      (_, facing) => (facing === 'belly' ? white : red),
    );
    tube(
      neck,
      [
        [0.24, 0.56, 0.15, 0.15],
        [0.54, 0.72, 0.13, 0.14],
      ],
      (_, facing) => (facing === 'belly' ? white : red),
    );
    tube(
      head,
      [
        [0.42, 0.78, 0.1, 0.09],
        [0.56, 0.78, 0.22, 0.14],
        [0.7, 0.76, 0.11, 0.1],
      ],
      (_, facing) => (facing === 'belly' ? white : red),
    );
    tube(
      head,
      [
        [0.68, 0.75, 0.11, 0.09],
        [0.92, 0.7, 0.04, 0.035],
        [0.96, 0.705, 0.025, 0.025],
      ],
      (band, facing) => (band === 1 ? black : facing === 'back' ? red : white),
    );
    addEyes(head, [0.135, 0.825, 0.66], 0.026);
    for (const s of sides) head.beam([s * 0.11, 0.86, 0.52], [s * 0.18, 1.14, 0.53], 0.13, paint('#4a2a22'), 0.01);
    tube(
      tail,
      [
        [-1.42, 0.6, 0.01, 0.01],
        [-1.16, 0.55, 0.15, 0.14],
        [-0.85, 0.52, 0.18, 0.17],
        [-0.44, 0.58, 0.06, 0.06],
      ],
      (band) => (band === 0 ? white : red),
    );
    addLegs(parts, skeleton, { spread: 0.125, thickness: 0.085, upper: red, lower: black });
  }, skeleton);
}

function hare(): Model {
  const fur = paint('#d2ad76');
  const skeleton: Skeleton = {
    neck: [0.16, 0.42],
    head: [0.27, 0.54],
    tail: [-0.38, 0.42],
    shoulder: [0.16, 0.3],
    hip: [-0.2, 0.32],
  };
  return buildModel((parts) => {
    const { body, head, tail } = parts;
    tube(
      body,
      [
        [-0.42, 0.36, 0.11, 0.11],
        [-0.22, 0.39, 0.22, 0.21],
        [0.1, 0.39, 0.17, 0.17],
        [0.3, 0.45, 0.1, 0.11],
      ],
      (_, facing) => (facing === 'belly' ? white : fur),
    );
    tube(
      head,
      [
        [0.18, 0.58, 0.07, 0.07],
        [0.32, 0.59, 0.125, 0.12],
        [0.54, 0.53, 0.045, 0.05],
      ],
      (_, facing) => (facing === 'belly' ? white : fur),
    );
    addEyes(head, [0.112, 0.625, 0.37], 0.026);
    for (const s of sides) {
      head.beam([s * 0.05, 0.66, 0.27], [s * 0.12, 0.97, 0.15], 0.05, fur, 0.11);
      head.beam([s * 0.12, 0.97, 0.15], [s * 0.15, 1.13, 0.09], 0.11, paint('#59422f'), 0.02);
    }
    tube(
      tail,
      [
        [-0.58, 0.47, 0.04, 0.04],
        [-0.49, 0.46, 0.1, 0.1],
        [-0.38, 0.42, 0.04, 0.04],
      ],
      () => white,
    );
    addLegs(parts, skeleton, { spread: 0.125, thickness: 0.08, upper: fur, lower: white });
  }, skeleton);
}

function deer(): Model {
  const hide = paint('#b47c4c');
  const horn = paint('#eadcbd');
  const skeleton: Skeleton = {
    neck: [0.42, 1.06],
    head: [0.68, 1.56],
    tail: [-0.6, 1.14],
    shoulder: [0.34, 0.92],
    hip: [-0.46, 0.94],
  };
  return buildModel((parts) => {
    const { body, neck, head, tail } = parts;
    tube(
      body,
      [
        [-0.68, 1.04, 0.12, 0.13],
        [-0.55, 1.04, 0.21, 0.2],
        [-0.1, 1.01, 0.22, 0.2],
        [0.34, 1.02, 0.23, 0.24],
        [0.56, 1.05, 0.12, 0.14],
      ],
      (band, facing) => (band === 0 || facing === 'belly' ? white : hide),
    );
    neck.beam([0, 1.02, 0.38], [0, 1.58, 0.69], 0.27, hide, 0.15);
    tube(
      head,
      [
        [0.58, 1.6, 0.07, 0.07],
        [0.72, 1.61, 0.125, 0.115],
        [1, 1.53, 0.055, 0.055],
        [1.04, 1.53, 0.035, 0.03],
      ],
      (band, facing) => (band === 2 ? black : facing === 'belly' ? white : hide),
    );
    addEyes(head, [0.11, 1.64, 0.79], 0.026);
    for (const s of sides) {
      flap(
        head,
        [
          [s * 0.08, 1.65, 0.64],
          [s * 0.22, 1.64, 0.62],
          [s * 0.33, 1.78, 0.58],
          [s * 0.17, 1.76, 0.6],
        ],
        hide,
      );
      head.beam([s * 0.05, 1.69, 0.69], [s * 0.26, 2.02, 0.56], 0.055, horn, 0.05);
      head.beam([s * 0.26, 2.01, 0.56], [s * 0.25, 2.3, 0.62], 0.05, horn, 0.01);
      head.beam([s * 0.17, 1.88, 0.62], [s * 0.2, 2.1, 0.84], 0.045, horn, 0.01);
    }
    tail.beam([0, 1.14, -0.62], [0, 1.24, -0.82], 0.12, white, 0.03);
    addLegs(parts, skeleton, { spread: 0.15, thickness: 0.085, upper: hide, lower: paint('#6f4a30') });
  }, skeleton);
}

/** A hound that tracks by a plainer rule is slate grey, to tell it from the others in a race. */
export type Breed = Species | 'plainHound';

export const animalModels: Readonly<Record<Breed, () => Model>> = {
  hound: () => hound(paint('#c98240')),
  plainHound: () => hound(paint('#66748c')),
  fox,
  hare,
  deer,
};
