"""accelerate dispatches an IterableDataset's batches, which hold strings. Needs accelerate."""

import argparse
from collections.abc import Iterator

from postmortem.scripts.answers import require
from postmortem.scripts.rebuild import rebuild

CAUSES = ("strings-in-dispatched-batches",)


def main(options: argparse.Namespace) -> None:
    require("accelerate")
    from accelerate import Accelerator, DataLoaderConfiguration
    from torch.utils.data import DataLoader, IterableDataset

    class Prompts(IterableDataset[dict[str, str]]):
        def __iter__(self) -> Iterator[dict[str, str]]:
            return iter([{"prompt": "Hi"}, {"prompt": "Hello"}] * 4)

    configuration = DataLoaderConfiguration(dispatch_batches=False if options.fixed else None)
    for batch in Accelerator(dataloader_config=configuration).prepare(DataLoader(Prompts(), batch_size=2)):
        print(batch)


if __name__ == "__main__":
    rebuild(main, argparse.ArgumentParser(description=__doc__))
