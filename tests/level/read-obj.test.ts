import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { objFile, textFile } from './fixtures/files.js';
import { load, read } from './fixtures/measure.js';
import { flipped, mapped, type Face } from './fixtures/shapes.js';

const VERTICES = 'v 0 1.5 0\nv 0 1.5 10\nv 20 1.5 10\nv 20 1.5 0\n';
const CLEAN = `${VERTICES}f 1 2 3 4\n`;
const EXPECTED = { triangles: 2, area: 200, upward: 200, min: [0, 1.5, 0], max: [20, 1.5, 10] };

describe('an OBJ', () => {
  it.each([
    ['a quad', CLEAN],
    ['negative indices', `v 9 9 9\n${VERTICES}f -4 -3 -2 -1\nv 7 7 7\n`],
    ['v/vt/vn forms', `${VERTICES}vt 0 0\nvn 0 1 0\nf 1/1 2/1 3/1\nf 1//1 3/1/1 4//1\n`],
    ['vertex colours', CLEAN.replace(/^v .*/gm, '$& 0.5 0.25 1')],
    ['a byte-order mark', `\uFEFF${CLEAN}`],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR alone', CLEAN.replaceAll('\n', '\r')],
    ['tabs and stray spaces', CLEAN.replaceAll(' ', '\t ').replaceAll('\n', ' \n  ')],
    ['no final newline', CLEAN.trim()],
    ['comments', `# f 9 9 9\n${CLEAN.replaceAll('\n', ' # 1 2\n')}`],
    ['comments with no space before them', CLEAN.replaceAll('\n', '#1\n')],
    ['normals that are not numbers', `vn -1.#IND00 -1.#IND00 1.#QNAN0\n${CLEAN}`],
    ['a continued line', `${VERTICES}f 1 2 \\\n 3 4\n`],
    ['exponents and decimal commas', CLEAN.replaceAll('1.5', '1,5').replaceAll('20', '+2.0E+001')],
    ['a missing .mtl', `mtllib gone.mtl\nusemtl C:\\stone\\\n${CLEAN}`],
    ['lines, points and faces without area', `${CLEAN}v 99 99 99\nl 1 5\np 5\nf 1 5\nf 1 5 5\n`],
    ['faces ahead of their vertices', `f 1 2 3 4\n${VERTICES}`],
  ])('may have %s', async (_, text) => {
    expect(await read(textFile('a.obj', text))).toEqual(EXPECTED);
  });

  it('may be UTF-16 in either byte order', async () => {
    const bytes = Buffer.from(`\uFEFF${CLEAN}`, 'utf16le');
    expect(await read({ name: 'a.obj', bytes })).toEqual(EXPECTED);
    expect(await read({ name: 'a.obj', bytes: bytes.swap16() })).toEqual(EXPECTED);
  });

  it.each(['LEVEL.OBJ', '迷宮 уровень مستوى.obj', '<img src=x>.obj'])('may be called %s', async (name) => {
    expect((await load(textFile(name, CLEAN))).ground.level.name).toBe(name);
  });

  it('keeps the notch and the winding of a concave face, in any plane and from any first corner', async () => {
    // prettier-ignore
    const u: Face = [[0, 0, 0], [0, 0, 9], [3, 0, 9], [3, 0, 3], [6, 0, 3], [6, 0, 9], [9, 0, 9], [9, 0, 0]];
    const property = fc.asyncProperty(fc.nat(7), fc.nat(359), fc.boolean(), async (first, degrees, flip) => {
      const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
      const tilted = mapped([[...u.slice(first), ...u.slice(0, first)]], ([x, , z]) => [x * cos, x * sin, z]);
      const { area, upward } = await read(objFile(flip ? flipped(tilted) : tilted));
      expect(area).toBe(63);
      expect(upward).toBeCloseTo((flip ? -63 : 63) * cos, 1);
    });
    await fc.assert(property, { seed: 1 });
  });
});
