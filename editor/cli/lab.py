"""What the lab's commands share: their workers, the progress bar, Ctrl-C handling, and the output of results."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from editor.analysis import MAX_WORKERS
from game.app.command import Arguments, Parser, print_json
from game.app.signals import deferring_interrupts
from game.loading.files import write_atomically
from game.loading.problems import BadInput

if TYPE_CHECKING:
    from editor.analysis.executor import Executor
    from editor.analysis.summaries.parts import Summary

T = TypeVar("T")


def number(kind: type[int] | type[float], low: float, high: float) -> Callable[[str], float]:
    def parse(word: str) -> float:
        try:
            if low <= kind(word) <= high:
                return kind(word)
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{word!r} is not a {'whole ' * (kind is int)}number from {low:,} to {high:,}")

    return parse


def add_worker_arguments(parser: Parser) -> None:
    group = parser.add_mutually_exclusive_group()
    cores = min(MAX_WORKERS, os.cpu_count() or 1)
    group.add_argument(
        "--workers",
        type=number(int, 1, MAX_WORKERS),
        default=cores,
        metavar="N",
        help="processes (default: all cores)",
    )
    group.add_argument("--scheduler", metavar="ADDRESS", help="work on the Dask cluster at this address")


def add_lab_arguments(parser: Parser) -> None:
    add_worker_arguments(parser)
    parser.add_argument("--html", type=Path, metavar="FILE", help="write one page of tables and plots")


@contextmanager
def executor_of(args: Arguments, jobs: int) -> Iterator["Executor"]:
    """Yields the executor that the arguments ask for.

    A signal or the loss of the scheduler stops it. The error is raised after the block, so the block can report partial
    results.
    """
    from editor.analysis.executor import Executor

    executor = Executor(min(args.workers, jobs) if jobs > 1 else 0, args.scheduler)
    is_stoppable = executor.workers or executor.scheduler  # A single job in this process has no partial result.
    with deferring_interrupts(executor.stop) if is_stoppable else nullcontext():
        yield executor
    if executor.error:
        raise BadInput(executor.error)


def with_progress(results: Iterable[T], total: int, label: str) -> Iterable[T]:
    """Yields the results, and shows a progress bar on standard error if that is a terminal."""
    from rich.console import Console
    from rich.progress import track

    console = Console(file=sys.__stderr__)  # The bar needs its control codes, which `sys.stderr` would escape.
    return track(results, label, total, console=console, transient=True, disable=not sys.stderr.isatty())


def report_result(args: Arguments, summary: "Summary", document: dict[str, Any]) -> None:
    from editor.analysis.summaries.html_page import to_html

    if args.html:
        write_atomically(args.html, to_html(summary))
    if args.json:
        print_json(document)
    else:
        _print(summary)


def _print(summary: "Summary") -> None:
    import rich.table
    from rich.console import Console

    from editor.analysis.summaries.parts import SummaryTable

    console = Console(markup=False, emoji=False, color_system=None, width=None if sys.stdout.isatty() else 160)
    console.print(summary.title)
    for line in summary.lines:
        console.print(line)
    for part in summary.parts:
        if isinstance(part, SummaryTable) and part.rows:
            table = rich.table.Table(box=None, pad_edge=False)
            for column in part.columns:
                table.add_column(column, overflow="fold")
            for row in part.rows:
                table.add_row(*row)
            console.print(f"\n{part.title}")
            console.print(table)
