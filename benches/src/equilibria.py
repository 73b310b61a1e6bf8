"""Prints the least of three times that Gambit takes to read a file and list its pure equilibria, and their number."""

import importlib
import json
import sys
import time

pygambit = importlib.import_module("pygambit")


def timed(path: str) -> tuple[float, int]:
    began = time.perf_counter()
    count = len(pygambit.nash.enumpure_solve(pygambit.read_efg(path)).equilibria)
    return time.perf_counter() - began, count


print(json.dumps(min(timed(sys.argv[1]) for _ in range(3))))
