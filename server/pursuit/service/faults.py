"""Makes sure that every request gets an answer."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from pursuit.engine.errors import Code, Refusal
from pursuit.language import tr
from pursuit.storage.faults import is_storage_fault, storage_refusal

_log = logging.getLogger(__name__)


@contextmanager
def refusing_faults(*passing: type[Exception]) -> Iterator[None]:
    """Turn every exception but those in `passing` into a `Refusal`, and log any that is not the client's fault."""
    try:
        yield
    except Refusal:
        raise
    except passing:
        raise
    except RecursionError as error:
        raise Refusal(
            Code.INVALID, tr("That has lists or objects nested too deeply. Send something simpler.")
        ) from error
    except Exception as error:
        if is_storage_fault(error):
            refusal = storage_refusal(error)
            _log.error(refusal.for_author)
            raise refusal from error
        _log.exception("A request could not be handled.")
        fact = tr("That went wrong inside Pursuit.")
        advice = tr("Check whether it took effect before you try again. The details are in Pursuit's own window.")
        raise Refusal(Code.INTERNAL, f"{fact} {advice}") from error
