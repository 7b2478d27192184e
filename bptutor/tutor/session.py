"""What the walk, the exam and the search for a slip have in common. The caller does all input and output."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping

from bptutor.document.blocks import Block, Heading, Table, Text, Tone
from bptutor.errors import InputError
from bptutor.messages import Words, say
from bptutor.models.trace import Trace
from bptutor.reading.text import visible
from bptutor.tutor.explain import Explanation
from bptutor.tutor.walk import Detail

SHORT = {
    "": "next",
    "n": "next",
    "b": "back",
    "s": "skip",
    "g": "go",
    "h": "hint",
    "y": "yes",
    "?": "help",
    "q": "quit",
}
SPELLINGS = SHORT | {"goto": "go", "jump": "go", "explain": "why", "answer": "show", "exit": "quit"}
OPERATORS = tuple("=+-−*/^×·÷@⊙")


class Session(ABC):
    """The caller shows `view()` and `prompt`, passes each line to `handle`, and carries out `saving` and `done`."""

    def __init__(self) -> None:
        self.page: list[Block] = []  # shown in place of the screen, until the next line
        self.remarks: list[Block] = []
        self.saving: str | None = None  # the name that was typed after `save`
        self.unsaved = False
        self.done = False

    @property
    @abstractmethod
    def trace(self) -> Trace: ...

    @property
    @abstractmethod
    def asking(self) -> bool: ...

    @property
    @abstractmethod
    def prompt(self) -> str: ...

    @abstractmethod
    def screen(self, detail: Detail) -> Iterable[Block]: ...

    @abstractmethod
    def keys(self) -> Words:
        """The line at the foot of the screen."""

    @abstractmethod
    def obey(self, command: str, rest: str, line: str) -> None:
        """`command` is the line's first word, spelled in full. It is empty where the line can only be an answer."""

    @abstractmethod
    def completions(self) -> list[str]: ...

    @abstractmethod
    def sheet(self) -> str:
        """The work so far, as `save` writes it."""

    @abstractmethod
    def resume(self, text: str, file: str) -> None:
        """Go on from such a sheet."""

    def parting(self) -> Iterable[Block]:
        """What is left on the screen."""
        return ()

    def view(self, detail: Detail) -> Iterator[Block]:
        yield from self.page or self.screen(detail)
        yield from self.remarks
        yield Text(self.keys(), "quiet")

    def handle(self, line: str) -> None:
        line = " ".join(visible(line).split())
        word, _, rest = line.partition(" ")
        self.page, self.remarks, self.saving = [], [], None
        command = "" if self._is_formula(word, rest) else SPELLINGS.get(word.casefold(), word.casefold())
        try:
            self.obey(command, rest, line)
        except InputError as error:
            self.remark(say("step.problem", problem=error), "note")

    def _is_formula(self, word: str, rest: str) -> bool:
        """A graph may call a value q or b. In a formula, that is no command."""
        if not (self.asking and word in self.trace.names.layers):
            return False
        return rest.startswith(OPERATORS) or self.could_be_answer(word)

    def could_be_answer(self, name: str) -> bool:
        """Whether a name with nothing after it might be meant as a formula."""
        return self.trace.scenario.in_symbols and name in self.trace.names.layers

    def remark(self, words: Words, tone: Tone = "plain") -> None:
        self.remarks.append(Text(words, tone))

    def explain(self, explanation: Explanation) -> None:
        self.page = [Heading(explanation.title, 3), *explanation.blocks]

    def list_commands(self, effects: Mapping[str, Words]) -> None:
        rows: list[list[Words]] = [[usage, effect] for usage, effect in effects.items()]
        self.page = [Table([say("column.type"), say("column.effect")], rows), Text(say("step.help.names"))]

    def names(self) -> list[str]:
        """To complete."""
        trace = self.trace
        labels = map(trace.label, trace) if trace.scenario.has_own_names else ()
        return list(dict.fromkeys([*(q.name for q in trace), *labels]))
