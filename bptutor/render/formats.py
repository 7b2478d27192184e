"""The file formats of a document, by their ending."""

from collections.abc import Collection, Iterator
from importlib import import_module
from pathlib import Path

from bptutor.document.blocks import Document
from bptutor.errors import InputError, Place, quoted

# Each is a module of this package, with a function of the same name. They load when first used.
RENDERERS = {"md": "markdown", "html": "html", "tex": "latex"}


def render(document: Document, format: str, lang: str) -> Iterator[str]:
    name = RENDERERS[format]
    pieces: Iterator[str] = getattr(import_module(f"bptutor.render.{name}"), name)(document, lang)
    return pieces


def format_of(path: Path, known: Collection[str]) -> str:
    ending = path.suffix.lower().lstrip(".")
    if (ending := {"markdown": "md", "htm": "html"}.get(ending, ending)) not in known:
        mend = f"End the name in one of: {', '.join('.' + each for each in known)}."
        raise InputError(f"cannot write the format {quoted(path.suffix)}", mend, Place(str(path)))
    return ending
