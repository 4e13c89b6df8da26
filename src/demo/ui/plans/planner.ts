import { FIRST_SEED, type SetUp } from '../../sim/plans/chase.js';
import { emptyPlan, type Plan } from '../../sim/plans/plan-schema.js';
import { planScenario, withPlan } from '../../sim/plans/scenarios.js';
import type { App } from '../app.js';
import type { Levels } from '../levels/levels.js';
import { PlanHistory } from './plan-history.js';

/** The ways into the editor, which is itself loaded on demand. */
export class Planner {
  readonly history: PlanHistory;
  /** The chase that was on screen when the editor was opened, in the navmesh's frame. */
  lastChase: (Pick<SetUp, 'settings'> & { readonly plan: Plan }) | undefined;

  constructor(
    private readonly app: App,
    private readonly levels: Levels,
  ) {
    this.history = new PlanHistory(app);
  }

  /** Opens a puzzle or the plan of this level, as the viewer left it. */
  open(scenario = planScenario): void {
    const { session } = this.app;
    const saved = this.history.saved(scenario);
    const { route, hounds } = session.asPlan;
    this.lastChase = { plan: session.asPlan, settings: session.view.settings };
    if (scenario.puzzle) return this.levels.leave(saved ?? { scenario, seed: FIRST_SEED, settings: {} });
    if (saved) return this.levels.play(saved);
    // A first plan has the quarry's start and the pack, so that the first stroke already makes a chase.
    const pack = hounds.slice(0, 3).map(({ at }) => ({ at, patrol: [] }));
    this.start({ plan: { ...emptyPlan, route: route.slice(0, 1), hounds: pack }, settings: {} });
  }

  /** A plan's chase goes back to its plan, with whatever has been placed in it since. */
  editThisChase(): void {
    const { session, playback } = this.app;
    const { own, puzzle } = session.view.scenario;
    const isAsPlanned =
      session.view.kind.hasPlayer || session.chase.commands.every(({ type }) => type === 'set' || type === 'luck');
    if (puzzle) session.restart({ settings: {} });
    else if (own && isAsPlanned) session.restart({ scenario: withPlan(planScenario, own) });
    else if (own) this.history.adopt(session.asPlan);
    else this.start({ plan: session.asPlan, settings: session.view.settings });
    playback.isEditing.value = true;
  }

  start({ plan, settings }: NonNullable<Planner['lastChase']>): void {
    this.app.session.restart({ scenario: this.history.scenarioOf(plan), seed: FIRST_SEED, settings });
  }
}
