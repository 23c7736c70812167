"""A planes bot. See RULES.md.

It runs once for each move: it reads game.in and writes game.out.
"""

import random
from itertools import product

Cell = tuple[int, int]
Plane = tuple[int, int, str]  # The head's x and y, and the direction.

MISS, HIT, HEAD = 0, 1, 2

# Each direction's letter, and one step that way.
STEPS = {"U": (0, 1), "D": (0, -1), "L": (-1, 0), "R": (1, 0)}

# The cells of a plane, as steps back from its head and steps to the side.
SHAPE = [
    (back, side)
    for back, reach in enumerate([0, 2, 0, 1])
    for side in range(-reach, reach + 1)
]


def shoot(size: int, shots: dict[Cell, int]) -> Cell:
    # IMPROVE HERE: this shoots next to a hit, or else anywhere. It knows nothing of a
    # plane's shape. Try keeping those of all_planes that fit every answer, and shooting
    # where most have their head.
    fresh = [cell for cell in all_cells(size) if cell not in shots]
    promising = [
        (x, y)
        for x, y in fresh
        if any(shots.get((x + dx, y + dy)) == HIT for dx, dy in STEPS.values())
    ]
    return random.choice(promising or fresh)


def place(size: int, count: int) -> list[Plane]:
    """Start again after an overlap, which keeps all layouts equally likely."""
    cells_of = all_planes(size)
    options = list(cells_of)
    planes: list[Plane] = []
    while len(planes) < count:
        plane = random.choice(options)
        if all(cells_of[plane].isdisjoint(cells_of[other]) for other in planes):
            planes.append(plane)
        else:
            planes.clear()
    return planes


def all_cells(size: int) -> list[Cell]:
    return list(product(range(1, size + 1), range(1, size + 1)))


def all_planes(size: int) -> dict[Plane, set[Cell]]:
    """Every way to put one plane on the board, with the cells that it covers."""
    planes = {}
    for (x, y), (direction, (dx, dy)) in product(all_cells(size), STEPS.items()):
        cells = {
            (x - back * dx + side * dy, y - back * dy + side * dx)
            for back, side in SHAPE
        }
        if all(min(cell) >= 1 and max(cell) <= size for cell in cells):
            planes[x, y, direction] = cells
    return planes


def main() -> None:
    with open("game.in") as given:
        lines = given.read().splitlines()
    rows = [[int(word) for word in line.split()] for line in lines]
    (size, plane_count), (shooting,), (shot_count,) = rows[:3]
    shots = {(x, y): answer for x, y, answer in rows[3 : 3 + shot_count]}
    # The opponent's shots come next. This bot does not use them.

    with open("game.out", "w") as out:
        if shooting:
            print(*shoot(size, shots), file=out)
        else:
            for plane in place(size, plane_count):
                print(*plane, file=out)


if __name__ == "__main__":
    main()
