/** A level file that cannot be used. The message holds text from the file, so show it as text and never as markup. */
export class LevelError extends Error {
  override readonly name = 'LevelError';

  constructor(
    readonly fileName: string,
    readonly reason: string,
    /** Whether another scale or up axis might help. */
    readonly isMisfit = false,
  ) {
    super(`${printable(fileName)}: ${printable(reason)}`);
  }
}

/** Why a level is refused, thrown where the file's name is not known. `asLevelError` adds it. */
export class Refusal extends Error {}

/** A refusal of a sound file that was read at the wrong scale, or the wrong way up. */
export class Misfit extends Refusal {}

/** Names the file in whatever went wrong with it. */
export function asLevelError(fileName: string, error: unknown): LevelError {
  if (error instanceof LevelError) return error;
  return new LevelError(fileName, messageOf(error), error instanceof Misfit);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Text from a file, cut to a length that suits a message. */
export function quoted(text: string): string {
  return `"${printable(text.length > 80 ? `${text.slice(0, 80)}…` : text)}"`;
}

/** Keeps a message on one line, and a terminal's escape codes out of it. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}
