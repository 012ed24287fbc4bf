"""The user's rewriting rules, applied in one pass."""

from collections.abc import Callable, Sequence

import regex

from dendrolect.grid import Rule

_IN_WORD = r"[[\p{L}\p{M}]--[ˈˌ]]"
_START, _END = f"(?<!{_IN_WORD}[ˈˌ.]*)", f"(?![ˈˌ.]*{_IN_WORD})"
_EDGES = {"whole": f"{_START}%s{_END}", "start": f"{_START}%s", "end": f"%s{_END}", "anywhere": "%s"}


def rewriter(rules: Sequence[Rule], variety: str, normalise: Callable[[str], str]) -> Callable[[str], str] | None:
    """The longest match wins; then the variety's own rule, then the rule tied to an edge, then the first."""
    own = [rule for rule in rules if not rule.varieties or variety in rule.varieties]
    if not own:
        return None
    own.sort(key=lambda rule: (-len(normalise(rule.old)), not rule.varieties, list(_EDGES).index(rule.where)))
    patterns = (_EDGES[rule.where] % f"({regex.escape(normalise(rule.old))})" for rule in own)
    pattern = regex.compile("|".join(patterns), regex.V1)
    return lambda text: pattern.sub(lambda match: own[match.lastindex - 1].new, text)
