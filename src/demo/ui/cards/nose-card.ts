import { effect } from '@preact/signals-core';
import type { Decision, Reason } from 'navscent';
import { houndMarks } from '../../render/marks.js';
import { rampPosition, scentColour } from '../../render/palette.js';
import { NOSE_HISTORY } from '../../sim/animals/hound.js';
import type { AnimalView, ScoreView } from '../../sim/view.js';
import type { App } from '../app.js';
import { button, el, fill, setText } from '../dom.js';
import { badge } from './help-sheet.js';
import { formatStrength } from './polygon-list.js';

const REASONS: Partial<Record<Reason, string>> = {
  'fresher trail': 'Heads for the freshest footprint.',
  'drifting scent': 'No footprints, so it climbs the drifting scent.',
  'strongest neighbour': 'Steps to the strongest neighbour.',
  'dead end': 'Nothing smells ahead, so it turns back.',
  'trail ends': 'The trail ends, so it casts over the ground beyond.',
  'too faint': 'The scent here is too faint to read.',
  'no scent': 'Smells nothing yet, and ranges wider.',
  'closed door': 'The trail runs under a shut gate. With no way round nearby, it waits.',
  'packmate bays': 'A packmate bays on a fresher trail.',
  'seen or heard': 'It runs to where it last saw its prey.',
  'scent starts here': 'The scent starts right here.',
  'out of patience': 'Out of patience. A fresh trail would rouse it.',
};
/** Pixels, at twice the size shown. */
const PLOT = { width: 520, height: 112 };

/** The selected hound: what it smells, what it chose and why, and the strength at its nose over time. */
export function noseCard({ session, view }: App): HTMLElement {
  const [title, why, smelled] = [el('h2'), el('p', { id: 'reason' }), el('p', { class: 'quiet' })];
  const size = { width: String(PLOT.width), height: String(PLOT.height) };
  const plot = el('canvas', { ...size, role: 'img', 'aria-label': 'Strength at its nose over time' });
  const close = button({ class: 'close', 'aria-label': 'Let go of the hound' }, () => view.select(undefined), '×');
  const parts = [el('div', { class: 'row' }, title, close), why, smelled, plot];
  const element = el('section', { id: 'nose', class: 'card' }, ...parts);
  effect(() => {
    const { hounds, settings, score } = session.view;
    const hound = hounds.find(({ id }) => id === view.now.selected);
    element.hidden = !hound;
    if (!hound) return;
    const activity = hound.activity in houndMarks ? (hound.activity as keyof typeof houndMarks) : 'searching';
    const isHinted = activity === 'answering' && hound.decision?.reason === 'seen or heard';
    const doing = isHinted ? 'Lost sight of it' : houndMarks[activity].label;
    const label = `${hound.name} · ${hound.activity === 'roaming' ? 'On its beat' : doing}`;
    if (title.textContent !== label) fill(title, badge(activity), label);
    setText(why, explain(hound, score.phase));
    setText(smelled, summarise(hound.decision));
    drawPlot(plot, hound, settings.sensitivity);
  });
  return element;
}

function drawPlot(plot: HTMLCanvasElement, { noseHistory = [], decision }: AnimalView, sensitivity: number): void {
  const pen = plot.getContext('2d');
  if (!pen) return;
  const { width, height } = PLOT;
  const floor = height - 26;
  const xOf = (sample: number): number => width * (1 - (noseHistory.length - 1 - sample) / (NOSE_HISTORY.samples - 1));
  const yOf = (strength: number): number => floor - (floor - 4) * rampPosition(strength);
  pen.clearRect(0, 0, width, height);
  pen.font = '22px system-ui, sans-serif';
  pen.fillStyle = '#b9b3d0';
  pen.textAlign = 'left';
  pen.fillText(`At its nose, last ${NOSE_HISTORY.seconds.toFixed(0)} s`, 0, height - 3);
  pen.textAlign = 'right';
  pen.fillText('┄ its limit', width, height - 3);
  for (let x = 0; x < width; x += 14) pen.fillRect(x, yOf(sensitivity), 7, 1.5);

  const colour = scentColour(decision?.scent ?? 'fox');
  const line = new Path2D();
  noseHistory.forEach((strength, sample) => line.lineTo(xOf(sample), yOf(strength)));
  pen.lineWidth = 3;
  pen.lineJoin = 'round';
  pen.strokeStyle = colour;
  pen.stroke(line);
  line.lineTo(width, floor);
  line.lineTo(xOf(0), floor);
  pen.fillStyle = `${colour}40`;
  pen.fill(line);
}

function explain({ activity, decision }: AnimalView, phase: ScoreView['phase']): string {
  if (activity === 'roaming') return 'It hunts nothing, and leaves a trail that hares shun.';
  if (phase === 'head start' || activity === 'waiting') return 'It saw the quarry break cover, and waits to be let go.';
  if (phase === 'ending') return 'The chase is over, and the pack gathers.';
  if (activity === 'at-source') return 'It has found what it was after.';
  if (activity === 'baited') return 'Meat outranks the quarry for as long as any is left.';
  if (activity === 'chasing') return 'It can see its prey, and needs no nose.';
  if (!decision) return 'It roams without using its nose.';
  if (decision.cue === 'air')
    return activity === 'casting'
      ? 'It has lost the plume, and sweeps across the wind.'
      : 'It has the scent in the air, and works up the wind.';
  return REASONS[decision.reason] ?? `The trail is ${decision.reason}.`;
}

function summarise(decision: Decision | undefined): string {
  if (!decision) return '';
  const { smelled, scent } = decision;
  const found = smelled.filter(({ strength }) => strength > 0);
  if (decision.air && found.length === 0)
    return `Smells ${scent} in the air: strength ${formatStrength(decision.air.strength)}.`;
  if (found.length === 0 || scent === undefined) return `Sniffs ${smelled.length} polygons: nothing.`;
  const ages = found.flatMap(({ age }) => age ?? []);
  const strongest = formatStrength(Math.max(...found.map(({ strength }) => strength)));
  const freshest = ages.length > 0 ? `, the freshest ${Math.min(...ages).toFixed(0)} s old` : '';
  return `Smells ${scent} on ${found.length} of ${smelled.length} polygons: strength up to ${strongest}${freshest}.`;
}
