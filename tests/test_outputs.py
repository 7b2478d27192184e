"""No output replaces somebody's work."""

import errno

import pytest
from support import cli, write

from bptutor import InputError, files
from bptutor.files import refuse_outputs, write_text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("class.csv", "student,variant,out(H1)\nA,v01,0.3\n"),
        ("class.csv", "Quiz 3\n\nWho;Q1: what is δ(O1)?\nA;0,3\n"),
        ("class.csv", "Name,a1,w5\nA,0.3,0.4\n"),
        ("class.csv", "student,out(O1)\nA,0.47388889882398544\n"),
        ("work.md", "# Homework\n\n- $out(H1) = 0.7595$\n"),
        ("work.json", '{"format": 1, "answers": {"out(H1)": 0.7595}}'),
        ("work.yaml", "student: A\ndf/dx: -4\n"),
        ("mine.yaml", "input: [1]\nlayers: []\nanswers:\n  out(O1): 0.5\n"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_answers_are_replaced_only_by_force(tmp_path, name, text, encoding):
    path = tmp_path / name
    path.write_text(text, encoding)
    with pytest.raises(InputError, match="--force"):
        refuse_outputs([None, path], [], False)
    refuse_outputs([path], [], True)
    with pytest.raises(InputError, match="an input"):
        refuse_outputs([path], [path], True)


@pytest.mark.parametrize("ending", ["md", "html", "tex", "json", "csv"])
@pytest.mark.parametrize("command", ["export", "check"])
@pytest.mark.parametrize("lang", ["en", "ar"])
def test_what_we_wrote_may_be_written_again(tmp_path, command, ending, lang):
    path = tmp_path / f"out.{ending}"
    cli(command, "hagan", "--lang", lang, "-o", path)
    assert path.stat().st_size
    refuse_outputs([path], [], False)


def test_so_may_a_saved_network_and_what_training_writes(tmp_path):
    paths = [tmp_path / name for name in ("net.yaml", "curve.csv", "predictions.csv", "report.md")]
    cli("train", "few_epochs", "--save", paths[0], "-o", paths[1])
    cli("predict", paths[0], "-o", paths[2])
    cli("train", "few_epochs", "-o", paths[3])
    assert all(path.exists() for path in paths)
    refuse_outputs(paths, [], False)


def test_a_scenario_is_known_however_many_examples_come_first(tmp_path):
    long = "examples:\n" + "  - {input: [0.5, 0.25], target: [1]}\n" * 3000 + "layers: [{units: 1}]\n"
    for ending, status in (("", 0), ("answers: {loss: 0.1}\n", 2)):
        path = write(tmp_path, "saved.yaml", long + ending)
        assert cli("train", "xor", "--epochs", 1, "--save", path).exit_code == status


def test_two_outputs_never_share_a_file(tmp_path):
    (tmp_path / "sub").mkdir()
    with pytest.raises(InputError, match="share"):
        refuse_outputs([tmp_path / "a.csv", tmp_path / "sub" / ".." / "a.csv"], [], True)


def test_a_read_only_file_is_left_alone(tmp_path):
    path = write(tmp_path, "a.md", "old")
    path.chmod(0o444)
    for attempt in (lambda: refuse_outputs([path], [], True), lambda: write_text(path, "new")):
        with pytest.raises(InputError, match="read-only"):
            attempt()
    assert path.read_text() == "old"


def test_a_file_that_windows_holds_open(tmp_path, monkeypatch):
    def held(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    path = write(tmp_path, "grades.csv", "old")
    monkeypatch.setattr(files, "WINDOWS", True)
    monkeypatch.setattr(type(path), "replace", held)
    with pytest.raises(InputError, match="close it"):
        write_text(path, "new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
