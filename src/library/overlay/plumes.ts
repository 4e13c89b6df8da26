import { pointAt, radiusAt, strengthAt, type MovingPuff } from '../scent/air/puff.js';
import type { ScentField } from '../scent/field/field.js';
import { FLOATS_PER_QUAD, FLOATS_PER_VERTEX } from './overlay-geometry.js';
import { packColour, type ScentOverlayStyle } from './overlay-options.js';

/** Smoke costs by the pixel, so only the thickest puffs are drawn. */
export const MOST_BILLOWS = 1500;
/** A plume is thinner than a trail, so its ramp lies at this share of the style's. */
const RAMP = 0.1;
/** Of one billow at full strength and prominence, and the faintest that is drawn. They overlap, and so thicken. */
const OPACITY = { full: 0.3, faintest: 0.004 };
/** A puff's billows: how many for each metre of its radius and at most, and the radii from its middle that they lie within. */
const BILLOWS = { perMetre: 3, most: 14, within: 1.6 };
/** A billow's radius, as a share of its puff's, and its metres at most. */
const SIZE = { share: 0.8, most: 2.6 };
/** Metres above the ground. */
const HEIGHT = 0.8;
/** Seconds in which a billow comes or goes. */
const FADES_IN = 0.4;
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

interface Billow {
  /** From its puff's middle, in radii. */
  readonly x: number;
  readonly z: number;
  /** The height of the ground under it, and whether its puff's air gets there. */
  y: number;
  isReached: boolean;
  opacity: number;
}

interface Cloud {
  readonly scent: string;
  readonly billows: Billow[];
  /** What its billows are to have. It is 0 once the puff is gone. */
  opacity: number;
  /** The puff's `dueAt` when their way was last tested. */
  testedFor: number;
}

/**
 * Plumes as smoke. A puff grows far wider than a doorway, so it is drawn as small billows, and of those only the ones that
 * its air gets to: the smoke stops at a wall just where the smell does.
 */
export class Smoke {
  private readonly clouds = new Map<MovingPuff, Cloud>();
  private drawnAt = -Infinity;

  constructor(private readonly field: ScentField) {}

  /**
   * Writes a quad for each billow, and returns how many there are. A vertex has the billow's middle for its `position`,
   * (−1, 0xrrggbb) for `polygons`, and (corner x, corner y, radius, opacity) for `shares`.
   */
  write(style: Readonly<ScentOverlayStyle>, into: Float32Array): number {
    const { time } = this.field;
    // While the clock stands still, a change of style must show at once.
    const fade = time === this.drawnAt ? 1 : Math.min(1, (time - this.drawnAt) / FADES_IN);
    this.drawnAt = time;
    this.chooseClouds(style);
    let quads = 0;
    for (const [puff, cloud] of this.clouds) {
      const [middle, radius] = [pointAt(puff, time), radiusAt(puff, time)];
      const colour = packColour(`"${cloud.scent}"`, style.colour(cloud.scent));
      const size = Math.min(SIZE.most, SIZE.share * radius);
      for (const billow of cloud.billows) {
        billow.opacity += ((billow.isReached ? cloud.opacity : 0) - billow.opacity) * fade;
        if (billow.opacity < OPACITY.faintest || (quads + 1) * FLOATS_PER_QUAD > into.length) continue;
        const place = [middle.x + billow.x * radius, billow.y + HEIGHT, middle.z + billow.z * radius];
        CORNERS.forEach((corner, at) => {
          const vertex = [...place, -1, colour, 0, 0, ...corner, size, billow.opacity];
          into.set(vertex, quads * FLOATS_PER_QUAD + at * FLOATS_PER_VERTEX);
        });
        quads++;
      }
      if (cloud.opacity === 0 && cloud.billows.every(({ opacity }) => opacity < OPACITY.faintest))
        this.clouds.delete(puff);
    }
    return quads;
  }

  private chooseClouds(style: Readonly<ScentOverlayStyle>): void {
    const { time, view } = this.field;
    const { faintest, strongest } = style.range;
    const shown: { puff: MovingPuff; scent: string; opacity: number }[] = [];
    for (const { scent, puffs } of style.flat || style.polygons ? [] : view.air.plumes) {
      if (style.scents?.includes(scent) === false) continue;
      const full = OPACITY.full * Math.min(1, Math.max(0, style.prominence(scent))) ** 3;
      for (const puff of puffs) {
        const share = Math.min(
          1,
          Math.log(strengthAt(puff, time) / (RAMP * faintest)) / Math.log(strongest / faintest),
        );
        if (share > 0 && full * share ** 1.5 >= OPACITY.faintest)
          shown.push({ puff, scent, opacity: full * share ** 1.5 });
      }
    }
    for (const cloud of this.clouds.values()) cloud.opacity = 0;
    let room = MOST_BILLOWS;
    for (const { puff, scent, opacity } of shown.sort((a, b) => b.opacity - a.opacity)) {
      if (room <= 0) break;
      const cloud = this.clouds.get(puff) ?? { scent, billows: [], opacity, testedFor: NaN };
      this.clouds.set(puff, cloud);
      cloud.opacity = opacity;
      if (cloud.testedFor !== puff.dueAt) this.spread(puff, cloud);
      room -= cloud.billows.length;
    }
  }

  /** Adds the billows that a puff has grown into, and tests the way to each. */
  private spread(puff: MovingPuff, cloud: Cloud): void {
    const { view } = this.field;
    const radius = radiusAt(puff, puff.dueAt);
    for (let nth = cloud.billows.length; nth < Math.min(BILLOWS.most, BILLOWS.perMetre * radius); nth++) {
      // Steps that never repeat scatter them evenly, and its birth makes each puff's pattern its own.
      const out = BILLOWS.within * Math.sqrt(Math.abs(1.37 * puff.bornAt + 0.755 * nth) % 1);
      const angle = 9.1 * puff.bornAt + 2.4 * nth;
      cloud.billows.push({
        x: out * Math.cos(angle),
        z: out * Math.sin(angle),
        y: puff.y,
        isReached: false,
        opacity: 0,
      });
    }
    for (const billow of cloud.billows) {
      const place = view.air.airways.step(puff, billow.x * radius, billow.z * radius);
      billow.isReached = place !== undefined && !view.isSheltered(place.polygon);
      billow.y = place?.y ?? billow.y;
    }
    cloud.testedFor = puff.dueAt;
  }
}
