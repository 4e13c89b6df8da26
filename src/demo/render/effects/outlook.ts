import { paint } from '../../level/shapes.js';
import { NEVER_MASKING } from '../../sim/settings/settings.js';
import { OUTLOOK_LASTS, secondsSinceSwitch } from '../explanation.js';
import type { Frame } from '../frame.js';
import { houndMarks } from '../marks.js';
import type { Sprites } from './sprites.js';

/** CSS pixels. */
const WIDTH = 6;
/** Of their speed: how fast hounds gain on a trail, with their checks and turns. */
const PACE = 0.7;
const [smelled, missed] = [paint(houndMarks.tracking.colour), paint(houndMarks.casting.colour)];

/**
 * A change of decay takes seconds to show in the scent itself. So when a main control is switched, the trail ahead of the
 * pack is traced: solid where it should still be smelled when they get there, and dashed where not.
 */
export function addOutlook(ground: Sprites, { world }: Frame): void {
  const { story, field, settings, score } = world;
  const since = secondsSinceSwitch(world);
  if (!score.subject) return;
  const ahead = story.route.slice(story.reached);
  for (let metres = 1; metres < ahead.length; metres++) {
    const [from, to] = [ahead[metres - 1], ahead[metres]];
    const strength = field.smell(field.graph.locate(to), score.subject.scent, NEVER_MASKING);
    const isSmelled =
      strength * Math.exp((-settings.decayRate * metres) / (PACE * settings.houndSpeed)) >= settings.sensitivity;
    if (to.gap || (!isSmelled && metres % 2 > 0)) continue;
    ground.line(from, to, WIDTH, isSmelled ? smelled : missed, 1 - (since / OUTLOOK_LASTS) ** 4);
  }
}
