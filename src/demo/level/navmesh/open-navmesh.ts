import { UnsignedCharArray, type NavMesh } from 'recast-navigation';
import { addTile, emptyNavMesh } from './build-navmesh.js';

/** Bytes before the first tile, and before each tile's data, in what `exportNavMesh` writes. */
const HEADER = 40;
const TILE_HEADER = 8;

/** Does what `importNavMesh` does, which leaks 16 bytes a tile. */
export function openNavMesh(bytes: Uint8Array): NavMesh {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const [x, y, z, tileWidth, tileHeight] = [12, 16, 20, 24, 28].map((at) => view.getFloat32(at, true));
  const [maxTiles, maxPolys] = [32, 36].map((at) => view.getInt32(at, true));
  const navMesh = emptyNavMesh({ orig: { x, y, z }, tileWidth, tileHeight, maxTiles, maxPolys });
  for (let at = HEADER; at < bytes.length;) {
    const start = at + TILE_HEADER;
    at = start + view.getInt32(at + 4, true);
    const data = new UnsignedCharArray();
    data.copy(bytes.subarray(start, at));
    addTile(navMesh, data);
  }
  return navMesh;
}
