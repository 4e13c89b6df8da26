export type { GroundTriangles, ScentOverlayOptions, ScentOverlayStyle, StrengthRange } from '../overlay/index.js';
export { ScentOverlay } from './scent-overlay.js';
