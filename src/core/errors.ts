/** Bad usage or input. The message names the place and the cause, and is shown without a stack trace. */
export class InputError extends Error {
  override readonly name: string = "InputError";
}

/** Sound PDDL that uses a feature beyond what is supported. */
export class UnsupportedError extends InputError {}

/** The system refused to read or write a file of ours. Its error is the `cause`. */
export class FileError extends InputError {}

/** The agent crashed, timed out or broke the protocol. Its earlier answers stay valid. */
export class AgentError extends Error {
  override readonly name: string = "AgentError";
}

/** What is wrong with an answer or a stored line. It lacks the place, and may quote others, so it is not yet fit to be shown. */
export class Fault extends Error {}

export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && "syscall" in error;
}

/** The words in a system error, such as "no space left on device", without its code, call and path. */
export function causeOf({ message }: Error): string {
  return /^[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}
