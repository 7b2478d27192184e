"""A user's file as text."""

import math
from pathlib import Path

from charset_normalizer import from_bytes

from bptutor import limits
from bptutor.errors import InputError, Place

# What Notepad and Excel save, in Western and in Arabic-script editions of Windows.
ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1256"]


def read_text(path: Path, limit: int = limits.TEXT_BYTES) -> str:
    place = Place(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read this file ({error.strerror})", "Check the path.", place) from None
    if len(data) > limit:
        raise InputError(f"the file is past the limit of {limit // 10**6} MB", "Use a smaller one.", place)
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    # The library ranks them as prose, where δ(H1) looks like noise and would lose to Î´(H1).
    text = max(readings, key=lambda reading: reading.multi_byte_usage, default=None)
    if text is None or "\0" in str(text):
        raise InputError("this is not a text file", "Save it as UTF-8 text, or a spreadsheet as CSV.", place)
    return str(text)
