"""An auction for four. The prizes 1 to 9 come up in a random order, and each player has the cards 1 to 9.

All bid a card at once, and each card only once. The highest card that nobody else bid takes the prize.
A request is a line with the prize and then the cards still in hand, and a reply is one of those cards.
"""

import json
import os
import random
from typing import Any

SEATS = ["0", "1", "2", "3"]


def answer(message: dict[str, Any]) -> None:
    print(json.dumps(message))
    print(">>>BOTZONE_REQUEST_KEEP_RUNNING<<<", flush=True)


def show(rounds: list[list[str]], totals: dict[str, int], hand: list[str] | None = None) -> dict[str, Any]:
    """A column for each prize so far, with the bids below it. Only its owner's view has a row for a hand."""
    grid = [[bids[row] if row < len(bids) else "" for bids in rounds] for row in range(1 + len(SEATS))]
    grid = [row + [""] * (9 - len(row)) + [str(totals.get(seat, ""))] for row, seat in zip(grid, ["", *SEATS])]
    taken = {bid for bids in rounds for bid in bids if "*" in bid}
    scene = {
        "grid": grid if hand is None else [*grid, hand],
        # The bid that took a prize is written as its card, a star and its seat.
        "legend": {bid: {"shape": "disc", "seat": int(bid[2]), "text": bid[0]} for bid in sorted(taken)},
        "columns": [""] * 9 + ["sum"],
        "rows": ["prize", *(f"seat {seat}" for seat in SEATS), "hand"],
        "marks": [[len(rounds) - 1, 0]],
    }
    return {"scene": scene}


def main() -> None:
    input()  # The first input is an empty log. Each later one holds only the newest replies.
    cards = [str(card) for card in range(1, 10)]
    hands = {seat: list(cards) for seat in SEATS}
    totals = dict.fromkeys(SEATS, 0)
    illegal: dict[str, str] = {}
    rounds: list[list[str]] = []
    for prize in random.Random(os.environ["REFEREE_SEED"]).sample(range(1, 10), 9):
        requests = {seat: " ".join([str(prize), *hand]) for seat, hand in hands.items()}
        rounds.append([str(prize)])
        views = {seat: show(rounds, totals, hand) for seat, hand in hands.items()}
        choices = {
            seat: [{"move": card, "at": [x, 1 + len(SEATS)]} for x, card in enumerate(hand)]
            for seat, hand in hands.items()
        }
        display = show(rounds, totals)
        answer({"command": "request", "content": requests, "display": display, "views": views, "choices": choices})
        bids: dict[str, int] = {}
        for seat, reply in json.loads(input()).items():
            # A seat that has forfeited has another verdict than OK, and no response.
            card = reply["response"].strip() if reply["verdict"] == "OK" else None
            if card in hands[seat]:
                hands[seat].remove(card)
                bids[seat] = int(card)
            else:
                del hands[seat]
                illegal[seat] = "bid a card that it does not hold"
        alone = [seat for seat, bid in bids.items() if list(bids.values()).count(bid) == 1]
        taker = max(alone, key=bids.__getitem__, default=None)
        if taker:
            totals[taker] += prize
        rounds[-1] += [str(bids.get(seat, "-")) + (f"*{seat}" if seat == taker else "") for seat in SEATS]
        if not hands:
            break
    answer({"command": "finish", "content": totals, "illegal": illegal, "display": show(rounds, totals)})


main()
