#!/usr/bin/env python3
"""Scores models of examples/mcp-files on random walks over more paths: mcp_files.py STEPS MODEL...

It speaks to the file-system server itself, so the score owes nothing to Assay's adapter.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import Domain, Harness  # type: ignore[attr-defined]

ROOT = Path(__file__).resolve().parents[2]
SERVER = ROOT / "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js"
FOLDERS = ["home", "mail", "work", "bin", "spare"]
PATHS = [f"{folder}/{name}" for folder in FOLDERS for name in ("x", "y", "z")]
TOOLS = {
    "mkdir": ("create_directory", ["path"]),
    "write": ("write_file", ["path", "content"]),
    "move": ("move_file", ["source", "destination"]),
    "move-folder": ("move_file", ["source", "destination"]),
}


class Server:
    def __init__(self, root: Path, process: subprocess.Popen[str]) -> None:
        self.root, self.process = root, process
        client = {"name": "scorer", "version": "1"}
        self.request("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client})
        self.send({"method": "notifications/initialized"})

    def send(self, message: dict[str, object]) -> None:
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self.process.stdin, flush=True)

    def request(self, method: str, params: dict[str, object]) -> dict[str, object]:
        self.send({"id": 1, "method": method, "params": params})
        assert self.process.stdout
        return dict(json.loads(self.process.stdout.readline())["result"])

    def reset(self) -> None:
        for folder in self.root.iterdir():
            shutil.rmtree(folder)

    def observe(self) -> set[tuple[str, ...]]:
        files = [path for path in PATHS if (self.root / path).exists()]
        return {
            *(("present", folder.name) for folder in self.root.iterdir()),
            *(("inside", path, path.split("/")[0]) for path in PATHS),
            *(("same-name", path, other) for path in PATHS for other in PATHS if path[-1] == other[-1]),
            *(("stored", path) for path in files),
            *(("contains", path, (self.root / path).read_text()) for path in files),
        }

    def step(self, action: str, *args: str) -> bool:
        tool, names = TOOLS[action]
        return not self.request("tools/call", {"name": tool, "arguments": dict(zip(names, args))}).get("isError")


if __name__ == "__main__":
    kinds = {"folder": FOLDERS, "path": PATHS, "text": ["red", "green", "blue"]}
    objects = {name: kind for kind, names in kinds.items() for name in names}
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    with (
        TemporaryDirectory() as root,
        subprocess.Popen(["node", SERVER, root], stdin=pipe, stdout=pipe, stderr=nowhere, text=True) as process,
    ):
        harness = Harness(
            Server(Path(root), process), Domain(str(ROOT / "examples/mcp-files/vocabulary.pddl")), objects
        )
        for model in sys.argv[2:]:
            print(json.dumps(harness.score(Domain(model), int(sys.argv[1]))))
