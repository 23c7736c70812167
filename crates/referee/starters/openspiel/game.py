"""A bot for any of OpenSpiel's games. See RULES.md.

It runs once for each move: it reads game.in and writes game.out.
"""

import random


def choose(seat: int, legal: list[int], history: list[int], knowledge: str) -> int:
    # IMPROVE HERE: this takes any legal action.
    return random.choice(legal)


def main() -> None:
    with open("game.in", encoding="utf-8") as given:
        seat = int(given.readline())
        legal = [int(word) for word in given.readline().split()]
        history = [int(word) for word in given.readline().split()]
        knowledge = given.read()

    with open("game.out", "w") as out:
        print(choose(seat, legal, history, knowledge), file=out)


if __name__ == "__main__":
    main()
