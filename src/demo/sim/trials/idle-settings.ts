import { Area } from '../../level/level.js';
import { CAST_KEYS, hasQuarry } from '../plans/plan.js';
import { parameters, type ParameterKey } from '../settings/parameters.js';
import type { WorldView } from '../view.js';

/** Why a setting cannot change a fresh chase of this scenario, with these settings on this ground, if it cannot. */
export function whyIdle(
  key: ParameterKey,
  { scenario: { plan }, settings, polygons }: Pick<WorldView, 'scenario' | 'settings' | 'polygons'>,
): string | undefined {
  const lies = (kind: string): boolean => plan.things.some((thing) => thing.kind === kind);
  const has = (...areas: number[]): boolean =>
    Array.from(polygons.refs).some((ref) => areas.includes(polygons.areaId(ref)));
  const { prey, bystanders, hounds } = settings;
  const roles = [...(hasQuarry(plan) ? [plan] : []), ...plan.others.filter(({ species }) => species !== 'deer')];
  const scripted = roles.filter((role) => (role.afterwards ?? 'roams') !== 'roams').length;
  const isScriptable = key === 'hides' || (key === 'leaps' && plan.route.some(({ leaping }) => leaping));
  const reasons: [keys: ParameterKey[], holds: boolean, reason: string][] = [
    [[...CAST_KEYS], !plan.restByChance, 'the plan says who and what is there'],
    [['decoyLife'], lies('decoy'), 'the decoys here never wear off'],
    [
      ['decoyLife', 'decoyRadius'],
      !plan.things.some(({ kind, radius }) => kind === 'decoy' && !radius),
      'nobody drops a decoy in these chases',
    ],
    [['decoyStrength', 'rolls'], !lies('decoy'), 'there is no decoy'],
    [['carcassStrength'], !lies('carcass'), 'there is no carcass'],
    [['diffusionRate'], !settings.diffusion, 'Diffusion is off'],
    [['maskingRatio'], !settings.masking, 'Masking is off'],
    [['windDirection', 'air'], settings.windSpeed === 0, 'there is no wind'],
    [['stoneHolds'], !settings.surfaces, 'Surfaces is off'],
    [['stoneHolds'], !has(Area.stone, Area.roofedStone), 'there is no stone'],
    [['wades'], !has(Area.water), 'there is no water'],
    [['surfaces'], !has(Area.stone, Area.roofedStone) && !has(Area.water), 'all the ground is grass'],
    [['bystanderStrength', 'joinsHerd'], bystanders === 0, 'there are no deer'],
    [['rollsInGarlic'], settings.garlic === 0 && !lies('garlic'), 'there is no garlic'],
    [['earshot'], hounds < 2, 'there is no packmate to hear'],
    [['preyStrength', 'preySpeed'], prey === 0, 'there is no prey'],
    [
      [key],
      parameters[key].group === 'Prey tricks' && prey <= scripted && !isScriptable,
      'no prey chooses its own way',
    ],
  ];
  return reasons.find(([keys, holds]) => holds && keys.includes(key))?.[2];
}
