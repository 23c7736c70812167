"""A pick-15 bot. See RULES.md.

It runs once for each move: it reads game.in and writes game.out.
"""

import random
from itertools import combinations


def wins(hand: set[int], number: int) -> bool:
    """Whether the number makes 15 with two numbers of the hand."""
    return any(a + b + number == 15 for a, b in combinations(hand, 2))


def choose(mine: set[int], theirs: set[int]) -> int:
    # IMPROVE HERE: this takes a win when it sees one, but never stops the opponent's.
    free = [number for number in range(1, 10) if number not in mine | theirs]
    winning = [number for number in free if wins(mine, number)]
    return random.choice(winning or free)


def main() -> None:
    # Either line may be empty.
    with open("game.in") as given:
        lines = given.read().splitlines()
    mine, theirs = ({int(word) for word in line.split()} for line in lines)

    with open("game.out", "w") as out:
        print(choose(mine, theirs), file=out)


if __name__ == "__main__":
    main()
