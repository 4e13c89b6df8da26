import { paint, shade, type Paint } from '../../level/shapes.js';
import type { Species } from '../../sim/view.js';
import type { Build } from './animal-model.js';

/** Metres from the ground to about the top of the head. */
export const bodySize: Readonly<Record<Species, number>> = { hound: 1.05, fox: 0.8, hare: 0.7, deer: 1.7 };

const white = paint('#fbf3e4');
const black = paint('#2a2326');

/** A foxhound: deep in the chest, white with a saddle and a coloured head, with hanging ears and a raised tail. */
// prettier-ignore
const hound = (tan: Paint): Build => ({
  skeleton: { neck: [0.3, 0.64], head: [0.55, 0.88], jaw: [0.66, 0.85], tail: [-0.47, 0.72], shoulder: [0.27, 0.58], hip: [-0.37, 0.6], spread: 0.1 },
  limbs: {
    body: [[-0.52, 0.68, 0.06, 0.06], [-0.4, 0.66, 0.14, 0.125], [-0.17, 0.675, 0.115, 0.1], [0.04, 0.63, 0.15, 0.16], [0.26, 0.61, 0.16, 0.195], [0.44, 0.62, 0.09, 0.12]],
    neck: [[0.2, 0.63, 0.13, 0.15], [0.4, 0.74, 0.105, 0.125], [0.57, 0.89, 0.085, 0.095]],
    head: [[0.49, 0.91, 0.06, 0.06], [0.58, 0.92, 0.11, 0.115], [0.69, 0.915, 0.095, 0.1], [0.74, 0.885, 0.062, 0.062], [0.88, 0.875, 0.055, 0.055], [0.91, 0.88, 0.03, 0.026]],
    jaw: [[0.64, 0.84, 0.07, 0.035], [0.86, 0.825, 0.045, 0.018]],
    tail: [[-0.7, 1.1, 0.006, 0.006], [-0.7, 0.96, 0.028, 0.028], [-0.61, 0.81, 0.033, 0.033], [-0.45, 0.7, 0.04, 0.04]],
  },
  coat: (limb, band, facing) =>
    ({
      body: { back: [tan, black, black, black], flank: [tan, black, black, tan], side: [], belly: [] }[facing][band],
      neck: undefined,
      head: band === 4 ? black : band < 3 && (facing !== 'back' || band === 0) ? tan : white,
      jaw: undefined,
      tail: [white, white, black][band],
    })[limb] ?? white,
  legs: { thickness: 0.034, coat: [white, white, white, white] },
  ear: { outline: [[0.07, 1.01, 0.55], [0.07, 1.01, 0.65], [0.15, 0.88, 0.68], [0.15, 0.75, 0.61], [0.15, 0.87, 0.52]], front: shade(tan, 0.62), back: shade(tan, 0.62) },
  eye: [0.078, 0.945, 0.705],
});

const red = paint('#f2661c');
// prettier-ignore
const fox: Build = {
  skeleton: { neck: [0.22, 0.45], head: [0.4, 0.59], jaw: [0.5, 0.56], tail: [-0.37, 0.48], shoulder: [0.19, 0.4], hip: [-0.28, 0.42], spread: 0.07 },
  limbs: {
    body: [[-0.41, 0.46, 0.05, 0.05], [-0.3, 0.455, 0.11, 0.105], [-0.08, 0.46, 0.1, 0.095], [0.16, 0.44, 0.12, 0.13], [0.33, 0.45, 0.07, 0.09]],
    neck: [[0.13, 0.45, 0.1, 0.11], [0.29, 0.51, 0.105, 0.115], [0.42, 0.6, 0.085, 0.09]],
    head: [[0.35, 0.61, 0.06, 0.06], [0.44, 0.61, 0.135, 0.1], [0.54, 0.6, 0.065, 0.065], [0.68, 0.575, 0.026, 0.026], [0.705, 0.575, 0.016, 0.016]],
    jaw: [],
    tail: [[-1.08, 0.43, 0.008, 0.008], [-0.92, 0.41, 0.085, 0.085], [-0.72, 0.41, 0.115, 0.115], [-0.52, 0.44, 0.08, 0.08], [-0.36, 0.48, 0.035, 0.035]],
  },
  coat: (limb, band, facing) => {
    if (limb === 'tail') return band === 0 ? white : red;
    if (limb === 'head' && band === 3) return black;
    return facing === 'belly' ? white : red;
  },
  legs: { thickness: 0.025, coat: [red, shade(red, 0.45), black, black] },
  ear: { outline: [[0.02, 0.68, 0.46], [0.125, 0.64, 0.43], [0.115, 0.83, 0.44]], front: paint('#f7cfae'), back: paint('#4a2a22') },
  eye: [0.066, 0.635, 0.52],
};

const fur = paint('#9c6f48');
// prettier-ignore
const hare: Build = {
  skeleton: { neck: [0.12, 0.32], head: [0.21, 0.42], jaw: [0, 0], tail: [-0.29, 0.32], shoulder: [0.12, 0.25], hip: [-0.16, 0.29], spread: 0.07, bounds: true },
  limbs: {
    body: [[-0.31, 0.29, 0.06, 0.06], [-0.18, 0.31, 0.14, 0.14], [0.06, 0.3, 0.11, 0.115], [0.22, 0.35, 0.06, 0.075]],
    neck: [],
    head: [[0.14, 0.44, 0.045, 0.045], [0.24, 0.445, 0.085, 0.09], [0.39, 0.41, 0.032, 0.036]],
    jaw: [],
    tail: [[-0.42, 0.36, 0.02, 0.02], [-0.36, 0.35, 0.06, 0.06], [-0.28, 0.32, 0.025, 0.025]],
  },
  coat: (limb, _, facing) => (limb === 'tail' || facing === 'belly' ? white : fur),
  legs: { thickness: 0.022, coat: [fur, fur, fur, white] },
  ear: { outline: [[0.025, 0.5, 0.22], [0.1, 0.63, 0.13], [0.09, 0.8, 0.09], [0.035, 0.66, 0.2]], front: paint('#e8c5ae'), back: shade(fur, 0.75) },
  eye: [0.07, 0.465, 0.28],
};

const hide = paint('#b47c4c');
// prettier-ignore
const deer: Build = {
  skeleton: { neck: [0.36, 0.98], head: [0.64, 1.42], jaw: [0, 0], tail: [-0.56, 1.06], shoulder: [0.31, 0.88], hip: [-0.43, 0.92], spread: 0.12 },
  limbs: {
    body: [[-0.62, 0.99, 0.09, 0.1], [-0.48, 0.98, 0.18, 0.18], [-0.1, 0.95, 0.19, 0.19], [0.3, 0.96, 0.19, 0.23], [0.5, 0.98, 0.1, 0.13]],
    neck: [[0.26, 0.96, 0.14, 0.17], [0.52, 1.17, 0.095, 0.115], [0.65, 1.44, 0.07, 0.08]],
    head: [[0.56, 1.46, 0.05, 0.05], [0.68, 1.47, 0.1, 0.1], [0.92, 1.41, 0.045, 0.048], [0.95, 1.405, 0.028, 0.026]],
    jaw: [],
    tail: [[-0.74, 1.12, 0.01, 0.01], [-0.56, 1.06, 0.055, 0.04]],
  },
  coat: (limb, band, facing) => {
    if (limb === 'head' && band === 2) return black;
    return limb === 'tail' || facing === 'belly' || (limb === 'body' && band === 0) ? white : hide;
  },
  legs: { thickness: 0.032, coat: [hide, shade(hide, 0.85), shade(hide, 0.7), black] },
  ear: { outline: [[0.06, 1.51, 0.62], [0.18, 1.5, 0.6], [0.27, 1.62, 0.57], [0.14, 1.6, 0.59]], front: white, back: hide },
  eye: [0.082, 1.49, 0.74],
  antler: {
    colour: paint('#eadcbd'),
    tines: [[[0.04, 1.54, 0.66], [0.24, 1.92, 0.52]], [[0.19, 1.82, 0.56], [0.17, 2.06, 0.64]], [[0.11, 1.68, 0.61], [0.16, 1.86, 0.8]]],
  },
};

/** A hound that tracks by a plainer rule is slate grey, to tell it from the others in a race. */
export const breeds = {
  hound: hound(paint('#c98240')),
  plainHound: hound(paint('#66748c')),
  fox,
  hare,
  deer,
};
export type Breed = keyof typeof breeds;
