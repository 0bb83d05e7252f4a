"""How summaries are written."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

DeviceName = Literal["auto", "cuda", "cpu"]


class SummariserConfig(Struct, frozen=True, kw_only=True):
    # "auto" is MTS where torch is installed, and extractive elsewhere; "mts" insists on it.
    method: Literal["auto", "mts", "extractive"] = "auto"
    device: DeviceName = "auto"
    weights: Path | None = None  # a file from `yearline train mts`, in place of the shipped one
    beam: int = 4
    batch_size: int = 64  # articles decoded at once
    threads: int = 1  # torch's CPU threads; more of them only fight the other workers
