"""Spreading work over the processor's cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait


def core_count() -> int:
    """The cores that this process may use. ANYRAY_CORES sets it where a container's quota is lower."""
    if (given := os.environ.get("ANYRAY_CORES", "")).isdigit():
        return max(1, int(given))
    return os.process_cpu_count() or 1


def batches(count: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def thread_map[T, R](work: Callable[[T], R], items: Iterable[T], workers: int | None = None) -> Iterator[R]:
    """`map` on threads, in order. It reads only a little ahead, so memory stays bounded."""
    workers = workers or core_count()
    pending: deque[Future[R]] = deque()
    with ThreadPoolExecutor(workers) as pool:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def interleave[R](jobs: Iterable[Iterator[R]], workers: int) -> Iterator[R]:
    """Advance several long jobs in turns on a few threads, and yield what they yield.

    Five jobs keep two cores busy to the end, and an error or Ctrl-C stops them all within one turn.
    """
    with ThreadPoolExecutor(workers) as pool:
        turns = {pool.submit(next, job, None): job for job in jobs}
        while turns:
            for turn in wait(turns, return_when=FIRST_COMPLETED).done:
                job, value = turns.pop(turn), turn.result()
                if value is not None:
                    turns[pool.submit(next, job, None)] = job
                    yield value
