export { ScentField, type ScentRecord } from './scent/field.js';
export { graphFromPolygons, type PolygonOptions } from './scent/from-polygons.js';
export type { ScentGraph } from './scent/graph.js';
export type { FieldOptions, Surface } from './scent/options.js';
export type { Point } from './scent/point.js';
export type { Decision, Reason, TrackerState, Whiff } from './tracking/decision.js';
export type { TrackerOptions } from './tracking/options.js';
export { Pack, type PackOptions } from './tracking/pack.js';
export { Tracker } from './tracking/tracker.js';
