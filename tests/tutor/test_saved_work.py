"""A quiz's answers are not lost, nor resumed against other numbers."""

import os
import subprocess

import pytest
from support import COMMAND, ROOT, cli, prose, write

EXERCISE = "title: One\ninput: [2]\ntarget: [1]\nlayers: [{weights: [[0.3]], bias: 0.1}]\nlearning_rate: 0.5\n"


def test_leaving_asks_before_answers_are_lost(tmp_path):
    path = tmp_path / "work.yaml"
    assert "are not saved" in cli("step", "--quiz", input=f"1.15\nq\nsave {path}\nq\n").stdout
    assert "net(H1): 1.15" in path.read_text()
    assert cli("step", "--quiz", input="1.15\nq\nq\nh\n").stdout.count("net(H2) = q") == 2
    assert "are not saved" not in cli("step", "--quiz", input="q\n").stdout


@pytest.mark.parametrize(
    ("old", "new", "resumes"),
    [("One", "Two\nupdates: 2", True), ("0.3", "0.4", False), ("0.1}", "0.1, activation: tanh}", False)],
)
def test_resuming_an_edited_scenario(tmp_path, old, new, resumes):
    path = tmp_path / "work.yaml"
    cli("step", write(tmp_path, "a.yaml", EXERCISE), "--quiz", input=f"0.7\nsave {path}\n")
    before = path.read_text()
    result = cli("step", write(tmp_path, "a.yaml", EXERCISE.replace(old, new)), "--resume", path, input="")
    assert ("Welcome back" in result.stdout, "another scenario" in result.stderr) == (resumes, not resumes)
    assert path.read_text() == before


def test_work_of_format_1_is_not_resumed_against_another_scenario():
    result = cli("step", "mazur", "--resume", ROOT / "tests" / "stored" / "1" / "quiz.yaml", input="")
    assert (result.exit_code, "another scenario" in prose(result.stderr)) == (2, True)


@pytest.mark.skipif(os.name == "nt", reason="it closes a descriptor in the child")
def test_closed_input():
    result = subprocess.run([*COMMAND, "step"], preexec_fn=lambda: os.close(0), capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, b"")
