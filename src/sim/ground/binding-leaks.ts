// What recast-navigation leaves behind, which adds up over hours of play.
import { Raw, type NavMeshQuery } from 'recast-navigation';

/** The classes that building and reading a tile make short-lived wrappers of. */
const TILE_CLASSES = /^(dtPoly|dtLink|dtMeshHeader|rc[A-Z])/;

/** A query's own `destroy` frees neither of these. */
export function freeWrappers(query: NavMeshQuery): void {
  Raw.destroy(query.raw);
  Raw.destroy(query.defaultFilter.raw);
}

/** The binding keeps a wrapper for every address that it has ever shown, and rebuilt tiles keep finding new addresses. */
export function forgetTileWrappers(): void {
  const module = Raw.Module as unknown as Record<string, unknown> & { getCache(of: unknown): Record<string, unknown> };
  for (const name of Object.keys(module).filter((key) => TILE_CLASSES.test(key))) {
    const cache = module.getCache(module[name]);
    for (const address of Object.keys(cache)) delete cache[address];
  }
}
