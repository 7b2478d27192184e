"""Prints every figure of docs/performance.md, or only the parts that are named."""

import importlib
import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

PARTS = ("lesson", "graphs", "classes", "stepping", "training", "scaling", "decoding")


def measure(part):
    with tempfile.TemporaryDirectory() as folder:
        importlib.import_module(part).run(Path(folder))


if __name__ == "__main__":
    # Before NumPy loads: one thread, and the BLAS kernel that suits this processor.
    os.environ |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(name, None)
    # A process for each part, or the garbage collector would charge one part for what another imported.
    with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
        pool.map(measure, sys.argv[1:] or PARTS, chunksize=1)
