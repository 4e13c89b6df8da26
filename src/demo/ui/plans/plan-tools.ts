import type { Point } from 'navscent';
import type { Budget } from '../../sim/plans/budget.js';
import { BRUSH, paintKinds, type PaintKind, type Plan, type ThingKind } from '../../sim/plans/plan.js';
import { along, gap, simplified } from '../../sim/space.js';
import { tools as liveTools } from '../tools/tools.js';

export interface PlanTool {
  readonly name: string;
  readonly help: string;
  /** SVG path data. */
  readonly icon: string;
  /** What it takes from a puzzle's budget. A puzzle offers only the tools that it has a budget for, and Move and Erase. */
  readonly spends?: keyof Budget;
  /** Whether a drag draws with it, and does not move the camera. */
  readonly drags?: boolean;
  /** Takes the one point of a click, or those of a drag. `hound` is the index of the one in hand. */
  draw?(plan: Plan, stroke: readonly Point[], hound: number): Plan;
}

/** Metres by which a line may stray from the drag that drew it, and between patches of paint. */
const STRAYS = 0.8;
const PATCH_EVERY = 1.1 * BRUSH;

const iconOf = (name: string): string => liveTools.find((tool) => tool.name === name)?.icon ?? '';
const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);

/** A drag that begins where the line ends carries it on. */
function extended(line: readonly Point[], stroke: readonly Point[]): Point[] {
  const points = simplified(stroke, STRAYS);
  const end = line.at(-1);
  return [...line, ...(end && gap(end, points[0]) < 2 * STRAYS ? points.slice(1) : points)];
}

function placing(kind: ThingKind, help: string, icon = iconOf(capitalised(kind))): PlanTool {
  const draw: PlanTool['draw'] = (plan, [at]) => ({ ...plan, things: [...plan.things, { kind, at }] });
  return { name: capitalised(kind), help, icon, spends: kind, draw };
}

const PAINTS: Record<PaintKind, { help: string; icon: string }> = {
  grass: { help: 'holds a trail', icon: 'M4 20h16M12 20V6M8 20q0-7-3-10M16 20q0-7 3-10' },
  stone: { help: 'soon loses a trail', icon: 'M4 6h16v12H4zM4 12h16M10 6v6M15 12v6' },
  water: { help: 'takes no scent', icon: 'M3 9q2.3-3 4.5 0t4.5 0t4.5 0t4.5 0M3 15q2.3-3 4.5 0t4.5 0t4.5 0t4.5 0' },
};

function painting(kind: PaintKind): PlanTool {
  return {
    name: capitalised(kind),
    help: `Paint ${kind}, which ${PAINTS[kind].help}`,
    icon: PAINTS[kind].icon,
    spends: kind,
    drags: true,
    draw: (plan, stroke) => {
      const patches = [stroke[0], ...along(stroke, PATCH_EVERY)].map((at) => ({ kind, at, radius: BRUSH }));
      return { ...plan, surfaces: [...plan.surfaces, ...patches] };
    },
  };
}

export const routeTool: PlanTool = {
  name: 'Route',
  help: "Click or drag to draw the quarry's route",
  icon: 'M5 19l5-9l5 4l4-9M3.5 19a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M15.5 6.2L19 5l1.3 3.4',
  spends: 'route',
  drags: true,
  draw: (plan, stroke) => ({ ...plan, route: extended(plan.route, stroke) }),
};

export const patrolTool: PlanTool = {
  name: 'Patrol',
  help: 'Click a hound, then click or drag to draw its round',
  icon: 'M7 7h10a5 5 0 0 1 0 10H7A5 5 0 0 1 4 8M10 4L7 7l3 3',
  drags: true,
  draw: (plan, stroke, index) => {
    const { at, patrol } = plan.hounds.at(index) ?? { at: stroke[0], patrol: [] };
    const hound = { at, patrol: extended(patrol.length > 0 ? patrol : [at], stroke) };
    return { ...plan, hounds: plan.hounds.toSpliced(index, 1, hound) };
  },
};

export const doorTool: PlanTool = {
  name: 'Door',
  help: 'Click each side of a doorway. Click a door or a gate to shut or open it',
  icon: iconOf('Gate'),
  spends: 'door',
  drags: true,
  draw: (plan, stroke) => ({
    ...plan,
    doors: [...plan.doors, { from: stroke[0], to: stroke[stroke.length - 1], closed: true }],
  }),
};

export const moveTool: PlanTool = {
  name: 'Move',
  help: 'Drag a point, or click it and then its new place',
  icon: 'M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5',
};

export const eraseTool: PlanTool = {
  name: 'Erase',
  help: 'Click a point or a thing to remove it',
  icon: iconOf('Erase'),
};

export const planTools: readonly PlanTool[] = [
  routeTool,
  {
    name: 'Hound',
    help: 'Place a hound',
    icon: iconOf('Hound'),
    draw: (plan, [at]) => ({ ...plan, hounds: [...plan.hounds, { at, patrol: [] }] }),
  },
  patrolTool,
  placing('decoy', 'Place a stink that masks trails'),
  placing('meat', 'Place a bait that holds hounds until it is eaten'),
  placing(
    'garlic',
    'Place a patch that masks a trail through it',
    'M12 3q0 5-4 8a5.5 5.5 0 0 0 4 9.5a5.5 5.5 0 0 0 4-9.5q-4-3-4-8M12 11q-2 5 0 9.5',
  ),
  placing('carcass', 'Place a carcass, whose drift draws hounds off'),
  placing('crate', 'Place a crate, which blocks the way'),
  doorTool,
  ...paintKinds.map(painting),
  moveTool,
  eraseTool,
];
