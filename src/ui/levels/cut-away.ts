import { batch, effect, signal } from '@preact/signals-core';
import { quantile } from '../../level/sampling.js';
import type { App } from '../app.js';
import type { OwnLevel } from './own-level.js';

/** The share of an area that has a ceiling, from which it is cut open unasked. */
const INDOORS = 0.35;
/** Of the agent's height: how far the pack climbs before the cut moves, so that it keeps still on rough ground. */
const SLACK = 0.25;

/** Hides what lies above the pack on a user's level. */
export class CutAway {
  readonly isOn = signal(false);
  readonly follows = signal(true);
  private readonly metres = signal(0);
  private fitted: OwnLevel | undefined;

  constructor(
    private readonly app: App,
    private readonly levelInUse: () => OwnLevel | undefined,
  ) {
    app.session.groundInUse.subscribe(() => batch(() => this.fit()));
    effect(() => this.follow());
  }

  /** Metres, in the level's own frame. Setting it holds the cut there. */
  get height(): number {
    return this.metres.value;
  }

  set height(metres: number) {
    batch(() => ([this.isOn.value, this.follows.value, this.metres.value] = [true, false, metres]));
  }

  private follow(): void {
    const { session, view } = this.app;
    const offset = this.levelInUse()?.loaded.offset.y ?? 0;
    if (this.isOn.value && this.follows.value) {
      const { hounds, animals } = session.view;
      const watched = animals.find(({ id }) => id === view.now.selected);
      const heights = (watched ? [watched] : hounds.length > 0 ? hounds : [{ position: session.ground.home }]).map(
        ({ position }) => position.y,
      );
      const wanted = quantile(heights, 0.5) + offset + session.ground.agentHeight;
      if (Math.abs(wanted - this.metres.value) > SLACK * session.ground.agentHeight)
        this.metres.value = Math.round(wanted * 10) / 10;
    }
    view.show({ cutHeight: this.isOn.value ? this.metres.value - offset : Infinity });
  }

  /** A rebuild keeps the user's cut; another level or area starts afresh. */
  private fit(): void {
    const [old, own] = [this.fitted, this.levelInUse()];
    this.fitted = own;
    if (own && old?.source === own.source && old.loaded !== own.loaded && !this.isAsFitted(old)) {
      this.metres.value *= own.loaded.settings.scale / old.loaded.settings.scale;
    } else {
      this.isOn.value = own !== undefined && isIndoors(own);
      this.follows.value = true;
      if (own)
        this.metres.value = Math.round(own.loaded.report(own.area).heightRange[1] + own.loaded.settings.agentHeight);
    }
  }

  private isAsFitted(own: OwnLevel): boolean {
    return this.follows.value && this.isOn.value === isIndoors(own);
  }
}

function isIndoors({ loaded, area }: OwnLevel): boolean {
  return loaded.areas[area].covered > INDOORS;
}
