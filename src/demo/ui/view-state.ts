import { batch, effect, signal, untracked, type Signal } from '@preact/signals-core';
import type { Point } from 'navscent';
import type { ViewOptions } from '../render/stage-api.js';
import type { Session } from '../sim/session/session.js';
import { reducedMotion } from './dom.js';

/** Parts that follow from something else on the page, which works each one out. */
type Derived = Pick<
  ViewOptions,
  'hoveredRef' | 'cutHeight' | 'fadesRoofs' | 'markedGround' | 'lit' | 'map' | 'inset' | 'shownScents'
>;

const AFRESH = { camera: 'follow', selected: undefined, noseOnly: false, shownScents: undefined } as const;
const FROM_ABOVE = { camera: 'top' } as const;
const AT_FIRST: ViewOptions = {
  ...AFRESH,
  navmesh: false,
  pinned: undefined,
  hoveredRef: undefined,
  cutHeight: Infinity,
  fadesRoofs: false,
  markedGround: [],
  lit: [],
  map: undefined,
  framed: undefined,
  inset: { top: 0, right: 0, bottom: 0, left: 0 },
  reducedMotion: false,
};

/** The one owner of how the world is shown. None of it affects the hunt. */
export class ViewState {
  /** An effect that reads a part of this runs again when that part changes. */
  readonly now = {} as ViewOptions;
  private readonly parts: Record<string, Signal> = {};

  constructor(private readonly session: Session) {
    for (const [key, value] of Object.entries(AT_FIRST)) {
      const part = (this.parts[key] = signal(value));
      Object.defineProperty(this.now, key, { get: () => part.value, enumerable: true });
    }
    effect(() => this.set({ reducedMotion: reducedMotion.value }));
    effect(() => {
      void [session.scenarioId.value, session.groundInUse.value];
      untracked(
        () => (
          this.set({
            ...AFRESH,
            noseOnly: this.isPlayersNose,
            ...((this.now.framed || session.view.scenario.plan.soloMesh) && FROM_ABOVE),
          }),
          this.showNavmesh(session.view.scenario.plan.soloMesh)
        ),
      );
    });
    effect(
      () => void (session.view.hounds.some(({ id }) => id === this.now.selected) || this.set({ selected: undefined })),
    );
  }

  toggleMap(): void {
    this.set({ camera: this.now.camera === 'top' ? 'follow' : 'top' });
  }

  select(hound: number | undefined): void {
    this.set(hound === undefined ? { selected: hound, noseOnly: this.isPlayersNose } : { selected: hound });
  }

  selectNext(): void {
    const { hounds } = this.session.view;
    this.select(hounds.at((hounds.findIndex(({ id }) => id === this.now.selected) + 1) % hounds.length)?.id);
  }

  toggleNoseOnly(): void {
    this.set({ noseOnly: this.isPlayersNose || !this.now.noseOnly });
  }

  showNavmesh(navmesh: boolean): void {
    this.set({ navmesh, pinned: undefined });
  }

  pin(pinned: Point | undefined): void {
    this.set({ pinned });
  }

  /** Holds the camera over some points to draw on, or with `undefined` gives it back to the hunt. */
  frame(framed: ViewOptions['framed']): void {
    this.set({ ...AFRESH, ...(framed && FROM_ABOVE), framed, pinned: undefined });
  }

  show(parts: Partial<Derived>): void {
    this.set(parts);
  }

  /** A player who is the hound gets no other view of the scent. */
  private get isPlayersNose(): boolean {
    return this.session.view.kind.steers === 'hound';
  }

  private set(changes: Partial<ViewOptions>): void {
    batch(() => Object.entries(changes).forEach(([key, value]) => (this.parts[key].value = value)));
  }
}
