import { Area } from '../../level/level.js';
import { CAST_KEYS } from '../plans/plan.js';
import { parameters, type ParameterKey } from '../settings/parameters.js';
import type { WorldView } from '../view.js';

/** Why a setting cannot change a fresh chase of this scenario, with these settings on this ground, if it cannot. */
export function whyIdle(key: ParameterKey, { scenario, settings, polygons, staged }: WorldView): string | undefined {
  const lies = (kind: string): boolean =>
    (staged?.plan.things ?? scenario.sources)?.some((source) => source.kind === kind) ?? false;
  const has = (...areas: number[]): boolean =>
    Array.from(polygons.refs).some((ref) => areas.includes(polygons.areaId(ref)));
  const { prey, bystanders, hounds } = settings;
  const keepsToItsRoute = ({ route, forages }: NonNullable<typeof scenario.prey>[number]): unknown =>
    forages || route?.some((stop) => 'stay' in stop && stop.stay === 'for ever');
  const isAllScripted = Boolean(staged) || prey <= (scenario.prey?.filter(keepsToItsRoute).length ?? 0);
  const reasons: [keys: ParameterKey[], holds: boolean, reason: string][] = [
    [[...CAST_KEYS], Boolean(staged), 'the plan says who and what is there'],
    [['decoyLife'], lies('decoy'), 'the decoys here never wear off'],
    [['decoyLife', 'decoyRadius'], !(staged && lies('decoy')), 'nobody drops a decoy in these chases'],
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
    [[key], parameters[key].group === 'Prey tricks' && isAllScripted, 'no prey chooses its own way'],
  ];
  return reasons.find(([keys, holds]) => holds && keys.includes(key))?.[2];
}
