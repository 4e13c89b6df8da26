import { Constants } from '@babylonjs/core/Engines/constants.js';
import { distance } from '../../sim/basics/space.js';
import type { HoundActivity } from '../../sim/view.js';
import { Layer, type Atmosphere, type Shader } from '../atmosphere.js';
import { bodySize } from '../figures/breeds.js';
import type { Frame, Placed } from '../frame.js';
import { drawMark, houndMarks } from '../marks.js';
import { Instances, makeMesh, makeTexture, quad } from '../meshes.js';

const activities = Object.keys(houndMarks) as HoundActivity[];
/** Texels a mark. */
const CELL = 64;
/** Radii in CSS pixels. */
const SIZE = { usual: 9.5, selected: 13, inLargePack: 6 };
const LARGE_PACK = 16;
/** Body lengths within which hounds that do the same share a badge. */
const SHARED_WITHIN = 3;

const shader: Shader = {
  name: 'state marks',
  attributes: ['spot', 'badge'],
  samplers: ['atlas'],
  blended: true,
  twoSided: true,
  vertex: /* glsl */ `
attribute vec3 position;
attribute vec4 spot;
// Which mark, and metres above the spot on screen.
attribute vec4 badge;
varying vec2 vAtlas;
void main() {
  vAtlas = vec2((badge.x + 0.5 + 0.5 * position.x) / ${activities.length}.0, 0.5 - 0.5 * position.y);
  vec2 offset = position.xy * spot.w + vec2(0.0, badge.y);
  gl_Position = viewProjection * vec4(spot.xyz + (vec4(offset, 0.0, 0.0) * view).xyz, 1.0);
}`,
  fragment: /* glsl */ `
uniform sampler2D atlas;
varying vec2 vAtlas;
void main() {
  vec4 texel = texture2D(atlas, vAtlas, -0.6);
  gl_FragColor = vec4(texel.rgb, 1.0) * texel.a;
}`,
};

function atlasBytes(): Uint8Array {
  const canvas = Object.assign(document.createElement('canvas'), { width: CELL * activities.length, height: CELL });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) return new Uint8Array(canvas.width * CELL * 4);
  activities.forEach((activity, i) => drawMark(context, activity, i * CELL, 0, CELL));
  return new Uint8Array(context.getImageData(0, 0, canvas.width, CELL).data.buffer);
}

/** The badge above the selected hound, and on the map, where a pose is too small to read, above the others. */
export class StateMarks {
  private readonly instances: Instances;

  constructor(atmosphere: Atmosphere) {
    const material = atmosphere.material(shader);
    material.setTexture('atlas', makeTexture(atmosphere.scene, atlasBytes(), CELL * activities.length, true));
    material.depthFunction = Constants.ALWAYS;
    this.instances = new Instances(makeMesh(material, Layer.marks, quad), ['spot', 'badge']);
  }

  draw(frame: Frame): void {
    const hounds = frame.animals.filter(
      ({ animal: { species, id } }) =>
        species === 'hound' && (frame.explanation === 'tracks' || id === frame.view.selected),
    );
    const badged: Placed[] = [];
    for (const placed of hounds) {
      const isAlike = ({ animal, position }: Placed): boolean =>
        animal.activity === placed.animal.activity &&
        distance(position, placed.position) < SHARED_WITHIN * placed.scale;
      if (!badged.some(isAlike)) badged.push(placed);
    }
    for (const { animal, position, scale } of badged.toReversed()) {
      const mark = activities.indexOf(animal.activity as HoundActivity);
      if (mark < 0) continue;
      const usual = hounds.length > LARGE_PACK ? SIZE.inLargePack : SIZE.usual;
      const radius = (animal.id === frame.view.selected ? SIZE.selected : usual) * frame.pixelAt(position);
      const height = bodySize.hound * scale;
      this.instances
        .put(position.x, position.y + height / 2, position.z, radius)
        .put(mark, 0.95 * height + radius, 0, 0);
    }
    this.instances.flush();
  }
}
