"""What a practice set keeps about itself: its questions, the places asked for, and how it is marked."""

import json
from pathlib import Path
from typing import NamedTuple

from bptutor.engine.formula import Quantity
from bptutor.engine.trace import Trace
from bptutor.errors import InputError
from bptutor.marking.credit import Policy
from bptutor.reading.decoding import read_text
from bptutor.reading.fields import Fields, pairs, scalar
from bptutor.reading.nodes import Scalar, Sequence, parse_yaml
from bptutor.scenario.names import Name

FILE = "set.yaml"
FORMAT = 1


class Manifest(NamedTuple):
    policy: Policy = Policy()
    questions: list[Scalar] | None = None  # in the worksheet's order. None: whatever the class table asks

    def questions_in(self, trace: Trace) -> list[Quantity] | None:
        if self.questions is None:
            return None
        return [trace.find(trace.names.parse(each.text, each.place), each.place) for each in self.questions]


def dumps(questions: list[Name], policy: Policy) -> str:
    lines = [
        "# How 'bptutor check' marks this practice set.",
        f"format: {FORMAT}",
        f"places: {policy.places}",
        "marking:",
        f"  follows: {policy.follows:g}",
        f"  deduction: {policy.deduction:g}",
        "questions:",
        *(f"  - name: {json.dumps(str(name), ensure_ascii=False)}" for name in questions),
    ]
    return "".join(f"{line}\n" for line in lines)


def read(folder: Path) -> Manifest:
    """A set from before this file existed asks for no particular places."""
    path = folder / FILE
    if not path.exists():
        return Manifest()
    node = parse_yaml(read_text(path), str(path))
    for key, value in pairs(node, "a practice set"):  # before its other keys, which a later format may add to
        if key.text == "format" and scalar(value, "'format'").text != str(FORMAT):
            raise InputError("this set is from another version of bptutor", "Upgrade bptutor.", key.place)
    fields = Fields(node, ("format", "places", "marking", "questions"), "a practice set")
    shares = {}
    if "marking" in fields:
        marking = Fields(fields["marking"], ("follows", "deduction"), "'marking'")
        for name in marking.nodes:
            share = marking.number(name)
            if not share or share.value > 1:
                raise InputError(
                    f"'{name}' cannot be {marking.text(name)}", "Use a share from 0 to 1.", marking.at(name)
                )
            shares[name] = share.value
    listed = fields.nodes.get("questions")
    if not isinstance(listed, Sequence) or not listed.items:
        raise InputError("the set lists no questions", "Write each as '- name: out(H1)'.", fields.at("questions"))
    entries = (Fields(item, ("name",), "a question") for item in listed.items)
    questions = [Scalar(entry.text("name"), entry.at("name")) for entry in entries]
    return Manifest(Policy(fields.whole("places", 0, 0, 12), **shares), questions)
