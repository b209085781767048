"""The words for a status, which is kept as an id."""

from pursuit.language import tr_as, tr_later
from pursuit.language.formats import capitalised

_BUILT_IN = tr_later(
    (
        *("Running", "Hiding", "Held", "Cornered", "Fighting", "Engaged", "Travelling"),
        *("Escaped", "Arrived", "Caught", "Down", "Lost", "Stopped"),
        *("Chasing", "Holding", "Waiting", "Gone"),
    ),
    "status",
)


def status_name(status: str) -> str:
    """As in `Caught`. Another package marks its own as `_BUILT_IN` is marked, or they are shown in English."""
    return tr_as("status", capitalised(status))
