import { namesOf, sortContents } from '../../level/files/contents.js';
import { nameLists, surfaceKinds, type NameChoices } from '../../level/files/level-settings.js';
import type { LoadedLevel } from '../../level/files/loaded-level.js';
import type { Triangles } from '../../level/level.js';
import type { App } from '../app.js';
import { el, fill } from '../dom.js';

/** Rows that are listed at once, and from how many there is a box to find one. */
const ROWS = { most: 150, few: 12 };

/** The pieces that have each name. */
type Named = Map<string, number[]>;

/** A level's objects and materials. Pointing at one lights it up, and each can be left out or given a surface. */
export function contentsList(
  { view }: App,
  choose: (choices: NameChoices) => void,
): { element: HTMLElement; show(level: LoadedLevel): void } {
  const [search, rows] = [
    el('input', { type: 'search', placeholder: 'Find a name', 'aria-label': 'Find a name' }),
    el('div'),
  ];
  let list = (): void => {};
  search.addEventListener('input', () => list());

  function show(level: LoadedLevel): void {
    const { pieces, settings, ground, aside } = level;
    const { isOut, surfaces, leftOut } = sortContents(pieces, settings);
    // A build may still be under way when the next choice is made.
    let choices = Object.fromEntries(nameLists.map((key) => [key, settings[key]])) as NameChoices;
    const move = (names: readonly string[], to: keyof NameChoices, among: readonly (keyof NameChoices)[]): void => {
      const others = among.map((key) => [
        key,
        [...choices[key].filter((name) => !names.includes(name)), ...(key === to ? names : [])],
      ]);
      choose((choices = { ...choices, ...Object.fromEntries(others) }));
    };
    const light = (own: readonly number[]): void => {
      const parts = [
        [ground.level.triangles, ground.level.pieces?.ofVertex],
        [aside.triangles, aside.pieceOfVertex],
      ] as const;
      const lit = parts.map(([triangles, pieceOfVertex]) => trianglesOf(new Set(own), triangles, pieceOfVertex));
      view.show({ lit: lit.filter(({ indices }) => indices.length > 0) });
    };
    const row = (name: string, own: readonly number[], isMaterial: boolean): HTMLElement => {
      const box = el('input', { type: 'checkbox' });
      box.checked = own.some((piece) => !isOut[piece]);
      box.addEventListener('change', () => {
        const reasons = own.flatMap((piece) => namesOf(pieces[piece])).filter((other) => leftOut.includes(other));
        move(box.checked ? [...new Set([name, ...reasons])] : [name], box.checked ? 'keep' : 'leaveOut', [
          'keep',
          'leaveOut',
        ]);
      });
      const menu = el(
        'select',
        { 'aria-label': `Surface of ${name}` },
        ...surfaceKinds.map((kind) => el('option', {}, kind)),
      );
      menu.value = surfaces[own[0]];
      menu.addEventListener('change', () => move([name], surfaceKinds[menu.selectedIndex], surfaceKinds));
      const element = el(
        'div',
        { class: 'row' },
        el('label', { title: name }, box, el('span', {}, name)),
        isMaterial && menu,
      );
      for (const type of ['pointerenter', 'focusin']) element.addEventListener(type, () => light(own));
      for (const type of ['pointerleave', 'focusout']) element.addEventListener(type, () => view.show({ lit: [] }));
      return element;
    };
    const [objects, materials]: Named[] = [new Map(), new Map()];
    const note = (named: Named, name: string, piece: number): unknown =>
      named.get(name)?.push(piece) ?? named.set(name, [piece]);
    for (const [index, piece] of pieces.entries()) {
      for (const name of piece.objects) note(objects, name, index);
      if (piece.material) note(materials, piece.material, index);
    }
    const section = (title: string, named: Named): HTMLElement[] => {
      const found = [...named].filter(([name]) => name.toLowerCase().includes(search.value.toLowerCase()));
      const count = found.length > ROWS.most ? `the first ${ROWS.most} of ${found.length}` : found.length || 'none';
      const listed = found.slice(0, ROWS.most).map(([name, own]) => row(name, own, named === materials));
      return [el('p', { class: 'quiet' }, `${title}: ${count}`), ...listed];
    };
    search.hidden = objects.size + materials.size <= ROWS.few;
    if (search.hidden) search.value = '';
    list = () => fill(rows, ...section('Materials', materials), ...section('Objects', objects));
    list();
  }
  return { element: el('div', { id: 'contents' }, search, rows), show };
}

function trianglesOf(
  pieces: ReadonlySet<number>,
  { positions, indices }: Triangles,
  pieceOfVertex?: Uint32Array,
): Triangles {
  return { positions, indices: indices.filter((vertex) => pieces.has(pieceOfVertex?.[vertex] ?? -1)) };
}
