"""Memory that the server shares with one child. What the child wrote there outlives it."""

from mmap import mmap
from struct import Struct

# How often the clock was restarted, and for how long.
CLOCK = Struct("Qd")
# The sizes of the workspace and the jobs, of the answers that one job may give, and the memory limit.
SIZES = Struct("4Q")
INBOX_START = CLOCK.size + SIZES.size


class Mailbox:
    """It is unmapped before the next fork, so no child inherits a case or another student's work."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.inbox = mmap(-1, INBOX_START + size)
        self.outbox = mmap(-1, size)

    def written(self) -> int:
        """A transcript has no zero byte, so the first one is its end."""
        end = self.outbox.find(b"\0", 0)
        return self.size if end < 0 else end

    def close(self) -> None:
        self.inbox.close()
        self.outbox.close()
