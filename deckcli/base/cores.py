"""Shares tasks among the cores, by forking. The results come in order, as they would on one core.

`multiprocessing` would take longer to load than a short run gains, and waits for ever on a worker
that is killed.
"""

import io
import os
import pickle
import select
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import suppress
from typing import Any, NoReturn, TypeVar

from deckcli.base import progress
from deckcli.base.errors import DeckcliError

Task = TypeVar("Task")
Result = TypeVar("Result")

_WORKER_LOST = "a process that was sharing the work has died, perhaps for lack of memory"


def usable_cores() -> int:
    """Forking is safe only on Linux, and only while no other thread may hold a lock."""
    if sys.platform != "linux":
        return 1
    threads = [each for each in threading.enumerate() if each.name != progress.DRAWING_THREAD]
    if len(threads) > 1:
        return 1
    return len(os.sched_getaffinity(0))


def map_on_cores(
    work: Callable[[Task], Result], tasks: Iterable[Task], most_cores: int
) -> Generator[Result, None, None]:
    """Like `map`. Close the generator to end the work early.

    Tasks and results are pickled, so they must hold no cards, which compare by identity. `work`
    is inherited, with all that it refers to.
    """
    cores = min(usable_cores(), most_cores)
    workers: list[_Worker] = []
    try:
        if cores > 1:
            _start_workers(workers, work, cores)
        if workers:
            yield from _share_out(tasks, workers)
        else:
            yield from map(work, tasks)
    finally:
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.clear_away()


class _Worker:
    """A forked process that does one task at a time."""

    def __init__(self, work: Callable[[Any], Any], others: Sequence["_Worker"]) -> None:
        tasks_out, tasks_in = os.pipe()
        results_out, results_in = os.pipe()
        self._tasks = os.fdopen(tasks_in, "wb")
        self._results = os.fdopen(results_out, "rb")
        try:
            self._process_id = _fork()
            if self._process_id == 0:
                _serve(work, tasks_out, results_in, inherited=[self, *others])
        finally:
            os.close(tasks_out)
            os.close(results_in)

    def fileno(self) -> int:
        """What to wait on for its result."""
        return self._results.fileno()

    def send(self, task: object) -> None:
        try:
            pickle.dump(task, self._tasks, pickle.HIGHEST_PROTOCOL)
            self._tasks.flush()
        except BrokenPipeError:
            raise DeckcliError(_WORKER_LOST) from None

    def receive(self) -> Any:
        try:
            result, error = pickle.load(self._results)
        except (EOFError, pickle.UnpicklingError):
            raise DeckcliError(_WORKER_LOST) from None
        if error is not None:
            raise error
        return result

    def close_pipes(self) -> None:
        with suppress(BrokenPipeError):  # part of a task was still to be sent
            self._tasks.close()
        self._results.close()

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            os.kill(self._process_id, signal.SIGKILL)

    def clear_away(self) -> None:
        with suppress(ChildProcessError):  # a program that ignores SIGCHLD has none to wait for
            os.waitpid(self._process_id, 0)
        self.close_pipes()


def _start_workers(workers: list[_Worker], work: Callable[[Any], Any], count: int) -> None:
    """Ctrl-C waits until each is on the list. They keep it blocked, as the parent ends them."""
    usual_signals = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        with suppress(OSError):  # the system has no more processes to spare, and fewer will do
            for _ in range(count):
                workers.append(_Worker(work, others=workers))
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual_signals)


def _fork() -> int:
    with warnings.catch_warnings():
        # Python warns of the thread that draws progress, whose locks a worker never takes.
        warnings.simplefilter("ignore", DeprecationWarning)
        return os.fork()


def _serve(
    work: Callable[[Any], Any], tasks_out: int, results_in: int, inherited: Sequence[_Worker]
) -> NoReturn:
    """A worker's whole life. If the parent dies, the pipes close and that ends it."""
    try:
        for worker in inherited:
            worker.close_pipes()
        tasks = os.fdopen(tasks_out, "rb")
        results = os.fdopen(results_in, "wb")
        while True:
            results.write(_pickled(_outcome(work, pickle.load(tasks))))
            results.flush()
    finally:
        os._exit(0)  # it must neither return to the caller, nor flush the parent's output


class _ResultPickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """Rebuilds a named tuple without running Python code, as a large check has very many."""
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            return tuple.__new__, (type(value), tuple(value))
        return NotImplemented


def _pickled(outcome: object) -> bytes:
    buffer = io.BytesIO()
    _ResultPickler(buffer, pickle.HIGHEST_PROTOCOL).dump(outcome)
    return buffer.getvalue()


def _outcome(work: Callable[[Any], Any], task: object) -> tuple[Any, Exception | None]:
    try:
        return work(task), None
    except MemoryError:
        return None, MemoryError()
    except DeckcliError as error:
        return None, DeckcliError(str(error))
    except Exception as error:
        return None, DeckcliError(f"part of the work failed: {error!r}")


def _share_out(tasks: Iterable[Any], workers: Sequence[_Worker]) -> Generator[Any, None, None]:
    numbered_tasks = enumerate(tasks)
    next_task = next(numbered_tasks, None)
    idle = list(workers)
    task_numbers: dict[_Worker, int] = {}
    early_results: dict[int, Any] = {}
    due = 0
    while True:
        while idle and next_task is not None:
            worker = idle.pop()
            task_numbers[worker], task = next_task
            worker.send(task)
            next_task = next(numbered_tasks, None)  # made ready while the workers are busy
        while due in early_results:
            yield early_results.pop(due)
            due += 1
        if not task_numbers:
            return
        for worker in _wait_for_any(list(task_numbers)):
            early_results[task_numbers.pop(worker)] = worker.receive()
            idle.append(worker)


def _wait_for_any(workers: Sequence[_Worker]) -> list[_Worker]:
    """Those that have a result, or have died."""
    poller = select.poll()
    for worker in workers:
        poller.register(worker, select.POLLIN)
    ready = {descriptor for descriptor, _ in poller.poll()}
    return [worker for worker in workers if worker.fileno() in ready]
