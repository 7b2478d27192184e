"""Writing users' files, so that nothing is lost."""

import errno
import os
from collections.abc import Iterable
from pathlib import Path

from bptutor import limits
from bptutor.contents import work_in
from bptutor.errors import InputError, Place

GLANCE = 65_536  # bytes of a file, which is enough to tell what kind it is
SHARING_VIOLATION = 32  # the error of Windows for a file that another program holds
# Ends the PDFs and lesson workbooks that we write. A program that saves somebody's changes to one loses or buries it.
SIGNATURE = b"Written by bptutor"
ENDING = 64  # bytes that hold it
WINDOWS = os.name == "nt"


def refuse_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path], force: bool) -> None:
    """Refuse, before any work is done, an output that would lose a file or that plainly cannot be written."""
    inputs = list(inputs)
    taken: list[Path] = []
    for path in filter(None, outputs):
        refuse_output(path, inputs)
        if os.path.exists(path) and not path.is_file():  # noqa: PTH110 - Path's own raises on a long name
            continue  # a device or a pipe holds nothing
        place = Place(str(path))
        if any(_same(path, other) for other in taken):
            raise InputError("two outputs would share this file", "Give each a name of its own.", place)
        taken.append(path)
        if os.path.isfile(path):  # noqa: PTH113
            try:
                with path.open("r+b") as file:  # this also fails where a spreadsheet holds it
                    # A scenario's `layers` and `answers` may come after any number of examples.
                    may_be_scenario = path.suffix.lower() in (".yaml", ".yml", ".json")
                    start = file.read(limits.TEXT_BYTES if may_be_scenario else GLANCE)
                    file.seek(max(path.stat().st_size - ENDING, 0))
                    signed = SIGNATURE in file.read()
            except OSError as error:
                raise _unwritable(error, path) from None
            if not (force or signed) and (work := work_in(start, path.suffix.lower())):
                mend = "To mark it, name it after the scenario. Otherwise choose another name, or add --force."
                if start.startswith(b"%PDF"):
                    mend = "Choose another name, or add --force."
                raise InputError(f"the output would replace {work}", mend, place)


def refuse_output(path: Path, inputs: Iterable[Path]) -> None:
    """Refuse a path that is an input, or that plainly cannot be written."""
    place = Place(str(path))
    if os.path.isdir(path) or not os.path.isdir(path.parent):  # noqa: PTH112 - Path's own raises on a long name
        raise InputError("cannot write this file", "Name a file in a folder that exists.", place)
    if any(_same(path, source) for source in inputs):
        raise InputError("the output would replace an input", "Choose another name.", place)
    # Renaming would get past its mode, and so would root.
    if os.path.isfile(path) and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):  # noqa: PTH113
        raise InputError("this file is read-only", "Choose another name, or make it writable.", place)


def write_text(path: Path, text: str | bytes | Iterable[str | bytes], inputs: Iterable[Path] = ()) -> None:
    """Write beside the target and then rename, so that a failure leaves the old file whole."""
    try:
        refuse_output(path, inputs)
        # A device or a pipe is written to, never replaced.
        target = path if path.exists() and not path.is_file() else path.resolve()
        draft = target if target.exists() and not target.is_file() else target.parent / f".{os.getpid()}.draft"
        try:
            with draft.open("wb") as file:
                file.writelines(map(encoded, [text] if isinstance(text, str | bytes) else text))
            if draft != target:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                draft.replace(target)
        finally:
            if draft != target:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(error, path) from None


def encoded(piece: str | bytes) -> bytes:
    return piece.encode(errors="replace") if isinstance(piece, str) else piece


def _same(one: Path, other: Path) -> bool:
    if os.path.exists(one) and os.path.exists(other):  # noqa: PTH110
        return one.samefile(other)
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def _unwritable(error: OSError, path: Path) -> InputError:
    denied = WINDOWS and error.errno == errno.EACCES and path.is_file()
    if denied or getattr(error, "winerror", None) == SHARING_VIOLATION:
        mend = "If a spreadsheet or another program has it open, close it and try again."
    else:
        mend = "Check that the folder exists, has room and may be written to."
    return InputError(f"cannot write this file ({error.strerror})", mend, Place(str(path)))
