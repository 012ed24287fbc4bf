"""One line of the table of results."""

HEADER = "| Work | Measured | Ratio | Target | Holds |\n|---|---|---|---|---|"


def faster(work: str, ours: float, peer: float, least: float) -> str:
    ratio = peer / ours
    return _row(work, f"{ours:.3g} s against {peer:.3g} s", f"{ratio:.1f}× as fast", f"≥ {least:g}", ratio >= least)


def within(work: str, ours: float, peer: float, most: float, unit: str = "s") -> str:
    ratio = ours / peer
    ours, peer = (float(f"{amount:.3g}") for amount in (ours, peer))
    return _row(work, f"{ours:,g} {unit} against {peer:,g} {unit}", f"{ratio:.2f}", f"≤ {most:g}", ratio <= most)


def reaches(work: str, ours: float, peer: float, least: float = 0, most: float = 1) -> str:
    """For a score from 0 to 1."""
    target = f"≥ {least:g}" if least else f"≤ {most:g}"
    return _row(work, f"{ours:.3f} against {peer:.3f}", "", target, least <= ours <= most)


def in_frames(work: str, seconds: float, most: int) -> str:
    """A frame is a sixtieth of a second."""
    return _row(
        work, f"{1000 * seconds:.0f} ms", f"{60 * seconds:.1f} frames", f"≤ {most}", round(60 * seconds, 1) <= most
    )


def under(work: str, amount: float, most: int, unit: str = "MB") -> str:
    return _row(work, f"{amount:,.0f} {unit}", "", f"< {most:,} {unit}", amount < most)


def _row(work: str, measured: str, ratio: str, target: str, holds: bool) -> str:
    return f"| {work} | {measured} | {ratio} | {target} | {'yes' if holds else 'NO'} |"
