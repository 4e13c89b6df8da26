import { batch, computed, signal } from '@preact/signals-core';
import { whyOverBudget } from '../../sim/plans/budget.js';
import { emptyPlan, shifted, type Plan } from '../../sim/plans/plan.js';
import { readPlan, writePlan } from '../../sim/plans/read-plan.js';
import { ownPlanOf, withPlan } from '../../sim/scenarios/scenarios.js';
import type { Settings } from '../../sim/settings/parameters.js';
import type { SetUp } from '../../sim/chases/chase.js';
import { toLink } from '../../stored/link.js';
import type { App } from '../app.js';
import { remember } from '../storage.js';
import type { Planner } from './planner.js';

const MOST_UNDONE = 200;

/** The plan that is being edited, with undo and redo. The session holds the plan itself, so the page always shows it staged. */
export class PlanHistory {
  /** In the navmesh's frame. Of a puzzle, just what the viewer has added. */
  readonly plan = computed(() => {
    const { scenario, groundInUse } = this.app.session;
    return shifted(ownPlanOf(scenario.value) ?? emptyPlan, groundInUse.value.level);
  });
  readonly past = signal<readonly SetUp[]>([]);
  readonly future = signal<readonly SetUp[]>([]);
  /** Whether the viewer made what is on screen, and did not just open a link to it. */
  isOwnWork = false;
  private key = '';

  constructor(
    private readonly app: App,
    private readonly planner: Planner,
  ) {}

  /** Call whenever the editor shows a set-up. What it replaces, such as a plan that a link has displaced, can be undone. */
  note(): void {
    const { setUp } = this.app.session;
    const [before, key] = [this.planner.edited, this.planner.keyOf(setUp.scenario)];
    if (key !== this.key) [this.past.value, this.future.value] = [[], []];
    else if (before && toLink({ ...setUp, ...before }) !== toLink(setUp)) {
      [this.past.value, this.future.value] = [[...this.past.value, before].slice(-MOST_UNDONE), []];
    }
    if (key !== this.key || before?.scenario.plan !== setUp.scenario.plan) this.isOwnWork = false;
    [this.planner.edited, this.key] = [setUp, key];
  }

  /** Takes a plan in the navmesh's frame. One that is over a limit or the budget is refused with the reason. */
  change(plan: Plan, settings?: Partial<Settings>): void {
    const { session, notices } = this.app;
    const { scenario } = session.view;
    const { level } = session.ground;
    const faults: string[] = [];
    const checked = readPlan(
      writePlan({ ...shifted(plan, level, 1), level: scenario.puzzle ? undefined : level.name }),
      faults,
    );
    const fault = faults.at(0) ?? (scenario.puzzle && whyOverBudget(scenario.puzzle, checked));
    if (fault)
      return void notices.tell(faults.length > 0 ? `That does not fit: ${fault}.` : `That is too much: ${fault}.`);
    session.restart({ scenario: withPlan(scenario, checked), ...(settings && { settings }) });
    this.keep();
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  /** In the browser, for the next visit. */
  keep(): void {
    this.isOwnWork = true;
    remember(this.key, toLink(this.app.session.setUp));
  }

  private travel(from: PlanHistory['past'], to: PlanHistory['past']): void {
    const [setUp, { edited }] = [from.value.at(-1), this.planner];
    if (!setUp || !edited) return;
    batch(() => {
      [from.value, to.value] = [from.value.slice(0, -1), [...to.value, edited]];
      this.app.session.restart((this.planner.edited = setUp));
    });
    this.keep();
  }
}
