export { graphFromNavMesh, syncTiles } from './graph-from-navmesh.js';
export { ScentTrail } from './scent-trail.js';
export { TrackerSteering } from './tracker-steering.js';
