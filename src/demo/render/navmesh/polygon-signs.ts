import type { Point, ScentGraph } from 'navscent';
import { paint, type Paint } from '../../level/shapes.js';
import { ahead, bearing, between, distance } from '../../sim/basics/space.js';
import { Shape, type Sprites } from '../effects/sprites.js';
import type { Frame } from '../frame.js';
import type { LevelPicker } from '../level-picker.js';
import { houndMarks } from '../marks.js';
import { edgesOf, type Edge } from './flows.js';
import { pinnedPolygon } from './pinned-polygon.js';

export const flowColours = { in: '#7dffb0', out: '#ff8f9e' };
const [white, sniffed, gained, lost] = ['#ffffff', houndMarks.answering.colour, flowColours.in, flowColours.out].map(
  paint,
);
/** CSS pixels. */
const WIDTH = { thin: 3.4, pinned: 4.5, arrow: 5 };
const ARROW = { shortest: 18, longest: 42, head: 13 };
/** Metres between the points at which a long edge is laid on the ground. */
const SPAN = 2.5;
/** m² above which a polygon stays outlined over its cells. */
const LARGE = 40;
const largeRims = new WeakMap<ScentGraph, Edge[]>();

/** Outlines large polygons that were cut into cells, what the selected hound sniffs, and the pinned polygon with its flows. */
export function addPolygonSigns(ground: Sprites, frame: Frame, level: LevelPicker): void {
  const { world, view, unit } = frame;
  const { graph } = world.field;
  const { polygons } = world;
  const onGround = (point: Point): Point => level.underfoot(point, unit);
  const rimOf = (corners: readonly Point[]): Edge[] =>
    edgesOf(
      edgesOf(corners).flatMap(([from, to]) => {
        const spans = Math.ceil(distance(from, to) / SPAN);
        return Array.from({ length: spans }, (_, i) => onGround(between(from, to, i / spans)));
      }),
    );
  const line = (edges: readonly Edge[], pixels: number, ink: Paint, opacity: number): void => {
    for (const [from, to] of edges) ground.line(from, to, pixels, ink, opacity);
  };

  if (view.navmesh && graph !== polygons) {
    const isLarge = (ref: number): boolean => polygons.area(ref) > LARGE;
    const rims =
      largeRims.get(polygons) ?? [...polygons.refs].filter(isLarge).flatMap((ref) => rimOf(polygons.corners(ref)));
    largeRims.set(polygons, rims);
    line(rims, WIDTH.thin, white, 0.45);
  }
  for (const { ref } of world.hounds.find(({ id }) => id === view.selected)?.decision?.smelled ?? []) {
    if (graph.has(ref)) line(rimOf(graph.corners(ref)), WIDTH.thin, sniffed, view.navmesh ? 1 : 0.35);
  }
  const pinned = pinnedPolygon(world, view);
  if (!pinned) return;
  line(rimOf(graph.corners(pinned.ref)), WIDTH.pinned, white, 1);
  const greatest = Math.max(...pinned.flows.map(({ gain }) => Math.abs(gain)));
  for (const { at, outward, gain } of pinned.flows) {
    const [share, pixel, edge] = [Math.abs(gain) / greatest, frame.pixelAt(at), onGround(at)];
    const size = 0.6 + 0.4 * share;
    const radius = size * pixel * ARROW.head;
    // It lies outside the polygon, which may be only a few pixels across.
    const far = ahead(edge, outward, pixel * (ARROW.shortest + (ARROW.longest - ARROW.shortest) * share));
    const [tail, tip, colour] = gain > 0 ? [far, edge, gained] : [edge, far, lost];
    const heading = bearing(tip, tail);
    ground.line(tail, ahead(tip, heading, radius), size * WIDTH.arrow, colour, 1);
    ground.add({ shape: Shape.pointer, at: ahead(tip, heading, 0.6 * radius), radius, colour, heading });
  }
}
