import { quantile } from '../../level/sampling.js';
import type { App } from '../app.js';
import type { OwnLevel } from './own-level.js';

/** The share of an area that has a ceiling, from which it is cut open unasked. */
const INDOORS = 0.35;
/** Of the agent's height: how far the pack climbs before the cut moves, so that it keeps still on rough ground. */
const SLACK = 0.25;

/** Hides what lies above the pack on a user's level. */
export class CutAway {
  isOn = false;
  follows = true;
  /** Metres, in the level's own frame. */
  height = 0;
  onMove: () => void = () => {};
  private fitted: OwnLevel | undefined;

  constructor(
    private readonly app: App,
    private readonly levelInUse: () => OwnLevel | undefined,
  ) {
    app.session.on(['ground'], () => this.fit());
  }

  refresh(): void {
    const { session, stage } = this.app;
    const offset = this.fitted?.loaded.offset.y ?? 0;
    if (this.isOn && this.follows) {
      const { hounds, animals } = session.view;
      const watched = animals.find(({ id }) => id === stage.view.selected);
      const heights = (watched ? [watched] : hounds.length > 0 ? hounds : [{ position: session.ground.home }]).map(
        ({ position }) => position.y,
      );
      const wanted = quantile(heights, 0.5) + offset + session.ground.agentHeight;
      if (Math.abs(wanted - this.height) > SLACK * session.ground.agentHeight) {
        this.height = Math.round(wanted * 10) / 10;
        this.onMove();
      }
    }
    stage.view.cutHeight = this.isOn ? this.height - offset : Infinity;
  }

  /** A rebuild keeps the user's cut; another level or area starts afresh. */
  private fit(): void {
    const [old, own] = [this.fitted, this.levelInUse()];
    this.fitted = own;
    if (own && old?.source === own.source && old.loaded !== own.loaded && !this.isAsFitted(old)) {
      this.height *= own.loaded.settings.scale / old.loaded.settings.scale;
    } else {
      this.isOn = own !== undefined && isIndoors(own);
      this.follows = true;
      if (own) this.height = Math.round(own.loaded.report(own.area).heightRange[1] + own.loaded.settings.agentHeight);
    }
    this.refresh();
  }

  private isAsFitted(own: OwnLevel): boolean {
    return this.follows && this.isOn === isIndoors(own);
  }
}

function isIndoors({ loaded, area }: OwnLevel): boolean {
  return loaded.areas[area].covered > INDOORS;
}
