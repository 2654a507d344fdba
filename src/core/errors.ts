/** Bad usage or input. The message names the place and the cause, and is shown without a stack trace. */
export class InputError extends Error {
  override readonly name: string = "InputError";
}

/** Sound PDDL that uses a feature beyond what is supported. */
export class UnsupportedError extends InputError {}

/** The agent crashed, timed out or broke the protocol. Its earlier answers stay valid. */
export class AgentError extends Error {
  override readonly name: string = "AgentError";
}

/** What is wrong with an answer or a stored line. It lacks the place, and may quote others, so it is not yet fit to be shown. */
export class Fault extends Error {}
