"""A form of exp that the compiler can inline and vectorise, as it cannot the C library's."""

import math

import numpy as np

WHOLE = 1.5 * 2**52  # added to a number, it leaves the nearest whole number in the low bits
C = tuple(1 / math.factorial(n) for n in range(13))


def inline_exp(x: float) -> float:
    """2^k × e^r with r small, to 3e-16. The series is summed in pairs, which keeps the chain of waits short."""
    shifted = x * (1 / math.log(2)) + WHOLE
    k = shifted - WHOLE
    r = x - k * math.log(2)
    r2 = r * r
    r4 = r2 * r2
    low = (C[0] + r) + r2 * (C[2] + C[3] * r)
    middle = (C[4] + C[5] * r) + r2 * (C[6] + C[7] * r)
    high = (C[8] + C[9] * r) + r2 * (C[10] + C[11] * r) + r4 * C[12]
    power = np.int64((np.float64(shifted).view(np.int64) + 1023) << 52).view(np.float64)
    if abs(x) > 708:  # nan goes through
        return 0.0 if x < 0 else math.inf
    return float((low + r4 * middle + (r4 * r4) * high) * power)
