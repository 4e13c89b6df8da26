import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { Loader, Matrix4, Mesh, SkinnedMesh, Vector3 } from 'three';
import type { BufferGeometry, Group, MeshPhongMaterial, Object3D } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { assemble, type PlacedShape, type Shape } from '../assemble.js';
import { colourOf } from '../colours.js';
import { messageOf, Refusal } from '../level-error.js';
import type { Model, Piece } from '../soup.js';
import { unitOfScale } from '../units.js';
import { openContainer, type Container } from './container.js';

/** Reads a binary or text FBX at rest, with every transform and instance applied. */
export function readFbx(bytes: Uint8Array): Model {
  try {
    const { buffer, axes, unescape } = openContainer(bytes);
    const root = parse(buffer);
    const statedUp = axes.UpAxis === 2 ? 'z' : 'y';
    const turn = toUsualAxes(axes, statedUp);
    const isLinear = legacyHookDecode(bytes.subarray(0, 4096)).includes('Blender');
    const looksOf = (material?: MeshPhongMaterial): Pick<Piece, 'material' | 'colour'> => {
      if (!material?.name || material.name === Loader.DEFAULT_MATERIAL_NAME) return {};
      // The loader has taken the file's numbers for sRGB.
      const factor = material.color.clone().convertLinearToSRGB().toArray();
      const name = unescape(material.name);
      return { material: name, colour: colourOf(name, { factor, isLinear, isTextured: material.map !== null }) };
    };

    const shapes = new Map<BufferGeometry, Map<number, Shape>>();
    const placed: PlacedShape[] = [];
    const visit = (node: Object3D, above: readonly string[]): void => {
      const name = unescape(node.userData.originalName ?? '').trim();
      const objects = above.concat(name || (node instanceof Mesh ? `Object ${placed.length}` : []));
      for (const child of node.children) visit(child, objects);
      if (!(node instanceof Mesh)) return;
      if (!shapes.has(node.geometry)) shapes.set(node.geometry, shapesByMaterial(node.geometry));
      // Not updated, since that would bring in the loader's own turn from Z up, which drops a lone root's rotation.
      const matrix = turn.clone().multiply(node.matrixWorld);
      for (const [slot, shape] of shapes.get(node.geometry)!) {
        const piece = { objects, isSkinned: node instanceof SkinnedMesh, ...looksOf([node.material].flat()[slot]) };
        placed.push({ shape, piece, copies: 1, matrixOf: () => matrix });
      }
    };
    visit(root, []);
    const centimetres = Number(root.userData.unitScaleFactor);
    return { ...assemble(placed), statedUp, statedUnit: unitOfScale((centimetres > 0 ? centimetres : 1) / 100) };
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`it is damaged, or not valid FBX (${messageOf(error)})`);
  }
}

/** The loader asks `window` for the shape of each camera, and warns of whatever three.js could not draw. */
function parse(buffer: ArrayBuffer): Group {
  const { warn } = console;
  const isLent = !('window' in globalThis) && Reflect.set(globalThis, 'window', {});
  console.warn = (): void => {};
  try {
    return new FBXLoader().parse(buffer, '');
  } finally {
    console.warn = warn;
    if (isLent) Reflect.deleteProperty(globalThis, 'window');
  }
}

/** From the axes that the file names to those that are usual with that axis up. */
function toUsualAxes(axes: Container['axes'], up: Model['statedUp']): Matrix4 {
  const [right, above, front] = ['CoordAxis', 'UpAxis', 'FrontAxis'].map((key) =>
    new Vector3().setComponent(axes[key] ?? 0, axes[`${key}Sign`] ?? 1),
  );
  const basis = new Matrix4().makeBasis(right, up === 'z' ? front.negate() : above, up === 'z' ? above : front);
  return basis.determinant() === 0 ? new Matrix4() : basis.transpose();
}

/** The loader gives three vertices for each triangle, and a group for each run of triangles in one material. */
function shapesByMaterial({ attributes: { position }, groups }: BufferGeometry): Map<number, Shape> {
  const runs = groups.length > 0 ? groups : [{ start: 0, count: position.count, materialIndex: 0 }];
  const corners = new Map<number, number[]>();
  for (const { start, count, materialIndex = 0 } of runs) {
    const list = corners.get(materialIndex) ?? [];
    for (let corner = start; corner < start + count; corner++) list.push(corner);
    corners.set(materialIndex, list);
  }
  const shapeOf = (list: number[]): Shape => ({
    positions: new Float32Array(list.length * 3).map((_, at) =>
      position.getComponent(list[Math.floor(at / 3)], at % 3),
    ),
    indices: new Uint32Array(list.length).map((_, at) => at),
  });
  return new Map([...corners].map(([slot, list]) => [slot, shapeOf(list)]));
}
