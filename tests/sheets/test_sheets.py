import pytest
from marks import ARABIC, marked, verdicts
from support import cli, cli_json, prose, write

import bptutor
from bptutor.reading.arithmetic import read_answer
from bptutor.sheets.sheet import sheet_from_text


@pytest.mark.parametrize(
    "text",
    [
        "out(H1): 0.7595\nout(H2): 0.7853",
        "out(H): (0.7595, 0.7853)",
        "Out(h) = 0,7595; 0,7853",
        '{"answers": {"out_H1": "0.7595", "OUT(H2)": 0.7853}}',
        "Forward pass\n\n1. out(H1) = 1/(1+exp(-1.15)) = 0.7595.\n- out(H2) ≈ ٠٫٧٨٥٣  # checked",
        "out(H1) = 1 / (1\n   + exp(−1.15)) = 0.7595\nout(H2): 0.7853\nnet(H1) =",
    ],
)
def test_sheets_as_typed(text):
    marks = marked(text).marks
    assert [(mark.quantity.name, mark.value) for mark in marks] == [("out(H1)", 0.7595), ("out(H2)", 0.7853)]


@pytest.mark.parametrize(
    "matrix",
    [
        ": [[-0.134, 0.076], [0.416, 0.265], [0.112, 0.182], [0.324, -0.466]]",
        " =\n  -0.134 0.076\n  0.416 0.265\n  0.112 0.182\n  0.324 -0.466",
        " = [-0.134 0.416 0.112 0.324; 0.076 0.265 0.182 -0.466]",
    ],
)
def test_a_matrix_at_once(matrix):
    assert verdicts(f"new_w(H,O){matrix}") == ["correct"] * 8


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("out(H1): 0.7\nout(H7): 0.5", "H1 to H2"),
        ("out(H1) = 0.7\ndelt(H1) = 0.5", "Did you mean 'delta'"),
        ("out(H1): 0.7\ndelta(O): (1, 2)", "needs 4"),
        ("out(H1): 0.7\nloss@999999: 0.1", "It stops after"),
        ("out(H1): 0.7\nnet(H2): 1,297", "decimal comma"),
        ("out(H1) = 0.7\nnet(H2) 1.297", "no '='"),
    ],
)
def test_a_bad_sheet(tmp_path, text, words):
    result = cli("check", "arabic_example", write(tmp_path, "a.txt", text))
    assert (result.exit_code, "Every answer" in result.stdout) == (1, True)
    assert "a.txt, line 2" in result.stderr
    assert words in result.stderr


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("0.2*0.7595*-0.023", -0.0034937),
        ("1/(1+e^(−1.15))", 0.75951092),
        ("0,62 × (1 − 0,62)", 0.2356),
        ("½(0.2)²", 0.02),
    ],
)
def test_arithmetic(typed, value):
    assert read_answer(typed).value == pytest.approx(value)


@pytest.mark.parametrize(
    "typed",
    [
        "__import__('os')",
        "9**9**9",
        "1/(1-1)",
        "(" * 400 + "1" + ")" * 400,
        "1+" * 600 + "1",
        "(1).real",
        "-" * 999 + "x",
    ],
)
def test_arithmetic_that_is_refused(typed):
    with pytest.raises(bptutor.InputError):
        read_answer(typed)


@pytest.mark.parametrize(
    "text",
    [
        "out(H1) = 0.7595\n∆w(H1,O1) = -0.00361",
        "out(H1) = 0.7595\n∂E/∂w(H1,O1) = 0.0181",
        "out(H1) = 0.7595\ndE/dw(H1,O1) = 0.0181",
        "(a) out(H1) = 0.7595\n(b) **out(H2)** = 0.7853",
        "net(H1) = 1.15, net(H2) = 1.297",
        "net(H1) = 0.471 + 0.679 = 1.15; w(X1,H1) = -0.33",
        "out(H1) = 0.7595    δ(O1) = -0.0238",
        "out(H) = (0.7595, 0.7853) and net(H1) = 1.15",
        "w'(H1,O1) = -0.1336\nw(H2,O1)(new) = 0.0763",
        "w(H1,O1)⁺ = -0.1336\nw_old(H1,O1) = -0.13",
        *(f"net(H1) = 1.15{joint}out(H1) = 0.7595" for joint in (" → ", " => ", " so ", ". Then ", " | ", " و ", " ")),
        "out(H1) = 0.7595 where net(H1) = 1.15",
        "out(H1) = 0.7595\nout(H2)\n= 1/(1+e^-1.297)\n= 0.7853",
        "error(O1) = 0.52\n - out(O1) = -0.1011\ndw(H1,O1) = η δ(O1) out(H1) => -0.00361",
        "- out(O1) = 0.6211\n- net(O1) = 0.4941",
        "Student ID: 12\nStep 1: forward pass\nSo out(H1) = 0.760 (3 d.p.)\n### Step 2: $out(H2) = 0.7853$",
        "b(H1) = b(H2) = 0.679",
        "w(H1,O1) = w(H1,O1) + dw(H1,O1) = -0.1336\nout(H1) = 0.7595",
        "out(H1) = 1 /\n(1 + exp(-1.15)) = 0.7595\nnet(H1) = 0.471\n + 0.679 = 1.15",
    ],
)
def test_no_answer_is_lost_or_taken_for_another(text):
    assert verdicts(text) == ["correct"] * (2 + ("out(H)" in text))


@pytest.mark.parametrize("rest", ["\n$y$ = 0.5", "\n0.2 * 0.3 = 0.06", ", oot(H2) = 0.7853", "\nout'(H1) = 0.18"])
def test_a_line_that_names_nothing_never_replaces_the_answer_above(rest):
    sheet = sheet_from_text("out(H1) = 0.7595" + rest, ARABIC)
    assert [answer.number.value for answer in sheet.answers] == [0.7595]
    assert "is not the name of a quantity" in str(sheet.problems[0])


def test_a_web_forms_columns(tmp_path):
    header = "Last name,First name,out(H1),Points - out(H1),Q2: out(O1)?,Q2: out(O1)? [Score],Output of H2"
    table = write(tmp_path, "form.csv", f"{header}\nB,A,0.332,0,0.474,0 / 1,0.9\n")
    (sheet,) = cli_json("check", "han_kamber", table)["sheets"]
    assert (sheet["student"], sheet["score"], len(sheet["answers"])) == ("A B", 1, 2)
    assert "were not marked: Output of H2" in prose(cli("check", "han_kamber", table).stdout)
    zero = cli("check", "han_kamber", write(tmp_path, "zero.csv", "student,out(H1),out(01)\nA,0.332,0.9\n"))
    assert "'out(01)' is not the name" in zero.stderr


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("db(O1) = 0.2 delta(O1) = -0.00476", "may be a product"),
        ("out(H1) = 0.7595\n# The second unit\n= 0.7853", "goes on from no name"),
        ("delta(H1) = −1.4 × 10−3", "write -1.4e-3"),
    ],
)
def test_working_with_two_readings_is_refused(tmp_path, text, words):
    result = cli("check", "arabic_example", write(tmp_path, "a.txt", text))
    assert result.exit_code
    assert words in result.stderr


def test_a_heading_names_the_update():
    assert verdicts("Update 1\nloss = 0.2984\n## Update 2\nloss = 0.2910", bptutor.trace("mazur")) == ["correct"] * 2
