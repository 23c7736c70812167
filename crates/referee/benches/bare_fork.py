"""Prints how many times faster a forked interpreter runs game.py than a new one does.

It has no sandbox and no referee, so it shows what the fork alone costs.
"""

import gc
import itertools  # noqa: F401
import marshal
import os
import py_compile
import random  # noqa: F401
import sys
import time
from collections.abc import Callable


def forked() -> int:
    pid = os.fork()
    if pid == 0:
        with open("game.pyc", "rb") as compiled:
            code = marshal.loads(compiled.read()[16:])
        exec(code, {"__name__": "__main__"})
        os._exit(0)
    return pid


def started() -> int:
    return os.posix_spawn(sys.executable, [sys.executable, "-B", "game.pyc"], {})


def seconds_each(start: Callable[[], int], times: int) -> float:
    began = time.perf_counter()
    for _ in range(times):
        _, status = os.waitpid(start(), 0)
        assert status == 0
    return (time.perf_counter() - began) / times


py_compile.compile("game.py", "game.pyc")
gc.freeze()
print(seconds_each(started, 100) / seconds_each(forked, 800))
