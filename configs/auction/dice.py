"""Bids any card."""

import random
import sys

for request in sys.stdin:
    prize, *hand = request.split()
    print(random.choice(hand), flush=True)
