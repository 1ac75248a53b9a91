"""Seconds until a report is usable in Chromium, and from each kind of click to its paint, as JSON."""

import json
import shutil
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

PAINTED = "await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));"
ACT = f"""async (node, value) => {{
  const start = performance.now();
  const routed = node.href && new Promise((done) => addEventListener("hashchange", done, {{ once: true }}));
  if (value === null) node.click();
  else for (const kind of ["input", "change"]) Object.assign(node, {{ value }}).dispatchEvent(new Event(kind));
  await routed;
  {PAINTED}
  return (performance.now() - start) / 1000;
}}"""
ACTIONS = {  # in order; each is an element, and the value that it is given if it is not clicked
    "a tie": (".claim", None),
    "closing it": ("dialog header button", None),
    "Characters": ("nav a:text('Characters')", None),
    "another character": ("aside li:nth-child(2) a", None),
    "Network": ("nav a:text('Network')", None),
    "the slider": ("[type=range]", "5"),
    **{view: (f"nav a:text('{view}')", None) for view in ("Families", "Pairs", "Trajectories", "Text", "Corrections")},
    "Overview": ("nav a:text('Overview')", None),
    "a reading limit": ("#limit", "5"),
    "a search": ("#search", "house"),
}


def main(path):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        time.sleep(2)  # for the browser's own start to end
        start = time.perf_counter()
        page.goto(Path(path).resolve().as_uri())
        page.evaluate(f"async () => {{ {PAINTED} }}")
        seconds = {"opening": time.perf_counter() - start}
        for name, (selector, value) in ACTIONS.items():
            seconds[name] = page.locator(selector).first.evaluate(ACT, value)
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(sys.argv[1])
