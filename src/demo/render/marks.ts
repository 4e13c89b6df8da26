import type { HoundActivity } from '../sim/view.js';

interface Mark {
  readonly label: string;
  readonly colour: string;
  /** SVG path data in a 24-unit square, to be stroked `markStroke` wide with round ends. */
  readonly path: string;
}

const markStroke = 2.3;
const markInk = '#1b1730';

/** The badge above a hound. Its glyph tells the state without the colour. */
export const houndMarks: Readonly<Record<HoundActivity, Mark>> = {
  waiting: { label: 'Held while the quarry runs', colour: '#cfd6e6', path: 'M9.8 8.5v7M14.2 8.5v7' },
  searching: {
    label: 'Searching for a trail',
    colour: '#cfd6e6',
    path: 'M14.6 10.8a3.8 3.8 0 1 0-7.6 0a3.8 3.8 0 1 0 7.6 0M13.8 13.8l3 3',
  },
  deciding: { label: 'Deciding which way', colour: '#d9c7ff', path: 'M6.5 12h11M9 9l-3 3l3 3M15 9l3 3l-3 3' },
  tracking: {
    label: 'On the trail',
    colour: '#8ff0b4',
    path: 'M9.6 16l2.4-2.8l2.4 2.8zM6.9 11.7v.6M10 7.8v1M14 7.8v1M17.1 11.7v.6',
  },
  casting: {
    label: 'Lost it, casting about',
    colour: '#ffd95c',
    path: 'M8.9 9.3a3.1 3.1 0 1 1 4.7 2.6q-1.6 .8-1.6 2M12 17.7v.1',
  },
  answering: { label: 'Answering a bay', colour: '#8fd8ff', path: 'M7.2 12v.1M10.8 9q2.2 3 0 6M14.6 6.8q4 5.2 0 10.4' },
  baited: {
    label: 'Drawn off by meat',
    colour: '#ffa9b8',
    path: 'M16.4 7.6a3 3 0 1 0-4.3 4.3a3 3 0 1 0 4.3-4.3M12 12l-4 4M6.8 15.2l2 2',
  },
  chasing: { label: 'Prey in sight', colour: '#ff7a6b', path: 'M12 6.3v7M12 17.6v.1' },
  'at-source': { label: 'Found the source', colour: '#ffffff', path: 'M7 12.5l3.4 3.4l6.6-7.4' },
  'gave-up': { label: 'Gave up', colour: '#8d93a8', path: 'M8.5 8.2h7l-7 7.6h7' },
};

/** Draws a badge `size` pixels across, with its top left at (x, y). */
export function drawMark(
  context: CanvasRenderingContext2D,
  activity: HoundActivity,
  x: number,
  y: number,
  size: number,
): void {
  const { colour, path } = houndMarks[activity];
  context.save();
  context.translate(x, y);
  context.scale(size / 24, size / 24);
  context.lineCap = 'round';
  context.lineJoin = 'round';
  context.strokeStyle = markInk;
  context.fillStyle = colour;
  context.beginPath();
  context.arc(12, 12, 10.6, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
  context.lineWidth = markStroke;
  context.stroke(new Path2D(path));
  context.restore();
}

/** Which badge of the atlas shows an activity, or −1. */
export const badgeOf = (activity: string): number => Object.keys(houndMarks).indexOf(activity);

/** Texels a badge. */
const CELL = 64;

/** All the badges in a row, in the order of `houndMarks`. */
export function badgeAtlas(): { rgba: Uint8Array; width: number } {
  const activities = Object.keys(houndMarks) as HoundActivity[];
  const width = CELL * activities.length;
  const canvas = Object.assign(document.createElement('canvas'), { width, height: CELL });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) return { rgba: new Uint8Array(width * CELL * 4), width };
  activities.forEach((activity, i) => drawMark(context, activity, i * CELL, 0, CELL));
  return { rgba: new Uint8Array(context.getImageData(0, 0, width, CELL).data.buffer), width };
}
