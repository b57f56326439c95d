from postmortem.util.errors import PostmortemError


class Refusal(PostmortemError):
    """A request that gets no report, with its HTTP status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status
