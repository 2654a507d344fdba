"""The command's `--agent-cmd`: joins its stdin and stdout to the socket on which the caller's process answers."""

import socket
import sys

if __name__ == "__main__":
    with socket.socket(socket.AF_UNIX) as caller:
        caller.connect(sys.argv[1])
        responses = caller.makefile("rb")
        for request in sys.stdin.buffer:
            caller.sendall(request)
            response = responses.readline()
            if not response:
                sys.exit("the Python process that holds the agent has ended")
            sys.stdout.buffer.write(response)
            sys.stdout.buffer.flush()
