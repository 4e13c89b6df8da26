/** Seconds of one step of the world. */
export const STEP = 1 / 30;
/** Animals think and are moved a stride at a time, and glide through its steps, which costs far less. */
export const STRIDE = { steps: 2, seconds: 2 * STEP };

/** The steps that last at least so many seconds. */
export const stepsIn = (seconds: number): number => Math.ceil(seconds / STEP - 1e-6);
