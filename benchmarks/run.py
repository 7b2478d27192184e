"""Prints every figure of docs/performance.md, or only the parts that are named."""

import importlib
import os
import sys
import tempfile
from pathlib import Path

PARTS = ("lesson", "classes", "stepping", "training", "scaling")

if __name__ == "__main__":
    # Before NumPy loads: one thread, and the BLAS kernel that suits this processor.
    os.environ |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(name, None)
    for part in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            importlib.import_module(part).run(Path(folder))
