import { batch, computed, signal } from '@preact/signals-core';
import { whyOverBudget } from '../../sim/plans/budget.js';
import { emptyPlan, shifted, type Plan } from '../../sim/plans/plan.js';
import { readPlan, writePlan } from '../../sim/plans/read-plan.js';
import { ownPlanOf, withPlan } from '../../sim/scenarios/scenarios.js';
import type { Settings } from '../../sim/settings/parameters.js';
import type { SetUp } from '../../sim/chases/chase.js';
import { fromLink, toLink } from '../../stored/link.js';
import type { App } from '../app.js';
import { remember, remembered } from '../storage.js';
import type { Planner } from './planner.js';

const MOST_UNDONE = 200;

/** The plan that is being edited, with undo and redo. The session holds the plan itself, so the page always shows it staged. */
export class PlanHistory {
  /** In the navmesh's frame. Of a puzzle, just what the viewer has added. */
  readonly plan = computed(() => {
    const { scenario, groundInUse } = this.app.session;
    return shifted(ownPlanOf(scenario.value) ?? emptyPlan, groundInUse.value.level);
  });
  readonly past = signal<readonly Required<SetUp>[]>([]);
  readonly future = signal<readonly Required<SetUp>[]>([]);
  private key = '';

  constructor(
    private readonly app: App,
    private readonly planner: Planner,
  ) {}

  /** Whether what is on screen is what the viewer made here, and not what a link has brought. */
  get isOwnWork(): boolean {
    const { setUp } = this.app.session;
    return remembered(this.planner.keyOf(setUp.scenario)) === toLink(setUp);
  }

  /** Call whenever the editor shows a set-up. What it replaces can be undone, even a plan from an earlier visit. */
  note(): void {
    const { setUp } = this.app.session;
    const key = this.planner.keyOf(setUp.scenario);
    const kept = remembered(key);
    const before = key === this.key ? this.planner.edited : kept && fromLink(kept).setUp;
    if (key !== this.key) [this.past.value, this.future.value] = [[], []];
    if (before && toLink(before) !== toLink(setUp)) {
      [this.past.value, this.future.value] = [[...this.past.value, before].slice(-MOST_UNDONE), []];
    }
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
