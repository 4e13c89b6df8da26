import type { ScentField, ScentGraph } from 'navscent';
import { pinnedPolygon, type PinnedPolygon } from '../../render/navmesh/pinned-polygon.js';
import { flowColours } from '../../render/navmesh/polygon-signs.js';
import { surfaces } from '../../render/navmesh/surfaces.js';
import type { App, Card } from '../app.js';
import { button, el, fill } from '../dom.js';
import { ListHistory } from './list-history.js';
import { polygonList } from './polygon-list.js';

/** The pinned polygon: its list, its history and what diffuses. Until there is one, the key to the Navmesh view. */
export class NavmeshCard implements Card {
  readonly element: HTMLElement;
  private readonly key = el('div', { id: 'navmesh-key' });
  private readonly list = el('div');
  private readonly flows = el('p', { id: 'flows' });
  private readonly history = new ListHistory();
  private readonly pin: HTMLElement;
  private keyed: ScentGraph | undefined;

  constructor(private readonly app: App) {
    const unpin = (): void => (app.stage.view.pinned = undefined);
    const close = button({ class: 'close', 'aria-label': 'Unpin the polygon' }, () => (unpin(), this.refresh()), '×');
    this.pin = el('div', { id: 'pinned', class: 'polygon' }, close, this.list, this.history.element, this.flows);
    this.element = el(
      'section',
      { id: 'navmesh', class: 'card', 'aria-label': 'Navmesh', hidden: '' },
      this.key,
      this.pin,
    );
    app.session.on(['chase'], () => this.history.forget());
  }

  refresh(): void {
    const { view } = this.app.stage;
    const world = this.app.session.view;
    const { field } = world;
    const pinned = pinnedPolygon(world, view);
    this.element.hidden = !pinned && (!view.navmesh || view.selected !== undefined);
    this.key.hidden = pinned !== undefined;
    this.pin.hidden = !pinned;
    if (view.navmesh && this.keyed !== field.graph)
      fill(this.key, ...keyTo((this.keyed = field.graph), world.polygons));
    if (!pinned) return this.history.forget();
    fill(this.list, ...polygonList(field, pinned.ref));
    fill(this.flows, ...describeFlows(field, pinned));
    this.history.add(field, pinned.ref, world.time);
  }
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
    const text = `${sign > 0 ? '+' : '−'}${Number(sum.toPrecision(2))}`;
    return el('b', { style: `color:${flowColours[way]}`, title: `Strength that diffuses ${way} each second` }, text);
  };
  return [`${scent} diffuses `, total('in', 1), ' ', total('out', -1), ' /s'];
}
