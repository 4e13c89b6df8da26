import { effect } from '@preact/signals-core';
import type { ScentField, ScentGraph } from 'navscent';
import { pinnedPolygon, type PinnedPolygon } from '../../render/navmesh/pinned-polygon.js';
import { flowColours } from '../../render/navmesh/polygon-signs.js';
import { surfaces } from '../../render/navmesh/surfaces.js';
import type { App } from '../app.js';
import { button, el, fill } from '../dom.js';
import { ListHistory } from './list-history.js';
import { polygonList } from './polygon-list.js';

/** The pinned polygon: its list, its history and what diffuses. Until there is one, the key to the Navmesh view. */
export function navmeshCard({ session, view }: App): HTMLElement {
  const [key, list, flows] = [el('div', { id: 'navmesh-key' }), el('div'), el('p', { id: 'flows' })];
  const history = new ListHistory();
  const close = button({ class: 'close', 'aria-label': 'Unpin the polygon' }, () => view.pin(undefined), '×');
  const pin = el('div', { id: 'pinned', class: 'polygon' }, close, list, history.element, flows);
  const element = el('section', { id: 'navmesh', class: 'card', 'aria-label': 'Navmesh' }, key, pin);
  session.chases.subscribe(() => history.forget());
  const keyed = session.watch(() => view.now.navmesh && session.view.field.graph.refs);
  keyed.subscribe((refs) => refs && fill(key, ...keyTo(session.view.field.graph, session.view.polygons)));
  effect(() => {
    const { field, time } = session.view;
    const pinned = pinnedPolygon(session.view, view.now);
    element.hidden = !pinned && (!view.now.navmesh || view.now.selected !== undefined);
    key.hidden = pinned !== undefined;
    pin.hidden = !pinned;
    if (!pinned) return history.forget();
    fill(list, ...polygonList(field, pinned.ref));
    fill(flows, ...describeFlows(field, pinned));
    history.add(field, pinned.ref, time);
  });
  return element;
}

function keyTo(graph: ScentGraph, polygons: ScentGraph): HTMLElement[] {
  const areaIds = new Set(Array.from(graph.refs, (ref) => graph.areaId(ref)));
  const chips = Object.entries(surfaces)
    .filter(([areaId]) => areaIds.has(Number(areaId)))
    .map(([, { name, colour }]) => el('span', {}, el('i', { class: 'swatch', style: `background:${colour}` }), name));
  const cells = graph === polygons ? '' : ` in ${graph.size.toLocaleString('en')} cells`;
  const count = el('b', {}, `${polygons.size.toLocaleString('en')} polygons${cells}`);
  return [el('p', {}, count, ', each with a scent list. Pin one to read it.'), el('p', { class: 'quiet' }, ...chips)];
}

function describeFlows(field: ScentField, { scent, flows }: PinnedPolygon): (HTMLElement | string)[] {
  if (field.options.diffusion === 0) return ['Diffusion is off.'];
  if (flows.length === 0) return ['Nothing diffuses here.'];
  const total = (way: 'in' | 'out', sign: number): HTMLElement => {
    const sum = flows.reduce((all, { gain }) => all + Math.max(0, sign * gain), 0);
    const text = `${sign > 0 ? '+' : '−'}${Number(Number(sum.toPrecision(2)).toFixed(4))}`;
    return el('b', { style: `color:${flowColours[way]}`, title: `Strength that diffuses ${way} each second` }, text);
  };
  return [`${scent} diffuses `, total('in', 1), ' ', total('out', -1), ' /s'];
}
