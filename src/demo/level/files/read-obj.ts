import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import earcut from 'earcut';
import type { Vector } from '../vector.js';
import { colourOf, type StatedColour } from './colours.js';
import { quoted, Refusal } from './level-error.js';
import { findByPath, type LevelFile } from './level-file.js';
import { checkCount } from './limits.js';
import type { Model, Piece, Soup } from './soup.js';
import { statedUnit } from './stated-unit.js';

/** Reads a Wavefront OBJ, with the colours of any .mtl among `files`. Normals, lines and points do not affect walking. */
export function readObj(bytes: Uint8Array, files: readonly LevelFile[]): Model {
  const text = legacyHookDecode(bytes);
  /** The latest of each statement that names something. */
  const named = { o: '', g: '', usemtl: '', mtllib: '' };
  const stretches: (typeof named)[] = [];
  const stretchOfFace: number[] = [];
  let isRenamed = true;
  const positions: number[] = [];
  const corners: number[] = [];
  const faceSizes: number[] = [];
  let triangles = 0;
  let highest = { vertex: -1, line: 0 };

  for (const { words, line, unfinished } of statements(text)) {
    const [keyword] = words;
    if (Object.hasOwn(named, keyword)) {
      Object.assign(named, keyword === 'o' && { g: '' }, { [keyword]: words.slice(1).join(' ') });
      isRenamed = true;
    }
    if (keyword !== 'v' && keyword !== 'f') continue;
    if (words.length < 4) {
      if (unfinished) throw new Refusal(`it is cut short, in the middle of line ${line}`);
      if (keyword === 'v') throw new Refusal(`the vertex on line ${line} has fewer than three coordinates`);
    } else if (keyword === 'v') {
      // Any further numbers are a weight or a colour.
      for (let axis = 1; axis <= 3; axis++) positions.push(parseCoordinate(words[axis], line));
      checkCount('vertices', positions.length / 3);
    } else {
      for (let word = 1; word < words.length; word++) {
        const vertex = parseCorner(words[word], positions.length / 3, line);
        if (vertex > highest.vertex) highest = { vertex, line };
        corners.push(vertex);
      }
      faceSizes.push(words.length - 1);
      if (isRenamed) stretches.push({ ...named });
      isRenamed = false;
      stretchOfFace.push(stretches.length - 1);
      checkCount('triangles', (triangles += words.length - 3));
    }
  }

  const vertices = positions.length / 3;
  if (highest.vertex >= vertices) {
    throw new Refusal(`the face on line ${highest.line} uses vertex ${highest.vertex + 1}, but there are ${vertices}`);
  }
  if (vertices === 0) throw new Refusal('it has no vertices or faces, so it is not an OBJ model');
  if (triangles === 0) throw new Refusal('it has vertices but no faces; it is cut short, or only points and lines');

  const colours = readColours(files, named.mtllib);
  const pieces = stretches.map(({ o, g, usemtl }): Piece => ({
    objects: [o, g].filter((name) => name !== ''),
    groups: g.split(' '),
    material: usemtl || undefined,
    colour: colours.has(usemtl) ? colourOf(usemtl, colours.get(usemtl)!) : undefined,
  }));
  return { ...toSoup(positions, corners, faceSizes, stretchOfFace), pieces, statedUnit: statedUnit(text) };
}

/** Each piece gets its own copy of a vertex that several use. */
function toSoup(shared: number[], corners: number[], faceSizes: number[], pieceOfFace: number[]): Soup {
  const latestCopy = new Int32Array(shared.length / 3).fill(-1);
  const [positions, indices, pieceOfVertex]: number[][] = [[], [], []];
  let first = 0;
  faceSizes.forEach((size, face) => {
    const copies = corners.slice(first, (first += size)).map((vertex) => {
      if (latestCopy[vertex] < 0 || pieceOfVertex[latestCopy[vertex]] !== pieceOfFace[face]) {
        latestCopy[vertex] = pieceOfVertex.push(pieceOfFace[face]) - 1;
        positions.push(shared[vertex * 3], shared[vertex * 3 + 1], shared[vertex * 3 + 2]);
      }
      return latestCopy[vertex];
    });
    triangulate(positions, copies, indices);
  });
  return {
    positions: Float64Array.from(positions),
    indices: Uint32Array.from(indices),
    pieceOfVertex: Uint32Array.from(pieceOfVertex),
  };
}

/** By material. An .mtl is often renamed with its OBJ, so all are read, and the one that the OBJ names wins. */
function readColours(files: readonly LevelFile[], library: string): Map<string, StatedColour> {
  const colours = new Map<string, StatedColour>();
  const libraries = files.filter(({ name }) => /\.mtl$/i.test(name));
  for (const { bytes } of libraries.concat(findByPath(libraries, library.replaceAll('\\', '/')) ?? [])) {
    const text = legacyHookDecode(bytes);
    const isLinear = /^#.*\bBlender\b/m.test(text);
    let material: StatedColour = { isLinear };
    for (const { words } of statements(text)) {
      const [keyword, ...values] = words;
      if (keyword === 'newmtl') colours.set(values.join(' '), (material = { isLinear }));
      if (keyword === 'map_Kd') material.isTextured = true;
      if (keyword === 'Kd') material.factor = values.map((word) => Number(word.replace(',', '.')));
    }
  }
  return colours;
}

/** Lines as words, without comments, and joined where one ends in a backslash. */
function* statements(text: string): Generator<{ words: string[]; line: number; unfinished: boolean }> {
  let line = 0;
  let carried = '';
  for (const [, content, ending] of text.matchAll(/([^\r\n]*)(\r*\n|\r|$)/g)) {
    line++;
    // Windows prints NaN and infinity as -1.#IND00 and 1.#INF00, which start no comment. Nor does "Material #25".
    const comment = content.search(/^\s*([og]|usemtl|newmtl)\s/.test(content) ? /\s#(?!\d)/ : /#(?<!\s-?1[.,]#)/);
    const statement = carried + (comment < 0 ? content : content.slice(0, comment)).trim();
    // Only geometry is carried over: a material's path may end in a backslash too.
    const continues = statement.endsWith('\\') && /^[vf]\s/.test(statement) && ending !== '';
    carried = continues ? `${statement.slice(0, -1)} ` : '';
    if (!continues) yield { words: statement.trimEnd().split(/\s+/), line, unfinished: ending === '' };
  }
}

function parseCoordinate(word: string, line: number): number {
  // Exporters that follow the system's language write a decimal comma.
  const value = Number(word) || Number(word.replace(',', '.'));
  if (Number.isFinite(value)) return value;
  throw new Refusal(`the vertex on line ${line} has a coordinate that is not a finite number: ${quoted(word)}`);
}

/** Takes the vertex from `v`, `v/vt`, `v//vn` or `v/vt/vn`. A negative one counts back from the latest. */
function parseCorner(word: string, verticesSoFar: number, line: number): number {
  const slash = word.indexOf('/');
  const number = Number(slash < 0 ? word : word.slice(0, slash));
  const vertex = number < 0 ? verticesSoFar + number : number - 1;
  if (Number.isInteger(vertex) && vertex >= 0) return vertex;
  throw new Refusal(`the face on line ${line} uses a vertex that does not exist: ${quoted(word)}`);
}

/** Appends a face's triangles, wound as the face is. */
function triangulate(positions: readonly number[], face: readonly number[], indices: number[]): void {
  if (face.length === 3) {
    indices.push(face[0], face[1], face[2]);
    return;
  }
  const flat = flatten(positions, face);
  const turn = (a: number, b: number, c: number): number =>
    (flat[b * 2] - flat[a * 2]) * (flat[c * 2 + 1] - flat[a * 2 + 1]) -
    (flat[c * 2] - flat[a * 2]) * (flat[b * 2 + 1] - flat[a * 2 + 1]);

  // A fan, where it fits, splits a warped quad along the same diagonal as most other tools.
  const fan = face.slice(2).flatMap((_, step) => [0, step + 1, step + 2]);
  const fanFits = face.slice(2).every((_, step) => turn(0, step + 1, step + 2) >= 0);
  const cut = fanFits ? fan : earcut(flat);
  for (let corner = 0; corner < cut.length; corner += 3) {
    const [a, b, c] = [cut[corner], cut[corner + 1], cut[corner + 2]];
    if (turn(a, b, c) >= 0) indices.push(face[a], face[b], face[c]);
    else indices.push(face[a], face[c], face[b]);
  }
}

/** The face's corners in the axis plane nearest its own, counter-clockwise. */
function flatten(positions: readonly number[], face: readonly number[]): number[] {
  const at = (corner: number, axis: number): number =>
    positions[face[corner % face.length] * 3 + (axis % 3)] - positions[face[0] * 3 + (axis % 3)];
  const normal: Vector = [0, 0, 0];
  for (let corner = 0; corner < face.length; corner++) {
    for (let axis = 0; axis < 3; axis++) {
      normal[axis] += at(corner, axis + 1) * at(corner + 1, axis + 2) - at(corner, axis + 2) * at(corner + 1, axis + 1);
    }
  }
  const sizes = normal.map(Math.abs);
  const across = sizes.indexOf(Math.max(...sizes));
  const [u, v] = normal[across] > 0 ? [across + 1, across + 2] : [across + 2, across + 1];
  const flat: number[] = [];
  for (let corner = 0; corner < face.length; corner++) flat.push(at(corner, u), at(corner, v));
  return flat;
}
