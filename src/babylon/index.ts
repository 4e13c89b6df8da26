export { ScentOverlay } from './scent-overlay.js';
export type { GroundTriangles, ScentOverlayOptions, ScentOverlayStyle, StrengthRange } from './overlay-options.js';
