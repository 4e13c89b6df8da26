import type { SetUp } from '../../sim/chases/chase.js';
import { emptyPlan, type Plan } from '../../sim/plans/plan.js';
import { planOfChase } from '../../sim/plans/plan-of-chase.js';
import type { Scenario } from '../../sim/scenarios/scenario.js';
import { planScenario, withPlan } from '../../sim/scenarios/scenarios.js';
import { FIRST_SEED } from '../../sim/scenarios/trial.js';
import { fromLink } from '../../stored/link.js';
import type { App } from '../app.js';
import type { Levels } from '../levels/levels.js';
import { remembered } from '../storage.js';

export type Chased = Pick<SetUp, 'settings'> & { readonly plan: Plan };

/** The ways into the editor, which is itself loaded on demand. */
export class Planner {
  /** The chase that was on screen when the editor was opened. */
  lastChase: Chased | undefined;
  /** What the editor last showed. Watching one of its chases, or playing it, changes the seed or the scenario. */
  edited: Required<SetUp> | undefined;

  constructor(
    private readonly app: App,
    private readonly levels: Levels,
  ) {}

  /** Under which a plan, or a try at a puzzle, is kept in the browser as a link. */
  keyOf({ id, puzzle }: Scenario): string {
    return puzzle ? `puzzle.${id}` : `plan.${this.app.session.ground.level.name}`;
  }

  /** Opens a puzzle or the plan of this level, as the viewer left it. */
  open(scenario = planScenario): void {
    const link = remembered(this.keyOf(scenario));
    const chase = (this.lastChase = this.chaseOnScreen());
    if (scenario.puzzle)
      return this.levels.leave(link ? fromLink(link).setUp : { scenario, seed: FIRST_SEED, settings: {} });
    if (link) return this.levels.play(fromLink(link).setUp);
    // A first plan has the quarry's start and the pack, so that the first stroke already makes a chase.
    const { route, hounds, level } = chase.plan;
    this.start({ plan: { ...emptyPlan, route: route.slice(0, 1), hounds: hounds.slice(0, 3), level }, settings: {} });
  }

  /** A plan's chase goes back to its plan, with whatever has been placed in it since. */
  editThisChase(): void {
    const { session, playback } = this.app;
    const { scenario, settings } = session.setUp;
    const { seed } = (scenario.plan && scenario.plan === this.edited?.scenario.plan && this.edited) || session.setUp;
    const isAsPlanned =
      session.view.kind.hasPlayer || session.chase.commands.every(({ type }) => type === 'set' || type === 'luck');
    if (scenario.puzzle) session.restart({ seed: FIRST_SEED, settings: {} });
    else if (scenario.plan && isAsPlanned)
      session.restart({ scenario: withPlan(planScenario, scenario.plan), seed, settings });
    else this.start(this.chaseOnScreen(), scenario.plan && seed);
    playback.isEditing.value = true;
  }

  private chaseOnScreen(): Chased {
    const { view, ground, setUp } = this.app.session;
    return { plan: planOfChase(view, ground.level), settings: setUp.settings };
  }

  private start({ plan, settings }: Chased, seed = FIRST_SEED): void {
    this.app.session.restart({ scenario: withPlan(planScenario, plan), seed, settings });
  }
}
