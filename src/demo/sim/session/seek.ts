/** Milliseconds of stepping between pauses, which keep the page responsive. */
export const STEPPING_BUDGET = 24;

export interface Seekable {
  /** Gets ready to go forwards to a step, by starting the chase again if it is past that. */
  setOut(goal: number): void;
  /** Takes one step towards it, unless it is there. */
  stepTowards(goal: number): boolean;
  arrive(): void;
}

/** A journey to one step of a chase, a slice at a time. What waits on it is dropped if it is cancelled. */
export class Seek {
  /** Whether it got there. */
  readonly arrival: Promise<boolean>;
  isUnderWay = true;
  private readonly waiting: (() => void)[] = [];

  /** `goal` may be moved on the way, and `now` is a clock in milliseconds. */
  constructor(
    public goal: number,
    seekable: Seekable,
    now: () => number,
  ) {
    this.arrival = Promise.resolve().then(() => this.travel(seekable, now));
  }

  afterwards(act: () => void): void {
    this.waiting.push(act);
  }

  cancel(): void {
    this.isUnderWay = false;
  }

  private async travel(seekable: Seekable, now: () => number): Promise<boolean> {
    let deadline = now() + STEPPING_BUDGET;
    // Each goal taken up is still reached, so that the picture keeps up with a drag.
    while (this.isUnderWay) {
      const { goal } = this;
      seekable.setOut(goal);
      while (seekable.stepTowards(goal)) {
        if (now() < deadline) continue;
        await new Promise((resolve) => setTimeout(resolve));
        if (!this.isUnderWay) return false;
        deadline = now() + STEPPING_BUDGET;
      }
      this.isUnderWay = this.goal !== goal;
      seekable.arrive();
      if (this.isUnderWay) continue;
      for (const act of this.waiting) act();
      return true;
    }
    return false;
  }
}
