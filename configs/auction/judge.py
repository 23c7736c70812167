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


def main() -> None:
    input()  # The first input is an empty log. Each later one holds only the newest replies.
    cards = [str(card) for card in range(1, 10)]
    hands = {seat: list(cards) for seat in SEATS}
    totals = dict.fromkeys(SEATS, 0)
    illegal: dict[str, str] = {}
    table: list[str] = []
    for prize in random.Random(os.environ["REFEREE_SEED"]).sample(range(1, 10), 9):
        requests = {seat: " ".join([str(prize), *hand]) for seat, hand in hands.items()}
        answer({"command": "request", "content": requests, "display": "\n".join(table)})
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
        if alone:
            totals[max(alone, key=bids.__getitem__)] += prize
        table.append(f"prize {prize}, bids {' '.join(str(bids.get(seat, '-')) for seat in SEATS)}")
        if not hands:
            break
    answer({"command": "finish", "content": totals, "illegal": illegal, "display": "\n".join(table)})


main()
