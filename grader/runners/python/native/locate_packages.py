"""Tells where this Python has the packages in its arguments, and all that they need. It prints JSON."""

import json
import os
import re
import sys
import sysconfig
from contextlib import redirect_stdout
from importlib import import_module, metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any

EXTENSIONS = (".so", ".pyd")


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()


class Package:
    """A distribution, or a module that has no metadata."""

    def __init__(self, name: str, folder: Path, distribution: Any = None) -> None:
        self.name = name
        self.folder = folder
        self.distribution = distribution
        record = distribution and distribution.read_text("RECORD") and distribution.files
        self.recorded = [file.as_posix() for file in record or ()]
        tops = [path.split("/")[0].split(".")[0] for path in self.recorded if is_code(path)]
        tops = tops or (distribution and distribution.read_text("top_level.txt") or name).split()
        self.modules = sorted({top for top in tops if top.isidentifier() and top != "__pycache__"})

    def files(self) -> list[str]:
        """Debian's packages have no record of their files."""
        paths = self.recorded or [
            Path(folder, name).relative_to(self.folder).as_posix()
            for module in self.modules
            for folder, _, names in os.walk(self.folder / module, followlinks=True)
            for name in names
        ] + [file.name for module in self.modules for file in self.folder.glob(f"{module}.*")]
        own = [path for path in paths if not re.search(r"^\.\.|__pycache__|\.(egg|dist)-info|\.pth$", path)]
        return sorted(path for path in own if (self.folder / path).is_file())

    def needs(self) -> list[str]:
        """What it needs only on some systems is noticed when it is imported."""
        lines = self.distribution and self.distribution.requires or ()
        return [re.split(r"[^\w.-]", line)[0] for line in lines if ";" not in line]

    def described(self) -> dict[str, Any]:
        files = self.files()
        present = set(files)
        # An extension beside a source of the same name only makes that quicker.
        compiled = [path for path in files if path.endswith(EXTENSIONS) and "__mypyc" not in path]
        return {
            "name": self.name,
            "version": self.distribution.version if self.distribution else "0",
            "folder": str(self.folder),
            "modules": self.modules,
            "files": files,
            "isCompiled": any(path.split(".")[0] + ".py" not in present for path in compiled),
            "metadata": self.metadata(),
        }

    def metadata(self) -> dict[str, str]:
        """What a copy needs so that its version, its plug-ins and its licence can be found."""
        if not self.distribution:
            return {}
        read = self.distribution.read_text
        licences = [path.split(".dist-info/")[1] for path in self.recorded if ".dist-info/" in path]
        names = ["entry_points.txt", *(name for name in licences if re.search("LICEN|COPYING|NOTICE", name))]
        texts = {name: read(name) for name in names} | {"METADATA": read("METADATA") or read("PKG-INFO")}
        return {name: text for name, text in texts.items() if text}


def is_code(path: str) -> bool:
    return path.endswith((".py", *EXTENSIONS))


class Installation:
    """Where two have one name, the first on the path wins, as in an import."""

    def __init__(self) -> None:
        self.by_name: dict[str, Package] = {}
        for found in metadata.distributions():
            name = "Name" in found.metadata and found.metadata["Name"]
            if name and canonical(name) not in self.by_name:
                self.by_name[canonical(name)] = Package(name, Path(str(found.locate_file(""))), found)

    def of_module(self, module: str) -> Package | None:
        spec = module.isidentifier() and module not in sys.stdlib_module_names and find_spec(module)
        if not spec:
            return None
        place = next(iter(spec.submodule_search_locations or ()), spec.origin)
        if not place or not os.path.exists(place):
            return None
        folder = Path(place).parent
        owners = [it for it in self.by_name.values() if module in it.modules and it.folder == folder]
        owners.sort(key=lambda it: canonical(it.name) != canonical(module))
        return owners[0] if owners else self.by_name.setdefault(f"{module} ", Package(module, folder))

    def with_needs(self, packages: list[Package]) -> list[Package]:
        for package in packages:
            needed = (self.by_name.get(canonical(name)) for name in package.needs())
            packages += [it for it in needed if it and it not in packages]
        return packages


def locate(name: str, installation: Installation) -> dict[str, Any]:
    by_module = installation.of_module(name)
    package = by_module or installation.by_name.get(canonical(name))
    if not package:
        return {"name": name, "fault": "it is not installed"}
    modules = [name] if by_module else [it for it in package.modules if not it.startswith("_")]
    before = set(sys.modules)
    try:
        for module in modules:
            import_module(module)
    except Exception as error:
        return {"name": name, "fault": f"importing it raises {error!r}"}
    # Metadata may name less than a package needs.
    tops = sorted({it.partition(".")[0] for it in sys.modules.keys() - before})
    seen = [it for top in tops if has_spec(sys.modules.get(top)) and (it := installation.of_module(top))]
    declared = installation.with_needs([package])
    parts = [it.described() for it in installation.with_needs(list(dict.fromkeys([*declared, *seen])))]
    is_compiled = any(part["isCompiled"] for part in parts[: len(declared)])
    return {"name": name, "modules": modules, "isCompiled": is_compiled, "parts": parts}


def has_spec(module: object) -> bool:
    return getattr(module, "__spec__", None) is not None


def main() -> None:
    installation = Installation()
    with redirect_stdout(sys.stderr):
        packages = [locate(name, installation) for name in sys.argv[1:]]
    marker = Path(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED")
    is_debians = sys.prefix == "/usr" and marker.exists() and os.path.exists("/etc/debian_version")
    print(json.dumps({"packages": packages, "isDebians": is_debians}))


main()
