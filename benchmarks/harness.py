"""Timing anyray beside its peers. A benchmark module offers `rows(scratch, small) -> Iterator[Row]`."""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Row:
    job: str
    ours: float  # seconds
    peers: Mapping[str, float]
    target: float  # times the fastest peer's speed
    agreement: str  # how close the answers were


def take_turns(
    contenders: Mapping[str, Callable[[], Any]], repeats: int, warm_ups: int
) -> tuple[dict[str, list[float]], dict[str, Any]]:
    """Each one's times once warm, and its last answer. In turns, so that a noisy spell hits all alike."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    answers = {}
    for _ in range(warm_ups + repeats):
        for name, work in contenders.items():
            start = time.perf_counter()
            answers[name] = work()
            times[name].append(time.perf_counter() - start)
    return {name: taken[warm_ups:] for name, taken in times.items()}, answers


def race(
    job: str,
    ours: Callable[[], Any],
    peers: Mapping[str, Callable[[], Any]],
    agree: Callable[[Any, Any], str],
    target: float,
    repeats: int = 3,
    warm_up: bool = True,
) -> Row:
    """The median time of each contender.

    `agree(our answer, a peer's answer)` says in a few words how close they are, and raises if they differ.
    """
    times, answers = take_turns({"": ours, **peers}, repeats, int(warm_up))
    medians = {name: statistics.median(taken) for name, taken in times.items()}
    agreements = {name: agree(answers[""], answers[name]) for name in peers}
    mine = medians.pop("")
    return Row(job, mine, medians, target, agreements[min(medians, key=medians.__getitem__)])


def close(what: str, tolerance: float, ours: float, theirs: float) -> str:
    if abs(ours - theirs) > tolerance:
        raise AssertionError(f"the {what} differs: {ours} and {theirs}")
    return f"{what} {ours:.3f} and {theirs:.3f}"


def print_table(rows: Iterable[Row]) -> None:
    print("| Job | anyray | Peers, fastest first | Speed-up | Target | Answers |")
    print("| --- | --- | --- | --- | --- | --- |")
    for row in rows:
        peers = ", ".join(
            f"{name} {row.peers[name]:.3g} s" for name in sorted(row.peers, key=row.peers.__getitem__)
        )
        gain = min(row.peers.values()) / row.ours
        target = f"{row.target:g}x" + ("" if gain >= row.target else ", missed")
        print(
            f"| {row.job} | {row.ours:.3g} s | {peers} | {gain:.1f}x | {target} | {row.agreement} |",
            flush=True,
        )


def main(rows: Callable[[Path, bool], Iterator[Row]]) -> None:
    parser = argparse.ArgumentParser(description=rows.__doc__)
    parser.add_argument("--small", action="store_true", help="smaller inputs")
    small = parser.parse_args().small
    with tempfile.TemporaryDirectory() as scratch:
        print_table(rows(Path(scratch), small))
