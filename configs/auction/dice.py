"""Bids any card."""

import os
import random
import sys

dice = random.Random(os.environ["REFEREE_SEED"])
for request in sys.stdin:
    prize, *hand = request.split()
    print(dice.choice(hand), flush=True)
