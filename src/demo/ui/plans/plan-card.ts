import { effect } from '@preact/signals-core';
import { times } from '../../sim/chases/sentences.js';
import { emptyPlan, LONGEST, pointsOf, shifted } from '../../sim/plans/plan.js';
import { findScenario, planScenario, withPlan } from '../../sim/scenarios/scenarios.js';
import { gotAway, PLAN_RUNS, summarise } from '../../sim/scenarios/trial.js';
import type { App } from '../app.js';
import { button, el, showing, shownIf } from '../dom.js';
import { bestIn } from '../storage.js';
import type { PlanHistory } from './plan-history.js';
import type { PlanTrial } from './plan-trial.js';
import type { Planner } from './planner.js';

/** What the rest of the page does for the editor. */
export interface Services {
  readonly planner: Planner;
  copyLink(): void;
  saveFile(): void;
  openOdds(): void;
}

/** Faults that are spelt out. */
const MOST_NAMED = 2;
/** The ways to go uncaught that are no loss of the trail. */
const WHY: Record<string, string> = {
  'never found': 'its trail is never found',
  'outran the pack': 'the pack has its trail, but comes too late',
};

/** How the plan fares, and what can be done with it. */
export function planCard(app: App, history: PlanHistory, trial: PlanTrial, services: Services): HTMLElement {
  const { session, playback } = app;
  const { planner } = services;
  const isPuzzle = (): boolean => session.scenario.value.puzzle !== undefined;
  const isSolved = (): boolean =>
    trial.played.value.length === PLAN_RUNS && trial.escapes.value >= (session.scenario.value.puzzle?.par ?? Infinity);
  const action = (name: string, title: string, act: () => void): HTMLButtonElement =>
    button({ class: 'plain', title }, act, name);

  const watchers = [true, false].map((inEscape) => {
    const element = action(inEscape ? 'Watch an escape' : 'Watch a catch', 'Each press plays another', () =>
      trial.watch(inEscape),
    );
    effect(() => void (element.disabled = trial.runsThatEnd(inEscape).length === 0));
    return element;
  });
  const beTheFox = (): void => {
    const { plan = emptyPlan } = session.view.scenario;
    session.restart({ scenario: withPlan(findScenario('fox') ?? planScenario, plan) });
  };
  const seconds = (label: string, key: 'headStart' | 'stay'): HTMLElement => {
    const input = el('input', { type: 'number', min: '0', max: String(LONGEST.wait), step: 'any' });
    input.addEventListener('change', () => {
      if (input.reportValidity() && input.value !== '')
        history.change({ ...history.plan.value, [key]: input.valueAsNumber });
    });
    effect(() => void (input.valueAsNumber = history.plan.value[key]));
    return el('label', {}, label, input, 's');
  };
  const editChase = (): void => {
    const { plan = emptyPlan, settings } = planner.lastChase ?? {};
    history.change(shifted(plan, session.ground.level), settings);
  };
  const extras = el(
    'div',
    { class: 'choices extras' },
    ...[seconds('Head start', 'headStart'), seconds('Lies up for', 'stay')].map((input) =>
      shownIf(() => !isPuzzle(), input),
    ),
    shownIf(
      () => playback.isEditing.value && !isPuzzle() && planner.lastChase,
      action('Edit this chase', 'Start from the chase that you were watching', editChase),
    ),
    shownIf(
      () => !isPuzzle() && (session.view.staged?.route.length ?? 0) > 1,
      action('Be the fox', 'Run this plan yourself', beTheFox),
    ),
    shownIf(() => !isPuzzle(), action('Odds', 'What a setting does to this plan (O)', services.openOdds)),
    action('Copy link', 'A link to this plan, for a friend', services.copyLink),
    action('Save file', 'A settings file, for this page or for navscent trial --settings', services.saveFile),
    action('Clear', 'Take away all that you have drawn', () => history.change(emptyPlan)),
  );
  const more = button(
    { class: 'plain more', 'aria-expanded': 'false' },
    () => more.setAttribute('aria-expanded', String(extras.classList.toggle('open'))),
    'Options',
  );

  const headline = showing(() => headlineOf(app, trial), el('h2', { role: 'status' }));
  effect(() => {
    headline.className = isSolved() ? 'won' : '';
    // Counts that are still rising are not read out.
    headline.ariaBusy = String(trial.played.value.length % PLAN_RUNS > 0);
  });
  const key = el(
    'span',
    { class: 'key' },
    el('b', { class: 'lost' }),
    'trail lost',
    el('b', { class: 'caught' }),
    'caught',
  );
  return el(
    'section',
    { id: 'plan', class: 'card', 'aria-label': 'The plan' },
    el(
      'div',
      { class: 'row' },
      headline,
      shownIf(() => trial.played.value.length > 0, key),
    ),
    showing(() => `${isSolved() ? 'Solved! ' : ''}${detailOf(app, history, trial)}`, el('p', { class: 'quiet' })),
    showing(() => faultsOf(app), el('p', { class: 'faults', role: 'alert' })),
    el('div', { class: 'choices' }, ...watchers, more),
    extras,
  );
}

function headlineOf({ session }: App, trial: PlanTrial): string {
  const { staged, scenario } = session.view;
  const played = trial.played.value.length;
  if (trial.hasFailed.value) return 'A worker failed, so this plan has no score';
  if (!isSound(session.view))
    return scenario.puzzle ? 'No score until that is mended' : `Draw the ${staged?.plan.species}'s route`;
  if (played === 0) return 'Playing it…';
  return `Gets away ${times(trial.escapes.value)} in ${played}${played < PLAN_RUNS ? '…' : ''}`;
}

function detailOf({ session }: App, history: PlanHistory, trial: PlanTrial): string {
  const { id, puzzle, added = emptyPlan } = session.scenario.value;
  const [cause, count] = Object.entries(summarise(trial.played.value.filter(gotAway)).escapes).at(0) ?? [];
  const why =
    cause && `In ${count} ${count === 1 ? 'escape' : 'escapes'} ${WHY[cause] ?? `the trail is lost: ${cause}`}.`;
  if (!puzzle) return why ?? '';
  const { headStart, stay } = puzzle.plan;
  const terms = `The hounds set off ${headStart > 0 ? `after ${headStart} s` : 'at once'}${stay > 0 ? `, and it must lie up for ${stay} s` : ''}.`;
  const isFriends = pointsOf(added).length > 0 && !history.isOwnWork;
  const best = bestIn(id) > 0 ? `, and your best ${bestIn(id)}` : '';
  return `Par is ${puzzle.par}${best}. ${isFriends ? 'This try came with the link: can you beat it?' : (why ?? terms)}`;
}

function faultsOf({ session }: App): string {
  const faults = session.view.staged?.faults ?? [];
  const rest = faults.length > MOST_NAMED ? [`And ${faults.length - MOST_NAMED} more`] : [];
  return [...faults.slice(0, MOST_NAMED), ...rest].map((fault) => `${fault}.`).join(' ');
}

/** Whether there is a chase to score. In a puzzle, a route that is cut short would be a way to cheat. */
export function isSound({ staged, scenario }: App['session']['view']): boolean {
  if (!staged) return false;
  return scenario.puzzle ? staged.faults.length === 0 : staged.route.length > (staged.plan.stay > 0 ? 0 : 1);
}
