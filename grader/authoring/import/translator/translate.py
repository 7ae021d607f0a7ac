"""Translates pytest and unittest files into cases. The files are parsed, and never run."""

import ast
import json
import posixpath
import re
from collections import Counter
from typing import Any

from .cases import NEAT, Case, Translation, file_names
from .collecting import Row, Test, combined, generated_marks, is_test, read_marks, tests_of, written_name
from .fixtures import visible_fixtures
from .loading import is_fixture, load
from .namespace import Module, Namespace
from .placing import Usage, section_for
from .project import Project, folders_above
from .syntax import LeftOut, names_in, walk
from .uncollected import as_one_test, uncollected

MAX_LABEL = 60


def translate(request_text: str) -> str:
    """`translator.ts` describes the request and the reply. A reply that wants more files has nothing else."""
    request = json.loads(request_text)
    covered = {cover.partition(".")[0]: one["file"] for one in request["sections"] for cover in one["covers"]}
    project = Project(request["sources"], request["solution"], request["provided"], covered)
    space, path = Namespace(project), request["path"]
    try:
        places = [posixpath.join(folder, "conftest.py") for folder in folders_above(path)]
        text = project.read(path)
        modules = [] if text is None else [load(space, path, as_one_test(text, path))]
        modules += [load(space, one) for one in places if project.read(one) is not None]
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        where = {
            "file": getattr(error, "filename", None) or path,
            "line": getattr(error, "lineno", None) or 1,
        }
        return json.dumps(
            {"unreadable": {**where, "reason": getattr(error, "msg", "it is nested too deeply")}}
        )
    if project.wanted:
        return json.dumps({"wanted": sorted(project.wanted)})
    return json.dumps(FileTranslator(space, modules, request).reply())


class FileTranslator:
    def __init__(self, space: Namespace, modules: list[Module], request: dict[str, Any]) -> None:
        self.space, self.modules, self.request = space, modules, request
        found, path = tests_of(space, modules[0]), request["path"]
        self.tests = [test for test in found if not self.is_taken(test)]
        places = [*request["taken"], *((vars(one.function)["path"], one.function.lineno) for one in found)]
        self.left_out: list[dict[str, Any]] = [
            {"test": test, "file": path, "line": line, "reason": reason}
            for test, line, reason in uncollected(
                request["sources"][path], {line for file, line in places if file == path}
            )
        ]
        self.unplaced: list[str] = []

    def is_taken(self, test: Test) -> bool:
        """Whether it only walks data that has become cases in another way."""
        reached = self.space.reach(names_in(test.function))
        nodes = [test.function, *(one for each in reached for one in self.space.definitions.get(each, []))]
        spans = [
            (getattr(one, "path", ""), getattr(one, "lineno", 0), getattr(one, "end_lineno", 0) or 0)
            for one in nodes
        ]
        starts = [vars(one)["lineno"] for one in walk(test.function.decorator_list) if "lineno" in vars(one)]
        spans.append((spans[0][0], min(starts, default=spans[0][1]), spans[0][2]))
        return any(
            path == file and first <= line <= last
            for file, line in self.request["taken"]
            for path, first, last in spans
        )

    def reply(self) -> dict[str, Any]:
        self.drop_tests_from_classes()
        made = [(test, row, case) for test in self.tests for row, case in self.cases_of(test)]
        sections = self.sections_of(made)
        counts = Counter(written_name(test.function) for test in self.tests)
        rows = Counter(test.title for test, _, _ in made)
        documents: dict[tuple[str, bool], dict[str, Any]] = {}
        for (test, row, case), section in zip(made, sections, strict=True):
            document = documents.setdefault(
                (section["id"], test.is_hidden), {"names": set(), "cases": [], "file": section["file"]}
            )
            document["names"] |= case.names
            weight = round(test.weight / rows[test.title], 6) if test.is_gradescope else 1
            keys = {
                "name": case_name(test, row, counts),
                **({} if weight == 1 else {"weight": weight}),
                **case.keys,
            }
            document["cases"].append({**self.origin(test), "keys": keys, "dataFiles": case.data_files})
        for one in documents.values():
            self.add_set_up(one)
        return {
            "leftOut": sorted(self.left_out, key=lambda one: (one["file"], one["line"])),
            "unplaced": self.unplaced,
            "documents": [
                {"section": section, "hidden": is_hidden, "cases": one["cases"], "setUp": one["setUp"]}
                for (section, is_hidden), one in documents.items()
            ],
        }

    def add_set_up(self, document: dict[str, Any]) -> None:
        """It runs before every case of the document, so each needs the files that it opens."""
        text = document["setUp"] = (
            self.space.set_up(document["names"], document["file"]) if document["names"] else ""
        )
        running = [one for one in ast.parse(text).body if not isinstance(one, ast.FunctionDef | ast.ClassDef)]
        shared = file_names(Usage(self.space, []).with_definitions(running), self.modules[0])
        for case in document["cases"]:
            if "steps" in case["keys"]:
                case["dataFiles"] = sorted({*case["dataFiles"], *shared})

    def origin(self, test: Test) -> dict[str, Any]:
        return {"test": test.title, "file": vars(test.function)["path"], "line": test.function.lineno}

    def drop_tests_from_classes(self) -> None:
        """A class that a case needs whole goes into its set-up with its helpers only."""
        owners = {id(one): one for test in self.tests for one in test.classes}
        for owner in owners.values():
            bare: Any = ast.AST.__new__(ast.ClassDef)
            kept = [one for one in owner.body if not is_test(one) and not is_fixture(one)]
            vars(bare).update(vars(owner), body=kept or [ast.Pass()], decorator_list=[])
            self.space.replace(owner, bare)

    def cases_of(self, test: Test) -> list[tuple[Row, Case]]:
        try:
            test.marks += generated_marks(test, self.modules)
            read_marks(self.space, test)
            translation = Translation(
                self.space, self.modules[0], test, visible_fixtures(self.space, test, self.modules)
            )
            rows = combined(translation.tables())
            style = self.request["styles"].get(test.title, NEAT)
            cases = [(row, translation.case(row, style)) for row in rows if not row.skipped]
            if skipped := [row.skipped for row in rows if row.skipped]:
                self.left_out.append(
                    {
                        **self.origin(test),
                        "reason": f"{skipped[0]} for {len(skipped)} of its {len(rows)} sets of parameters",
                    }
                )
            return cases
        except LeftOut as reason:
            self.left_out.append({**self.origin(test), "reason": str(reason)})
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
            self.left_out.append(
                {**self.origin(test), "reason": f"has a form that could not be translated ({error!r})"}
            )
        return []

    def sections_of(self, made: list[tuple[Test, Row, Case]]) -> list[dict[str, Any]]:
        """A test that calls nothing which a section covers goes with its neighbour."""
        sections, chosen = self.request["sections"], self.request.get("section")
        ids = [chosen or section_for(test.title, case.called, case.files, sections) for test, _, case in made]
        self.unplaced = list(
            dict.fromkeys(test.title for (test, _, _), one in zip(made, ids, strict=True) if not one)
        )
        placed = []
        for index, (_, _, case) in enumerate(made):
            near = next(filter(None, [*ids[index::-1], *ids[index:]]), None)
            of_file = (one for one in sections if one["file"] in case.files)
            placed.append(
                next((one for one in sections if one["id"] == near), None) or next(of_file, sections[0])
            )
        return placed


def case_name(test: Test, row: Row, counts: Counter[str]) -> str:
    """Gradescope shows the first line of a test's docstring, and the others show its name."""
    owner, _, own = test.title.rpartition(".")
    summary = (ast.get_docstring(test.function) or "").partition("\n")[0] if test.is_gradescope else ""
    title = summary or re.sub(r"^test_*", "", own).replace("_", " ").strip() or own
    if title.isdigit() or len(title) < 3:
        title = own
    title = f"{owner}: {title}" if counts[own] > 1 and owner else title
    label = ", ".join(row.labels)
    label = label if len(label) <= MAX_LABEL else f"{label[: MAX_LABEL - 1]}…"
    return " ".join((f"{title} ({label})" if label else title).split())
