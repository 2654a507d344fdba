#!/usr/bin/env python3
"""The operating system's files, with folders and hard links, in a temporary folder. Variant: `write` breaks links.

The object `docs-a` is the path `docs/a`. A step fails if its system call does.
"""

import os
import shutil
from itertools import permutations
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import run


class Files:
    def __init__(self, objects: dict[str, str], variant: bool) -> None:
        self.variant = variant
        self.scratch = TemporaryDirectory(prefix="assay-files-")
        self.root = Path(self.scratch.name, "root")
        self.folders = {name: self.root / name for name, kind in objects.items() if kind == "folder"}
        self.paths = {name: self.root.joinpath(*name.split("-")) for name, kind in objects.items() if kind == "path"}

    def reset(self) -> None:
        """Each folder but the last starts with one file."""
        shutil.rmtree(self.root, ignore_errors=True)
        for folder in list(self.folders.values())[:-1]:
            folder.mkdir(parents=True)
            (folder / "a").write_text("draft")

    def observe(self) -> set[tuple[str, ...]]:
        files = {name: path for name, path in self.paths.items() if path.exists()}
        return {
            *(("inside", name, path.parent.name) for name, path in self.paths.items()),
            *(("folder-exists", name) for name, folder in self.folders.items() if folder.exists()),
            *(("file-exists", name) for name in files),
            *(("contains", name, path.read_text()) for name, path in files.items()),
            *(("same-file", one, other) for one, other in permutations(files, 2) if files[one].samefile(files[other])),
        }

    def step(self, action: str, *args: str) -> bool:
        try:
            match action, *args:
                case "mkdir", folder:
                    os.mkdir(self.folders[folder])
                case "rmdir", folder:
                    os.rmdir(self.folders[folder])
                case "rmtree", folder:
                    shutil.rmtree(self.folders[folder])
                case "write", path, text:
                    if self.variant:
                        self.paths[path].unlink(missing_ok=True)
                    self.paths[path].write_text(text)
                case "unlink", path:
                    os.unlink(self.paths[path])
                case "link", source, target:
                    os.link(self.paths[source], self.paths[target])
                case "rename", source, target:
                    os.rename(self.paths[source], self.paths[target])
        except OSError:
            return False
        return True


if __name__ == "__main__":
    run(
        Files,
        small={"folder": "docs backup", "path": "docs-a docs-b backup-a backup-b", "text": "draft final"},
        large={
            "folder": "docs photos backup",
            "path": "docs-a docs-b docs-c photos-a photos-b backup-a backup-b",
            "text": "draft final notes",
        },
    )
