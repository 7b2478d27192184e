"""Writing users' files, so that nothing is lost."""

import os
from collections.abc import Iterable
from pathlib import Path

from bptutor.errors import InputError, Place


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
