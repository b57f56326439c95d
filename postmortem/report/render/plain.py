"""Print log text as text: without secrets, control codes or markup."""

from collections.abc import Iterable
from typing import IO

from rich.console import Console
from rich.text import Text

from postmortem.normalise.decode import decode
from postmortem.report.privacy.secrets import without_secrets


def printable(text: str, longest: int) -> str:
    r"""One line. It is cut only once it is masked, since half a secret would not be recognised.

    >>> printable("\x1b[31mpassword=correct-horse\nnext line", 23)
    'password=[masked] next…'
    """
    text = without_secrets(" ".join(decode(text.encode(errors="replace")).expandtabs(4).splitlines()))
    return text if len(text) <= longest else text[: longest - 1] + "…"


class Screen:
    def __init__(self, file: IO[str]) -> None:
        self._console = Console(file=file, highlight=False)
        self.width = self._console.width if self._console.is_terminal else None
        """None in a pipe, where lines stay whole for `grep`."""

    def wrap(self, head: Text, body: Text, indent: int) -> Iterable[Text]:
        """`body` behind `head`, and going on under it at `indent`."""
        if self.width is None or len(head) + len(body) <= self.width:
            return [head + body]
        # The first line is shorter or longer than the others by what the head takes.
        filler = max(0, len(head) - indent)
        first, *rest = (Text("x" * filler) + body).wrap(self._console, max(self.width - indent, 20), overflow="fold")
        return [head + first[filler:], *(Text(" " * indent) + line for line in rest)]

    def print(self, lines: Iterable[Text]) -> None:
        whole = list(lines)
        for line in whole:
            line.rstrip()
        self._console.print(Text("\n").join(whole), soft_wrap=True)
