"""The ways in which the driver cuts a job short."""


class Stopped(BaseException):
    """Ends the job. `reason` is one of the protocol's."""

    def __init__(self, reason: str, detail: str = "") -> None:
        self.reason = reason
        self.detail = detail
