"""The words that name nobody. Replacing one of them wherever it stands would damage the diagnosis."""

import re
from functools import cache

from postmortem.knowledge.load import bundled_causes, shared_steps

_FOLDERS = """
    anaconda api app appdata apps archive artifacts autofs base beegfs bin bld build cache cfs checkpoint checkpoints
    ckpt ckpts cluster code conda config configs content cpfs cuda cufft data dataset datasets debug default desktop dev
    dist distributed documents download downloads efs env envs epoch etc eval examples exp experiments extensions files
    final fs fsx global gpfs group groups hf home homes hpc hub huggingface images include index inductor input inputs
    iter job jobs kaggle last latest lib libs linux local log logs lustre main mambaforge media miniconda miniforge ml
    mnt model models modules nas nccl net nfs nsight nvidia nvme opt out output outputs packages path pfs pip proj
    project projects pscratch public pyenv python pytorch raid rank ray repo repos results rocm root run runs save saved
    sbin scratch scripts sd shard shards share shared shm site slurm slurmd snapshots software spool src srv ssd step
    storage store sw temp test tests tmp to tools torch torchelastic torchinductor trace train training triton u user
    users usr utils uv val valid var venv volumes wandb weights work working workspace
"""
_OTHERS = """
    bf16 c10 c10d cu11 cu12 cu13 fp16 fp32 fp64 int32 int64 sm70 sm75 sm80 sm86 sm89 sm90 x86
    address assistant compute controller dir head host launcher login master name node server worker
    aim clearml comet etcd minio mlflow mysql neptune postgres prometheus redis tensorboard
    allenai deepseek eleutherai facebook google llama meta microsoft mistralai openai qwen
"""
_SHARED_ACCOUNTS = "admin azureuser ec2-user git guest jenkins jovyan nobody none null runner ubuntu unknown"
_FOLDER_WORDS = frozenset(_FOLDERS.split())
_NUMBERED_ACCOUNT = re.compile(r"(?:u|user|group|proj|project|hpc|ml)[_-]?\d+", re.IGNORECASE)
FILE_ENDINGS = (
    r"log|txt|out|err|stdout|stderr|[eo]\d+|jsonl?|ya?ml|toml|csv|gz|zst|xz|bz2|tar|zip|py[cx]?|ipynb|sh|c|cc|cpp|cuh?|h"
    r"|hpp|so[.\d]*|pth?|pkl|bin|idx|ckpt|distcp|safetensors|np[yz]|h5|arrow|parquet|lock|tmp|png|jpe?g|wav|mp4|conf|md"
)


def names_nobody(user: str) -> bool:
    """Whether it is an account that many share, or a folder that only stands beside the homes."""
    return user.lower() in _SHARED_ACCOUNTS.split() or (is_of_folder_words(user) and not user.isdigit())


def is_a_file_name(name: str) -> bool:
    """By its ending alone, since `jane.doe` is none."""
    return re.search(rf".\.(?:{FILE_ENDINGS})(?:\.\d+)?$", name) is not None


def is_of_folder_words(name: str) -> bool:
    """Whether it is made of numbers and of what anyone would call a folder.

    >>> [is_of_folder_words(name) for name in ("checkpoint-500", ".cache", "miniconda3", "user7", "jdoe_runs")]
    [True, True, True, False, False]
    """
    return _FOLDER_WORDS.issuperset(_words_in(name)) and not _NUMBERED_ACCOUNT.fullmatch(name)


def is_of_common_words(name: str) -> bool:
    is_common_throughout = all(len(word) > 2 and is_common(word) for word in _words_in(name))
    return is_common_throughout and not _NUMBERED_ACCOUNT.fullmatch(name)


def _words_in(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", name.lower())


def is_common(word: str) -> bool:
    """Whether logs or reports use it in a sense of its own, as they do `max`, `adam` and `master`."""
    return len(word) < 3 or word.lower() in _vocabulary() or re.fullmatch(r"[\d.]+(?:-[\d.]+){0,2}", word) is not None


@cache
def _vocabulary() -> frozenset[str]:
    """A site's own causes are left out, since they may well name its people and hosts."""
    texts = [_FOLDERS, _OTHERS, _SHARED_ACCOUNTS, *(step.do for steps in shared_steps().values() for step in steps)]
    for cause in bundled_causes().values():
        texts += cause.title, cause.summary, cause.why, *cause.own_steps, *cause.phrases
    return frozenset(re.findall(r"[a-z]+", " ".join(texts).lower())) | frozenset(_OTHERS.split())
