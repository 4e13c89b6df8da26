import { batch, computed, signal, type ReadonlySignal } from '@preact/signals-core';
import type { Session } from '../sim/session/session.js';
import type { ParameterKey } from '../sim/settings/parameters.js';

/** Milliseconds for which a dragged slider must rest before its value applies. */
const REST = 300;

/** A value that is being edited. Its control shows it at once, but it applies only when it is finished or comes to rest. */
export class Draft<T> {
  private readonly edited = signal<T | undefined>(undefined);
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly inForce: ReadonlySignal<T>,
    private readonly apply: (value: T) => void,
  ) {}

  static ofSetting(key: ParameterKey, session: Session): Draft<unknown> {
    return new Draft<unknown>(
      computed(() => session.settings.value[key]),
      (value) => session.tune({ [key]: value }),
    );
  }

  get value(): T {
    return this.edited.value ?? this.inForce.value;
  }

  set value(value: T) {
    this.edited.value = value;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.finish(), REST);
  }

  finish(): void {
    const { value } = this;
    clearTimeout(this.timer);
    batch(() => {
      this.edited.value = undefined;
      if (value !== this.inForce.value) this.apply(value);
    });
  }
}
