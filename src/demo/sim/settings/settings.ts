import type { FieldOptions, TrackerOptions } from 'navscent';
import { Area } from '../../level/level.js';
import { describeIssue, numberFrom, oneOf, record, yesOrNo } from '../basics/schemas.js';
import { parameterKeys, parameters, type Parameter, type ParameterKey, type Settings } from './parameters.js';
import * as v from 'valibot';

export const HOUND_SCENT = 'hound';
export const MEAT_SCENT = 'meat';
export const BLOOD_SCENT = 'blood';
/** Times as long as any other scent that blood lasts. */
const BLOOD_LASTS = 10;
/** What masks nothing for a hound: its pack, and its lure. */
export const NEVER_MASKING = [HOUND_SCENT, MEAT_SCENT];
/** Times its speed at which a hound runs at what it sees; and metres within which it sees what lies low, and seizes anything. */
export const HOUND_BODY = { sprint: 1.25, seesHidden: 2.2, seizes: 1.3 };
/** Seconds for which a hound that has given up sits, before it searches afresh. */
const RESTS = 3.5;
/** Decay per second in the heaviest rain. */
const DOWNPOUR = 0.6;
/** No hound is set to smell anything weaker, so the field need not carry it. */
const FAINTEST = parameters.sensitivity.min;

export function isParameterKey(key: string): key is ParameterKey {
  return Object.hasOwn(parameters, key);
}

/** What a parameter accepts, in words. */
export function rangeOf(parameter: Parameter): string {
  if (parameter.kind === 'switch') return 'true or false';
  if (parameter.kind === 'choice') return parameter.choices.join(' or ');
  return `${parameter.step === 1 ? 'a whole number' : 'a number'} from ${parameter.min} to ${parameter.max}`;
}

function schemaOf(parameter: Parameter): v.GenericSchema<unknown> {
  if (parameter.kind === 'number') return numberFrom(parameter.min, parameter.max, parameter.step === 1);
  return parameter.kind === 'switch' ? yesOrNo : oneOf(parameter.choices);
}

export const someSettings = record(
  Object.fromEntries(parameterKeys.map((key) => [key, v.exactOptional(schemaOf(parameters[key]))])),
) as v.GenericSchema<unknown, Partial<Settings>>;

/** Why a value does not do for a key, or `undefined` if it does. */
export function faultIn(key: string, value: unknown): string | undefined {
  if (!isParameterKey(key)) return `there is no setting called ${JSON.stringify(key)}`;
  const [issue] = v.safeParse(schemaOf(parameters[key]), value).issues ?? [];
  return issue && describeIssue(issue, key);
}

/** Reads a value from a link or a flag. Text that is no number or switch stays text. */
export function fromText(text: string): unknown {
  if (text === 'true' || text === 'on') return true;
  if (text === 'false' || text === 'off') return false;
  return /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : text;
}

export function withChanges(settings: Settings, changes: Partial<Settings>): Settings {
  for (const [key, value] of Object.entries(changes)) {
    const fault = faultIn(key, value);
    if (fault) throw new RangeError(fault);
  }
  return { ...settings, ...changes };
}

/** The settings of `to` that are not as in `from`. */
export function differences(from: Settings, to: Partial<Settings>): Partial<Settings> {
  return Object.fromEntries(Object.entries(to).filter(([key, value]) => value !== from[key as ParameterKey]));
}

/** m/s. Adding 0 turns −0 into 0. */
export function windOf({ windSpeed, windDirection }: Settings): { x: number; z: number } {
  const bearing = (windDirection * Math.PI) / 180;
  return { x: Math.sin(bearing) * windSpeed + 0, z: 0 - Math.cos(bearing) * windSpeed };
}

export function fieldOptionsOf(settings: Settings, hasBlood = false): FieldOptions {
  const halfLife = Math.LN2 / settings.decayRate;
  const stone = { holds: settings.surfaces ? settings.stoneHolds : 1 };
  return {
    halfLife,
    ...(hasBlood && { scents: { [BLOOD_SCENT]: { halfLife: BLOOD_LASTS * halfLife, air: 0 } } }),
    capacity: settings.capacity,
    diffusion: settings.diffusion ? settings.diffusionRate : 0,
    maskingRatio: settings.masking ? settings.maskingRatio : 0,
    faintest: FAINTEST,
    repeat: 'refresh',
    rain: settings.rain * DOWNPOUR,
    wind: windOf(settings),
    air: settings.air && settings.windSpeed > 0,
    surfaces: {
      [Area.stone]: stone,
      [Area.gate]: stone,
      [Area.water]: { holds: settings.surfaces ? 0 : 1 },
      [Area.roofed]: { sheltered: true },
      [Area.roofedStone]: { ...stone, sheltered: true },
    },
  };
}

export function trackerOptionsOf(settings: Settings): Omit<TrackerOptions, 'seed'> {
  const { strategy, sensitivity, noseRadius, patience } = settings;
  return {
    strategy: strategy === 'gradient' ? strategy : 'hound',
    sensitivity,
    noseRadius,
    patience,
    rests: RESTS,
    ignore: [HOUND_SCENT],
  };
}

/** All that a game needs for the same hunt: what the library's constructors take, and the bodies to go with it. */
export function gameOptionsOf(settings: Settings): object {
  const { earshot, preyStrength, houndStrength, bystanderStrength, carcassStrength, decoyStrength } = settings;
  const { houndSpeed, preySpeed, sight } = settings;
  return {
    field: fieldOptionsOf(settings),
    tracker: { ...trackerOptionsOf(settings), lures: [MEAT_SCENT] },
    pack: { earshot },
    strengths: {
      prey: preyStrength,
      hound: houndStrength,
      deer: bystanderStrength,
      carcass: carcassStrength,
      decoy: decoyStrength,
    },
    speeds: { prey: preySpeed, hound: houndSpeed, sprint: houndSpeed * HOUND_BODY.sprint },
    sight: { open: sight, hidden: Math.min(sight, HOUND_BODY.seesHidden), seizes: HOUND_BODY.seizes },
  };
}
