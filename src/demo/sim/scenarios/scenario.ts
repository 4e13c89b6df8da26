import type { Puzzle } from '../plans/budget.js';
import type { Plan } from '../plans/plan.js';
import type { Settings } from '../settings/parameters.js';
import type { Activity, SourceKind } from '../cast.js';

/** Metres east and south of the level's origin. */
export type Place = readonly [x: number, z: number];

export interface Stop {
  readonly at: Place;
  readonly wading?: boolean;
  /** Left out unless prey leaps. */
  readonly leaping?: boolean;
  /** Seconds; "for ever" lies there for good. */
  readonly stay?: number | 'for ever';
  readonly staying?: Activity;
}

/** Three legs between random spots, then it lies still: the trail of the measured cases. */
export interface RandomRoute {
  /** Seconds of rest after the first leg. */
  readonly rest?: number;
  /** Metres spoilt from 80% of the way, by a gap or by a stink. */
  readonly gap?: number;
  readonly stink?: number;
}

export interface PreyRole {
  readonly species?: 'fox' | 'hare';
  /** Without one, it starts beside the hounds. */
  readonly at?: Place;
  /** Without one, it roams. */
  readonly route?: readonly (Place | Stop)[];
  readonly randomRoute?: RandomRoute;
  /** Metres along the route between which it leaves no scent. */
  readonly gap?: readonly [from: number, to: number];
  /** Not part of the quarry, unless its scent is the same. */
  readonly bystander?: boolean;
  readonly steered?: boolean;
  /** It looks for clover by nose, and nothing hunts it. */
  readonly forages?: boolean;
}

/** A set-up, as the files in assets/scenarios have it. Animals that the settings ask for beyond these are placed at random. */
export interface Scenario {
  readonly id: string;
  /** Names its rules, which are a file in src/demo/sim/kinds. */
  readonly kind: string;
  readonly title: string;
  /** One line on what to try. A parameter's key in braces stands for its control. */
  readonly caption: string;
  readonly settings: Partial<Settings>;
  /** Seconds that pass before the hounds are let go. A random route is always walked to its end first. */
  readonly headStart: number;
  /** Seconds after which a chase counts as lost. */
  readonly timeLimit?: number;
  /** Whether it plays on the level's stock solo navmesh, and opens in the Navmesh view. */
  readonly soloMesh?: boolean;
  /** Where the pack starts; by default, anywhere. */
  readonly kennel?: Place;
  /** Strategies of the first hounds, whatever the setting. */
  readonly strategies?: readonly Settings['strategy'][];
  /** A round that the hounds trot, in place of hunting. */
  readonly beat?: readonly Place[];
  readonly prey?: readonly PreyRole[];
  readonly herd?: Place;
  readonly stampede?: boolean;
  readonly sources?: readonly {
    readonly kind: SourceKind;
    readonly at: Place;
    readonly radius?: number;
    /** Starts to smell only as the hounds are let go. */ readonly fresh?: boolean;
  }[];
  readonly den?: Place;
  /** If it has one, that is what is staged, and not any of the places above. */
  readonly plan?: Plan;
  /** What a puzzle gives, and what the viewer has added to it. Its `plan` is the two together. */
  readonly puzzle?: Puzzle;
  readonly added?: Plan;
  /** The ground that the camera opens on. */
  readonly focus?: { readonly at: Place; readonly radius: number };
}

/** What a kind of scenario has, for the page and the command to read. */
export interface Kind {
  /** Its heading in the menu. */
  readonly group: 'Watch' | 'Learn' | 'Play';
  /** What comes once an ending has been shown. What plays again is laid out anew whenever a setting changes. */
  readonly follows: 'the next chase' | 'the same again' | 'nothing';
  /** Whether it is played in chases, which have endings, a timeline and links. */
  readonly hasChases: boolean;
  /** Whether the viewer steers the quarry. Then it waits for the first move, and cannot be played without them. */
  readonly hasPlayer: boolean;
  /** Whether the viewer's changes are compared with the chase left alone. */
  readonly hasGhosts: boolean;
  /** Whether it opens in the editor. */
  readonly hasEditor?: boolean;
  /** Why it has no odds, if it has none. */
  readonly whyNoOdds?: string;
  /** Whether what is sought lies still, so that it is found or missed, and nothing is caught or gets away. */
  readonly seeksStillThing: boolean;
}

/** Whether it names no places, and so runs on any level. */
export function fitsAnyLevel({ kennel, sources, prey, puzzle }: Scenario): boolean {
  return !puzzle && !kennel && !sources && !prey?.some(({ at }) => at);
}
