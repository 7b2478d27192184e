import html
import random
import re
import shutil
import subprocess

import pytest
from support import cli, random_spec, traced, write

import bptutor

HOSTILE = "</title><script>alert(1)</script> \\input{x} 5% $a_b$ & #1 ~^ [x] δ ≤ ∞ √ ∆ ° é 字 مثال"
NAMED = {
    "title": HOSTILE,
    "source": HOSTILE,
    "input": [1e-7, 2],
    "target": [1],
    "layers": [{"units": 2, "activation": "leaky_relu"}, {"units": 1}],
    "learning_rate": 0.5,
    "names": {"H1": '<b id="x">', "w(H1,O1)": "\\end{w}_^$%", "H2": "[é]"},
}


def needs(program):
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = needs("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens what a command writes, and afterwards fails on any request, error or dialog."""
    trouble = []

    def visit(*command, width=1280, script=True):
        path = tmp_path / "page.html"
        assert cli(*command, "-o", path).exit_code in (0, 1)
        page = browser.new_context(viewport={"width": width, "height": 800}, java_script_enabled=script).new_page()
        page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda message: trouble.append(message))
        page.goto(path.as_uri())
        return page

    yield visit
    assert trouble == []


def lit(page):
    return sorted(
        page.eval_on_selector_all(".network :is(.unit, .wire).lit", "parts => parts.map(p => p.dataset.units)")
    )


def test_stepping_through_the_page(visit):
    page = visit("export", "han_kamber")
    page.click("#next")
    assert page.get_attribute(".current", "data-row") == "net(H1)"
    assert lit(page) == ["H1", "X1 H1", "X2 H1", "X3 H1"]
    assert not page.is_visible('[data-row="net(H2)"] .result')
    rows = page.locator("main [data-row]").count()
    for _ in range(rows + 2):
        page.keyboard.press("ArrowRight")
    assert page.get_attribute(".current", "data-row") == "loss@after"
    while page.get_attribute(".current", "data-row") != "dw(X3,H2)":
        page.keyboard.press("ArrowLeft")
    assert lit(page) == ["H2", "X3", "X3 H2"]
    page.click("#all")
    assert page.is_visible('[data-row="loss@after"] .result')


def test_choosing_a_number_shows_what_it_was_made_from(visit):
    page = visit("export", "arabic_example")
    page.click('[data-row="dw(X1,H1)"] .sum [data-q="delta(H1)"]')
    assert re.sub(r"\s", "", page.inner_text("#origin .symbols")) == "out(H1)×(1−out(H1))×back(H1)"
    page.click('#origin .symbols [data-q="back(H1)"]')
    page.click('#origin .sum [data-q="w(H1,O2)"]')
    assert page.inner_text("#given") == "w(H1,O2) is given."


def test_the_whole_lesson_shows_without_script_and_prints(visit, tmp_path):
    page = visit("export", "arabic_example", script=False)
    assert page.locator(".result:visible").count() == 98
    assert not page.is_visible("#next")
    walking = visit("export", "arabic_example")
    walking.click("#next")
    walking.pdf(path=tmp_path / "page.pdf")
    text = subprocess.run([needs("pdftotext"), tmp_path / "page.pdf", "-"], capture_output=True, text=True).stdout
    assert "0.6767" in text
    assert "Previous" not in text


@pytest.mark.parametrize("lang", ["en", "ar", "fa"])
@pytest.mark.parametrize("command", ["export arabic_example", "check arabic_example", "train early_stopping"])
def test_pages_fit_a_phone_and_keep_numbers_left_to_right(visit, lang, command):
    page = visit(*command.split(), "--lang", lang, width=360)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.get_attribute("html", "dir") == ("ltr" if lang == "en" else "rtl")
    exposed = page.evaluate("""() => {
        const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT), found = [];
        while (walker.nextNode()) {
            const {data, parentElement: parent} = walker.currentNode;
            const isolated = parent.matches(".number") || data.includes("\\u2068");
            if (/[0-9]/.test(data) && !isolated && getComputedStyle(parent).direction != "ltr") found.push(data);
        }
        return found;
    }""")
    assert exposed == []


def test_titles_and_names_stay_text_in_a_page(visit, tmp_path):
    page = visit("export", write(tmp_path, "s.yaml", NAMED))
    assert page.title() == page.inner_text("h1") == HOSTILE
    assert page.locator("#x").count() == 0
    assert 'out(<b id="x">)' in page.inner_text("main")


def test_jupyter_shows_the_lesson():
    shown = traced(NAMED)._repr_html_()
    assert html.escape(HOSTILE) in shown
    assert "<math>" in shown
    assert "<script" not in shown


def compiled(path, engine):
    result = subprocess.run(
        [needs(engine), "-interaction=nonstopmode", "-halt-on-error", path.name], cwd=path.parent, capture_output=True
    )
    log = result.stdout.decode(errors="replace")
    assert result.returncode == 0, log[-1500:]
    assert "Overfull \\hbox" not in log
    return subprocess.run(
        [needs("pdftotext"), "-layout", path.with_suffix(".pdf"), "-"], capture_output=True, text=True
    ).stdout


@pytest.mark.parametrize(
    ("lang", "engine"), [("en", "pdflatex"), ("en", "xelatex"), ("ar", "xelatex"), ("fa", "xelatex")]
)
def test_latex_compiles_with_titles_and_names_as_text(tmp_path, lang, engine):
    bptutor.export(traced(NAMED), tmp_path / "a.tex", lang=lang)
    assert "input{x}" in compiled(tmp_path / "a.tex", engine)
    cli("check", "arabic_example", "--lang", lang, "-o", tmp_path / "b.tex")
    assert "0.6959" in compiled(tmp_path / "b.tex", engine)


@pytest.mark.parametrize("seed", range(4))
def test_latex_compiles_under_every_option(tmp_path, seed):
    bptutor.export(traced(random_spec(random.Random(seed))), tmp_path / "a.tex")
    assert "The loss before and after" in compiled(tmp_path / "a.tex", "pdflatex")


def test_latex_breaks_long_sums(tmp_path):
    spec = {
        "input": [0.123] * 40,
        "target": [1] + [0] * 11,
        "layers": [{"units": 12, "activation": "softmax"}],
        "loss": "cross_entropy",
    }
    bptutor.export(traced(spec), tmp_path / "a.tex")
    assert re.search(r"\n +\+ ?\(?−?0\.\d+\)? × 0\.123", compiled(tmp_path / "a.tex", "pdflatex"))


@pytest.mark.parametrize("lang", ["en", "ar", "fa"])
@pytest.mark.parametrize("width", [1200, 1920])
def test_on_a_wide_screen_the_network_stands_beside_the_text(visit, lang, width):
    page = visit("export", "arabic_example", "--lang", lang, width=width)
    left, right = sorted((page.locator(part).bounding_box() for part in ("main", ".network")), key=lambda box: box["x"])
    assert 0 <= left["x"] < left["x"] + left["width"] <= right["x"] < right["x"] + right["width"] <= width


def test_each_students_feedback_prints_on_a_page_of_its_own(visit, tmp_path):
    table = write(tmp_path, "class.csv", "student,out(H1)\nA,0.332\nB,0.9\nC,0.33\n")
    visit("check", "han_kamber", table).pdf(path=tmp_path / "feedback.pdf")
    pages = subprocess.check_output([needs("pdftotext"), tmp_path / "feedback.pdf", "-"], text=True).split("\f")
    assert [page.split()[0] for page in pages[1:-1]] == ["A", "B", "C"]
