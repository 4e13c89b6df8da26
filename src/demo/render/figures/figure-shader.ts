import { paint } from '../../level/shapes.js';
import type { Shader } from '../atmosphere.js';
import { ghostColour } from '../palette.js';

/** Per instance, in the order that `Figures` lists them. */
export const figureAttributes = ['stand', 'gait', 'head', 'posture', 'tilt', 'pawsX', 'pawsY', 'pawsZ', 'look'];

const posing = /* glsl */ `
attribute vec3 position;
// The colour, and the part's number plus half its glow.
attribute vec4 coat;
// Position and heading.
attribute vec4 stand;
// Radians through the cycle of the legs, how much it trots and gallops, and its scale.
attribute vec4 gait;
// How far the neck is lowered, the nod and the turn of the head, and the gape of the jaw.
attribute vec4 head;
// Sitting, crouching, and the wag and the lift of the tail.
attribute vec4 posture;
// Slope underfoot, lean into a turn, roll, and how far black has faded to brown.
attribute vec4 tilt;
attribute vec4 pawsX;
attribute vec4 pawsY;
attribute vec4 pawsZ;
// How much it shines by itself, its opacity, whether it is a ghost, and whether it shows through scenery.
attribute vec4 look;
// (z, y) of each joint, and last the spread of the legs.
uniform vec2 joints[7];
const int NECK = 1, HEAD = 2, JAW = 3, EARS = 4, TAIL = 5, LEGS = 6;

vec2 turned(vec2 point, vec2 pivot, float angle) {
  vec2 arm = point - pivot;
  return pivot + arm * cos(angle) + vec2(arm.y, -arm.x) * sin(angle);
}

// The trunk bobs twice in a trot's cycle, rocks and flexes once in a gallop's, and curves into a turn.
vec3 onTrunk(vec3 p) {
  vec2 shoulder = joints[4];
  float leg = shoulder.y;
  float bob = mix(0.035 * gait.y * cos(2.0 * gait.x - 5.6), 0.075 * cos(gait.x - 5.6), gait.z);
  p.z *= 1.0 - 0.07 * gait.z * cos(gait.x - 5.6);
  p.x += 0.9 * tilt.y * p.z * p.z;
  p.zy = turned(p.zy, vec2(0.0, leg), 0.12 * gait.z * cos(gait.x - 4.2));
  p.zy = turned(p.zy, shoulder, -0.66 * posture.x);
  p.y += leg * (bob - 0.05 * gait.y - 0.62 * posture.y);
  return p;
}

// A leg's vertex has the number of its ring for a height: top, knee, ankle, toes and sole.
vec3 onLeg(vec3 p, int leg) {
  bool isHind = leg >= 2;
  vec2 joint = joints[isHind ? 5 : 4];
  float size = joint.y;
  vec3 top = onTrunk(vec3(leg % 2 == 0 ? joints[6].x : -joints[6].x, joint.y, joint.x));
  vec3 sole = vec3(pawsX[leg], pawsY[leg], pawsZ[leg]);
  if (isHind) sole.z += 0.5 * size * posture.x;
  else sole.z += 0.45 * size * posture.y * posture.y;
  // A lifted forepaw curls back, and a hock points backwards.
  float lifted = sole.y / size;
  float slant = 0.9 * (top.z - sole.z) / size;
  slant += isHind ? -0.3 - 1.3 * max(posture.x, posture.y) + 1.2 * lifted : 3.4 * lifted - 0.9 * posture.y;
  vec3 ankle = sole + size * (isHind ? 0.33 : 0.25) * vec3(0.0, cos(slant), sin(slant));
  vec3 down = ankle - top;
  float bone = size * (isHind ? 0.385 : 0.39);
  float bent = sqrt(max(0.0, bone * bone - 0.25 * dot(down, down)));
  vec3 forward = normalize(vec3(0.0, down.z, -down.y));
  vec3 knee = top + 0.5 * down + forward * (isHind ? bent : -bent);

  int ring = int(p.y + 0.5);
  vec3 toes = mix(sole, ankle, 0.3);
  vec3 at = ring == 0 ? top + vec3(0.0, 0.16 * size, 0.0) : ring == 1 ? knee : ring == 2 ? ankle : ring == 3 ? toes : sole;
  vec3 along = ring == 0 ? vec3(0.0, -1.0, 0.0) : ring == 1 ? down : ring == 2 ? sole - knee : sole - ankle;
  return at + vec3(p.x, 0.0, 0.0) + p.z * normalize(vec3(0.0, along.z, -along.y));
}

vec3 posed() {
  vec3 p = position;
  int part = int(coat.w);
  if (part == JAW) p.zy = turned(p.zy, joints[2], head.w);
  if (part == EARS) {
    float hanging = max(0.0, joints[1].y + 0.07 - p.y) * (0.3 * gait.y + 0.7 * gait.z) * (0.6 + 0.5 * sin(gait.x * (2.0 - step(0.5, gait.z))));
    p += hanging * vec3(0.7 * sign(p.x), 0.5, -0.5);
  }
  if (part >= HEAD && part <= EARS) {
    p.zy = turned(p.zy, joints[1], head.y + 0.5 * posture.x);
    p.xz = turned(p.xz, vec2(0.0, joints[1].x), 0.45 * head.z);
  }
  if (part >= NECK && part <= EARS) {
    // The neck bends along its length, so that it stays joined to the shoulders.
    float along = part == NECK ? smoothstep(joints[0].x - 0.1, joints[1].x - 0.08, p.z) : 1.0;
    p.zy = turned(p.zy, joints[0], along * (head.x - 0.1 * gait.z * cos(gait.x - 4.2)));
    p.xz = turned(p.xz, vec2(0.0, joints[0].x), along * 0.6 * head.z);
  }
  if (part == TAIL) {
    float along = 0.5 + 1.3 * distance(p.zy, joints[3]);
    p.zy = turned(p.zy, joints[3], posture.w + along * 0.18 * gait.z * sin(gait.x));
    p.xz = turned(p.xz, vec2(0.0, joints[3].x), along * posture.z);
  }
  p = part >= LEGS ? onLeg(p, part - LEGS) : onTrunk(p);

  // Slope and lean are shears, which leave the paws where they stand.
  p.x += tilt.y * p.y;
  p.y -= tilt.x * p.z;
  float spine = joints[4].y * (1.0 - 0.62 * posture.y);
  p.xy = turned(p.xy, vec2(0.0, spine), tilt.z);
  p.y -= (spine - 0.13) * min(1.0, tilt.z / 1.5);
  p.xz = turned(p.xz, vec2(0.0), stand.w);
  return stand.xyz + p * gait.w;
}
`;

/** Figures are lit more brightly than the scenery, so that they stand out at dusk. */
export const figureShader: Shader = {
  name: 'figure',
  attributes: ['coat', ...figureAttributes],
  uniforms: ['joints'],
  alpha: 'gauzy',
  vertex: /* glsl */ `${posing}
varying vec3 vSight;
varying vec4 vCoat;
varying float vOpacity;
void main() {
  vec3 place = posed();
  vSight = place - cameraPosition;
  vCoat = vec4(max(coat.rgb, float(int(coat.w) != HEAD) * tilt.w * vec3(0.42, 0.22, 0.12)), max(2.0 * fract(coat.w), look.x));
  vCoat.rgb = mix(vCoat.rgb, vec3(${paint(ghostColour).slice(0, 3).join()}), look.z);
  vOpacity = look.y;
  // Shrunk towards the eye, it keeps its place on screen and comes in front of all else.
  gl_Position = viewProjection * vec4(place - 0.85 * look.w * vSight, 1.0);
}`,
  fragment: /* glsl */ `
varying vec3 vSight;
varying vec4 vCoat;
varying float vOpacity;
void main() {
  vec3 normal = normalize(cross(dFdx(vSight), dFdy(vSight)));
  float rim = pow(1.0 - abs(dot(normal, normalize(vSight))), 3.0) * smoothstep(-0.4, 0.4, normal.y);
  vec3 light = skyLight(normal.y) * 1.1 + 0.6 * sunLight(normal) + vec3(0.3, 0.24, 0.08) * max(0.0, normal.y);
  light += vCoat.w * vec3(0.9, 0.85, 0.6);
  vec3 colour = vCoat.rgb * min(light, 1.1) + rim * vec3(0.2, 0.15, 0.11);
  if (vOpacity < 0.1) discard;
  gl_FragColor = vec4(throughAir(colour, cameraPosition + vSight), vOpacity);
}`,
};
