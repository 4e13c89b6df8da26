import { effect, untracked } from '@preact/signals-core';
import type { Point } from 'navscent';
import type { ConnectedArea } from '../../level/navmesh/rank-areas.js';
import type { App } from '../app.js';
import { button, el, fill } from '../dom.js';
import type { Levels } from './levels.js';
import { areaAt, type OwnLevel } from './own-level.js';
import { spreadLabels } from './spread-labels.js';

const MOST_LABELS = 6;
/** Pixels between a label and the controls. */
const MARGIN = 20;

export function nameOfArea({ kind, walkableArea }: ConnectedArea, index: number): string {
  return `${index + 1}: ${Math.round(walkableArea).toLocaleString('en')} m², ${kind}`;
}

/** While the viewer is choosing, marks where else on a user's level the hunt could be, and moves it there on a click. */
export class OtherAreas {
  readonly element = el('div', { id: 'other-areas' });
  private shown: OwnLevel | undefined;
  private marked: ConnectedArea[] = [];
  private labels: { label: HTMLElement; home: Point }[] = [];

  constructor(
    private readonly app: App,
    private readonly levels: Levels,
  ) {
    effect(() => {
      const own = levels.isChoosingArea.value ? levels.own : undefined;
      untracked(() => (this.mark(own), this.placeLabels()));
    });
    app.frames.subscribe(() => this.placeLabels());
  }

  /** Returns whether the point was on a marked area. */
  chooseAt(point: Point | undefined): boolean {
    if (!point || !this.shown) return false;
    const found = areaAt(this.marked, point);
    if (found >= 0) this.choose(this.marked[found]);
    return found >= 0;
  }

  private placeLabels(): void {
    const { stage, view } = this.app;
    const { top, right, bottom, left } = view.now.inset;
    const shown = this.labels.flatMap(({ label, home }) => {
      const at = stage.project(home);
      label.hidden = !at;
      if (!at) return [];
      const { offsetWidth: width, offsetHeight: height } = label;
      // The camera frames only the hunt, so the label of an area out of view waits at the edge.
      const x = Math.max(left, Math.min(at.x - width / 2, innerWidth - right - width - MARGIN));
      return { label, x, y: at.y - height / 2, width, height };
    });
    spreadLabels(shown, top + MARGIN, innerHeight - bottom - MARGIN).forEach(({ x, y }, index) => {
      shown[index].label.style.translate = `${x}px ${y}px`;
    });
  }

  private mark(own: OwnLevel | undefined): void {
    const areas = own?.loaded.areas ?? [];
    const current = areas[own?.area ?? 0];
    if (own && this.app.view.now.camera !== 'top') this.app.view.toggleMap();
    this.shown = own;
    this.marked = areas.filter((area) => area !== current);
    this.labels = this.marked.slice(0, MOST_LABELS).map((area) => ({
      label: button({ title: 'Hunt here instead' }, () => this.choose(area), nameOfArea(area, areas.indexOf(area))),
      home: area.home,
    }));
    fill(this.element, ...this.labels.map(({ label }) => label));
    this.app.view.show({ markedGround: this.marked.map(({ surface }) => surface) });
  }

  private choose(area: ConnectedArea): void {
    const index = this.shown?.loaded.areas.indexOf(area) ?? 0;
    this.levels.chooseArea(index);
    this.app.notices.tell(`The hunt has moved to area ${nameOfArea(area, index)}.`);
  }
}
