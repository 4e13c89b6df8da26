// A chase in words. Every sentence is made from what the story noted, and claims nothing else.
import type { Point } from 'navscent';
import type { Command } from '../commands.js';
import { parameters, type ParameterKey, type Settings } from '../settings/parameters.js';
import { differences } from '../settings/settings.js';
import { gap, least } from '../space.js';
import type { Cause, Outcome, WorldView } from '../view.js';
import type { Stamped } from './chase.js';

/** Metres within which a named place gives its name, and seconds by which two endings must differ to matter. */
const NEAR = 12;
const NOTICEABLE = 1;
const PLACES: Record<string, string> = {
  wood: 'in the wood',
  ford: 'by the ford',
  yard: 'in the farmyard',
  barn: 'at the barn',
  loft: 'by the hayloft',
  maze: 'in the maze',
  bridge: 'by the bridge',
  den: 'by the den',
};
const CAUSES: Partial<Record<Cause, string>> = {
  'no scent in water': 'in the water',
  'drawn off by meat': 'to the meat',
  'a shut gate': 'at a shut gate',
  'a gap in the trail': 'at a gap',
  'washed out by rain': 'to the rain',
  'faded on stone': 'on stone',
  'too little scent left': 'where too little scent was left',
  'too large a polygon': 'on a polygon too large to show the way',
  'a muddled trail': 'where it was muddled',
};

const seconds = (count: number): string => `${Math.round(count)} s`;
const isCatch = (outcome: Outcome | undefined): boolean => outcome?.kind === 'caught' || outcome?.kind === 'found';

export function subjectOf({ score: { subject } }: WorldView): string {
  return !subject ? 'quarry' : 'species' in subject ? subject.species : subject.kind;
}

/** One sentence on how the chase ended, and why. */
export function endingOf(
  world: WorldView,
  outcome: Outcome | undefined,
  places: Readonly<Record<string, Point>>,
): string {
  const { score, story, den } = world;
  const subject = subjectOf(world);
  if (!outcome) {
    const isThere = [...world.animals, ...world.sources].some((one) => one === score.subject);
    const lack = isThere
      ? 'There are no hounds'
      : score.subject
        ? `You took the ${subject} away`
        : 'There is nothing to hunt';
    return `${lack}, so this chase has no result.`;
  }
  const at = score.subject?.position;
  const after = `after ${seconds(outcome.time - score.letGoAt)}`;
  const distanceTo = (name: string): number => (at && name in places ? gap(places[name], at) : Infinity);
  const place = least(Object.keys(PLACES), distanceTo);
  const where = place && distanceTo(place) < NEAR ? ` ${PLACES[place]}` : '';
  const why = howThePackDid(world, outcome);
  if (outcome.kind === 'reached the den') return `You reached the den ${after}: ${why}.`;
  const fromDen = den && at && `${Math.round(gap(at, den))} m from the den`;
  if (fromDen) return outcome.timedOut ? `Time ran out ${after}, ${fromDen}.` : `Caught ${after}, ${fromDen}: ${why}.`;
  if (outcome.kind === 'caught') return `Caught the ${subject}${where} ${after}: ${why}.`;
  if (outcome.kind === 'wrong animal') return `Caught the wrong ${subject} ${after}: they all smell the same.`;
  if (subject === 'clover' && outcome.kind === 'found')
    return `A hare found the clover ${after}: ${story.hadDrift ? 'it climbed the drifting scent' : 'it came upon it'}.`;
  if (subject === 'clover')
    return `The hares were still hungry ${after}: ${story.hadDrift ? "the clover's scent did not lead them to it" : "the clover's scent never drifted as far as them"}.`;
  if (outcome.kind === 'found')
    return `Found the carcass${where} ${after}: ${story.hadDrift ? 'the pack climbed its drifting scent' : 'a hound came upon it'}.`;
  if (subject !== 'carcass')
    return `The ${subject} ${outcome.timedOut ? 'was still free' : 'got away'} ${after}: ${why}.`;
  return `The carcass was still hidden ${after}: ${story.hadDrift ? 'the drifting scent did not lead the pack to it' : 'its scent never drifted as far as the pack'}.`;
}

function howThePackDid({ story, hounds }: WorldView, outcome: Outcome): string {
  const turns = story.marks.filter(({ kind }) => kind !== 'trick');
  const losses = turns.filter(({ kind }) => kind === 'lost');
  const untilFound = (index: number): number => (turns[2 * index + 1] ?? outcome).time - losses[index].time;
  const phrase = (cause: Cause = 'a muddled trail'): string =>
    CAUSES[cause] ?? `where it was ${cause.replace('by decoy', 'by a decoy')}`;
  if (hounds.every(({ strategy }) => strategy === 'noseless')) return 'the pack hunted by sight alone';
  if (!story.hadTrail && outcome.by) return 'a hound came in sight of it';
  if (!story.hadTrail) return `the pack never found the trail${losses[0] ? ` (${losses[0].cause})` : ''}`;
  if (losses.length === 0) return 'the pack never lost the trail';
  if (turns.at(-1)?.kind === 'lost') {
    return `the pack lost the trail ${phrase(losses.at(-1)?.cause)}${outcome.by ? ', but came in sight of it' : ''}`;
  }
  const longest = least(losses.keys(), (index) => -untilFound(index)) ?? 0;
  const times = losses.length > 1 ? `${losses.length === 2 ? 'twice' : `${losses.length} times`}, longest ` : '';
  return `the pack lost the trail ${times}${phrase(losses[longest].cause)}, but found it again in ${seconds(untilFound(longest))}`;
}

function valueOf(value: unknown): string {
  return typeof value === 'boolean'
    ? value
      ? 'on'
      : 'off'
    : typeof value === 'number'
      ? `at ${+value.toPrecision(3)}`
      : `on ${value}`;
}

const settingsText = (changes: Partial<Settings>): string =>
  Object.entries(changes)
    .map(([key, value]) => `${parameters[key as ParameterKey].label} ${valueOf(value)}`)
    .join(' and ');

/** What the viewer did, for the timeline. Steering is not worth a mark. */
export function describeAction(command: Command): string | undefined {
  switch (command.type) {
    case 'set':
      return settingsText(command.changes);
    case 'place':
      return `placed ${command.what === 'prey' || command.what === 'meat' ? '' : 'a '}${command.what}`;
    case 'gate':
      return `${command.open ? 'opened' : 'shut'} a gate`;
    default:
      return {
        'drop-decoy': 'dropped a decoy',
        'clear-decoys': 'removed the decoys',
        wipe: 'wiped scent',
        remove: 'erased something',
        steer: undefined,
      }[command.type];
  }
}

/** What the viewer's `commands` did, against the same chase without them, which began with the settings `before`. */
export function comparison(
  commands: readonly Stamped[],
  before: Settings,
  subject: string,
  [actual, ghost]: readonly [Outcome, Outcome | undefined],
  letGoAt: number,
): string {
  const set = commands.flatMap((command) => (command.type === 'set' ? command.changes : []));
  const changed = differences(before, Object.assign({}, ...set));
  const keys = Object.keys(changed) as ParameterKey[];
  const areAll = (what: string): boolean => commands.every((one) => one.type === 'place' && one.what === what);
  const isOneSetting = set.length === commands.length && keys.length === 1;
  const yours = areAll('meat') ? 'meat' : `${areAll('decoy') ? 'decoy' : 'change'}${commands.length > 1 ? 's' : ''}`;
  const cause = isOneSetting ? settingsText(changed) : `Your ${yours}`;
  const without = isOneSetting ? `With ${settingsText({ [keys[0]]: before[keys[0]] })}` : `Without your ${yours}`;

  if (!ghost) return `${without} there would have been no chase.`;
  const later = actual.time - ghost.time;
  if (isCatch(actual) && isCatch(ghost)) {
    if (Math.abs(later) < NOTICEABLE) return `${cause} made no difference.`;
    if (actual.kind === 'found')
      return `${cause} ${later > 0 ? 'cost' : 'saved'} the ${subject === 'clover' ? 'hares' : 'pack'} ${seconds(Math.abs(later))}.`;
    return `${cause} ${later > 0 ? 'bought' : 'cost'} the ${subject} ${seconds(Math.abs(later))}.`;
  }
  if (actual.kind === ghost.kind) return `${cause} made no difference to how it ended.`;
  if (isCatch(ghost)) {
    const it = actual.kind === 'wrong animal' ? 'the right one' : 'it';
    return `${without} they would have ${ghost.kind} ${it} after ${seconds(ghost.time - letGoAt)}.`;
  }
  if (ghost.kind === 'wrong animal') return `${without} they would have caught the wrong one.`;
  return `${without} they would ${subject === 'carcass' || subject === 'clover' ? 'not have found' : 'have lost'} it.`;
}
