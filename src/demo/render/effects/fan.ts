import { paint } from '../../level/shapes.js';
import { sceneShown, type Frame } from '../frame.js';
import { ghostColour } from '../palette.js';
import type { Ribbons } from './ribbons.js';

/** With the viewer's changes, in the colour of their marks on the timeline, and without. */
const inks = [paint('#c99bff'), paint(ghostColour)];
/** Widths are CSS pixels. */
const [FAINT, LIT] = [
  { width: 2.6, opacity: 0.3 },
  { width: 5, opacity: 1 },
];

/** One hound's track in each future of the chase, or a player's way beside the hound's own. */
export function addFan(ribbons: Ribbons, { world, view, futures, litFuture, pixelAt }: Frame): void {
  for (const [index, future] of futures.entries()) {
    const { width, opacity } = index === litFuture || world.kind.hasPlayer ? LIT : FAINT;
    const track = future?.track ?? [];
    for (let point = 1; point < track.length; point++) {
      const [from, to] = [track[point - 1], track[point]];
      if (to.y < view.cutHeight)
        ribbons.add(from, to, width * pixelAt(to), inks[index % 2], opacity * sceneShown(world));
    }
  }
}
