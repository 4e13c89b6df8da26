/** A level that cannot be made into a navmesh. The message is a cause that reads on from the level's name. */
export class BuildError extends Error {
  override readonly name = 'BuildError';
}
