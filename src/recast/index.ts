export { graphFromNavMesh } from './graph-from-navmesh.js';
