/** The walker that a navmesh is built for, and how finely it is cut. */
export interface BuildSettings {
  /** Metres kept clear of walls and drops. */
  readonly agentRadius: number;
  /** Metres of headroom needed. */
  readonly agentHeight: number;
  /** The highest step, in metres. */
  readonly agentStep: number;
  /** The steepest slope, in degrees. */
  readonly agentSlope: number;
  /** Metres across a polygon of open ground. Large levels get larger ones. */
  readonly polygonSize: number;
}

export const defaultBuildSettings: BuildSettings = {
  agentRadius: 0.4,
  agentHeight: 1.2,
  agentStep: 0.5,
  agentSlope: 45,
  polygonSize: 2,
};

export const buildSettingRanges: Readonly<Record<keyof BuildSettings, readonly [min: number, max: number]>> = {
  agentRadius: [0.05, 5],
  agentHeight: [0.2, 10],
  agentStep: [0, 5],
  agentSlope: [1, 85],
  polygonSize: [0.5, 32],
};

/** Fills in the defaults, and throws a RangeError that names any value out of range. */
export function resolveBuildSettings(
  given: Partial<BuildSettings> = {},
  defaults: BuildSettings = defaultBuildSettings,
): BuildSettings {
  const settings = { ...defaultBuildSettings };
  for (const key of Object.keys(settings) as (keyof BuildSettings)[]) {
    const value = given[key] ?? defaults[key];
    const [min, max] = buildSettingRanges[key];
    if (typeof value !== 'number' || !(value >= min && value <= max))
      throw new RangeError(`${key} must be from ${min} to ${max}, not ${value}`);
    settings[key] = value;
  }
  return settings;
}
