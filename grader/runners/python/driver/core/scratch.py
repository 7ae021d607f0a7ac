"""The folder that student code runs in, holding a copy of its files."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from errno import EDQUOT, ENOSPC
from io import FileIO
from os import chdir, chmod, makedirs, rename, rmdir, scandir, unlink
from os.path import dirname, join

PROBE, PROBE_BYTES = ".room", 8192


class Scratch:
    """Lays the files out again only after a case that may have changed them."""

    is_changed = True

    def __init__(self, folder: str, files: Mapping[str, bytes], lack_room: Callable[[], object]) -> None:
        self.lack_room = lack_room
        self.folder = folder
        self.files = files
        Scratch.is_changed = True

    def restore(self) -> None:
        if not Scratch.is_changed:
            return
        chdir(self.folder)
        # Where modes cannot be changed, a folder that was made unreadable stays.
        with suppress(OSError):
            empty(self.folder)
        for path, content in self.files.items():
            self.write(path, content)
        Scratch.is_changed = False

    def add(self, files: Mapping[str, str]) -> None:
        """The files of one case. Writing marks the folder as changed, so the next case does not see them."""
        for path, text in files.items():
            self.write(join(self.folder, path), text.encode())

    def check_room(self, may_be_changed: bool) -> None:
        """After a job that wrote files. Its code may have caught the error that a full disk gave it."""
        if Scratch.is_changed or may_be_changed:
            self.write(PROBE, bytes(PROBE_BYTES))
            with suppress(OSError):
                unlink(PROBE)

    def write(self, path: str, content: bytes) -> None:
        Scratch.is_changed = True
        try:
            if "/" in path:
                makedirs(dirname(path), exist_ok=True)
            with FileIO(path, "w") as file:
                # A full disk may take a part, and complains only of the next.
                while content:
                    content = content[file.write(content) :]
        # The modules are imported from memory, so a name that this file system refuses costs nothing.
        except (OSError, ValueError) as error:
            if getattr(error, "errno", None) in (ENOSPC, EDQUOT):
                self.lack_room()


def empty(folder: str) -> None:
    """Removes all that is in a folder, however deeply it is nested, and follows no link."""
    lifted = 0
    while entries := list(scandir(folder)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                unlink(entry.path)
                continue
            with suppress(OSError):
                rmdir(entry.path)
                continue
            unlock(entry.path)
            for inner in list(scandir(entry.path)):
                if inner.is_dir(follow_symlinks=False):
                    lifted += 1
                    unlock(inner.path)
                    rename(inner.path, join(folder, f"{entry.inode()}-{lifted}.lifted"))
                else:
                    unlink(inner.path)
            rmdir(entry.path)


def unlock(folder: str) -> None:
    with suppress(OSError):
        chmod(folder, 0o700)
