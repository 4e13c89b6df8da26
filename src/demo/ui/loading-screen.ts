/** The screen that index.html shows until the first frame. */
export class LoadingScreen {
  private readonly root = document.querySelector('#loading') as HTMLElement;
  private readonly bar = this.root.querySelector('progress') as HTMLProgressElement;
  private readonly text = this.root.querySelector('p') as HTMLElement;

  show(stage: string, share: number): void {
    this.text.textContent = stage;
    this.bar.value = share;
  }

  fail({ message, cause }: Error): void {
    this.bar.hidden = true;
    this.text.setAttribute('role', 'alert');
    this.text.textContent = cause instanceof Error ? `${message} (${cause.message})` : message;
  }

  close(): void {
    this.root.remove();
  }
}
