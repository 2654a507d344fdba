class AssayError(Exception):
    """The command could not be run, or failed."""


class InputError(AssayError):
    """Bad usage or input. The message names the place and the cause."""


class AgentError(AssayError):
    """The agent crashed, timed out or broke the rules. Its earlier answers stay valid."""


class Refusal(Exception):
    """Raised by `execute` or `reach`: no such state can occur. A system has no need of it."""
