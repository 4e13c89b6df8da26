import type { Paint, Shapes } from '../../level/shapes.js';
import type { Vec3 } from '../../level/vector.js';
import { buildModel, flap, tube, type Facing, type Model, type Parts, type Section, type Skeleton } from './model.js';

type Limb = 'body' | 'neck' | 'head' | 'jaw' | 'tail';

/** An animal as data. Points are of its left side, and are mirrored. */
export interface Build {
  readonly skeleton: Skeleton;
  readonly limbs: Readonly<Record<Limb, readonly Section[]>>;
  coat(limb: Limb, band: number, facing: Facing): Paint;
  /** Half the thickness of a shin, and the paint from the top of the leg down to the paw. */
  readonly legs: { readonly thickness: number; readonly coat: readonly [Paint, Paint, Paint, Paint] };
  readonly ear: { readonly outline: readonly Vec3[]; readonly front: Paint; readonly back: Paint };
  readonly eye: Vec3;
  readonly antler?: { readonly tines: readonly (readonly [Vec3, Vec3])[]; readonly colour: Paint };
}

const SIDES: Readonly<Record<Limb, number>> = { body: 8, neck: 6, head: 6, jaw: 4, tail: 5 };
const EYE = { size: 0.018, colour: [0.05, 0.04, 0.05, 0] as Paint };
/** In thicknesses, for the top, knee, ankle, toes and sole: half its width, half its length, and how far forward it lies. */
const LEG_RINGS = {
  front: [
    [1.3, 2.6, 0],
    [1.35, 1.6, 0],
    [0.95, 1, 0],
    [0.95, 1, 0],
    [1.25, 1.7, 0.6],
  ],
  hind: [
    [1.5, 3.6, 0.3],
    [1.7, 2.3, -0.7],
    [0.9, 1.1, 0],
    [0.9, 1, 0],
    [1.25, 1.7, 0.6],
  ],
};

/** The shader sets each ring on its joint, so a ring's height here is only its number. */
function addLeg(shapes: Shapes, rings: readonly number[][], { thickness, coat }: Build['legs']): void {
  const outlines = rings.map(([width, length, forward], ring) =>
    [0, 1, 2, 3, 4].map((corner): Vec3 => {
      const angle = (-2 * Math.PI * corner) / 5;
      return [Math.sin(angle) * width * thickness, ring, (Math.cos(angle) * length + forward) * thickness];
    }),
  );
  shapes.loft(outlines, (band) => coat[band]);
}

function addFeatures({ head, ears }: Parts, { ear, eye: [x, y, z], antler }: Build, side: number): void {
  const mirrored = ([across, up, along]: Vec3): Vec3 => [side * across, up, along];
  const [front, back] = side > 0 ? [ear.front, ear.back] : [ear.back, ear.front];
  flap(ears, ear.outline.map(mirrored), front, back);
  const { size } = EYE;
  const eye: Vec3[] = [
    [x + size / 3, y, z - size],
    [x - size / 2, y + size, z],
    [x - size / 2, y, z + size],
    [x + size / 3, y - size, z],
  ];
  flap(head, eye.map(mirrored), EYE.colour);
  if (antler)
    for (const [from, to] of antler.tines) head.beam(mirrored(from), mirrored(to), 0.04, antler.colour, 0.015);
}

export function animalModel(build: Build): Model {
  return buildModel((parts) => {
    for (const limb of Object.keys(SIDES) as Limb[])
      if (build.limbs[limb].length > 0)
        tube(parts[limb], build.limbs[limb], (band, facing) => build.coat(limb, band, facing), SIDES[limb]);
    for (const side of [1, -1]) addFeatures(parts, build, side);
    for (const leg of [parts.frontLeft, parts.frontRight]) addLeg(leg, LEG_RINGS.front, build.legs);
    for (const leg of [parts.hindLeft, parts.hindRight]) addLeg(leg, LEG_RINGS.hind, build.legs);
  }, build.skeleton);
}
