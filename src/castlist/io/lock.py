"""One run at a time in an output folder."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from castlist.errors import CastlistError


@contextmanager
def locked(folder: Path, patience: float = 0, *, name: str = ".castlist-lock") -> Iterator[None]:
    """Makes the folder, and takes it away again if it stays empty. The system frees a killed run's lock."""
    lock = FileLock(folder / name, timeout=patience)
    with writing_to(folder):
        missing = [path for path in (folder.absolute(), *folder.absolute().parents) if not path.exists()]
        if not (missing[-1].parent if missing else folder).is_dir():
            raise cannot_write(folder, "a file is in the way")
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    try:
        yield
    finally:
        with suppress(OSError):
            (folder / name).unlink()  # While it is held: whoever waits for this file sees that it is gone.
        lock.release()
        with suppress(OSError):
            for path in missing:
                path.rmdir()


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Turns the system's faults into messages."""
    try:
        yield
    except Timeout as error:
        raise CastlistError(f"Another run is writing to {folder}. Wait for it, or choose another folder.") from error
    except OSError as error:
        raise cannot_write(folder, error.strerror) from error


def cannot_write(folder: Path, cause: str | None) -> CastlistError:
    return CastlistError(f"Cannot write to {folder}: {cause}. Mend that, or choose another output folder.")
