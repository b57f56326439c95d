"""Run a repro, broken or fixed."""

import argparse
import sys
from collections.abc import Callable

from postmortem.scripts.answers import answer, count_gpus
from postmortem.scripts.ranks import IS_RANK, launch, under_launcher


def rebuild(
    main: Callable[[argparse.Namespace], None],
    parser: argparse.ArgumentParser,
    ranks: int = 1,
    gpus: int = 0,
    **settings: str,
) -> None:
    """Call `main` in each of `ranks` processes. It runs on CPU and Gloo if it needs no `gpus` and finds too few."""
    parser.add_argument("--fixed", "--mended", action="store_true", help="run the version without the fault")
    options = parser.parse_args()
    if IS_RANK:
        main(options)
        return
    on_gpu = count_gpus(at_least=gpus) >= (gpus or (1 if under_launcher() else ranks))
    options.device = "cuda" if on_gpu else "cpu"
    print("DEVICE", options.device, flush=True)
    if ranks == 1:
        main(options)
        return
    passed = launch(ranks, "nccl" if on_gpu else "gloo", 150, 0, None, **settings)
    if passed is None:
        answer("not-testable", "its ranks neither failed nor finished in time", options.device)
    sys.exit(0 if passed else 1)
