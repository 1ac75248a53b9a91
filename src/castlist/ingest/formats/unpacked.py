"""An EPUB that lies unpacked in a folder, as Apple Books keeps them."""

import io
import os
import zipfile
from pathlib import Path

from castlist.ingest.formats.epub import CONTAINER
from castlist.ingest.limits import MOST_ARCHIVE_ENTRIES, MOST_BYTES, check_limit


def is_unpacked_epub(path: Path) -> bool:
    return os.path.isfile(path / CONTAINER)  # noqa: PTH113 - Path.is_file raises for a folder that is closed to us.


def pack(folder: Path) -> bytes:
    """The folder as a zip archive, the same bytes for the same files. Links are not followed."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in _file_names(folder):
            check_limit(content.tell() + (folder / name).stat().st_size, MOST_BYTES, "bytes")
            archive.writestr(zipfile.ZipInfo(os.fsencode(name).decode(errors="replace")), (folder / name).read_bytes())
    return content.getvalue()


def _file_names(folder: Path) -> list[str]:
    names = []
    for parent, _, files in os.walk(folder):
        paths = [Path(parent, name) for name in files if not name.startswith(".")]
        names += [path.relative_to(folder).as_posix() for path in paths if path.is_file() and not path.is_symlink()]
        check_limit(len(names), MOST_ARCHIVE_ENTRIES, "files in an archive")
    return sorted(names)
