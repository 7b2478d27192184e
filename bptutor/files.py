"""Reading and writing users' files, so that nothing is lost."""

import math
import os
from collections.abc import Iterable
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


def refuse_output(path: Path, inputs: Iterable[Path]) -> None:
    """Refuse a path that is an input, or that plainly cannot be written."""
    place = Place(str(path))
    if os.path.isdir(path) or not os.path.isdir(path.parent):  # noqa: PTH112 - Path's own raises on a long name
        raise InputError("cannot write this file", "Name a file in a folder that exists.", place)
    for source in inputs:
        both_exist = os.path.exists(path) and os.path.exists(source)  # noqa: PTH110
        if path.samefile(source) if both_exist else path.absolute() == source.absolute():
            raise InputError("the output would replace an input", "Choose another name.", place)


def write_text(path: Path, text: str | Iterable[str], inputs: Iterable[Path] = ()) -> None:
    """Write beside the target and then rename, so that a failure leaves the old file whole."""
    try:
        refuse_output(path, inputs)
        # A device or a pipe is written to, never replaced.
        target = path if path.exists() and not path.is_file() else path.resolve()
        draft = target if target.exists() and not target.is_file() else target.parent / f".{os.getpid()}.draft"
        try:
            with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
                file.writelines([text] if isinstance(text, str) else text)
            if draft != target:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                draft.replace(target)
        finally:
            if draft != target:
                draft.unlink(missing_ok=True)
    except OSError as error:
        mend = "Check that the folder exists, has room and may be written to."
        raise InputError(f"cannot write this file ({error.strerror})", mend, Place(str(path))) from None
