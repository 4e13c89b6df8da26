export { ScentField, type ScentRecord } from './scent/field/field.js';
export { graphFromPolygons, type PolygonOptions } from './scent/graph/from-polygons.js';
export type { ScentGraph } from './scent/graph/graph.js';
export type { FieldOptions, Surface } from './scent/field/field-options.js';
export type { Point } from './scent/point.js';
export type { Decision, Reason, TrackerState, Whiff } from './tracking/decision.js';
export type { TrackerOptions } from './tracking/tracker-options.js';
export { Pack, type PackOptions } from './tracking/pack.js';
export { Tracker } from './tracking/tracker.js';
