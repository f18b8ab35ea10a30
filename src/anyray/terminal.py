"""What people see while they wait. All of it goes to standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console

# No markup or emoji codes: a machine may be called `[red]` or `:x:`.
console = Console(stderr=True, markup=False, emoji=False, highlight=False)


@contextmanager
def progress(what: str, total: int) -> Iterator[Callable[[int], None]]:
    """Show a bar with the time left, and yield the function that advances it.

    A log has no bars, so there it gets a line for each fifth of a job that takes a while.
    """
    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(elapsed_when_finished=True),
    )
    with bars.Progress(*columns, console=console, disable=not console.is_terminal) as bar:
        key = bar.add_task(what, total=total)
        task = bar.tasks[0]

        def advance(count: int) -> None:
            before = task.percentage // 20
            bar.advance(key, count)
            if bar.disable and task.percentage // 20 > before and (task.elapsed or 0) > 10:
                console.print(f"{what}: {task.percentage:.0f}%, {task.time_remaining or 0:.0f} s left")

        yield advance
