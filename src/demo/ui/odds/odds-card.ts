import { batch, effect, signal, type ReadonlySignal } from '@preact/signals-core';
import { kindOf } from '../../sim/plans/scenario.js';
import { parameterKeys, parameters, type ParameterKey } from '../../sim/settings/parameters.js';
import { isParameterKey } from '../../sim/settings/settings.js';
import { settingsText } from '../../sim/story/sentences.js';
import { whyIdle } from '../../sim/trials/idle-settings.js';
import { huntsOf, type Value } from '../../sim/trials/odds.js';
import { summarise } from '../../sim/trials/summary.js';
import type { App } from '../app.js';
import { button, el, pressedIf, setText, smallScreen } from '../dom.js';
import { MapKey } from './map-key.js';
import { OddsPlot } from './odds-plot.js';
import { OddsRun } from './odds-run.js';
import { describePoint, describeState, howItDiffers, wordsFor } from './odds-words.js';
import './odds.css';

/** What one setting does over many chases: a curve, a map, and a way back down to any one of them. */
export class OddsCard {
  readonly element: HTMLElement;
  private readonly folder = button({ title: 'Fold or unfold the card' }, () => this.fold(!this.isFolded.value), 'Odds');
  private readonly menu = settingsMenu();
  private readonly action = button({ class: 'plain action' }, () => this.act());
  private readonly progress = el('progress', { 'aria-label': 'Chases played' });
  private readonly state = el('p', { class: 'quiet state' });
  private readonly aside = el('p', { class: 'quiet aside' });
  private readonly plot = new OddsPlot((value) => this.adopt(value));
  private readonly finding = el('p', { class: 'finding' });
  private readonly watchers = [true, false].map((isCatch) => ({
    isCatch,
    element: button({ class: 'plain' }, () => this.watch(isCatch)),
  }));
  private readonly mapSwitch = button(
    { class: 'plain', title: 'Where trails were lost and prey was caught' },
    () => (this.isMapped.value = !this.isMapped.value),
    'Map',
  );
  private readonly key = new MapKey();
  private readonly results: HTMLElement;
  private readonly run = signal<OddsRun | undefined>(undefined);
  private opener: HTMLElement | null = null;
  private selected = 0;
  private readonly unlikeness: ReadonlySignal<string>;
  /** Why the chosen setting cannot matter, in which case nothing is run. */
  private readonly idle = signal<string | undefined>(undefined);
  private readonly isOpen = signal(false);
  private readonly isMapped = signal(false);
  private readonly isFolded = signal(false);

  constructor(private readonly app: App) {
    this.unlikeness = app.session.watch(() => howItDiffers(app.session.chase));
    const close = button({ class: 'close', 'aria-label': 'Close the odds' }, () => this.toggle(), '×');
    const buttons = el('div', { class: 'row' }, ...this.watchers.map(({ element }) => element), this.mapSwitch);
    this.results = el('div', { class: 'results' }, this.plot.element, this.finding, buttons, this.key.element);
    this.element = el(
      'section',
      { id: 'odds', class: 'card', 'aria-label': 'The odds', hidden: '' },
      el('div', { class: 'row' }, el('h2', {}, this.folder), this.menu, this.action, close),
      this.progress,
      this.state,
      this.aside,
      this.results,
    );
    // A lesson opens on the setting that its caption names.
    this.menu.value = app.session.view.scenario.caption.split(/[{}]/).find(isParameterKey) ?? 'decayRate';
    app.session.scenario.subscribe(() => (this.isMapped.value = false));
    pressedIf(() => this.isMapped.value, this.mapSwitch);
    effect(() => void (this.run.value?.outdatedBy && (this.run.value.stop(), (this.isMapped.value = false))));
    for (const part of [app.session.settings, app.session.groundInUse])
      part.subscribe(() => (this.idle.value = undefined));
    effect(() => this.show());
    this.menu.addEventListener('change', () => this.ask());
    this.element.addEventListener('keydown', ({ key }) => key === 'Escape' && this.toggle());
  }

  /** Closing stops the work and keeps the results. */
  toggle(onlyOpens = false): void {
    const [opens, run] = [!this.isOpen.value, this.run.value];
    if (onlyOpens && !opens) return;
    batch(() => {
      this.isOpen.value = opens;
      if (!opens) run?.stop();
      else if (!run || run.outdatedBy) this.ask();
      else if (run.done < run.total) void run.run(this.app.pool.value);
      this.fold(false);
      this.isMapped.value = false;
    });
    if (opens) this.opener = document.activeElement as HTMLElement | null;
    (opens ? this.plot.element : this.opener)?.focus();
  }

  private show(): void {
    const { element } = this;
    const [run, { whyNoTrials }] = [this.run.value, kindOf(this.app.session.scenario.value)];
    element.hidden = !this.isOpen.value;
    element.classList.toggle('outdated', run?.outdatedBy !== undefined);
    element.classList.toggle('mapped', this.isMapped.value);
    element.classList.toggle('folded', this.isFolded.value);
    this.folder.setAttribute('aria-expanded', String(!this.isFolded.value));
    this.action.hidden = this.menu.disabled = whyNoTrials !== undefined;
    this.results.hidden = this.progress.hidden = !run || whyNoTrials !== undefined;
    setText(this.aside, this.unlikeness.value);
    this.aside.hidden = this.results.hidden || !this.unlikeness.value;
    if (run && !whyNoTrials && !element.hidden) return this.showResults(run);
    setText(
      this.state,
      (whyNoTrials && `${whyNoTrials}. Choose another scenario.`) ??
        this.idle.value ??
        'Many chases for each value of a setting.',
    );
    setText(this.action, 'Run');
    this.app.view.show({ map: undefined });
  }

  private showResults(oddsRun: OddsRun): void {
    const { odds, axis, noseless, outdatedBy } = oddsRun;
    const { session, view } = this.app;
    const isMapped = this.isMapped.value;
    const words = wordsFor(odds.setUp.scenario);
    const summaries = odds.points.map((point) => summarise(huntsOf(point)));
    const { state, action } = describeState(oddsRun, summaries);
    setText(this.state, state);
    setText(this.action, action);
    this.progress.value = oddsRun.done / oddsRun.total;

    const baseline = (noseless?.points ?? []).flatMap((point) => {
      const { caught, runs } = summarise(huntsOf(point));
      return runs > 0 ? { value: point.value, rate: caught / runs } : [];
    });
    this.selected = this.plot.draw({ axis, summaries, baseline, present: session.settings.value[odds.key], words });
    const finding = describePoint(axis.values[this.selected], summaries[this.selected], words);
    setText(this.finding, finding);
    this.plot.element.setAttribute('aria-label', `Odds by ${parameters[odds.key].label}`);
    this.plot.element.setAttribute('aria-valuetext', finding);
    for (const { isCatch, element } of this.watchers) {
      setText(element, isCatch ? words.watchWin : words.watchLoss);
      element.disabled = outdatedBy !== undefined || this.runsThatEnd(isCatch).length === 0;
    }
    this.mapSwitch.disabled = outdatedBy !== undefined;
    this.key.element.hidden = !isMapped;
    view.show({ map: isMapped ? this.key.show(odds.points, this.selected, words) : undefined });
  }

  private ask(): void {
    const { session, pool } = this.app;
    this.run.value?.stop();
    const key = this.menu.value as ParameterKey;
    const reason = whyIdle(key, session.view);
    this.idle.value = reason && `${parameters[key].label} cannot matter here: ${reason}.`;
    this.run.value = session.view.kind.whyNoTrials || reason ? undefined : new OddsRun(session, key);
    void this.run.value?.run(pool.value);
    this.fold(false);
  }

  private act(): void {
    const run = this.run.value;
    if (!run || run.outdatedBy) this.ask();
    else if (run.state === 'running') run.stop();
    else void run.run(this.app.pool.value);
  }

  /** The chase starts again, since the odds are of a value that holds from the start. What the viewer placed comes again. */
  private adopt(value: Value): void {
    const [{ session }, run] = [this.app, this.run.value];
    const { chase } = session.detour.value?.own ?? session;
    if (!run || run.outdatedBy) return;
    const settings = { ...session.settings.value, [run.odds.key]: value };
    session.restart({ ...chase, settings, commands: chase.commands.filter(({ type }) => type !== 'set') });
  }

  private runsThatEnd(inCatch: boolean): number[] {
    const { hunts = [] } = this.run.value?.odds.points[this.selected] ?? {};
    return hunts.flatMap((hunt, run) =>
      hunt && (hunt.fate === 'caught') === inCatch && hunt.outcome !== 'wrong animal' ? run : [],
    );
  }

  /** Each press plays the next such chase of the selected point. */
  private watch(isCatch: boolean): void {
    const { session } = this.app;
    if (!this.run.value) return;
    const { odds } = this.run.value;
    const [value, runs] = [odds.values[this.selected], this.runsThatEnd(isCatch)];
    const run = runs.find((other) => other > (session.detour.value ? (session.chase.run ?? -1) : -1)) ?? runs[0];
    session.startDetour(
      `chase ${run + 1} of the odds, with ${settingsText({ [odds.key]: value })}`,
      odds.chaseOf(value, run),
    );
    this.fold(smallScreen.value);
    this.isMapped.value = false;
  }

  /** A folded card works on. */
  private fold(isFolded: boolean): void {
    this.isFolded.value = isFolded;
    // Its legend is folded away with it.
    if (isFolded) this.isMapped.value = false;
  }
}

function settingsMenu(): HTMLSelectElement {
  const groups = [...new Set(parameterKeys.map((key) => parameters[key].group))].map((label) => {
    const keys = parameterKeys.filter((key) => parameters[key].group === label);
    return el('optgroup', { label }, ...keys.map((key) => el('option', { value: key }, parameters[key].label)));
  });
  return el('select', { 'aria-label': 'Setting to vary' }, ...groups);
}
