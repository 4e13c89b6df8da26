import { bearing, distance, rounded } from '../../sim/basics/space.js';
import type { App } from '../app.js';
import { button, el, setText } from '../dom.js';
import { isTaken } from './shortcuts.js';

/** By `KeyboardEvent.code`, so that the keys lie in the same place on any layout. Right, then up. */
const DIRECTIONS: Record<string, [number, number]> = {
  KeyW: [0, 1],
  ArrowUp: [0, 1],
  KeyS: [0, -1],
  ArrowDown: [0, -1],
  KeyA: [-1, 0],
  ArrowLeft: [-1, 0],
  KeyD: [1, 0],
  ArrowRight: [1, 0],
};
/** Pixels that the stick's knob travels, and within which it is at rest. */
const STICK_TRAVEL = 38;
const STICK_REST = 9;
/** Radians. Each change of course is a command, and a link holds only so many. */
const COURSE_STEP = 0.1;
/** Milliseconds between presses of one key that are on their way through a menu. */
const RUN_OF_PRESSES = 1000;

/** Steering the fox or the hound by keys or a stick, in screen directions. Shown only while there is one to steer. */
export class PlayerControls {
  readonly element: HTMLElement;
  private readonly knob = el('div');
  private readonly needle = el('b', { 'aria-hidden': 'true' }, '↑');
  private readonly distance = el('span');
  private readonly compass = el('div', { id: 'compass', class: 'card' }, this.needle, this.distance);
  private readonly decoy = button({ id: 'fox-decoy' }, () => this.dropDecoy());
  private readonly held = new Set<string>();
  private tilt: [number, number] = [0, 0];
  private course: number | undefined;
  private lastPress: KeyboardEvent | undefined;

  constructor(private readonly app: App) {
    const stick = el('div', { id: 'stick', 'aria-label': 'Drag to steer' }, this.knob);
    this.element = el('div', { id: 'player-controls' }, stick, this.compass, this.decoy);
    this.watchStick(stick);
    // A second finger makes no click while the first is on the stick.
    this.decoy.addEventListener('pointerdown', (event) => !event.isPrimary && this.dropDecoy());
    addEventListener('keydown', (event) => this.press(event), { capture: true });
    addEventListener('keyup', ({ code }) => this.held.delete(code) && this.steer(), { capture: true });
    addEventListener('blur', () => (this.held.clear(), this.steer()));
    app.frames.subscribe(() => this.show());
    app.session.restarts.subscribe(() => {
      this.course = undefined;
      document.body.classList.toggle('playing', app.session.view.kind.hasPlayer);
      this.show();
    });
  }

  /** Until the game is won or lost. */
  private get steers(): boolean {
    const { kind, score } = this.app.session.view;
    return kind.hasPlayer && score.phase !== 'ending';
  }

  /** Keys push in screen directions, so a turn of the camera steers too. */
  private show(): void {
    const { animals, den, turn, decoysLeft, kind } = this.app.session.view;
    this.element.hidden = kind.steers !== 'quarry' && !this.steers;
    // The fox's keep their room during an ending, so that its buttons do not come up under a thumb that taps for a decoy.
    this.element.style.visibility = this.steers ? '' : 'hidden';
    const fox = animals.find(({ steered }) => steered);
    const goal = turn ?? den;
    this.compass.hidden = this.decoy.hidden = kind.steers !== 'quarry';
    this.steer();
    if (!fox || !goal) return;
    setText(this.decoy, `Decoy × ${decoysLeft}`);
    setText(this.distance, `${turn ? 'Turn' : 'Den'} ${Math.round(distance(fox.position, goal))} m`);
    this.needle.style.rotate = `${this.app.stage.forward - bearing(fox.position, goal)}rad`;
  }

  dropDecoy(): void {
    this.app.session.send({ type: 'drop-decoy' });
  }

  private press(event: KeyboardEvent): void {
    const before = this.lastPress;
    this.lastPress = event;
    // The game is reached by the header's button or menu, which hand it their keys unless a run of presses is passing through.
    const isPassing = event.code === before?.code && event.timeStamp - before.timeStamp < RUN_OF_PRESSES;
    const isInHeader = event.target instanceof Element && event.target.matches('header :is(button, select)');
    const isPlain = !event.altKey && !event.metaKey && !event.ctrlKey;
    const isForPlayer = isInHeader && isPlain && !isPassing;
    if (!this.app.session.view.kind.hasPlayer || (isTaken(event) && !isForPlayer)) return;
    if (event.code === 'Space' && this.app.session.view.kind.steers === 'quarry') {
      if (!event.repeat) this.dropDecoy();
    } else if (event.code in DIRECTIONS) {
      this.held.add(event.code);
      this.steer();
    } else return;
    this.app.canvas.focus();
    event.preventDefault();
  }

  private watchStick(stick: HTMLElement): void {
    const lean = (x: number, y: number): void => {
      const reach = Math.min(1, STICK_TRAVEL / Math.hypot(x, y));
      this.knob.style.translate = `${x * reach}px ${y * reach}px`;
      this.tilt = Math.hypot(x, y) > STICK_REST ? [x, -y] : [0, 0];
      this.steer();
    };
    const follow = ({ pointerId, clientX, clientY }: PointerEvent): void => {
      const { left, top, width, height } = stick.getBoundingClientRect();
      if (stick.hasPointerCapture(pointerId)) lean(clientX - left - width / 2, clientY - top - height / 2);
    };
    stick.addEventListener('pointerdown', (event) => (stick.setPointerCapture(event.pointerId), follow(event)));
    stick.addEventListener('pointermove', follow);
    stick.addEventListener('lostpointercapture', () => lean(0, 0));
  }

  private steer(): void {
    const pushes = [this.tilt, ...Array.from(this.held, (code) => DIRECTIONS[code])];
    const [right, up] = [0, 1].map((axis) => pushes.reduce((sum, push) => sum + push[axis], 0));
    const heading = this.app.stage.forward - Math.atan2(right, up);
    const course = right === 0 && up === 0 ? undefined : rounded(Math.round(heading / COURSE_STEP) * COURSE_STEP);
    if (course === this.course || !this.steers) return;
    this.course = course;
    this.app.session.send({ type: 'steer', course });
  }
}
