"""Bounds on what one input may cost. Each lies well above real use; docs/input.md lists them."""

LINE_LENGTH = 16_000
"""Characters of one line that are read."""

CITATION_LENGTH = 2_000
"""Characters of one line that a report quotes."""

TRACEBACK_FRAMES = 400
"""Frames kept of one traceback: the outermost and the innermost."""

RANKS = 1 << 20
"""A rank or a world size beyond this is a garbled number."""

LINES = 1_000_000
"""Lines of one file that are parsed: half from its start, half from its end. 16,384 ranks in one file give 400,000."""

SHAPES = 50_000
"""The same for lines that differ in more than their numbers, each of which a parser may have to see."""

KEPT_BYTES = 128 << 20
"""Bytes of one file that the scan hands on, apart from the file's tail."""

FILES = 200_000
"""In the paths given, and in one archive."""

UNPACKED_BYTES = 200 << 30
PACKED_LINE = 512 << 20
"""Bytes without a line's end, beyond which a compressed file is taken for no log."""

DUMP_BYTES = 256 << 20
"""Size of one Flight Recorder dump."""

EXPORT_BYTES = 128 << 20
"""Size of an export that is one JSON document, and so is held in memory."""

NESTING = 3
"""Layers of archive and compression: a .gz inside a .tar.gz has three."""

JSON_DEPTH = 40
"""Levels of an export's JSON in which records are looked for."""

JSON_FAULTS = 50
"""Damaged places in one JSON document, after each of which its next value is looked for."""

SAMPLES = 100
"""Of one process in a snapshot."""

POD_RANKS = 1024
"""More GPUs or processes in one pod are a garbled number."""

POD_NAME = 1024
"""Characters of a name or a reason in kubectl's JSON. Kubernetes allows no more."""
