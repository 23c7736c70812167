"""plain_referee.py ZIP JOBS: a round robin of pick-15 as a teacher would script it, with no sandbox.

It writes standings.txt, and prints where its time went.
"""

import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, permutations
from pathlib import Path

COMPILERS = {
    ".c": ["gcc", "-O2", "-o", "bot"],
    ".cpp": ["g++", "-O2", "-o", "bot"],
    ".pas": ["fpc", "-O2", "-obot"],
    ".java": ["javac"],
}
# Bots get no variable that would slow their runtime's start.
ENVIRONMENT = {"PATH": "/usr/bin:/bin"}

# The kind of work and its seconds, for each build and move.
spent: list[tuple[str, float]] = []


def build(source: Path) -> list[str]:
    """Gives the command that makes a move."""
    started = time.perf_counter()
    if source.suffix in COMPILERS:
        command = [*COMPILERS[source.suffix], source.name]
        subprocess.run(command, cwd=source.parent, check=True, capture_output=True)
    spent.append(("builds", time.perf_counter() - started))
    runtimes = {
        ".py": [sys.executable, str(source)],
        ".js": ["node", str(source)],
        ".java": ["java", "-cp", str(source.parent), "Main"],
    }
    return runtimes.get(source.suffix, [str(source.parent / "bot")])


def play(sources: tuple[Path, ...], commands: dict[Path, list[str]]) -> "Path | None":
    """Gives the winner."""
    hands: list[list[int]] = [[], []]
    with tempfile.TemporaryDirectory(dir="/dev/shm") as name:
        folder = Path(name)
        for turn in range(9):
            mover = sources[turn % 2]
            mine = hands[turn % 2]
            theirs = hands[1 - turn % 2]
            started = time.perf_counter()
            lines = [" ".join(map(str, sorted(hand))) + "\n" for hand in (mine, theirs)]
            (folder / "game.in").write_text("".join(lines))
            subprocess.run(
                commands[mover], cwd=folder, env=ENVIRONMENT, check=True, timeout=5, capture_output=True
            )
            number = int((folder / "game.out").read_text())
            (folder / "game.out").unlink()
            spent.append((mover.suffix[1:], time.perf_counter() - started))
            assert 1 <= number <= 9 and number not in mine + theirs
            mine.append(number)
            if any(sum(triple) == 15 for triple in combinations(mine, 3)):
                return mover
    return None


def main(download: str, jobs: int) -> None:
    with zipfile.ZipFile(download) as archive:
        archive.extractall("plain")
    sources = sorted(Path("plain").resolve().glob("*/game.*"))
    with ThreadPoolExecutor(jobs) as pool:
        commands = dict(zip(sources, pool.map(build, sources)))
        wins = Counter(pool.map(lambda pair: play(pair, commands), permutations(sources, 2)))
    rows = [f"{winner.parent.name} {count}\n" for winner, count in wins.most_common() if winner]
    Path("standings.txt").write_text("".join(rows))
    for kind in sorted({kind for kind, _ in spent}):
        times = [seconds for other, seconds in spent if other == kind]
        print(f"{kind}: {len(times)} runs, {sum(times):.1f} s")


main(sys.argv[1], int(sys.argv[2]))
