"""Shows each public case as a test, for pytest and for your editor's test panel.

The checker runs once, as `node check.mjs` would, and each test reports one of its verdicts.
"""

from __future__ import annotations

import functools
import json
import re
import shutil
import subprocess
import warnings
from pathlib import Path
from typing import Any, Callable
from xml.etree import ElementTree

import pytest  # pyright: ignore[reportMissingImports]

HERE = Path(__file__).resolve().parent
ASSIGNMENT = json.loads((HERE / "shipshape-checker" / "assignment.json").read_text(encoding="utf-8"))


@functools.lru_cache(maxsize=None)
def run_checker() -> dict[str, ElementTree.Element] | str:
    """Each entry of the checker's JUnit report by its id, or why there is no report."""
    node = shutil.which("node")
    if node is None:
        return "These tests need Node. Install it from https://nodejs.org, then restart your editor."
    command = [node, "check.mjs", "--format", "junit"]
    run = subprocess.run(command, cwd=HERE, stdin=subprocess.DEVNULL, capture_output=True)
    if run.returncode not in (0, 1) or not run.stdout:
        return "The checker could not run.\n" + run.stderr.decode("utf-8", "replace")
    entries = ElementTree.fromstring(run.stdout).iter("testcase")
    return {entry.attrib["name"].split(" ")[0]: entry for entry in entries}


def entries() -> dict[str, ElementTree.Element]:
    report = run_checker()
    if isinstance(report, str):
        raise pytest.fail.Exception(report, pytrace=False)
    return report


def section_test(number: int, section: dict[str, Any]) -> Callable[[str], None]:
    """One test for a section, with an item for each of its cases."""
    ids = [f"s{number}c{index}" for index in range(1, len(section["cases"]) + 1)]
    # Editors split a test's name at these characters.
    names = [re.sub(r"[\[\]]|::", " ", case["name"]) for case in section["cases"]]

    @pytest.mark.parametrize("case", ids, ids=names)
    def test(case: str) -> None:
        for verdict in entries()[case]:
            if verdict.tag == "skipped":
                why = "Extra credit" if section.get("extraCredit") else "Not scored"
                pytest.skip(f"{why}. {verdict.text}")
            pytest.fail(verdict.text or "", pytrace=False)

    return test


def add_tests() -> None:
    """Adds a test for each section that has public cases. Where there are tiers, each tier is a group."""
    taken = {"test_no_banned_features"}
    for number, section in enumerate(ASSIGNMENT["sections"], start=1):
        if not section["cases"]:
            continue
        name = "test_" + re.sub(r"\W", "_", section["id"])
        while name in taken:
            name += "_"
        taken.add(name)
        if "tier" in section:
            group = "Test_" + re.sub(r"\W", "_", section["tier"].replace("+", "_plus").replace("-", "_minus"))
            tier = globals().setdefault(group, type(group, (), {}))
            setattr(tier, name, staticmethod(section_test(number, section)))
        else:
            globals()[name] = section_test(number, section)


add_tests()

if "policy" in ASSIGNMENT:

    def test_no_banned_features() -> None:
        for key, entry in entries().items():
            for verdict in entry if key.startswith("s0c") else []:
                if verdict.tag == "failure":
                    title = entry.attrib["name"].partition(" ")[2]
                    pytest.fail(f"{title}.\n{verdict.text}", pytrace=False)
                warnings.warn(verdict.text or "", stacklevel=1)
