"""The file that says what a model folder holds."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from castlist.errors import CastlistError

FORMAT = 1
MANIFEST = "model.json"


def write_manifest(folder: Path, labels: Sequence[str], weights: str, **details: str) -> None:
    sha256 = hashlib.sha256((folder / weights).read_bytes()).hexdigest()
    manifest = {"format": FORMAT, "labels": list(labels), "sha256": sha256, **details}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


def read_manifest(folder: Path, labels: Sequence[str] | None) -> dict[str, Any]:
    """With `labels`, a model that has others is refused."""
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        is_usable = manifest["format"] == FORMAT and manifest["labels"] == list(labels or manifest["labels"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise unloadable(folder) from error
    if not is_usable or "sha256" not in manifest:
        raise CastlistError(f"The model in {folder} is for another task or a later castlist. Train it again.")
    return manifest


def unloadable(folder: Path) -> CastlistError:
    return CastlistError(f"Cannot load a model from {folder}. Make one with `castlist train`.")
