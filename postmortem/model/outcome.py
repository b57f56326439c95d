"""Which errors the job lived through."""

from collections import defaultdict

from postmortem.model.build import Scene
from postmortem.model.logfile import earliest, precedes, time_of
from postmortem.normalise.line import Line
from postmortem.normalise.times import seconds_between
from postmortem.parse.events import (
    Cancelled,
    ClosingError,
    Communicator,
    Event,
    Exit,
    FatalError,
    Finished,
    LauncherSignalled,
    Message,
    Progress,
    Raised,
    Timeout,
)

_LONGEST_WAIT = 6 * 3600
_BUFFERED_STEPS = 200
"""Python buffers 8 kB of stdout, which a dying rank writes out after its traceback. They hold fewer steps than this."""


class Recovery:
    def __init__(self, scene: Scene) -> None:
        events = scene.events
        self._steps: dict[str, list[Progress]] = defaultdict(list)
        for step in events.of(Progress):
            if step.activity is None:
                self._steps[step.at.file].append(step)
        self._last_timed = [step for steps in self._steps.values() for step in steps[-1:] if step.at.time][:64]
        self._last_advance = {step.at.file: step.at.order for step in events.of(Progress) if step.advances > 2}
        self._finishes = {finish.at.file: finish.at for finish in events.of(Finished)}
        """The last of each file."""
        self._true_finishes = [
            finish.at for finish in events.of(Finished) if finish.at.time or scene.roster.rank_of(finish) is not None
        ]
        """A batch script's echo says `finished` whatever happened, so the word must come from a rank or a launcher."""
        self._closing = {error.at for error in events.of(ClosingError)}
        self._set_up = {
            (line.at.file, line.at.writer.pid): line.at.order
            for line in events.of(Communicator)
            if line.stage == "COMPLETE" and line.at.writer.pid
        }
        deaths = [time for kind in (Timeout, Exit) for event in events.of(kind)[:1] if (time := time_of(event))]
        self._death = earliest(deaths) if deaths else None
        self.died = (
            any(exit_.code != 0 for exit_ in events.of(Exit))
            or any(raised.fate == "fatal" for raised in events.of(Raised))
            or events.has(Timeout, Cancelled, LauncherSignalled, FatalError)
            or bool(scene.waits)
        )
        """Whether anything proves that the attempt failed."""
        self.ended_well = bool(self._finishes) and not self.died

    def survived(self, event: Event) -> bool:
        """Whether training went on, or ended well, after an error. Other output after it proves nothing."""
        fate = event.fate if isinstance(event, Raised) else "caught"
        if fate in ("fatal", "ignored"):
            return fate == "ignored"
        if isinstance(event, ClosingError) and (self._finishes or (self._steps and event.at.file not in self._steps)):
            return True  # too weak a sign to set against any sign of health
        if isinstance(event, ClosingError) and self._last_advance.get(event.at.file, -1) > event.at.order:
            return True
        if isinstance(event, Message) and (self._came_up_after(event.at) or self._is_old(event.at)):
            return True
        return self.trained_after(event.at, strict=fate == "likely_fatal") or (
            self.ended_well and (fate == "caught" or any(precedes(event.at, finish) for finish in self._true_finishes))
        )

    def closes_the_log(self, line: Line) -> bool:
        """Whether a line is the error in which a file ends that had told of finishing, with no step after it."""
        if line not in self._closing or line.file not in self._finishes:
            return False
        steps = (step.at for step in self._steps.get(line.file, ()))
        return all(earlier.order < line.order for earlier in (self._finishes[line.file], *steps))

    def _is_old(self, line: Line) -> bool:
        """Whether a line is from long before the job's end, as those of a kernel log that was pasted in can be."""
        return bool(line.time and self._death and seconds_between(line.time, self._death) > _LONGEST_WAIT)

    def _came_up_after(self, line: Line) -> bool:
        """Whether NCCL completed its set-up in this process after the line, or the line's job trained to its end."""
        completed = self._set_up.get((line.file, line.writer.pid or 0), -1) > line.order
        before_any_step = not any(step.at.order < line.order for step in self._steps.get(line.file, ())[:1])
        elsewhere = next((finish for finish in self._finishes.values() if finish.file != line.file), None)
        return completed or bool(before_any_step and self._steps and elsewhere and not precedes(elsewhere, line))

    def trained_after(self, line: Line, *, strict: bool) -> bool:
        """`strict`: the error would have ended its process, so steps that were merely flushed after it do not count."""
        later = [step for step in self._steps.get(line.file, ())[-64:] if step.at.order > line.order]
        if line.time:
            later += [step for step in self._last_timed if step.at.file != line.file and precedes(line, step.at)]
        return any(self._is_new(step, line, strict) for step in later) or (
            not strict and len(later) > 2 and not self.died
        )

    def _is_new(self, step: Progress, error: Line, strict: bool) -> bool:
        if step.at.time and error.clock:
            age = seconds_between(error.clock, step.at.time)
            if age < 0:
                return False
            if error.time or not strict:
                return step.advances > 1 or age > 60
        if step.bar:  # a bar is never buffered, but is drawn once more as its process ends
            return step.advances > 2
        return step.advances > (_BUFFERED_STEPS if strict and self.died else 1)
