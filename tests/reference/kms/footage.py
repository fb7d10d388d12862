"""Reads what `camera.c` filmed, finds the paddle in it, and times its answer to each key."""

import array
import bisect
import itertools
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

WIDTH: int = 320
HEIGHT: int = 240
# The kinds of word in a film. Any other word is a pixel.
REFRESH: int = 1
PRESS: int = 2
BRIGHT: int = 100
MIN_PADDLE_PIXELS: int = 10
# A third of the court's unit, in a window of half the court's size.
MIN_MOVE_PIXELS: float = 1 / 6


@dataclass
class Refresh:
    at_ms: float
    changed_pixels: list[int]


@dataclass
class Film:
    presses_ms: list[float]
    refreshes: list[Refresh]


@dataclass
class Figures:
    period_ms: float
    delay_ms: float
    percent_repeated: float


def read(path: Path) -> Film:
    film = Film([], [])
    for word in array.array("I", path.read_bytes()):
        kind, at_ms = word >> 28, (word & 0xFFFFFFF) / 1000
        if kind == PRESS:
            film.presses_ms.append(at_ms)
        elif kind == REFRESH:
            film.refreshes.append(Refresh(at_ms, []))
        else:
            film.refreshes[-1].changed_pixels.append(word)
    return film


def pictures(film: Film) -> Iterator[tuple[float, bytearray]]:
    picture = bytearray(WIDTH * HEIGHT)
    for refresh in film.refreshes:
        for change in refresh.changed_pixels:
            picture[change >> 8] = change & 0xFF
        yield refresh.at_ms, picture


def direction(press: int) -> int:
    """The presses take turns: W moves the paddle up, and S down."""
    return (-1, 1)[press % 2]


def lowest_bar(column: bytearray) -> range:
    """The lowest run of bright pixels that is tall enough for a paddle. A title bar is above it."""
    groups = itertools.groupby(range(HEIGHT), lambda y: column[y] > BRIGHT)
    runs = (list(rows) for is_bright, rows in groups if is_bright)
    rows = max((rows for rows in runs if len(rows) >= MIN_PADDLE_PIXELS), default=[0])
    return range(rows[0], rows[-1] + 1)


def find_paddle(film: Film) -> int:
    """The column whose bright bar moves most often as the first eight keys say."""
    due_ms = [at_ms - 1 for at_ms in film.presses_ms[:9]]
    tops: list[list[int]] = []
    for at_ms, picture in pictures(film):
        if due_ms and at_ms > due_ms[0]:
            due_ms.pop(0)
            tops.append([lowest_bar(picture[x::WIDTH]).start for x in range(WIDTH)])

    def keys_obeyed(x: int) -> int:
        moves = (after[x] - before[x] for before, after in itertools.pairwise(tops))
        return sum(move * direction(press) > 0 for press, move in enumerate(moves))

    paddle = max(range(WIDTH), key=keys_obeyed)
    if keys_obeyed(paddle) < 6:
        raise ValueError("no paddle in the film obeys the keys")
    return paddle


def top_edge(column: bytearray) -> float:
    """The paddle's top to a fraction of a pixel, from the brightness of the two pixels there."""
    bar = lowest_bar(column)
    top, full = bar.start, column[bar[len(bar) // 2]]
    dark = min(column[max(top - 3, 0):top], default=0)
    return top + 1 - (column[top] + column[top - 1] - 2 * dark) / max(full - dark, 1)


def delays_ms(film: Film) -> Iterator[float]:
    """For each press that moved the paddle, the time until the first refresh that showed it."""
    x = find_paddle(film)
    times_ms = [refresh.at_ms for refresh in film.refreshes]
    tops = [top_edge(picture[x::WIDTH]) for _, picture in pictures(film)]
    for press, (pressed_ms, until_ms) in enumerate(itertools.pairwise(film.presses_ms)):
        first, last = bisect.bisect(times_ms, pressed_ms), bisect.bisect(times_ms, until_ms)
        for refresh in range(first, last):
            if (tops[refresh] - tops[first - 1]) * direction(press) > MIN_MOVE_PIXELS:
                yield times_ms[refresh] - pressed_ms
                break


def percent_repeated(film: Film) -> float:
    """A refresh is a repeat if it changed nothing, between two that did."""
    first_ms, last_ms = film.presses_ms[0], film.presses_ms[-1]
    changed = [bool(it.changed_pixels) for it in film.refreshes if first_ms < it.at_ms < last_ms]
    threes = zip(changed, changed[1:], changed[2:])
    return 100 * sum(before and after and not now for before, now, after in threes) / len(changed)


def judge(path: Path) -> Figures:
    film = read(path)
    delays = list(delays_ms(film))
    if len(delays) < 0.8 * len(film.presses_ms):
        raise ValueError(f"only {len(delays)} presses moved the paddle")
    periods = (after.at_ms - before.at_ms for before, after in itertools.pairwise(film.refreshes))
    return Figures(statistics.median(periods), statistics.fmean(delays), percent_repeated(film))
