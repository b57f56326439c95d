from postmortem.util.names import spelt_out


class PostmortemError(Exception):
    """Something that the user can fix. The message is one line that names the cause."""

    def __str__(self) -> str:
        return spelt_out(super().__str__())
