/** A level's triangles, in the navmesh's own space. Their winding does not matter. */
export interface GroundTriangles {
  /** Flat xyz. */
  readonly positions: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
}

/** The ends of the logarithmic ramp, in units of strength. */
export interface StrengthRange {
  /** Drawn as nothing. */
  readonly faintest: number;
  /** Where a ground trail of full prominence reaches full glow. Scent that only drifted in is a little fainter. */
  readonly strongest: number;
}

/** How the overlay looks. All of it can be changed live. */
export interface ScentOverlayStyle {
  /** A scent's colour, as `#rrggbb`. By default a hue is derived from its name. */
  colour: (scent: string) => string;
  /** From 0 to 1; below 1 a scent is drawn fainter, and gives way to others on the same polygon. */
  prominence: (scent: string) => number;
  range: StrengthRange;
  /** The scents to draw; all when `undefined`. */
  scents: readonly string[] | undefined;
  /** Scents that mask nothing, as for a tracker that ignores them. */
  ignore: readonly string[];
  /** The polygons on which to draw scent; all, and the air too, when `undefined`. */
  polygons: readonly (number | undefined)[] | undefined;
  /** The polygon to outline. */
  outlined: number | undefined;
  /** Of the lines round every polygon, from 0 to 1. */
  edgeOpacity: number;
  /** Makes it a diagram: polygons in flat colours, walls lined, and bare ground in this `#rrggbb` for its area id. */
  flat?: ((areaId: number) => string) | undefined;
  /** Nothing is drawn above this height, for cut-away views. */
  maxHeight: number;
}

export interface ScentOverlayOptions extends Partial<ScentOverlayStyle> {
  /** What to lie on. Without it the overlay spans each polygon's corners, and a bulging slope can show through. */
  ground?: GroundTriangles;
}

/** Okabe and Ito's colours, which stay apart for colour-blind viewers. */
const hues = ['#e69f00', '#56b4e9', '#009e73', '#f0e442', '#0072b2', '#d55e00', '#cc79a7'];

function colourFromName(scent: string): string {
  let hash = 0;
  for (let i = 0; i < scent.length; i++) hash = (hash * 31 + scent.charCodeAt(i)) >>> 0;
  return hues[hash % hues.length];
}

export const defaultStyle: Readonly<ScentOverlayStyle> = {
  colour: colourFromName,
  prominence: () => 1,
  range: { faintest: 0.003, strongest: 1 },
  scents: undefined,
  ignore: [],
  polygons: undefined,
  outlined: undefined,
  edgeOpacity: 0.06,
  flat: undefined,
  maxHeight: Infinity,
};

/** `undefined` restores a setting's default. Throws on a bad value. */
export function changeStyle(
  style: Readonly<ScentOverlayStyle>,
  changes: Partial<ScentOverlayStyle>,
): ScentOverlayStyle {
  const next = { ...style, ...changes };
  const { faintest, strongest } = next.range ?? defaultStyle.range;
  const edgeOpacity = next.edgeOpacity ?? defaultStyle.edgeOpacity;
  if (!(faintest > 0 && strongest > faintest && strongest < Infinity)) {
    throw new RangeError(`range needs 0 < faintest < strongest, but got ${faintest} and ${strongest}`);
  }
  if (!(edgeOpacity >= 0 && edgeOpacity <= 1)) throw new RangeError(`edgeOpacity must be 0 to 1, not ${edgeOpacity}`);
  if (Number.isNaN(next.maxHeight)) throw new RangeError('maxHeight must be a height or Infinity, not NaN');
  return {
    colour: next.colour ?? defaultStyle.colour,
    prominence: next.prominence ?? defaultStyle.prominence,
    range: { faintest, strongest },
    // Copied, so that a list changed in place and passed again counts as a change.
    scents: next.scents?.slice(),
    ignore: next.ignore?.slice() ?? [],
    polygons: next.polygons?.slice(),
    outlined: next.outlined,
    edgeOpacity,
    flat: next.flat,
    maxHeight: next.maxHeight ?? defaultStyle.maxHeight,
  };
}

/** As 0xrrggbb. */
export function packColour(what: string, hex: string): number {
  if (!/^#[0-9a-f]{6}$/i.test(hex)) throw new RangeError(`the colour of ${what} must be #rrggbb, not ${hex}`);
  return Number.parseInt(hex.slice(1), 16);
}
