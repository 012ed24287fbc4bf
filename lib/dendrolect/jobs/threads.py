"""Using several cores for work that releases the GIL, as compiled loops and NumPy do."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")
# Each task under way takes memory, and more than four would mostly wait for the GIL.
CORES = min(os.cpu_count() or 1, 4)


def in_threads(job: Callable[[Task], Result], tasks: Iterable[Task], is_large: bool = True) -> Iterator[Result]:
    """As `map`. Only a few tasks are taken ahead, so there may be no end of them, and a job can be stopped."""
    if not is_large:
        yield from map(job, tasks)
        return
    with ThreadPoolExecutor(CORES) as pool:
        running = deque[Future[Result]]()
        for task in tasks:
            running.append(pool.submit(job, task))
            if len(running) > CORES:
                yield running.popleft().result()
        yield from (future.result() for future in running)
