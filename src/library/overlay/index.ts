// All that an adapter for an engine uses.
export { fragmentShader, vertexShader } from './glsl.js';
export { Overlay, type Gpu } from './overlay.js';
export { ATTRIBUTES, FLOATS_PER_VERTEX } from './overlay-geometry.js';
export type { GroundTriangles, ScentOverlayOptions, ScentOverlayStyle, StrengthRange } from './overlay-options.js';
export { GROUND_CLASSES } from './scent-texels.js';
