import { Logger, MathUtils, PlatformIO, type Accessor } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { DRACO, MESHOPT, type GeometryOnly } from './geometry-only.js';

/** The numbers in an accessor, by its index in the file. */
export type AccessorValues = (index: number) => ArrayLike<number>;

/** glTF Transform without a way to reach a disk or a network. */
class MemoryIO extends PlatformIO {
  protected override readURI(): never {
    throw new Error('Every buffer is handed over in memory');
  }
  protected override resolve(_base: string, path: string): string {
    return path;
  }
  protected override dirname(): string {
    return '';
  }
}

/** Undoes interleaving, sparse storage, quantisation, Draco and meshopt. A decoder loads only if the file needs it. */
export async function decodeAccessors(geometry: GeometryOnly): Promise<AccessorValues> {
  const io = new MemoryIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  if (geometry.uses(DRACO)) {
    const { createDracoDecoder } = await import('./draco.js');
    io.registerExtensions([KHRDracoMeshCompression]);
    io.registerDependencies({ 'draco3d.decoder': await createDracoDecoder() });
  }
  if (geometry.uses(MESHOPT)) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    io.registerExtensions([EXTMeshoptCompression]);
    io.registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  }
  const values = (await io.readJSON(geometry.toDocument())).getRoot().listAccessors().map(valuesOf);
  return (index) => values[geometry.accessorNumbers.get(index)!];
}

function valuesOf(accessor: Accessor): ArrayLike<number> {
  const stored: ArrayLike<number> = accessor.getArray() ?? [];
  if (!accessor.getNormalized()) return stored;
  const type = accessor.getComponentType();
  return Float64Array.from(stored, (value) => MathUtils.decodeNormalizedInt(value, type));
}
