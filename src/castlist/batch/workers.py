"""Where jobs run: in processes on this machine, or on a Dask cluster. Both run a job again if its worker dies."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from queue import SimpleQueue

from castlist.batch.job import Done, Job, do
from castlist.batch.processes import Processes
from castlist.errors import CastlistError

logger = logging.getLogger(__name__)

_DIED = "Its worker died each time, perhaps for want of memory. Try it with fewer workers."
_TRIES = 2
_CONNECTION_SECONDS = 10


@dataclass(frozen=True)
class Workers:
    submit: Callable[[Job], "Future[Done | str]"]
    count: Callable[[], int]
    outcome: Callable[["Future[Done | str]"], Done | str] = Future.result


@contextmanager
def local_workers(count: int) -> Iterator[Workers]:
    """Each worker is a pool of its own, since one death breaks a whole pool."""
    with ThreadPoolExecutor(count) as threads, Processes() as processes:
        idle: SimpleQueue[Executor] = SimpleQueue()
        for _ in range(count):
            idle.put(processes.start())

        def run(job: Job) -> Done | str:
            worker = idle.get()
            try:
                for _ in range(_TRIES):
                    try:
                        return worker.submit(do, job).result()
                    except BrokenExecutor:
                        worker = processes.start()
                return _DIED
            finally:
                idle.put(worker)

        yield Workers(lambda job: threads.submit(run, job), lambda: count)


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
    except ModuleNotFoundError as error:
        raise CastlistError("A scheduler needs Dask. In castlist's folder, run: pip install '.[cluster]'") from error
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # It logs a traceback for each fault that is told here.
    lost = CastlistError(f"No Dask scheduler answers at {address}. Start it, and run this again to go on.")
    try:
        client = Client(address, timeout=_CONNECTION_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise lost from error

    def count() -> int:
        try:
            return sum(client.nthreads().values())
        except (OSError, AttributeError) as error:  # The client drops its scheduler when the connection ends.
            raise lost from error

    def outcome(future: "Future[Done | str]") -> Done | str:
        try:
            return future.result()
        except KilledWorker:
            return _DIED
        except CancelledError as error:
            raise lost from error
        except Exception as error:
            raise CastlistError(f"The cluster failed: {error!r}. Mend it, and run this again to go on.") from error

    with client:
        if not count():
            logger.warning("The scheduler has no workers yet. Waiting for one.")
        executor = client.get_executor(pure=False)
        yield Workers(lambda job: executor.submit(do, job), count, outcome)
