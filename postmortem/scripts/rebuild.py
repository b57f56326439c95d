"""Run a repro, broken or fixed."""

import argparse
import sys
from collections.abc import Callable
from functools import partial

from postmortem.scripts.answers import answer, count_gpus, say
from postmortem.scripts.ranks import Rank, run_ranks
from postmortem.scripts.tasks import Tasks

REPRO_SECONDS = 120


def rebuild(main: Callable[[argparse.Namespace], None], parser: argparse.ArgumentParser, gpus: int = 0) -> None:
    """Call `main` in this process. It runs on the CPU if it needs no `gpus` and finds none."""
    options = _options(parser)
    options.device = "cuda" if count_gpus(at_least=gpus) else "cpu"
    say(f"DEVICE {options.device}")
    main(options)


def rebuild_ranks(
    main: Callable[[argparse.Namespace, Rank], None],
    parser: argparse.ArgumentParser,
    ranks: int,
    needs_gpus: bool = False,
    **settings: str,
) -> None:
    """Call `main` in each of `ranks` processes, or in one for each of a launcher's tasks."""
    options, tasks = _options(parser), Tasks()
    gpus = tasks.gpus_for(ranks, most=ranks if tasks.count == 1 else 1)
    device = "cpu" if gpus[0][0] is None else "cuda"
    if needs_gpus and device == "cpu":
        answer("not-testable", f"needs {ranks} GPUs, and torch sees {len(tasks.survey.visible)} here")
    say(f"DEVICE {device}")
    ending = run_ranks(partial(_repro_rank, main, options), tasks.places(gpus), False, **settings)
    if ending.state in ("hung", "unstarted"):
        answer("not-testable", f"its ranks {ending.detail}", device)
    sys.exit(ending.state != "passed")


def _options(parser: argparse.ArgumentParser) -> argparse.Namespace:
    parser.add_argument("--fixed", "--mended", action="store_true", help="run the version without the fault")
    return parser.parse_args()


def _repro_rank(main: Callable[[argparse.Namespace, Rank], None], options: argparse.Namespace, rank: Rank) -> None:
    say(f"[rank {rank.number}] world size {rank.size}, on {rank.device.type}")
    rank.begin("the repro", REPRO_SECONDS)
    main(options, rank)
    if options.fixed:
        rank.leave()
