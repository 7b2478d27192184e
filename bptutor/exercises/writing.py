"""Writing a practice set: all of it, or nothing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from bptutor.engine.tracing import backpropagate
from bptutor.errors import InputError, Place
from bptutor.exercises import manifest
from bptutor.exercises.asked import asked
from bptutor.exercises.grading import CLASS_TABLE
from bptutor.exercises.handouts import key, worksheet
from bptutor.exercises.variants import Variants
from bptutor.files import refuse_output, write_text
from bptutor.marking.credit import Policy
from bptutor.render.data import as_csv
from bptutor.render.formats import RENDERERS, render
from bptutor.scenario.model import Scenario
from bptutor.scenario.names import Name
from bptutor.scenario.writer import dumps

PARTS = ("scenarios", "worksheets", "keys")
File = tuple[Path, str | Iterable[str]]  # its place in the set, and its text


def write_set(
    scenario: Scenario,
    folder: Path,
    count: int,
    seed: int,
    ask: Sequence[str],
    format: str,
    policy: Policy,
    force: bool,
) -> list[str]:
    """Returns the causes that its questions may not show."""
    try:
        earlier = _earlier_set(folder)
        if earlier and not force:
            raise InputError("this file exists", "Choose another folder, or add --force.", Place(str(earlier[0])))
        for path in earlier:
            refuse_output(path, scenario.files)
        questions = asked(backpropagate(scenario), ask)
        variants = Variants(scenario, questions, seed, policy.places)
        drawn = [trace.scenario for trace in islice(variants, count)]
        # A file that only shares the name of a worksheet, such as a PDF made from it, is the teacher's own.
        ours = [path for path in earlier if path.suffix[1:] in ("yaml", "csv", *RENDERERS)]
        _replace(folder, ours, _files(drawn, questions, format, policy))
    except OSError as error:
        raise InputError(f"cannot use this folder ({error.strerror})", "Choose another.", Place(str(folder))) from None
    return sorted({mistake.cause for mistake in variants.hidden})


def _earlier_set(folder: Path) -> list[Path]:
    """Its files would be mixed in with the new ones, even where no name is shared."""
    variants = [path for part in PARTS for path in (folder / part).glob("v*.*") if re.fullmatch(r"v\d+", path.stem)]
    return sorted(variants) + [path for path in (folder / CLASS_TABLE, folder / manifest.FILE) if path.exists()]


def _files(variants: list[Scenario], questions: list[Name], format: str, policy: Policy) -> Iterator[File]:
    width = max(len(str(len(variants))), 2)
    names = [f"v{n:0{width}}" for n in range(1, len(variants) + 1)]
    for name, variant in zip(names, variants, strict=True):
        trace = backpropagate(variant)
        yield Path("scenarios", f"{name}.yaml"), dumps(variant)
        for part, handout in (("worksheets", worksheet), ("keys", key)):
            document = handout(trace, questions, name, policy.places)
            yield Path(part, f"{name}.{format}"), render(document, format, variant.lang)
    rows = (["", name, *[""] * len(questions)] for name in names)
    yield Path(CLASS_TABLE), as_csv([["student", "variant", *map(str, questions)], *rows])
    yield Path(manifest.FILE), manifest.dumps(questions, policy)


def _replace(folder: Path, old: list[Path], new: Iterable[File]) -> None:
    """Write the new files aside, then swap them for the old by renaming, which is quick and can be undone."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".draft-", dir=folder) as aside:
        moves = [(path, Path(aside, f"old-{n}")) for n, path in enumerate(old)]
        for n, (place, text) in enumerate(new):
            draft = Path(aside, f"new-{n}")
            write_text(draft, text)
            moves.append((draft, folder / place))
        begun = []
        try:
            for source, target in moves:
                target.parent.mkdir(exist_ok=True)
                begun.append((source, target))
                source.rename(target)
        except BaseException:  # Ctrl-C too
            for source, target in reversed(begun):
                if not source.exists():
                    target.rename(source)
            raise
