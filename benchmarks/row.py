"""One line of the table of results."""


def faster(work: str, ours: float, peer: float, least: float) -> str:
    ratio = peer / ours
    return _row(work, f"{ours:.3g} s against {peer:.3g} s", f"{ratio:.1f}× as fast", f"≥ {least:g}", ratio >= least)


def within(work: str, ours: float, peer: float, most: float, unit: str = "s") -> str:
    ratio = ours / peer
    return _row(work, f"{ours:.3g} {unit} against {peer:.3g} {unit}", f"{ratio:.2f}", f"≤ {most:g}", ratio <= most)


def under(work: str, megabytes: float, most: int) -> str:
    return _row(work, f"{megabytes:.0f} MB", "", f"< {most:,} MB", megabytes < most)


def _row(work: str, measured: str, ratio: str, target: str, holds: bool) -> str:
    return f"| {work} | {measured} | {ratio} | {target} | {'yes' if holds else 'NO'} |"
