import { batch, computed, signal } from '@preact/signals-core';
import { roundedPoint } from '../../sim/basics/space.js';
import { whyOverBudget } from '../../sim/plans/budget.js';
import type { SetUp } from '../../sim/plans/chase.js';
import { whyTooMuch } from '../../sim/plans/limits.js';
import { emptyPlan, readPlan, writePlan, type Plan } from '../../sim/plans/plan-schema.js';
import { madeOn, mapPoints, onNavMesh } from '../../sim/plans/plan.js';
import type { Scenario } from '../../sim/plans/scenario.js';
import { planScenario, withPlan } from '../../sim/plans/scenarios.js';
import { fromLink, toLink } from '../../stored/link.js';
import type { App } from '../app.js';
import { remember, remembered } from '../storage.js';

const MOST_UNDONE = 200;

/** One state of the editor, and whose it is. */
interface Draft {
  readonly setUp: Required<SetUp>;
  /** Whether the viewer drew it, and it did not just come with a link, a file or a chase. */
  readonly isOwnWork: boolean;
  /** Whether it carries on what the browser has kept, and so may take its place. */
  readonly mayBeSaved: boolean;
}

/** The plan that is being edited, with undo and redo. The session holds the plan itself, so the page always shows it staged. */
export class PlanHistory {
  /** In the navmesh's frame. Of a puzzle, just what the viewer has added. */
  readonly plan = computed(() => {
    const { scenario, groundInUse } = this.app.session;
    return onNavMesh(scenario.value.own ?? emptyPlan, groundInUse.value.level);
  });
  readonly present = signal<Draft | undefined>(undefined);
  readonly past = signal<readonly Draft[]>([]);
  readonly future = signal<readonly Draft[]>([]);
  private key = '';

  constructor(private readonly app: App) {}

  /** A try at a puzzle, or the plan of the level in use, as the browser has kept it. */
  saved(scenario: Scenario): Required<SetUp> | undefined {
    const link = remembered(this.keyOf(scenario));
    return link === undefined ? undefined : fromLink(link).setUp;
  }

  /** Call whenever the editor shows a set-up. What it replaces can be undone, even a plan from an earlier visit. */
  note(): void {
    const { setUp } = this.app.session;
    const [key, saved] = [this.keyOf(setUp.scenario), this.saved(setUp.scenario)];
    const kept = saved && { setUp: saved, isOwnWork: true, mayBeSaved: true };
    if (key !== this.key) [this.key, this.present.value, this.past.value, this.future.value] = [key, kept, [], []];
    const present = this.present.value;
    if (present && toLink(present.setUp) === toLink(setUp)) return void (this.present.value = { ...present, setUp });
    // The same plan with other settings is one more edit of it.
    if (present && present.setUp.scenario.own === setUp.scenario.own) return this.push({ ...present, setUp });
    const isKept = saved !== undefined && toLink(saved) === toLink(setUp);
    this.push({ setUp, isOwnWork: isKept, mayBeSaved: isKept || !saved });
  }

  /** Why a plan, in the navmesh's frame, cannot be had. */
  whyNot(plan: Plan): string | undefined {
    const { puzzle } = this.app.session.view.scenario;
    return whyTooMuch(plan) ?? (puzzle && whyOverBudget(puzzle, mapPoints(plan, roundedPoint)));
  }

  /** The viewer's edit. */
  change(plan: Plan): void {
    const why = this.whyNot(plan);
    if (why) return void this.app.notices.tell(`That does not fit: ${why}.`);
    this.adopt(plan);
  }

  /** The same, but what is over a limit is left out. */
  adopt(plan: Plan): void {
    const { session } = this.app;
    const scenario = this.scenarioOf(plan, session.view.scenario.puzzle ? session.view.scenario : planScenario);
    const mayBeSaved = this.present.value?.mayBeSaved ?? !this.saved(scenario);
    batch(() => {
      session.restart({ scenario });
      this.push({ setUp: session.setUp, isOwnWork: true, mayBeSaved });
    });
  }

  /** With a plan in the navmesh's frame, as it will be stored. */
  scenarioOf(plan: Plan, scenario = planScenario): Scenario {
    const { session, notices } = this.app;
    const faults: string[] = [];
    const made = scenario.puzzle ? plan : madeOn(plan, session.ground.level);
    const own = readPlan(writePlan(made), faults);
    if (faults.length > 0)
      notices.warn('This chase has more in it than a plan has room for, so some of it is left out.');
    return withPlan(scenario, own);
  }

  /** In place of what the browser has kept. */
  saveOver(): void {
    if (this.present.value) this.show({ ...this.present.value, mayBeSaved: true }, true);
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private keyOf({ id, puzzle }: Scenario): string {
    return puzzle ? `puzzle.${id}` : `plan.${this.app.session.ground.level.name}`;
  }

  private push(draft: Draft): void {
    const before = this.present.value;
    if (before) [this.past.value, this.future.value] = [[...this.past.value, before].slice(-MOST_UNDONE), []];
    this.show(draft);
  }

  private show(draft: Draft, isSaved = draft.isOwnWork && draft.mayBeSaved): void {
    this.present.value = draft;
    if (isSaved) remember(this.key, toLink(draft.setUp));
  }

  private travel(from: PlanHistory['past'], to: PlanHistory['past']): void {
    const [draft, present] = [from.value.at(-1), this.present.value];
    if (!draft || !present) return;
    batch(() => {
      [from.value, to.value] = [from.value.slice(0, -1), [...to.value, present]];
      this.show(draft);
      this.app.session.restart(draft.setUp);
    });
  }
}
