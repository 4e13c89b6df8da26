import type { Scene } from '@babylonjs/core/scene.js';
import { ScentOverlay } from 'navscent/babylon';
import type { Triangles } from '../level/level.js';
import { sourceThings } from '../sim/plans/things.js';
import { HOUND_SCENT, NEVER_MASKING } from '../sim/settings/settings.js';
import { Layer } from './atmosphere.js';
import { sceneShown, type Frame } from './frame.js';
import { surfaceColour } from './navmesh/surfaces.js';
import { scentColour, scentRange } from './palette.js';

/** Times the usual ramp at which even a decoy does not show. */
const DIMMED = 1e5;
const PROMINENCE = { pack: 0.4, bystander: 0.52, prey: 0.76, leading: 1 };
const sourceProminence = new Map(Object.entries(sourceThings).map(([kind, { opacity }]) => [kind, opacity]));

/** The hunted scents lead, so that the picture tells who is after whom. So do any that the viewer chose. */
function prominenceAmong(leading: readonly string[]): (scent: string) => number {
  const leads = new Set(leading);
  return (scent) => {
    if (leads.has(scent)) return sourceProminence.get(scent) ?? PROMINENCE.leading;
    return scent === HOUND_SCENT
      ? PROMINENCE.pack
      : (sourceProminence.get(scent) ?? PROMINENCE[scent.startsWith('deer') ? 'bystander' : 'prey']);
  };
}

/** Keeps the library's overlay in step with the world and the view. */
export class ScentLayer {
  private overlay: ScentOverlay | undefined;
  private leading: string | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly ground: Triangles,
  ) {}

  draw({ world, view, nose }: Frame, visibility: number): void {
    this.overlay ??= new ScentOverlay(this.scene, world.field, {
      ground: this.ground,
      colour: scentColour,
      range: scentRange,
      ignore: NEVER_MASKING,
    });
    const { overlay } = this;
    overlay.mesh.alphaIndex = Layer.scent;
    overlay.mesh.visibility = visibility;
    overlay.field = world.field;

    const leading = [
      ...world.quarry,
      ...(world.staged.plan.hounds.some(({ hunts }) => hunts === false) ? [HOUND_SCENT] : []),
      ...(view.shownScents ?? []),
    ];
    if (leading.join() !== this.leading) overlay.configure({ prominence: prominenceAmong(leading) });
    this.leading = leading.join();

    const { scent, smelled = [] } = nose?.decision ?? {};
    const sought = scent === undefined ? world.quarry : [scent];
    // Moving the ramp fades all scent without sending any of it to the GPU again.
    const dimming = view.map ? DIMMED : DIMMED ** (1 - sceneShown(world));
    overlay.configure({
      range: { faintest: scentRange.faintest * dimming, strongest: scentRange.strongest * dimming },
      scents: nose ? sought : view.shownScents,
      polygons: nose && smelled.filter(({ strength }) => strength > 0).map(({ ref }) => ref),
      flat: view.navmesh ? surfaceColour : undefined,
      edgeOpacity: view.navmesh ? 0.22 : 0,
      outlined: view.hoveredRef,
      maxHeight: view.cutHeight,
    });
  }

  dispose(): void {
    this.overlay?.dispose();
  }
}
