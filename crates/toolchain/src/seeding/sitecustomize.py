"""Makes Python's usual random numbers follow from REFEREE_MOVE_SEED.

The interpreter imports this file before a bot's script. No clock is shifted: a seed
that is the current time is replaced instead.
"""

import _random
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# A seed is the time if it is this near to it, in one of these parts of a second.
NEAR_SECONDS = 120
CLOCK_UNITS = (1, 1e3, 1e6, 1e9)

Generator = _random.Random
system_urandom = os.urandom


class Seeds:
    """The seeds for one use. Each has its own, so the order of imports does not matter."""

    def __init__(self, use: int) -> None:
        self.use = use
        self.drawn = 0

    def next(self) -> "int | None":
        """None before a move has begun, which is when a warm start imports modules."""
        move_seed = os.environ.get("REFEREE_MOVE_SEED")
        if move_seed is None:
            return None
        self.drawn += 1
        return int(move_seed) | self.use << 64 | self.drawn << 72


for_random = Seeds(1)
for_urandom = Seeds(2)


def is_the_time(seed: object) -> bool:
    if not isinstance(seed, (int, float)):
        return False
    now = time.time()
    return any((now - NEAR_SECONDS) * unit < seed < (now + NEAR_SECONDS) * unit for unit in CLOCK_UNITS)


class TimeSeeds:
    """Replaces a seed that is the time. The same time twice gives the same seed twice."""

    def __init__(self) -> None:
        self.seeds = Seeds(3)
        self.last_time: object = None
        self.last_seed: "int | None" = None

    def replace(self, seed: "Any") -> "Any":
        if not is_the_time(seed):
            return seed
        if seed != self.last_time:
            # numpy's `seed` takes 32 bits.
            self.last_time, self.last_seed = seed, Generator(self.seeds.next()).getrandbits(32)
        return self.last_seed


for_times = TimeSeeds()


class Random(Generator):
    """The base class of `random.Random`."""

    __slots__ = ()

    def seed(self, n: "Any" = None) -> None:
        Generator.seed(self, for_random.next() if n is None else for_times.replace(n))


def urandom(size: int) -> bytes:
    """numpy and `secrets` take their seeds from here."""
    seed = for_urandom.next()
    if seed is None or size <= 0:
        return system_urandom(size)
    size = int(size)
    return Generator(seed).getrandbits(8 * size).to_bytes(size, "little")


def without_the_time(function: "Callable[..., Any]") -> "Callable[..., Any]":
    def call(seed: "Any" = None, **options: "Any") -> "Any":
        return function(for_times.replace(seed), **options)

    return call


class NumpyFinder:
    """Changes numpy's two usual ways to give a seed, once they are imported."""

    @staticmethod
    def find_spec(name: str, path: "Any" = None, target: "Any" = None) -> "Any":
        if name != "numpy.random":
            return None
        from importlib.machinery import PathFinder

        spec: Any = PathFinder.find_spec(name, path)
        if spec is None:
            return None
        run_module = spec.loader.exec_module

        def run_and_change(module: "Any") -> None:
            run_module(module)
            for function in {"seed", "default_rng"} & set(vars(module)):
                setattr(module, function, without_the_time(getattr(module, function)))

        spec.loader.exec_module = run_and_change
        return spec


def hide_this_file() -> None:
    """Undoes what led here, and imports the machine's own `sitecustomize`."""
    folder, _, others = os.environ.pop("PYTHONPATH").partition(os.pathsep)
    if others:
        os.environ["PYTHONPATH"] = others
    sys.path.remove(folder)
    sys.path_importer_cache.pop(folder, None)
    del sys.modules["sitecustomize"]
    # If there is none, Python takes the error as it would without this file.
    __import__("sitecustomize")


vars(_random)["Random"] = Random
vars(os)["urandom"] = urandom
# A `.pth` file may have imported these with the system's numbers. The bot then imports them anew.
sys.modules.pop("random", None)
sys.modules.pop("secrets", None)
sys.meta_path.insert(0, NumpyFinder)
hide_this_file()
