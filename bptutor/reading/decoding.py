"""A user's file as text."""

from pathlib import Path

from bptutor import limits
from bptutor.errors import InputError, Place

# What Notepad and Excel save, in the Western, Arabic, Central European, Cyrillic, Turkish and Chinese Windows.
ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1256", "cp1250", "cp1251", "cp1254", "gb18030"]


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
    data = read_bytes(path, limit)
    text = data.decode("utf-8-sig", "replace")
    if "\ufffd" in text or "\0" in text:  # chardet takes 0.13 s to load, which a lesson in UTF-8 need not wait for
        import chardet

        encoding = chardet.detect(data, max_bytes=len(data), include_encodings=ENCODINGS)["encoding"]
        text = data.decode(encoding or "utf-8", "replace").removeprefix("\ufeff")
        if not encoding or "\0" in text:
            raise InputError("this is not a text file", "Save it as UTF-8 text.", Place(str(path)))
    return text
