"""Writing users' files, so that nothing is lost."""

import errno
import os
import re
from collections.abc import Iterable
from pathlib import Path

from bptutor import limits
from bptutor.errors import InputError, Place

GLANCE = 65_536  # bytes of a file, which is enough to tell what kind it is
SHARING_VIOLATION = 32  # the error of Windows for a file that another program holds
# Ends the PDFs and lesson workbooks that we write. A program that saves somebody's changes to one loses or buries it.
SIGNATURE = b"Written by bptutor"
ENDING = 64  # bytes that hold it
WINDOWS = os.name == "nt"

# How our own outputs begin: a page or a picture, LaTeX, JSON, a gradebook, a lesson's table, predictions.
_OURS = re.compile(
    r'\s*<|[%\\].*\\begin\{document\}|\{"format": \d+,\n "|student.score.|name.value.|row.out\(', re.DOTALL
)
_OUR_MARKDOWN = re.compile(r'(?s)# [^\n]*\n\n.*^\|(?: ---:? \|)*(?: ---: \|)|<div dir="rtl">\n\n# ', re.MULTILINE)
_CLASS_HEADING = re.compile(
    r"(?im)(?:^|[,;\t|])\W?(?:student|(?:full |first |last |sur)?name|variant|timestamp|اسم|الاسم|الطالب|نام)\b"
    r"|[(_][XHO]\d|\bgrad\(|/[d∂]\w"
)
_ANSWER = re.compile(r"[\w)\]][^\w\n]{0,5}[=≈:][^\w\n]{0,9}\d|\)[ *`$]*\|[^\w\n]{0,9}\d")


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
            if not (force or signed) and (work := _work_in(start, path.suffix.lower())):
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


def _work_in(start: bytes, ending: str) -> str:
    """What of people's own work a file holds, if any."""
    if start.startswith(b"%PDF"):
        return "a PDF that was made or changed elsewhere"
    if start.startswith(b"PK\3\4") or ending == ".xls":
        return "a spreadsheet" if start else ""
    # The signs are ASCII or UTF-8, so a rough decoding will do. Without its zero bytes, UTF-16 shows them too.
    text = start.replace(b"\0", b"").replace(b"\r", b"").decode("utf-8", "replace").lstrip("\ufeff\ufffd")
    if _OURS.match(text) or _OUR_MARKDOWN.match(text):
        return ""
    if ending in (".csv", ".tsv"):
        # Predictions have a class table's headings, but nobody writes answers to twelve places.
        predictions = re.match(r"(?i)(?!.*(?:student|variant)).*\bout\(O1\)", text) and re.search(r"[.,]\d{12}", text)
        return "a class table" if _CLASS_HEADING.search(text) and not predictions else ""
    if re.search(r"(?m)^\W?(?:layers|graph)\W?:", text):  # a scenario, such as a saved network
        return "a scenario with answers" if re.search(r"(?m)^\W?answers\W?:", text) else ""
    return "a sheet of answers" if _ANSWER.search(text) else ""


def _unwritable(error: OSError, path: Path) -> InputError:
    denied = WINDOWS and error.errno == errno.EACCES and path.is_file()
    if denied or getattr(error, "winerror", None) == SHARING_VIOLATION:
        mend = "If a spreadsheet or another program has it open, close it and try again."
    else:
        mend = "Check that the folder exists, has room and may be written to."
    return InputError(f"cannot write this file ({error.strerror})", mend, Place(str(path)))
