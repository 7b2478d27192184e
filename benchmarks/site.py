"""The site in Chromium, from loopback, on a first visit. Run this file by its path: Python has a `site` of its own."""

import shutil
import statistics
import threading
from pathlib import Path

from measure import table
from playwright.sync_api import sync_playwright

from bptutor.site.build import site_files
from bptutor.site.server import server

RUNTIME = Path(__file__).parent.parent / "node_modules" / "pyodide"
VISITS = 5
READING = 4000  # ms before the first answer, as a learner must read the question

READY = """new MutationObserver(() => {
    if (document.documentElement.dataset.state === "ready") window.readyAt ??= performance.now();
}).observe(document, {attributes: true, subtree: true, attributeFilter: ["data-state"]})"""
PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
# From the event to the frame that shows its result.
TIMED = """([selector, value, kind]) => new Promise((resolve) => {
    const [field, start] = [document.querySelector(selector), performance.now()];
    field.value = value;
    if (kind === "submit") field.form.requestSubmit();
    else field.dispatchEvent(new Event(kind, {bubbles: true}));
    const busy = () => document.querySelector("#app[aria-busy=true]");
    const look = () => (busy() ? requestAnimationFrame(look) : resolve(performance.now() - start));
    look();
})"""
EVENTS = {
    "A slider moved": ("playground", "[name='w(X1,H1)']", "0.4", "input"),
    "The first wrong answer, diagnosed": ("quiz", "#line", "0.0275", "submit"),
    "A wrong answer that no mistake explains": ("quiz", "#line", "0.4321", "submit"),
    "A right answer": ("quiz", "#line", "0.3775", "submit"),
    "A sheet with one mistake": ("check", "#sheet", "net(H1) = 0.3775\nout(H1) = 0.4067", "submit"),
    "An answer in the course": ("course", "#line", "6", "submit"),
}


def visit(playwright, address):
    """In a new browser, with nothing cached."""
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page()
    page.add_init_script(READY)
    page.goto(address)
    page.wait_for_selector("html[data-state=ready]", timeout=120_000)
    times = {"First paint": page.evaluate(PAINT), "Python ready": page.evaluate("readyAt")}
    page.wait_for_timeout(READING)
    for name, (view, *event) in EVENTS.items():
        page.click(f"nav [value={view}]")
        page.wait_for_selector("#app[aria-busy=false]")
        times[name] = page.evaluate(TIMED, event)
    browser.close()
    return times


if __name__ == "__main__":
    with server(site_files([], RUNTIME), 0) as serving, sync_playwright() as playwright:
        threading.Thread(target=serving.serve_forever, daemon=True).start()
        visits = [visit(playwright, f"http://127.0.0.1:{serving.server_port}/") for _ in range(VISITS)]
    rows = []
    for name in visits[0]:
        times = [each[name] for each in visits]
        rows.append((name, f"{statistics.median(times):.0f} ms", f"{max(times):.0f} ms"))
    table("In a browser", ("Time to", "Median", "Slowest"), rows)
