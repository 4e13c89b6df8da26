import { Color } from 'three';
import type { Vec3 } from '../vector.js';

/** What a file says of a material's colour. */
export interface StatedColour {
  /** Red, green and blue from 0 to 1. */
  factor?: readonly number[];
  isLinear: boolean;
  isTextured?: boolean;
}

/** Exporters put white or a pale grey under a texture, which says nothing about its colour. */
const PALE = 0.75;

/** In sRGB. Textures are not read, so a material that has nothing else gets a quiet tone of its own. */
export function colourOf(material: string, { factor = [], isLinear, isTextured }: StatedColour): Vec3 {
  const [red, green = red, blue = red] = factor;
  const colour = new Color().fromArray([red, green, blue]);
  if (isLinear) colour.convertLinearToSRGB();
  const isBlank = isTextured && red === green && green === blue && colour.r > PALE;
  const { r, g, b } = Number.isFinite(red + green + blue) && !isBlank ? colour : toneOf(material);
  return [r, g, b];
}

/** From brown to green, and always the same for one name. */
function toneOf(name: string): Color {
  const hash = [...name].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 0x9e3779b1), 1);
  const share = (shift: number): number => ((hash >>> shift) & 255) / 255;
  return new Color().setHSL(0.05 + 0.3 * share(24), 0.2, 0.4 + 0.25 * share(16));
}
