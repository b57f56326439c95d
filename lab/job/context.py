"""Who this rank is, and the notes that it leaves for the recorder."""

import os
import time
from datetime import timedelta
from pathlib import Path

import torch

from lab.scenario import Scenario

JOB = Scenario.from_json(os.environ["LAB_SCENARIO"])
RANK, WORLD, LOCAL_RANK = (int(os.environ[name]) for name in ("RANK", "WORLD_SIZE", "LOCAL_RANK"))
DEVICE = torch.device("cuda", LOCAL_RANK)
TIMEOUT = timedelta(seconds=JOB.timeout)
BATCH, WIDTH = 8, 256
NOTES = Path(os.environ["LAB_NOTES"])


def note(subject: str, text: str = "") -> None:
    (NOTES / f"{subject}-{RANK}").write_text(text)


def meet(subject: str) -> None:
    """Wait for all ranks without a collective, and so without a timeout that a busy machine could exceed."""
    note(subject)
    while len(list(NOTES.glob(f"{subject}-*"))) < WORLD:
        time.sleep(0.2)
