import { effect } from '@preact/signals-core';
import { clamp } from '../../level/noise.js';
import { emptyPlan, LONGEST, type Plan } from '../../sim/plans/plan-schema.js';
import { hasQuarry, lacksItsLevel, pointsOf } from '../../sim/plans/plan.js';
import { findScenario, planScenario, withPlan } from '../../sim/plans/scenarios.js';
import { describeScore, gotAway, PLAN_RUNS, summarise } from '../../sim/trials/summary.js';
import type { WorldView } from '../../sim/view.js';
import { faultsIn } from '../../sim/world/stage-plan.js';
import type { App } from '../app.js';
import { button, el, showing, shownIf } from '../dom.js';
import { bestIn } from '../storage.js';
import type { PlanHistory } from './plan-history.js';
import type { PlanTrial } from './plan-trial.js';
import type { Planner } from './planner.js';
import { whatWentWrong } from './what-went-wrong.js';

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
  'time ran out': 'it is still free when the time is up',
  'wrong animal': 'the pack catches another animal',
  'outran the pack': 'the pack has its trail, but comes too late',
};

const ESCAPES: Record<Plan['escape'], string> = {
  home: 'at the end of its route',
  'called-off': 'once the pack gives up',
};

/** How the plan fares, and what can be done with it. */
export function planCard(app: App, history: PlanHistory, trial: PlanTrial, services: Services): HTMLElement {
  const { session, playback } = app;
  const { planner } = services;
  const isPuzzle = (): boolean => session.scenario.value.puzzle !== undefined;
  const isSolved = (): boolean =>
    trial.isDone.value && trial.escapes.value >= (session.scenario.value.puzzle?.par ?? Infinity);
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
    session.restart({ scenario: withPlan(findScenario('fox') ?? planScenario, session.view.scenario.plan) });
  };
  const seconds = (label: string, key: 'headStart' | 'stay'): HTMLElement => {
    const input = el('input', { type: 'text', inputmode: 'decimal' });
    const show = (): void => void (input.value = String(history.plan.value[key]));
    input.addEventListener('input', () => {
      history.change({ ...history.plan.value, [key]: clamp(Number(input.value), 0, LONGEST.wait) });
      show();
    });
    effect(show);
    return el('label', {}, label, input, 's');
  };
  const escape = el('select', {}, ...Object.entries(ESCAPES).map(([value, words]) => el('option', { value }, words)));
  escape.addEventListener('change', () => {
    history.change({ ...history.plan.value, escape: escape.value as Plan['escape'], timeLimit: undefined });
  });
  effect(() => void (escape.value = history.plan.value.escape));
  const editChase = (): void => planner.lastChase && planner.start(planner.lastChase);
  const unsaved = el(
    'p',
    { class: 'choices unsaved' },
    showing(() => `Your saved ${isPuzzle() ? 'try' : 'plan'} is another.`, el('span')),
    action('Open it', 'Undo brings this one back', () => session.restart(history.saved(session.view.scenario))),
    action('Replace it', 'Keep this one in the browser from now on', () => history.saveOver()),
  );
  const extras = el(
    'div',
    { class: 'choices extras' },
    shownIf(() => !isPuzzle(), el('label', {}, 'Safe', escape)),
    shownIf(() => !isPuzzle(), seconds('Head start', 'headStart')),
    shownIf(() => !isPuzzle() && history.plan.value.escape === 'home', seconds('Lies up for', 'stay')),
    shownIf(
      () => playback.isEditing.value && !isPuzzle() && planner.lastChase,
      action('Use last chase', 'Start from the chase that you were watching', editChase),
    ),
    shownIf(
      () => !isPuzzle() && session.view.staged.route.length > 1 && history.plan.value.escape === 'home',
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
    shownIf(() => trial.typicalCatch.value, el('b', { class: 'catcher' })),
    shownIf(() => trial.typicalCatch.value, el('span', {}, 'a hound')),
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
    shownIf(() => history.present.value?.mayBeSaved === false, unsaved),
    el('div', { class: 'choices' }, ...watchers, more),
    extras,
  );
}

function headlineOf({ session }: App, trial: PlanTrial): string {
  const { staged, scenario } = session.view;
  const played = trial.played.value.length;
  if (lacksItsLevel(scenario.plan, session.ground.level)) return 'This plan needs its level';
  if (trial.runner.state.value === 'failed') return 'A worker failed, so this plan has no score';
  if (!isSound(session.view))
    return scenario.puzzle
      ? 'No score until that is mended'
      : `Draw the ${staged.plan.species === 'either' ? 'fox' : staged.plan.species}'s route`;
  if (played === 0) return 'Playing it…';
  return `${describeScore(scenario.plan, trial.played.value)}${played < PLAN_RUNS ? '…' : ''}`;
}

function detailOf({ session }: App, history: PlanHistory, trial: PlanTrial): string {
  const { id, plan, puzzle, own = emptyPlan } = session.scenario.value;
  if (lacksItsLevel(plan, session.ground.level)) return `Drop ${plan.level} on the page to go on with it.`;
  const typical = trial.typicalCatch.value;
  const [cause, count] = Object.entries(summarise(trial.played.value.filter(gotAway)).escapes).at(0) ?? [];
  const why =
    typical && hasQuarry(plan)
      ? whatWentWrong(typical, session.view)
      : cause && `In ${count} ${count === 1 ? 'escape' : 'escapes'} ${WHY[cause] ?? `the trail is lost: ${cause}`}.`;
  if (!puzzle) return why ?? '';
  const { headStart, stay } = puzzle.plan;
  const terms = `The hounds set off ${headStart > 0 ? `after ${headStart} s` : 'at once'}${stay > 0 ? `, and it must lie up for ${stay} s` : ''}.`;
  const isTried = pointsOf(own).length + own.shut.length > 0;
  const isFriends = isTried && !history.present.value?.isOwnWork;
  const best = bestIn(id) > 0 ? `, and your best ${bestIn(id)}` : '';
  return `Par is ${puzzle.par}${best}. ${isFriends ? 'This try came with the link: can you beat it?' : (isTried && why) || terms}`;
}

function faultsOf({ session }: App): string {
  const { view, ground } = session;
  const faults = lacksItsLevel(view.scenario.plan, ground.level) ? [] : faultsIn(view, ground.level);
  const rest = faults.length > MOST_NAMED ? [`And ${faults.length - MOST_NAMED} more`] : [];
  return [...faults.slice(0, MOST_NAMED), ...rest].map((fault) => `${fault}.`).join(' ');
}

/** Whether there is a chase to score. In a puzzle, a route that is cut short would be a way to cheat. */
export function isSound({ staged: { plan, route, faults }, scenario, score }: WorldView): boolean {
  if (scenario.puzzle) return faults.length === 0;
  return plan.escape === 'home' ? route.length > (plan.stay > 0 ? 0 : 1) : score.subject !== undefined;
}
