"""Tells whether a list of memories looks cut short. mem0 gives only the first ones, or a page, unless asked."""

from collections.abc import Collection

from memory_graph.imports.reading import Json

_DEFAULT_LIMITS = {20, 100}
_ADVICE = "See docs/import-export.md for how to get all."


class Pages:
    def __init__(self) -> None:
        self._largest_total = self._sum_of_totals = 0

    def note(self, page: Json) -> None:
        """Every page has the size of its whole list. Several users' lists each have one first page."""
        if isinstance(total := page.get("count", page.get("total")), int):
            self._largest_total = max(self._largest_total, total)
            if "previous" in page and not page["previous"]:
                self._sum_of_totals += total

    def warning(self, found: int, by_user: Collection[int]) -> str | None:
        if found and (total := max(self._largest_total, self._sum_of_totals)) > found:
            return (
                f"This looks cut short: it has {found:,} memories of the {total:,} that it counts. {_ADVICE}"
            )
        if not self._largest_total and (limits := _DEFAULT_LIMITS.intersection([found, *by_user])):
            return f"This may be cut short: mem0 stops at {max(limits)} memories by default, as this does. {_ADVICE}"
        return None
