import type { Point } from 'navscent';
import { isCountryside } from '../../level/countryside/index.js';
import { Area } from '../../level/level.js';
import { leadHound } from '../../render/camera/lead-hound.js';
import type { Pick } from '../../render/stage-api.js';
import { along, distance, minBy, nearest, simplified } from '../../sim/basics/space.js';
import type { Budget } from '../../sim/plans/budget.js';
import type { Placeable } from '../../sim/plans/command.js';
import { paintKinds, type PaintKind, type Plan } from '../../sim/plans/plan-schema.js';
import { BRUSH } from '../../sim/plans/plan.js';
import { thingKinds, things } from '../../sim/plans/things.js';
import type { App } from '../app.js';

/** One tool edits whichever is on screen: a chase, if it has `use`, and a plan, if it has `draw`. */
export interface Tool {
  readonly name: string;
  readonly help: string;
  /** SVG path data. */
  readonly icon: string;
  /** What it takes from a puzzle's budget. A puzzle offers only the tools that it has a budget for, and Move and Erase. */
  readonly spends?: keyof Budget;
  /** Whether a drag on a plan draws with it, and does not move the camera. */
  readonly drags?: boolean;
  use?(pick: Pick, app: App): void;
  /** Takes the one point of a click, or those of a drag. `hound` is the index of the one in hand. */
  draw?(plan: Plan, stroke: readonly Point[], hound: number): Plan;
}

/** Metres from a gate within which the door tool reaches it. */
const GATE_REACH = 10;
/** Points of the quarry's route, which lie about a metre apart. */
const DECOY_AHEAD = 18;
/** Metres by which a line may stray from the drag that drew it, and between patches of paint. */
const STRAYS = 0.8;
const PATCH_EVERY = 1.1 * BRUSH;

const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);

function placing(what: Placeable): Tool['use'] {
  return ({ ground }, { session, notices }) => {
    if (!ground) return;
    // The nearest ground to the barn's roof is under it, where a crate would be out of sight.
    const isIndoors =
      session.view.field.graph.areaId(ground.ref) === Area.roofed && isCountryside(session.ground.level);
    if (what === 'crate' && isIndoors) notices.tell('A crate needs open ground.');
    else session.send({ type: 'place', what, at: ground.point });
  };
}

const thingTools = thingKinds.flatMap((kind): Tool[] => {
  const { tool } = things[kind];
  const draw: Tool['draw'] = (plan, [at]) => ({ ...plan, things: [...plan.things, { kind, at }] });
  return tool ? [{ ...tool, name: capitalised(kind), spends: kind, use: placing(kind), draw }] : [];
});

const PAINTS: Record<PaintKind, { help: string; icon: string }> = {
  grass: { help: 'holds a trail', icon: 'M4 20h16M12 20V6M8 20q0-7-3-10M16 20q0-7 3-10' },
  stone: { help: 'soon loses a trail', icon: 'M4 6h16v12H4zM4 12h16M10 6v6M15 12v6' },
  water: { help: 'takes no scent', icon: 'M3 9q2.3-3 4.5 0t4.5 0t4.5 0t4.5 0M3 15q2.3-3 4.5 0t4.5 0t4.5 0t4.5 0' },
};

const paintTools = paintKinds.map((kind): Tool => ({
  name: capitalised(kind),
  help: `Paint ${kind}, which ${PAINTS[kind].help}`,
  icon: PAINTS[kind].icon,
  spends: kind,
  drags: true,
  draw: (plan, stroke) => {
    const patches = [stroke[0], ...along(stroke, PATCH_EVERY)].map((at) => ({ kind, at, radius: BRUSH }));
    return { ...plan, surfaces: [...plan.surfaces, ...patches] };
  },
}));

/** A drag that begins where the line ends carries it on. */
function extended(line: readonly Point[], stroke: readonly Point[]): Point[] {
  const points = simplified(stroke, STRAYS);
  const end = line.at(-1);
  return [...line, ...(end && distance(end, points[0]) < 2 * STRAYS ? points.slice(1) : points)];
}

export const routeTool: Tool = {
  name: 'Route',
  help: "Click or drag to draw the quarry's route",
  icon: 'M5 19l5-9l5 4l4-9M3.5 19a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M15.5 6.2L19 5l1.3 3.4',
  spends: 'route',
  drags: true,
  draw: (plan, stroke) => ({ ...plan, route: extended(plan.route, stroke) }),
};

export const patrolTool: Tool = {
  name: 'Patrol',
  help: 'Click a hound, then click or drag to draw its round',
  icon: 'M7 7h10a5 5 0 0 1 0 10H7A5 5 0 0 1 4 8M10 4L7 7l3 3',
  drags: true,
  draw: (plan, stroke, index) => {
    const hound = plan.hounds.at(index) ?? { at: stroke[0], patrol: [] };
    const patrol = extended(hound.patrol.length > 0 ? hound.patrol : [hound.at], stroke);
    return { ...plan, hounds: plan.hounds.toSpliced(index, 1, { ...hound, patrol }) };
  },
};

export const doorTool: Tool = {
  name: 'Door',
  help: 'Click a door or a gate to shut or open it. In a plan, click each side of a doorway to make one',
  icon: 'M4 4v16M20 4v16M4 8h16M4 12.5h16M4 17h16M4 17l16-9',
  spends: 'door',
  drags: true,
  use({ gate, ground }, { session, notices }) {
    const { gates } = session.view;
    const posts = gates.map(({ from }, index) => ({ position: from, index }));
    const index = gate ?? (ground && nearest(posts, ground.point, GATE_REACH)?.index);
    if (index !== undefined) return session.send({ type: 'gate', index, open: !gates[index].open });
    const isFarm = isCountryside(session.ground.level);
    notices.tell(
      isFarm ? 'The gates are in the farmyard wall, across the bridge.' : 'To make a door, edit this chase (E).',
    );
  },
  draw: (plan, stroke) => ({
    ...plan,
    doors: [...plan.doors, { from: stroke[0], to: stroke[stroke.length - 1], closed: true }],
  }),
};

/** In a plan these two work on its points, which the pen finds. */
export const moveTool: Tool = {
  name: 'Move',
  help: 'Drag a point, or click it and then its new place',
  icon: 'M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5',
  draw: (plan) => plan,
};

export const eraseTool: Tool = {
  name: 'Erase',
  help: 'Remove an animal, a thing or a point. In a chase it also wipes scent off the ground',
  icon: 'M9 20l-5-5L14.5 4.5l6 6L11 20zM8.5 10.5l6 6M11 20h9',
  use({ source, animal, crate, ground }, { session }) {
    // A crate is hit exactly, and the others from a little way off, so it goes first.
    if (crate !== undefined) session.send({ type: 'remove', what: 'crate', id: crate });
    else if (source !== undefined) session.send({ type: 'remove', what: 'source', id: source });
    else if (animal !== undefined) session.send({ type: 'remove', what: 'animal', id: animal });
    else if (ground) session.send({ type: 'wipe', at: ground.point });
  },
  draw: (plan) => plan,
};

export const pinTool: Tool = {
  name: 'Pin',
  help: "Keep a polygon's list in view, with its history and what diffuses in and out",
  icon: 'M12 21q-6.5-6.5-6.5-11a6.5 6.5 0 1 1 13 0q0 4.5-6.5 11zM10 10a2 2 0 1 0 4 0a2 2 0 1 0-4 0',
  use: ({ ground }, { view }) => view.pin(ground?.point),
};

export const tools: readonly Tool[] = [
  routeTool,
  ...thingTools,
  {
    name: 'Prey',
    help: 'Let a fox or a hare loose',
    icon: 'M4 4l5 4h6l5-4v9l-8 8l-8-8zM9 12.5v.1M15 12.5v.1M12 17v.1',
    use: placing('prey'),
  },
  {
    name: 'Hound',
    help: 'Add a hound to the pack',
    icon: 'M8 5h8l5 3l-1 7l-3-2v3l-3 4h-4l-3-4v-3l-3 2l-1-7zM7 13l1-8M17 13l-1-8M10 11v.1M14 11v.1M11 16h2',
    use: placing('hound'),
    draw: (plan, [at]) => ({ ...plan, hounds: [...plan.hounds, { at, patrol: [] }] }),
  },
  patrolTool,
  doorTool,
  ...paintTools,
  moveTool,
  eraseTool,
  pinTool,
];

/** For the keyboard: on the quarry's trail a little ahead of the pack, or with no trail, by a hound. */
export function dropDecoyAhead({ session }: App, { spends }: Tool): void {
  const { view } = session;
  const { route } = view.story;
  const hound = leadHound(view, undefined);
  const reached = hound ? (minBy(route.keys(), (point) => distance(route[point], hound.position)) ?? 0) : 0;
  const at = route.at(reached + DECOY_AHEAD) ?? route.at(-1) ?? hound?.position ?? session.ground.home;
  if (!view.kind.hasPlayer) session.send({ type: 'place', what: spends === 'meat' ? spends : 'decoy', at });
}
