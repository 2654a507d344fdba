"""Runs the command, and meanwhile answers its queries in the caller's thread.

The queries come over a socket in a private folder, so the caller's stdin and stdout stay its own.
"""

import json
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from ._errors import AgentError, AssayError, InputError
from ._protocol import Responder

POLL_SECONDS = 0.05
ERRORS = {2: InputError, 3: AgentError}
# Done, a finding such as a contradiction, and "could not tell". Each comes with a result.
RESULT_CODES = (0, 1, 4)
INSTALL = (
    "It needs Node 20.19 or later. In a clone of Assay, run:\n"
    "  npm ci && npm pack && npm install -g ./agent-assay-*.tgz\n"
    "Or, if a project has it installed, set ASSAY to the path of its node_modules/.bin/assay."
)
KEYWORDS = 'In Python a flag is a keyword, as in resume=True, out="run" or model_class="adl".'


def executable() -> list[str]:
    """`ASSAY` is a program's path or name, or several words such as `npx assay`."""
    named = os.environ.get("ASSAY", "").strip()
    words = [named] if os.path.exists(named) else shlex.split(named) or ["assay"]
    if shutil.which(words[0]):
        return words
    if words[0].endswith(".js") and os.path.isfile(words[0]) and shutil.which("node"):
        return ["node", *words]
    where = f"ASSAY names {words[0]}, which cannot be run" if named else "the assay command is not on the PATH"
    raise AssayError(f"{where}. {INSTALL}")


def run(command: str, arguments: Sequence[str], flags: Sequence[str], agent: object, out: Path | None) -> object:
    """What the command prints as JSON. Its warnings go to stderr."""
    responder = None if agent is None else Responder(agent)
    words = [*executable(), command, "--json", *flags]
    with ExitStack() as stack:
        stdout, stderr = stack.enter_context(TemporaryFile()), stack.enter_context(TemporaryFile())
        if responder:
            listener = stack.enter_context(listening())
            relay = [sys.executable, "-I", str(Path(__file__).with_name("_relay.py")), listener.getsockname()]
            words.append(f"--agent-cmd={shlex.join(relay)}")
        # In a session of its own, it gets Ctrl-C once, from us. A second one would keep it from writing its folder.
        process = subprocess.Popen(
            [*words, "--", *arguments],
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
            # These words would not work in a shell, so the reports must not offer them.
            env={**os.environ, "ASSAY_CALLER": "python"},
        )
        try:
            while responder and process.poll() is None:
                with suppress(TimeoutError, ConnectionError):
                    # It stays open until the command has ended, which would take its closing for a crash.
                    answer(stack.enter_context(listener.accept()[0]), responder)
            code = process.wait()
        except BaseException:
            interrupt(process)
            say_kept(out)
            raise
        stdout.seek(0)
        stderr.seek(0)
        printed, log = stdout.read(), stderr.read().decode(errors="replace")
    if responder and responder.failure:
        say_kept(out)
        raise responder.failure
    if code not in RESULT_CODES or not printed.startswith(b"{"):
        message = log.strip().removeprefix("assay: ") or f"assay exited with code {code}"
        raise ERRORS.get(code, AssayError)(f"{message}\n{KEYWORDS}" if " --" in message else message)
    print(log, end="", file=sys.stderr)
    return json.loads(printed)


@contextmanager
def listening() -> Iterator[socket.socket]:
    with TemporaryDirectory(prefix="assay-") as folder, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(os.path.join(folder, "agent"))
        listener.listen()
        listener.settimeout(POLL_SECONDS)
        yield listener


def answer(connection: socket.socket, responder: Responder) -> None:
    connection.settimeout(None)
    with connection.makefile("rb") as requests:
        for line in requests:
            # A request is cut short if the command is ended while it writes.
            if line.endswith(b"\n"):
                connection.sendall(responder.respond(line))


def interrupt(process: subprocess.Popen[bytes]) -> None:
    """Lets the command write what it has learned, unless Ctrl-C comes again."""
    try:
        # To the group, since a launcher such as npx need not pass a signal on.
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGINT)
        process.wait()
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)


def say_kept(out: Path | None) -> None:
    if out and out.exists():
        print(f"assay: the answers so far are kept. To go on, add out={str(out)!r}, resume=True.", file=sys.stderr)
