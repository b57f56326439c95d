"""The settings that a run printed: its environment, its arguments and its configuration."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from postmortem.compare.facts import versions_in
from postmortem.compare.run import Said


def _any_word(patterns: str) -> re.Pattern[str]:
    """A pattern that finds any of these words in a name, as `_words` writes it."""
    return re.compile(rf"(?<![^_])(?:{'|'.join(patterns.split())})(?![^_])")


_FROM_ENVIRONMENT = re.compile(r"NCCL INFO (NCCL_\w+) set by environment to (\S*?)\.?$")
_VALUE = r"""(?P<value>"[^"]*"|'[^']*'|\[[^\]]*\]|\([^()]*\)|[^\s,;|(){}]+(?:,[^\s,;|(){}=]+(?![^\s,;|(){}]))*)"""
_NAME = r"(?<![\w./-])[A-Za-z_][\w./-]*"
_FORMS = [
    re.compile(rf"(?P<name>{_NAME}) \.{{3,}} ?(?P<value>\S.*)"),  # Megatron and DeepSpeed
    re.compile(rf"(?:(?<= )|^)--(?P<name>[A-Za-z][\w.-]*)[ =](?!--){_VALUE}"),
    re.compile(rf"(?P<name>{_NAME})=(?!=|[\w.]+\(){_VALUE}"),
    re.compile(
        rf"(?P<name>{_NAME}(?: [A-Za-z&][\w./-]*){{0,5}}(?: \([^()]{{1,60}}\))?)['\"]?(?: *:| +=) +{_VALUE}"
        r"(?= *(?:$|[,;|}])| +[\w-]+: )"
    ),
]
_LEVEL = re.compile(r"^(?:INFO|DEBUG)\b ?")
_VARIABLE = re.compile(r"[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+")
_NAMES_THE_RUN = _any_word(r"run job jobid exp experiment session trial ^name$")
_OF_ONE_RUN = _any_word(
    r"p?pids? tid (?<!model_)ids? uuid guid hash seeds? ports? addr address ip url uri endpoint init_method user tags? "
    r"hosts? hostname nodes? node_?list nodename master pod container (?<!lora_)ranks? (?<!per_)device world_size "
    r"wandb tensorboard version slurm\w* pmix? ompi pbs ssh xdg dbus torchelastic rdzv pwd cwd oldpwd te?mp(?:dir)? "
    r"(?:out|output|save|logs?|logging|cache|work|working|results?|checkpoints?|ckpt|dump)_?(?:dir\w*|path|file) "
    r"comm stdout stderr to$ ^(?:out|output|save|load|log|dir|path|file|checkpoint|config|info|warning|error|note|)$"
)
_MEASURED = _any_word(
    r"\w*time timestamp date start(?:ed)? end(?:ed)? elapsed took duration eta latency speed throughput ms secs? "
    r"seconds free used usage available allocated reserved peak mem memory rss util\w* t?flops mfu bandwidth busbw "
    r"(?<!grad_)acc accuracy score ppl perplexity mean std avg sum checksum best final (?<!grad_)norm loss$ power "
    r"loaded saved sample prompt text response ^(?:grad_norm|step|iter|iteration|epoch)$"
)
_SECRET = _any_word(
    r"[a-z]*key \w*secret\w* pass(?:word|wd|phrase)? credentials? auth\w* cookie dsn (?<!os_)(?<!pad_)[a-z]*token"
)
_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d*)?(?:[eE][-+]?\d+)?")
_MEASUREMENT = re.compile(r"-?\d*\.\d*(?:s|ms|[KMG]i?B|%)|-?(?:[1-9]\d*\.\d{3,}|\d{2,}\.\d*[1-9]|0\.0*[1-9]\d{3,})")
_VOLATILE = re.compile(
    r"""(?x)
      (?:/te?mp|/dev/shm|/var/folders|/run/user)/\S* | \btmp\w{6,}
    | 0x[0-9a-f]+ | (?=[a-f]{0,8}\d)(?=\d{0,8}[a-f])[0-9a-f-]{8,} | GPU-[\w-]+
    | 20\d\d[-/_]?\d\d[-/_]?\d\d (?:[T_ -]?\d[\d:._-]{3,})? | \d\d:\d\d:\d\d
    | \d+(?:\.\d+){3} | (?<=\w):\d{4,5}\b
    | (?<=[/_-])\d{5,} | (?<![a-z])(?:run|job)s?[/_-]?[\w-]+
    """
)


class Setting(NamedTuple):
    value: str
    essence: str | float
    """The value in a form that is equal for different spellings, such as 1e-4 and 0.0001."""


def settings(lines: list[Said]) -> dict[str, Setting | None]:
    """The run's settings by name, environment variables first.

    A name with several values has None, since it belongs to several things. What a script prints after its first step
    is taken for a result, and not a setting.
    """
    names = run_names(lines)
    found: dict[str, dict[str | float, str]] = defaultdict(dict)
    for line, step in lines:
        versions = {version for _, version in versions_in(line.text)} if not step else set()
        for name, value in settings_in(line.text):
            if (not step or _VARIABLE.fullmatch(name)) and value not in versions and _is_a_choice(name, value):
                found[name].setdefault(_essence(value, names), value)
    return {
        name: Setting(*found[name].popitem()[::-1]) if len(found[name]) == 1 else None
        for name in sorted(found, key=lambda name: not _VARIABLE.fullmatch(name))
    }


def run_names(lines: list[Said]) -> set[str]:
    """The names that a run gives itself. They also appear in its paths and its other lines."""
    pairs = (pair for line, step in lines if not step for pair in settings_in(line.text))
    return {value for name, value in pairs if len(value) > 3 and _NAMES_THE_RUN.search(_words(name))}


def settings_in(text: str) -> Iterator[tuple[str, str]]:
    """
    >>> list(settings_in("Namespace(lr=0.1, betas=(0.9, 0.95))")), list(settings_in("INFO >> Batch size = 8"))
    ([('lr', '0.1'), ('betas', '(0.9, 0.95)')], [('Batch size', '8')])
    """
    if "NCCL " in text and (stated := _FROM_ENVIRONMENT.search(text)):
        yield stated[1], stated[2]
    elif "NCCL INFO" not in text:
        for form in _FORMS:
            yield from ((_LEVEL.sub("", found["name"]), found["value"].strip("'\"")) for found in form.finditer(text))
            text = form.sub("|", text)


def from_environment(lines: Iterable[Said]) -> set[str]:
    """The variables that NCCL says it found set."""
    return {found[1] for line, _ in lines if (found := _FROM_ENVIRONMENT.search(line.text))}


def _essence(value: str, run_names: Iterable[str] = ()) -> str | float:
    """
    >>> _essence("1e-4") == _essence("0.0001"), _essence("/tmp/a1/x") == _essence("/tmp/b2/x")
    (True, True)
    """
    if _NUMBER.fullmatch(value):
        return float(value)
    if value.startswith("["):  # it may be a set, whose order differs from run to run
        value = ",".join(sorted(map(str.strip, value[1:-1].split(","))))
    for name in sorted(run_names, key=len, reverse=True):
        value = value.replace(name, "#")
    return _VOLATILE.sub("#", value).lower()


def is_secret(name: str) -> bool:
    return bool(_SECRET.search(_words(name)))


def _is_a_choice(name: str, value: str) -> bool:
    """Whether this is a real setting, and not a measurement or something that differs in every run, such as a port."""
    words = _words(name)
    if _VARIABLE.fullmatch(name) and name.startswith(("NCCL_", "TORCH_NCCL_", "PYTORCH_", "CUDA_")):
        return not name.endswith(("_FILE", "_ID", "_VERSION", "_ADDR", "_PORT", "_PATH"))
    is_noise = any(pattern.search(words) for pattern in (_NAMES_THE_RUN, _OF_ONE_RUN, _MEASURED))
    return not (is_noise or _MEASUREMENT.fullmatch(value))


def _words(name: str) -> str:
    """
    >>> _words("Total batchSize (per-GPU)")
    'total_batch_size_per_gpu'
    """
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", "_", name).lower().strip("_")
