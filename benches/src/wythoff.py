"""Wythoff's game as a memoised function. Prints the seconds it took and the lost squares."""

import functools
import json
import sys
import time


@functools.cache
def wins(x: int, y: int) -> bool:
    return (
        any(not wins(x - k, y) for k in range(1, x + 1))
        or any(not wins(x, y - k) for k in range(1, y + 1))
        or any(not wins(x - k, y - k) for k in range(1, min(x, y) + 1))
    )


side = range(int(sys.argv[1]) + 1)
began = time.perf_counter()
lost = [(x, y) for x in side for y in side if not wins(x, y)]
print(json.dumps([time.perf_counter() - began, lost]))
