// A chase in words. Every sentence is made from what the story noted, and claims nothing else.
import type { Point } from 'navscent';
import { CRAMPED_AREA } from '../../level/ground.js';
import { distance, minBy } from '../basics/space.js';
import type { Command } from '../plans/command.js';
import { things } from '../plans/things.js';
import { parameters, type ParameterKey, type Settings } from '../settings/parameters.js';
import type { Cause, Mark, Outcome, ScoreView, WorldView } from '../view.js';
import { lastingLoss } from './story.js';

/** Metres within which a named place gives its name. */
const NEAR = 12;
/** Seconds within which a catch is no chase. */
const AT_ONCE = 1.5;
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
  'crates in the way': 'at the crates',
  'broken by a leap': 'at a leap',
  'no nose': 'for want of a nose',
  'the pack went astray': 'though it was there to be smelled',
};
const FINDS = {
  footprint: 'found it again',
  drift: 'caught the drifting scent',
  air: 'caught its scent on the wind',
  sight: 'came in sight of the quarry',
};

const seconds = (count: number): string => `${Math.round(count)} s`;
export const times = (count: number): string => ['0 times', 'once', 'twice'][count] ?? `${count} times`;

export function nameOf(subject: ScoreView['subject']): string {
  return !subject ? 'quarry' : 'species' in subject ? subject.species : subject.kind;
}

/** As in "lost the trail …". */
export function whereLost(cause: Cause = 'the pack went astray'): string {
  if (cause.startsWith('drawn off by a')) return cause.replace('drawn off by', 'for the scent of');
  return CAUSES[cause] ?? `where it was ${cause.replace('decoy', 'a decoy')}`;
}

/** One sentence on how the chase ended, and why. */
export function endingOf(
  world: WorldView,
  outcome: Outcome | undefined,
  places: Readonly<Record<string, Point>>,
): string {
  const { score, den, kind } = world;
  const subject = nameOf(score.subject);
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
  const after = `after ${seconds(outcome.time - score.timedFrom)}`;
  const distanceTo = (name: string): number => (at && name in places ? distance(places[name], at) : Infinity);
  const place = minBy(Object.keys(PLACES), distanceTo);
  const where = place && distanceTo(place) < NEAR ? ` ${PLACES[place]}` : '';
  if (kind.steers === 'hound' && outcome.kind !== 'wrong animal')
    return outcome.by && score.catcher?.steered
      ? `You caught the ${subject}${where} ${after}.`
      : `The ${subject} ${outcome.by ? `fell to ${score.catcher?.name}` : 'was still free'} ${after}.`;
  const why = howThePackDid(world);
  if (outcome.kind === 'reached the den') {
    const how = outcome.time < score.letGoAt ? 'the hounds had not yet been let go' : why;
    return `${kind.hasPlayer ? 'You reached the den' : `The ${subject} got away`} ${after}: ${how}.`;
  }
  if (outcome.kind === 'wrong animal') return howTheyErred(world, after);
  const fromDen = kind.hasPlayer && den && at && `${Math.round(distance(at, den))} m from the den`;
  if (fromDen) return outcome.timedOut ? `Time ran out ${after}, ${fromDen}.` : `Caught ${after}, ${fromDen}: ${why}.`;
  if (outcome.kind === 'caught' && outcome.time - score.timedFrom < AT_ONCE) return whyNoChase(world, subject);
  if (outcome.kind === 'caught') return `Caught the ${subject}${where} ${after}: ${why}.`;
  if (subject === 'clover' || subject === 'carcass') return howTheSearchWent(world, outcome, where, after);
  return `The ${subject} ${outcome.timedOut ? 'was still free' : 'got away'} ${after}: ${why}.`;
}

function whyNoChase({ field, huntingGround }: WorldView, subject: string): string {
  const area = huntingGround.reduce((sum, ref) => sum + field.graph.area(ref), 0);
  return area < CRAMPED_AREA
    ? `No room for a chase: on ${Math.round(area)} m² the ${subject} could not get clear of the pack.`
    : `Caught the ${subject} at once: it had too little lead when the hounds were let go.`;
}

function howTheyErred({ score: { subject, victim, catcher } }: WorldView, after: string): string {
  const [sought, seized] = [nameOf(subject), nameOf(victim)];
  if (subject?.scent === victim?.scent)
    return `Caught the wrong ${seized} ${after}: to ${catcher?.name} they all smell the same.`;
  const isAlike = sought === seized;
  const left =
    subject && 'species' in subject ? `the ${isAlike ? 'first' : sought} got away` : `the ${sought} stayed hidden`;
  return `${catcher?.name} caught ${isAlike ? 'another' : 'a'} ${seized} ${after}, and ${left}.`;
}

function howTheSearchWent({ story, score }: WorldView, { kind }: Outcome, where: string, after: string): string {
  const { catcher, subject } = score;
  const scent = story.hadPlume ? 'scent on the wind' : story.hadDrift && 'drifting scent';
  const isClover = nameOf(subject) === 'clover';
  if (kind !== 'found') {
    const [lack, seekers] = isClover
      ? ['The hares were still hungry', 'them']
      : ['The carcass was still hidden', 'the pack'];
    const whose = isClover ? "the clover's" : 'its';
    return `${lack} ${after}: ${scent ? `${whose} ${scent} did not lead ${seekers} to it` : `${whose} scent never drifted as far as ${seekers}`}.`;
  }
  if (isClover) return `A hare found the clover ${after}: ${scent ? `it climbed the ${scent}` : 'it came upon it'}.`;
  const how = scent
    ? `the pack climbed its ${scent}, and ${catcher?.name} got there first`
    : `${catcher?.name} came upon it`;
  return `Found the carcass${where} ${after}: ${how}.`;
}

/** The turning point, and who made it. */
function howThePackDid({ story, hounds, den, score: { catcher } }: WorldView): string {
  const phrase = ({ cause }: Mark): string => whereLost(cause);
  const lasting = lastingLoss(story);
  if (hounds.length === 0) return 'there were no hounds';
  if (story.route.length === 1 && hounds.some(({ strategy }) => strategy !== 'noseless')) {
    const { hound, sign } = story.marks.find(({ kind }) => kind === 'drift') ?? {};
    if (sign) return `it left no trail, ${catcher ? 'but' : 'though'} ${hound} ${FINDS[sign]}`;
    return catcher
      ? `${catcher.name} came upon it`
      : `it left no trail${story.hadTrail ? '' : ', and the pack never had its scent'}`;
  }
  if (!story.hadTrail) {
    const hadNoNose = !story.hadDrift && hounds.every(({ strategy }) => strategy === 'noseless');
    if (hadNoNose) return 'the pack hunted by sight alone';
    const how = story.hadPlume ? 'had its scent on the wind' : `${catcher?.name} came in sight of it`;
    if (catcher) return `the pack never had the trail, but ${how}`;
    return `the pack never found the trail${lasting ? ` (${lasting.cause})` : ''}`;
  }
  if (lasting)
    return `the pack lost the trail ${phrase(lasting)}${lasting.hound ? `, with ${lasting.hound} in the lead` : ''}`;
  const [losses, finds] = ['lost', 'found'].map((kind) => story.marks.filter((mark) => mark.kind === kind));
  const longest = minBy(losses.keys(), (index) => losses[index].time - finds[index].time);
  if (longest === undefined)
    return `the pack never lost the trail${catcher ? `, and ${catcher.name} ran it down` : den ? ', but was too far behind' : ''}`;
  const [loss, { hound, sign = 'footprint', time }] = [losses[longest], finds[longest]];
  const often = losses.length > 1 ? `${times(losses.length)}, longest ` : '';
  return `the pack lost the trail ${often}${phrase(loss)}, but ${hound} ${FINDS[sign]} ${seconds(time - loss.time)} later`;
}

/** Whole seconds after which a footprint is too faint to smell, at the latest. */
export const trailLasts = ({ preyStrength, sensitivity, decayRate }: Settings): number =>
  Math.max(1, Math.ceil(Math.log(preyStrength / sensitivity) / decayRate));

/** One line on what a change to one of the three main controls means for the hounds. */
export function whatChanged(changes: Partial<Settings>, settings: Settings): string | undefined {
  const { air, windSpeed } = settings;
  const { diffusion, masking, decayRate } = changes;
  const tell = (meaning: string): string => `${settingsText(changes)}: ${meaning}.`;
  if (diffusion !== undefined) {
    return tell(
      diffusion
        ? 'scent drifts, so hounds can smell what lies hidden'
        : air && windSpeed > 0
          ? 'nothing seeps along the ground, but the wind still carries scent'
          : 'nothing drifts, so hounds smell only footprints',
    );
  }
  if (masking !== undefined) {
    return tell(
      masking ? 'garlic, deer and decoys hide the trail from the hounds' : 'hounds smell the trail through any stink',
    );
  }
  if (decayRate === undefined) return undefined;
  if (decayRate === 0) return tell('footprints no longer fade with age');
  return tell(`a footprint is too faint for the hounds within ${trailLasts(settings)} s`);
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

export const settingsText = (changes: Partial<Settings>): string =>
  Object.entries(changes)
    .map(([key, value]) => `${parameters[key as ParameterKey].label} ${valueOf(value)}`)
    .join(' and ');

/** What the viewer did, for the timeline. Steering is not worth a mark, and luck is not theirs. */
export function describeAction(command: Command): string | undefined {
  switch (command.type) {
    case 'set':
      return settingsText(command.changes);
    case 'place':
      return `placed ${command.what === 'prey' ? 'prey' : command.what === 'hound' ? 'a hound' : things[command.what].one}`;
    case 'gate':
      return `${command.open ? 'opened' : 'shut'} a gate`;
    default:
      return {
        'drop-decoy': 'dropped a decoy',
        'clear-decoys': 'removed the decoys',
        wipe: 'wiped scent',
        remove: 'erased something',
        steer: undefined,
        luck: undefined,
      }[command.type];
  }
}
