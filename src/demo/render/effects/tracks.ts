import { paint, type Paint } from '../../level/shapes.js';
import { TRACK } from '../../sim/animals/hound.js';
import { STEP } from '../../sim/basics/clock.js';
import { distance } from '../../sim/basics/space.js';
import type { Activity, AnimalView } from '../../sim/view.js';
import { blendedPosition, leapHeight } from '../figures/place-animals.js';
import { routeShown, sceneShown, type Frame } from '../frame.js';
import { houndMarks } from '../marks.js';
import { ghostColour, scentColour } from '../palette.js';
import { above, type Sprites } from './sprites.js';

/** CSS pixels. */
const WIDTH = { future: 2.6, track: 3.6, route: 5.5 };
/** More tracks than this are a tangle. */
const MOST_TRACKS = 12;
/** Metres between two footfalls that only a hop out of a pen can make. */
const HOP = 3;
const colours = new Map(Object.entries(houndMarks).map(([activity, { colour }]) => [activity, paint(colour)]));
const [ghostInk, routeInk] = [paint(ghostColour), paint('#fff4e6')];
/** With the viewer's changes, in the colour of their marks on the timeline, and without. */
const futureInks = [paint('#c99bff'), ghostInk];

function addTrack(
  ground: Sprites,
  frame: Frame,
  hound: AnimalView,
  inkOf: (activity: Activity, time: number) => Paint | undefined,
): void {
  const { world } = frame;
  let to = blendedPosition(hound, frame.blend);
  for (const { position, time, activity } of hound.track?.toReversed() ?? []) {
    if (time >= world.time) continue;
    const ink = inkOf(activity, time);
    const opacity = sceneShown(world) * (1 - ((world.time - time) / TRACK.seconds) ** 2);
    if (ink && opacity > 0 && distance(position, to) < HOP) ground.line(position, to, WIDTH.track, ink, opacity);
    to = position;
  }
}

/** The hounds' tracks in the colours of their badges, and the ghosts' dashed. */
export function addTracks(ground: Sprites, frame: Frame): void {
  const { world, ghosts } = frame;
  for (const ghost of ghosts.filter(({ species }) => species === 'hound').slice(0, MOST_TRACKS)) {
    addTrack(ground, frame, ghost, (_, time) =>
      Math.floor((time / STEP + 0.5) / TRACK.every) % 3 < 2 ? ghostInk : undefined,
    );
  }
  for (const hound of world.hounds.slice(0, MOST_TRACKS))
    addTrack(ground, frame, hound, (activity) => (activity === 'waiting' ? undefined : colours.get(activity)));
}

/** One hound's track in each future of the chase, or a player's way beside the hound's own. */
export function addFutures(ground: Sprites, { world, futures, litFuture }: Frame): void {
  for (const [index, { track = [] } = {}] of futures.entries()) {
    const [width, opacity] = index === litFuture || world.kind.hasPlayer ? [WIDTH.route, 1] : [WIDTH.future, 0.3];
    for (let point = 1; point < track.length; point++)
      ground.line(track[point - 1], track[point], width, futureInks[index % 2], opacity * sceneShown(world));
  }
}

/** The way that the quarry really went, which an ending draws from its start. Its leaps arch over the ground. */
export function addRoute(ground: Sprites, { world, unit }: Frame): void {
  const { route } = world.story;
  // Beside a player's way and a hound's, it needs a colour of its own.
  const ink = world.kind.steers === 'hound' ? paint(scentColour(world.quarry[0] ?? '')) : routeInk;
  let leapt = 0;
  for (let point = 1; point < route.length * routeShown(world); point++) {
    const [from, to] = [route[point - 1], route[point]];
    const metres = to.gap === 'broken by a leap' ? [leapt, leapt + distance(from, to)] : [0, 0];
    const [low, high] = metres.map((gone) => leapHeight(gone) * unit);
    leapt = metres[1];
    ground.line(above(from, low), above(to, high), WIDTH.route, ink, sceneShown(world));
  }
}
