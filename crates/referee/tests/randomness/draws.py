"""Prints a number below 48 from each source."""

import os
import random
import secrets
import time
from importlib import import_module

numbers = [random.randrange(48), random.Random().randrange(48), secrets.randbelow(48)]
numbers.append(int.from_bytes(os.urandom(8), "big") % 48)
for seed in (None, time.time(), int(time.time()), time.time_ns()):
    random.seed(seed)
    numbers.append(random.randrange(48))
if "WITH_NUMPY" in os.environ:
    numpy = import_module("numpy")
    numbers += [numpy.random.randint(48), numpy.random.default_rng().integers(48)]
    numpy.random.seed(int(time.time()))
    numbers.append(numpy.random.randint(48))
print(*numbers)
