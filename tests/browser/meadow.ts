import { streamZ } from '../../src/demo/level/countryside/landform.js';
import { withWorld } from '../support/world.js';

const onGround = (x, z) => withWorld({}, ({ terrain }) => ({ ...terrain.snap({ x, y: 0, z }, 8).position }));

/** Places in the opening scene, a second after it starts. */
export const foxTrail = onGround(14, 14);
/** Four metres back along it. */
export const nearFoxTrail = onGround(12.2, 17.6);
/** Just ahead of the pack, and so in view from behind it. */
export const nearPack = onGround(8, 23);
export const hareTrail = onGround(-29, 39.6);
export const bareGrass = onGround(-8, 20);
export const stream = onGround(20, streamZ(20));

export const isOrange = ({ red, green, blue }) => red > 120 && red > green + 25 && green > blue + 30;
export const isYellow = ({ red, green, blue }) => green > 140 && Math.abs(red - green) < 30 && green > blue + 40;
export const isGrass = ({ red, green }) => red < 85 && green < 120 && green > red + 10;
/** The trail of a hare that is not being hunted. */
export const isFaintYellow = ({ red, green, blue }) => red > 90 && Math.abs(red - green) < 25 && green > blue + 30;
export const isGrey = ({ red, green, blue }) => Math.max(red, green, blue) - Math.min(red, green, blue) < 16;
