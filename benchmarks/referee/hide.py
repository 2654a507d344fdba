#!/usr/bin/env python3
"""Prints an (observation ...) trace with only a share of each state's literals left: hide.py TRACE SHARE"""

import random
import sys
from pathlib import Path

from strips import read, write


def hidden(path: str, share: float) -> str:
    rng = random.Random(Path(path).name)
    parts = [
        [":state", *[one for one in part[1:] if rng.random() < share]] if part[0] == ":state" else part
        for part in read(path)[1:]
    ]
    return "(observation\n\n" + "\n\n".join(map(write, parts)) + "\n\n)\n"


if __name__ == "__main__":
    print(hidden(sys.argv[1], float(sys.argv[2])), end="")
