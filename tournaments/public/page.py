from collections.abc import Callable
from typing import Any

from django.template.loader import render_to_string

from tournaments.ui.caching import cached
from tournaments.ui.public_page import PublicPage

_OF_RESULTS_ALONE = ("standings", "cross_table", "chart", "clubs", "prizes", "regulations", "fixtures")


class CachedPage(PublicPage):
    """A public page whose main content is rendered once for each version of the tournament."""

    def cached_content(
        self, name: str, context: Callable[[], dict[str, Any]] = dict, *variant: object
    ) -> str:
        """Rendered without the request, so that no visitor's data gets into the shared cache."""

        def draw() -> str:
            return render_to_string(
                f"public/cached/{name}.html", {"tournament": self.tournament, **context()}
            )

        key = ":".join(map(str, (name, *variant)))
        return cached(self.tournament, key, draw, has_running_scores=name not in _OF_RESULTS_ALONE)
