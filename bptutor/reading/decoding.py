"""A user's file as text."""

from pathlib import Path

from bptutor import limits
from bptutor.errors import InputError, Place


def read_bytes(path: Path, limit: int) -> bytes:
    place = Place(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read this file ({error.strerror})", "Check the path.", place) from None
    if len(data) > limit:
        raise InputError(f"the file is past the limit of {limit // 10**6} MB", "Use a smaller one.", place)
    return data


def read_text(path: Path, limit: int = limits.TEXT_BYTES) -> str:
    return decoded(read_bytes(path, limit), Place(str(path)))


def decoded(data: bytes, place: Place) -> str:
    """In UTF-8, UTF-16 or an old code page. The library was chosen with benchmarks/decoding.py."""
    from disarm import decode_to_utf8

    text, _ = decode_to_utf8(data)
    if "\0" in text:
        raise InputError("this is not a text file", "Save it as UTF-8 text.", place)
    return text
