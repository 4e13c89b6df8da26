export type ParameterGroup = 'Main' | 'Scent' | 'Animals' | 'Hounds' | 'Prey tricks' | 'Decoys' | 'Weather and ground';

interface Described {
  readonly label: string;
  readonly group: ParameterGroup;
  /** One line on what it does. */
  readonly effect: string;
}
export interface NumberParameter extends Described {
  readonly kind: 'number';
  readonly default: number;
  readonly unit: string;
  readonly min: number;
  readonly max: number;
  /** The slider's step. A step of 1 admits whole numbers only. */
  readonly step: number;
}
export interface SwitchParameter extends Described {
  readonly kind: 'switch';
  readonly default: boolean;
}
export interface ChoiceParameter<Choice extends string = string> extends Described {
  readonly kind: 'choice';
  readonly default: Choice;
  readonly choices: readonly Choice[];
}
export type Parameter = NumberParameter | SwitchParameter | ChoiceParameter;

type Range = readonly [min: number, max: number, step: number];

function number(
  group: ParameterGroup,
  label: string,
  value: number,
  unit: string,
  [min, max, step]: Range,
  effect: string,
): NumberParameter {
  return { kind: 'number', group, label, default: value, unit, min, max, step, effect };
}

function toggle(group: ParameterGroup, label: string, value: boolean, effect: string): SwitchParameter {
  return { kind: 'switch', group, label, default: value, effect };
}

/** The first choice is the default. */
function choice<const Choice extends string>(
  group: ParameterGroup,
  label: string,
  choices: readonly Choice[],
  effect: string,
): ChoiceParameter<Choice> {
  return { kind: 'choice', group, label, default: choices[0], choices, effect };
}

/**
 * Feeds the panel, links, settings files, the command's flags and docs/parameters.md. Keys are stored by users, so they
 * never change; a changed default needs a new entry in assets/defaults.json.
 */
// prettier-ignore
export const parameters = {
  strategy: choice('Main', 'Strategy', ['hound', 'gradient', 'noseless'], 'hound reads freshness and casts; gradient goes to the strongest neighbour; noseless only roams'),
  diffusion: toggle('Main', 'Diffusion', true, 'Scent seeps into neighbouring polygons, which blurs trails and gives away things that lie still'),
  decayRate: number('Main', 'Decay rate', 0.05, 'per second', [0, 0.4, 0.005], 'How fast scent fades; the half-life is 0.69 divided by this, and 0 is no decay'),
  masking: toggle('Main', 'Masking', true, 'A strong scent hides a much weaker one on the same polygon'),

  diffusionRate: number('Scent', 'Diffusion rate', 0.3, 'm²/s', [0, 2, 0.01], 'How fast scent spreads while Diffusion is on'),
  maskingRatio: number('Scent', 'Masking threshold', 0.05, 'ratio', [0, 1, 0.005], 'A scent is masked below this share of the strongest one'),
  capacity: number('Scent', 'List capacity', 8, 'records', [1, 16, 1], 'Scents that one polygon holds; the weakest is dropped'),
  cells: toggle('Scent', 'Cells', false, 'Cuts large polygons into cells of about 2 m, each with its own list; the navmesh stays as it is'),
  identity: choice('Scent', 'Scent per', ['individual', 'type'], 'Whether each fox, hare and deer has its own scent; hounds always share one'),
  preyStrength: number('Scent', 'Prey strength', 1, 'strength', [0, 20, 0.05], 'What prey leaves on each polygon that it crosses'),
  houndStrength: number('Scent', 'Hound strength', 0.05, 'strength', [0, 20, 0.05], 'What hounds leave; they ignore it'),
  bystanderStrength: number('Scent', 'Deer strength', 25, 'strength', [0, 100, 0.5], 'What deer leave; fresh, it masks an old trail'),
  carcassStrength: number('Scent', 'Carcass strength', 20, 'strength', [0, 200, 0.5], 'What a carcass keeps up where it lies'),

  hounds: number('Animals', 'Hounds', 3, 'animals', [0, 100, 1], 'The size of the pack'),
  prey: number('Animals', 'Prey', 2, 'animals', [0, 300, 1], 'Foxes and hares; in a chase one is the quarry, and the rest cross its trail'),
  bystanders: number('Animals', 'Deer', 5, 'animals', [0, 700, 1], 'Bystanders that cross and spoil trails'),
  houndSpeed: number('Animals', 'Hound speed', 4.6, 'm/s', [0.5, 10, 0.1], 'On a good trail; slower when casting, faster in sight of prey'),
  preySpeed: number('Animals', 'Prey speed', 2.6, 'm/s', [0, 10, 0.1], 'At ease; half as fast again when fleeing'),

  sensitivity: number('Hounds', 'Sensitivity', 0.02, 'strength', [0.002, 0.5, 0.002], 'The weakest scent that a hound detects'),
  noseRadius: number('Hounds', 'Nose radius', 4.5, 'm', [0, 10, 0.5], 'How far along the ground a hound sniffs'),
  patience: number('Hounds', 'Patience', 12, 's', [2, 180, 0.5], 'How long a hound casts before it gives up'),
  earshot: number('Hounds', 'Earshot', 40, 'm', [0, 150, 0.5], 'How far a bay draws packmates; 0 makes each hunt alone'),
  sight: number('Hounds', 'Sight', 5, 'm', [1.5, 15, 0.5], 'How far a hound sees prey; walls block it'),

  flees: toggle('Prey tricks', 'Flees', true, 'Prey runs from hounds that it sees or hears'),
  wades: toggle('Prey tricks', 'Wades', true, 'It runs along the stream, where it leaves no scent'),
  doublesBack: toggle('Prey tricks', 'Doubles back', true, 'It retraces its steps, then turns off'),
  hides: toggle('Prey tricks', 'Hides', true, 'It crouches in a nook, seen only from very near'),
  leaps: toggle('Prey tricks', 'Leaps aside', true, 'It breaks its trail with a run of great leaps and lies up, so that only drift gives it away'),
  joinsHerd: toggle('Prey tricks', 'Runs through deer', true, 'It crosses ground that deer have scented'),
  rolls: toggle('Prey tricks', 'Rolls in decoys', true, 'It picks up the stink, which masks its trail for a while'),
  rollsInGarlic: toggle('Prey tricks', 'Rolls in garlic', true, 'It makes the patch reek, and slips off to lie up under the stink'),

  decoyStrength: number('Decoys', 'Decoy strength', 500, 'strength', [0, 2000, 0.5], 'Against a prey strength of about 1'),
  decoyRadius: number('Decoys', 'Decoy radius', 13, 'm', [0.5, 15, 0.5], 'The ground that a new decoy scents directly'),
  decoyLife: number('Decoys', 'Decoy life', 60, 's', [5, 300, 0.5], 'How long a new decoy lasts'),

  rain: number('Weather and ground', 'Rain', 0, '0 to 1', [0, 1, 0.05], 'Washes out scent that is not under a roof'),
  windSpeed: number('Weather and ground', 'Wind speed', 0, 'm/s', [0, 5, 0.1], 'Carries plumes; never the trail on the ground'),
  windDirection: number('Weather and ground', 'Wind towards', 90, 'degrees', [0, 360, 0.5], 'Clockwise from north, which is up on the whole map'),
  air: toggle('Weather and ground', 'Air', true, 'In a wind, scent also travels as plumes, which cross water and go round walls'),
  garlic: number('Weather and ground', 'Garlic', 10, 'patches a hectare', [0, 20, 1], 'Wild garlic, which smells little until it is rolled in; a level has at most 15 patches'),
  surfaces: toggle('Weather and ground', 'Surfaces', true, 'Stone holds scent briefly and water not at all; off, all ground is grass'),
  stoneHolds: number('Weather and ground', 'Stone holds', 0.1, 'of grass', [0, 1, 0.05], 'The half-life on stone, as a share of that on grass'),
} as const satisfies Record<string, Parameter>;

export type ParameterKey = keyof typeof parameters;
export type Settings = { readonly [Key in ParameterKey]: (typeof parameters)[Key]['default'] };

/** The three that the model is about. */
export const MAIN_CONTROLS = ['diffusion', 'decayRate', 'masking'] as const;
export const parameterKeys = Object.keys(parameters) as ParameterKey[];
export const defaultSettings = Object.fromEntries(
  parameterKeys.map((key) => [key, parameters[key].default]),
) as Settings;
