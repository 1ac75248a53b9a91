"""The file that says what a model folder holds."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from castlist.errors import CastlistError

FORMAT = 1
MANIFEST = "model.json"

Features = Mapping[str, Sequence[str]]  # the names of a model's inputs, by group and in order

# What `castlist train` needs besides the novels, for the models that have features.
_LABEL_OPTIONS = {"reader": "--stretches labels/reader", "pairs": "--trees labels/relations.csv"}


def write_manifest(
    folder: Path, labels: Sequence[str], *weights: str, features: Features | None = None, **details: str
) -> None:
    sha256 = hashlib.sha256(b"".join((folder / name).read_bytes() for name in weights)).hexdigest()
    named = {"features": _listed(features)} if features else {}
    manifest = {"format": FORMAT, "labels": list(labels), "sha256": sha256, **details, **named}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def read_manifest(folder: Path, labels: Sequence[str] | None, features: Features | None = None) -> dict[str, Any]:
    """With `labels` or `features`, a model that has others is refused."""
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        is_usable = manifest["format"] == FORMAT and manifest["labels"] == list(labels or manifest["labels"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise unloadable(folder) from error
    if not is_usable or "sha256" not in manifest:
        raise CastlistError(f"The model in {folder} is for another task or a later castlist. Train it again.")
    if features and manifest.get("features") != _listed(features):
        command = f"castlist train NOVELS --out {folder.parent} --only {folder.name} {_LABEL_OPTIONS[folder.name]}"
        raise CastlistError(
            f"The model in {folder} learnt from other features than this castlist gives it. "
            f"Move it away to use the shipped one, or make a new one: {command}"
        )
    return manifest


def _listed(features: Features) -> dict[str, list[str]]:
    return {group: list(names) for group, names in features.items()}


def unloadable(folder: Path) -> CastlistError:
    return CastlistError(f"Cannot load a model from {folder}. Make one with `castlist train`.")
