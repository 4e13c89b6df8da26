import { isCountryside } from '../../level/countryside/index.js';
import { Area } from '../../level/level.js';
import { leadHound } from '../../render/camera/lead-hound.js';
import type { Pick } from '../../render/stage-api.js';
import type { Placeable } from '../../sim/commands.js';
import { gap, least } from '../../sim/space.js';
import type { App } from '../app.js';

export interface Tool {
  readonly name: string;
  readonly help: string;
  /** SVG path data. */
  readonly icon: string;
  use(pick: Pick, app: App): void;
}

/** Metres from a gate within which the gate tool reaches it. */
const GATE_REACH = 10;
/** Points of the quarry's route, which lie about a metre apart. */
const DECOY_AHEAD = 18;

function placing(what: Placeable): Tool['use'] {
  return ({ ground }, { session }) => ground && session.send({ type: 'place', what, at: ground.point });
}

function placeCrate(pick: Pick, app: App): void {
  const { session, notices } = app;
  // The nearest ground to the barn's roof is under it, where the crate would be out of sight.
  const isIndoors = pick.ground && session.view.field.graph.areaId(pick.ground.ref) === Area.roofed;
  if (isIndoors && isCountryside(session.ground.level)) notices.tell('A crate needs open ground.');
  else placing('crate')(pick, app);
}

/** For the keyboard: on the quarry's trail a little ahead of the pack, or with no trail, by a hound. */
export function dropDecoyAhead({ session }: App, selected: Tool): void {
  const { view } = session;
  const { route } = view.story;
  const hound = leadHound(view, undefined);
  const reached = hound ? (least(route.keys(), (point) => gap(route[point], hound.position)) ?? 0) : 0;
  const at = route.at(reached + DECOY_AHEAD) ?? route.at(-1) ?? hound?.position ?? session.ground.home;
  if (view.kind.hasPlayer) return;
  session.send({ type: 'place', what: selected === meatTool ? 'meat' : 'decoy', at });
}

function swingGate({ gate, ground }: Pick, { session, notices }: App): void {
  const { gates } = session.view;
  const distanceTo = (index: number): number => {
    const distance = ground ? gap(gates[index].from, ground.point) : Infinity;
    return distance < GATE_REACH ? distance : Infinity;
  };
  const index = gate ?? least(gates.keys(), distanceTo);
  if (index !== undefined) session.send({ type: 'gate', index, open: !gates[index].open });
  else
    notices.tell(
      gates.length > 0 ? 'The gates are in the farmyard wall, across the bridge.' : 'This level has no gates.',
    );
}

function erase({ source, animal, crate, ground }: Pick, { session }: App): void {
  // A crate is hit exactly, and the others from a little way off, so it goes first.
  if (crate !== undefined) session.send({ type: 'remove', what: 'crate', id: crate });
  else if (source !== undefined) session.send({ type: 'remove', what: 'source', id: source });
  else if (animal !== undefined) session.send({ type: 'remove', what: 'animal', id: animal });
  else if (ground) session.send({ type: 'wipe', at: ground.point });
}

export const pinTool: Tool = {
  name: 'Pin',
  help: "Keep a polygon's list in view, with its history and what diffuses in and out",
  icon: 'M12 21q-6.5-6.5-6.5-11a6.5 6.5 0 1 1 13 0q0 4.5-6.5 11zM10 10a2 2 0 1 0 4 0a2 2 0 1 0-4 0',
  use: ({ ground }, { view }) => view.pin(ground?.point),
};

/** The decoy's second kind. */
export const meatTool: Tool = {
  name: 'Meat',
  help: 'Drop a bait that draws hounds off their trail until it is eaten',
  icon: 'M19 5a5.5 5.5 0 0 0-7.8 0q-2.7 2.7-2 7.3l2.5 2.5q4.6 .7 7.3-2A5.5 5.5 0 0 0 19 5M10.5 13.5l-4 4M6.5 17.5a1.6 1.6 0 1 0-1.6 1.6a1.6 1.6 0 1 0 1.6-1.6',
  use: placing('meat'),
};

/** The digits 1 and up choose them. */
export const tools: readonly Tool[] = [
  {
    name: 'Decoy',
    help: 'Drop a stink that masks trails',
    icon: 'M10 8h4M10.5 8v3L7 17.5a2 2 0 0 0 1.8 3h6.4a2 2 0 0 0 1.8-3L13.5 11V8M8.5 15.5h7M10 5q1-1 0-2M14 5q1-1 0-2',
    use: placing('decoy'),
  },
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
  },
  {
    name: 'Carcass',
    help: 'Leave something that only drifting scent gives away',
    icon: 'M14 7a2.3 2.3 0 1 1 4.3-1.3A2.3 2.3 0 1 1 17 10l-7 7a2.3 2.3 0 1 1-4.3 1.3A2.3 2.3 0 1 1 7 14z',
    use: placing('carcass'),
  },
  {
    name: 'Crate',
    help: 'Block the way; the navmesh is rebuilt round it, and scent stays put',
    icon: 'M4.5 4.5h15v15h-15zM4.5 8h15M4.5 16h15M8 16l8-8',
    use: placeCrate,
  },
  {
    name: 'Gate',
    help: 'Open or close a farmyard gate',
    icon: 'M4 4v16M20 4v16M4 8h16M4 12.5h16M4 17h16M4 17l16-9',
    use: swingGate,
  },
  {
    name: 'Erase',
    help: 'Remove an animal or a thing, or wipe scent off the ground',
    icon: 'M9 20l-5-5L14.5 4.5l6 6L11 20zM8.5 10.5l6 6M11 20h9',
    use: erase,
  },
  pinTool,
  meatTool,
];
