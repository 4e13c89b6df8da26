import { batch, effect, signal } from '@preact/signals-core';
import type { App } from '../app.js';
import type { OwnLevel } from './own-level.js';

/** The share of an area that has a ceiling, from which its roofs are faded unasked. */
const INDOORS = 0.35;

/** How the viewer sees into a user's level. Whatever hides the pack is always faded. */
export class CutAway {
  readonly fadesRoofs = signal(false);
  readonly isOn = signal(false);
  private readonly metres = signal(0);
  private fitted: OwnLevel | undefined;

  constructor({ session, view }: App, levelInUse: () => OwnLevel | undefined) {
    session.groundInUse.subscribe(() => batch(() => this.fit(levelInUse())));
    effect(() => {
      const offset = levelInUse()?.loaded.offset.y ?? 0;
      view.show({ fadesRoofs: this.fadesRoofs.value, cutHeight: this.isOn.value ? this.height - offset : Infinity });
    });
  }

  /** Metres, in the level's own frame. Setting it switches the cut on. */
  get height(): number {
    return this.metres.value;
  }

  set height(metres: number) {
    batch(() => ([this.isOn.value, this.metres.value] = [true, metres]));
  }

  /** A rebuild keeps the user's cut; another level or area starts afresh. */
  private fit(own: OwnLevel | undefined): void {
    const old = this.fitted;
    this.fitted = own;
    this.fadesRoofs.value = own !== undefined && own.loaded.areas[own.area].covered > INDOORS;
    this.isOn.value &&= own !== undefined && old?.source === own.source && old.loaded !== own.loaded;
    if (!own) return;
    const { settings } = own.loaded;
    if (old && this.isOn.value) this.metres.value *= settings.scale / old.loaded.settings.scale;
    else this.metres.value = Math.round(own.loaded.report(own.area).heightRange[1] + settings.agentHeight);
  }
}
