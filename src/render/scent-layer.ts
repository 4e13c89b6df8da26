import type { Scene } from '@babylonjs/core/scene.js';
import { ScentOverlay } from 'navscent/babylon';
import type { Triangles } from '../level/level.js';
import { Layer } from './atmosphere.js';
import type { Frame } from './frame.js';
import { scentColour, scentRange } from './palette.js';

const PACK_SCENT = 'hound';
const PROMINENCE = { pack: 0.35, bystander: 0.62, masker: 0.76, quarry: 1 };
const maskers = ['decoy', 'garlic'];

/** The hunted scents lead, so that the picture tells who is after whom. Scents that the viewer chose all lead. */
function prominenceAmong(leading: readonly string[]): (scent: string) => number {
  const leads = new Set(leading);
  return (scent) => {
    if (maskers.includes(scent)) return PROMINENCE.masker;
    if (leads.has(scent)) return PROMINENCE.quarry;
    return scent === PACK_SCENT ? PROMINENCE.pack : PROMINENCE.bystander;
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

  draw({ world, view }: Frame): void {
    this.overlay ??= new ScentOverlay(this.scene, world.field, {
      ground: this.ground,
      colour: scentColour,
      range: scentRange,
      ignore: [PACK_SCENT],
      edgeOpacity: 0.03,
    });
    const { overlay } = this;
    overlay.mesh.alphaIndex = Layer.scent;
    overlay.field = world.field;

    const leading = [...world.quarry, ...(view.shownScents ?? [])];
    if (leading.join() !== this.leading) overlay.configure({ prominence: prominenceAmong(leading) });
    this.leading = leading.join();

    const nose = view.noseOnly ? world.animals.find(({ id }) => id === view.selected)?.decision : undefined;
    const sought = nose?.scent === undefined ? world.quarry : [nose.scent];
    overlay.configure({
      scents: nose ? sought : view.shownScents,
      polygons: nose?.smelled.filter(({ strength }) => strength > 0).map(({ ref }) => ref),
      outlined: view.hoveredRef,
      maxHeight: view.cutHeight,
    });
  }

  dispose(): void {
    this.overlay?.dispose();
  }
}
