import { paint, type Paint } from '../../level/shapes.js';
import { TRACK } from '../../sim/animals/hound.js';
import { STEP } from '../../sim/habitat.js';
import { gap } from '../../sim/space.js';
import type { Activity, AnimalView } from '../../sim/view.js';
import { blendedPosition } from '../figures/place-animals.js';
import { routeShown, sceneShown, type Frame } from '../frame.js';
import { houndMarks } from '../marks.js';
import { ghostColour } from '../palette.js';
import type { Ribbons } from './ribbons.js';

/** CSS pixels. */
const WIDTH = { track: 3.6, route: 6.5 };
/** More tracks than this are a tangle. */
const MOST_TRACKS = 12;
/** Metres between two footfalls that only a hop out of a pen can make. */
const HOP = 3;
const colours = new Map(Object.entries(houndMarks).map(([activity, { colour }]) => [activity, paint(colour)]));
const [ghostInk, routeInk] = [paint(ghostColour), paint('#fff4e6')];

function addTrack(
  ribbons: Ribbons,
  frame: Frame,
  hound: AnimalView,
  inkOf: (activity: Activity, time: number) => Paint | undefined,
): void {
  const { world, view } = frame;
  // They give way to the quarry's route.
  const shown = sceneShown(world) * (1 - 0.45 * routeShown(world));
  let to = blendedPosition(hound, frame.blend);
  for (const { position, time, activity } of hound.track?.toReversed() ?? []) {
    if (time >= world.time) continue;
    const ink = inkOf(activity, time);
    const opacity = shown * (1 - ((world.time - time) / TRACK.seconds) ** 2);
    if (ink && opacity > 0 && position.y < view.cutHeight && gap(position, to) < HOP) {
      ribbons.add(position, to, WIDTH.track * frame.pixelAt(position), ink, opacity);
    }
    to = position;
  }
}

/** The hounds' tracks in the colours of their badges, the ghosts' dashed, and at an ending the quarry's true route. */
export function addTracks(ribbons: Ribbons, frame: Frame): void {
  const { world, ghosts, view } = frame;
  if (view.noseOnly) return;
  for (const ghost of ghosts.filter(({ species }) => species === 'hound').slice(0, MOST_TRACKS)) {
    addTrack(ribbons, frame, ghost, (_, time) =>
      Math.floor((time / STEP + 0.5) / TRACK.every) % 3 < 2 ? ghostInk : undefined,
    );
  }
  for (const hound of world.hounds.slice(0, MOST_TRACKS))
    addTrack(ribbons, frame, hound, (activity) => (activity === 'waiting' ? undefined : colours.get(activity)));

  const { route } = world.story;
  for (let point = 1; point < route.length * routeShown(world); point++) {
    const width = WIDTH.route * frame.pixelAt(route[point]);
    ribbons.add(route[point - 1], route[point], width, routeInk, sceneShown(world));
  }
}
