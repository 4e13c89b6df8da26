import { paint, type Paint } from '../../level/shapes.js';
import { TRACK } from '../../sim/animals/hound.js';
import { STEP } from '../../sim/basics/clock.js';
import { distance } from '../../sim/basics/space.js';
import type { Activity, AnimalView } from '../../sim/view.js';
import { blendedPosition, leapHeight } from '../figures/place-animals.js';
import { routeShown, sceneShown, type Frame } from '../frame.js';
import { houndMarks } from '../marks.js';
import { ghostColour } from '../palette.js';
import type { Ribbons } from './ribbons.js';
import { above } from './sprites.js';

/** CSS pixels. */
const WIDTH = { track: 3.6, route: 6.5, leap: 3 };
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
    if (ink && opacity > 0 && position.y < view.cutHeight && distance(position, to) < HOP) {
      ribbons.add(position, to, WIDTH.track * frame.pixelAt(position), ink, opacity);
    }
    to = position;
  }
}

/** The hounds' tracks in the colours of their badges, the ghosts' dashed, the quarry's leaps, and at an ending the quarry's true route. */
export function addTracks(ribbons: Ribbons, frame: Frame): void {
  const { world, ghosts } = frame;
  for (const ghost of ghosts.filter(({ species }) => species === 'hound').slice(0, MOST_TRACKS)) {
    addTrack(ribbons, frame, ghost, (_, time) =>
      Math.floor((time / STEP + 0.5) / TRACK.every) % 3 < 2 ? ghostInk : undefined,
    );
  }
  for (const hound of world.hounds.slice(0, MOST_TRACKS))
    addTrack(ribbons, frame, hound, (activity) => (activity === 'waiting' ? undefined : colours.get(activity)));

  const { route } = world.story;
  let leapt = 0;
  for (let point = 1; point < route.length; point++) {
    const [from, to] = [route[point - 1], route[point]];
    const pixel = frame.pixelAt(to);
    leapt = to.gap === 'broken by a leap' ? leapt : 0;
    if (to.gap === 'broken by a leap' && to.y < frame.view.cutHeight) {
      // Leaps leave no scent to show where they went, so they are drawn as they happen.
      const [low, high] = [leapt, (leapt += distance(from, to))].map((metres) => leapHeight(metres) * frame.unit);
      ribbons.add(above(from, low), above(to, high), WIDTH.leap * pixel, routeInk, 0.85 * sceneShown(world));
    } else if (point < route.length * routeShown(world)) {
      ribbons.add(from, to, WIDTH.route * pixel, routeInk, sceneShown(world));
    }
  }
}
