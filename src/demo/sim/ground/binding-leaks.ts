// What recast-navigation leaves behind, which adds up over hours of play.
import { Raw, type NavMeshQuery } from 'recast-navigation';

/** Recast's and Detour's own classes. The binding's others may call back into JavaScript through their wrappers. */
const PLAIN_CLASSES = /^(dt|rc)[A-Z]/;

/** A query's own `destroy` frees neither of these. */
export function freeWrappers(query: NavMeshQuery): void {
  Raw.destroy(query.raw);
  Raw.destroy(query.defaultFilter.raw);
}

/** The binding keeps a wrapper for every address that it has ever shown, and new tiles and crowds keep finding new ones. */
export function forgetWrappers(): void {
  const module = Raw.Module as unknown as Record<string, unknown> & { getCache(of: unknown): Record<string, unknown> };
  for (const name of Object.keys(module).filter((key) => PLAIN_CLASSES.test(key))) {
    const cache = module.getCache(module[name]);
    for (const address of Object.keys(cache)) delete cache[address];
  }
}
