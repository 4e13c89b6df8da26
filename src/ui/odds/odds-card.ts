import { huntsOf, type Value } from '../../sim/odds/odds.js';
import { summarise } from '../../sim/scenarios/trial.js';
import { isParameterKey } from '../../sim/settings/settings.js';
import { parameterKeys, parameters, type ParameterKey } from '../../sim/settings/parameters.js';
import type { App, Card } from '../app.js';
import { button, el, setPressed, setText, smallScreen } from '../dom.js';
import { Inquiry } from './inquiry.js';
import { MapKey } from './map-key.js';
import { OddsPlot } from './odds-plot.js';
import { describePoint, describeState, whyNoOdds, wordsFor } from './odds-words.js';
import './odds.css';

/** What one setting does over many chases: a curve, a map, and a way back down to any one of them. */
export class OddsCard implements Card {
  readonly element: HTMLElement;
  private readonly folder = button({ title: 'Fold or unfold the card' }, () => this.fold(!this.isFolded), 'Odds');
  private readonly menu = settingsMenu();
  private readonly action = button({ class: 'plain action' }, () => this.act());
  private readonly progress = el('progress', { 'aria-label': 'Chases played' });
  private readonly state = el('p', { class: 'quiet state' });
  private readonly aside = el('p', { class: 'quiet aside' }, 'What you placed or shut is not in these chases.');
  private readonly plot = new OddsPlot((value) => this.adopt(value));
  private readonly finding = el('p', { class: 'finding' });
  private readonly watchers = [true, false].map((isCatch) => ({
    isCatch,
    element: button({ class: 'plain' }, () => this.watch(isCatch)),
  }));
  private readonly mapSwitch = button(
    { class: 'plain', title: 'Where trails were lost and prey was caught' },
    () => this.showMap(!this.isMapped),
    'Map',
  );
  private readonly key = new MapKey();
  private readonly results: HTMLElement;
  private inquiry: Inquiry | undefined;
  private opener: HTMLElement | null = null;
  private inHand = 0;
  private isMapped = false;
  private isFolded = false;

  constructor(private readonly app: App) {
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
    app.session.on(['scenario'], () => (this.isMapped = false));
    this.menu.addEventListener('change', () => this.ask());
    this.element.addEventListener('keydown', ({ key }) => key === 'Escape' && this.toggle());
  }

  /** Closing stops the work and keeps the results. */
  toggle(onlyOpens = false): void {
    const { element, inquiry } = this;
    if (onlyOpens && !element.hidden) return;
    element.hidden = !element.hidden;
    if (element.hidden) inquiry?.stop();
    else if (!inquiry || inquiry.outdatedBy) this.ask();
    else if (inquiry.odds.done < inquiry.odds.total) inquiry.run();
    this.fold(false);
    this.showMap(false);
    if (!element.hidden) this.opener = document.activeElement as HTMLElement | null;
    (element.hidden ? this.opener : this.plot.element)?.focus();
  }

  refresh(): void {
    const { element, inquiry } = this;
    const { session, stage } = this.app;
    const refusal = whyNoOdds(session.view.scenario);
    if (inquiry?.outdatedBy) inquiry.stop();
    stage.view.map = undefined;
    if (element.hidden) return;
    element.classList.toggle('outdated', inquiry?.outdatedBy !== undefined);
    element.classList.toggle('mapped', this.isMapped);
    this.action.hidden = this.menu.disabled = refusal !== undefined;
    this.results.hidden = this.progress.hidden = !inquiry || refusal !== undefined;
    this.aside.hidden = this.results.hidden || !this.hasPlacedThings;
    if (inquiry && !refusal) this.show(inquiry);
    else {
      setText(this.state, refusal ?? 'Many chases for each value of a setting.');
      setText(this.action, 'Run');
    }
    // The panel keeps above the card.
    document.body.style.setProperty('--odds-top', `${element.getBoundingClientRect().top}px`);
  }

  private show(inquiry: Inquiry): void {
    const { odds, axis, isOnThisLevel } = inquiry;
    const { session, stage } = this.app;
    const { isMapped } = this;
    const words = wordsFor(odds.setUp.scenario);
    const summaries = odds.points.map((point) => summarise(huntsOf(point)));
    const { state, action } = describeState(inquiry, summaries);
    setText(this.state, state);
    setText(this.action, action);
    this.progress.value = odds.done / odds.total;

    this.inHand = this.plot.draw({ axis, summaries, present: session.view.settings[odds.key], words });
    const finding = describePoint(axis.values[this.inHand], summaries[this.inHand], words);
    setText(this.finding, finding);
    this.plot.element.setAttribute('aria-label', `Odds by ${parameters[odds.key].label}`);
    this.plot.element.setAttribute('aria-valuetext', finding);
    for (const { isCatch, element } of this.watchers) {
      setText(element, isCatch ? words.watchWin : words.watchLoss);
      element.disabled = !isOnThisLevel || this.runsThatEnd(isCatch).length === 0;
    }
    this.mapSwitch.disabled = !isOnThisLevel;
    setPressed(this.mapSwitch, isMapped);
    this.key.element.hidden = !isMapped;
    if (isMapped) stage.view.map = this.key.show(odds.points, this.inHand, words);
  }

  private get hasPlacedThings(): boolean {
    const { sources, crates, gates, scenario } = this.app.session.view;
    return sources.length > (scenario.sources?.length ?? 0) || crates.length > 0 || gates.some(({ open }) => !open);
  }

  private ask(): void {
    const { session } = this.app;
    this.inquiry?.stop();
    this.inquiry = whyNoOdds(session.view.scenario) ? undefined : new Inquiry(session, this.menu.value as ParameterKey);
    this.inquiry?.run();
    this.fold(false);
    this.refresh();
  }

  private act(): void {
    const { inquiry } = this;
    if (!inquiry || inquiry.outdatedBy) this.ask();
    else if (inquiry.isRunning) inquiry.stop();
    else inquiry.run();
    this.refresh();
  }

  private adopt(value: Value): void {
    const { session } = this.app;
    const key = this.menu.value as ParameterKey;
    if (value === session.view.settings[key]) return;
    session.send({ type: 'set', changes: { [key]: value } });
    // What a lesson shows was laid before the hounds set off, so it is laid again.
    if (session.replays) session.restart();
    this.refresh();
  }

  private runsThatEnd(inCatch: boolean): number[] {
    const { hunts = [] } = this.inquiry?.odds.points[this.inHand] ?? {};
    return hunts.flatMap((hunt, run) => (hunt && (hunt.seconds !== undefined) === inCatch ? run : []));
  }

  /** Each press plays the next such chase of the point in hand. */
  private watch(isCatch: boolean): void {
    const { session } = this.app;
    if (!this.inquiry) return;
    const { odds } = this.inquiry;
    const setUps = this.runsThatEnd(isCatch).map((run) => odds.setUpOf(odds.points[this.inHand], run));
    session.restart(setUps.find(({ seed }) => seed > session.seed) ?? setUps[0]);
    session.paused = false;
    this.fold(smallScreen.matches);
    this.showMap(false);
  }

  /** A folded card works on. */
  private fold(isFolded: boolean): void {
    this.isFolded = this.element.classList.toggle('folded', isFolded);
    // Its legend is folded away with it.
    if (isFolded) this.isMapped = false;
    this.folder.setAttribute('aria-expanded', String(!isFolded));
  }

  private showMap(isMapped: boolean): void {
    const { stage } = this.app;
    this.isMapped = isMapped;
    if (isMapped) stage.recentre();
    if (isMapped && stage.view.camera === 'follow') stage.view.camera = 'orbit';
    this.refresh();
  }
}

function settingsMenu(): HTMLSelectElement {
  const groups = [...new Set(parameterKeys.map((key) => parameters[key].group))].map((label) => {
    const keys = parameterKeys.filter((key) => parameters[key].group === label);
    return el('optgroup', { label }, ...keys.map((key) => el('option', { value: key }, parameters[key].label)));
  });
  return el('select', { 'aria-label': 'Setting to vary' }, ...groups);
}
