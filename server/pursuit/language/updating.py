"""Brings catalogues up to date with the source, and writes the files from which JavaScript takes its words."""

import io
import json
import re
from gettext import c2py

from babel.messages import Catalog
from babel.messages.pofile import write_po

from pursuit.language.catalogues import ENGLISH, fault_in, forms, locale_of

_HEADER = "# Pursuit's words. `pursuit catalogue` keeps this file in step with the source."
_CHANGEABLE = re.compile(rb'^"(Project-Id|Report-|POT?-|Last-Translator|Language-Team|Generated-By).*\n', re.MULTILINE)
"""Headers that hold a date, a version or a blank, and would make a file seem out of date."""


def updated(old: Catalog, template: Catalog) -> Catalog:
    """A catalogue with the template's messages, and whatever translations and comments `old` has of them."""
    new = Catalog(header_comment=_HEADER, fuzzy=False)
    new.mime_headers = old.mime_headers
    for message in (each for each in template if each.id):
        kept = old.get(message.id, message.context)
        blank = ("",) * new.num_plurals if message.pluralizable else ""
        added = new.add(message.id, blank, message.locations, context=message.context)
        # Babel takes any % for a C placeholder, and gettext's tools would then refuse the translation.
        added.flags.discard("python-format")
        if kept and kept.id == message.id:
            added.string, added.user_comments = kept.string, kept.user_comments
            added.flags |= kept.flags & {"fuzzy"}
    return new


def as_po(catalog: Catalog) -> bytes:
    """Lines are left long, so that a sentence can be searched for."""
    file = io.BytesIO()
    write_po(file, catalog, width=0, include_lineno=False)
    return _CHANGEABLE.sub(b"", file.getvalue())


def as_foundry_file(code: str, catalog: Catalog) -> bytes:
    """The messages that JavaScript uses, as Foundry reads them from `lang/`. `language.mjs` makes the same keys."""
    locale, form_for = locale_of(code), c2py(catalog.plural_expr)
    words = {"language": str(locale).replace("_", "-")}
    for message in catalog:
        used = any(file.endswith(".mjs") for file, _ in message.locations)
        if used and (code == ENGLISH or not fault_in(message, catalog.num_plurals)):
            texts = forms(message.id if code == ENGLISH else message.string)
            key = "|".join(filter(None, [message.context, forms(message.id)[0]])).replace(".", "·")
            if message.pluralizable:
                # JavaScript names the forms where gettext numbers them.
                words |= {f"{key}|{locale.plural_form(n)}": texts[form_for(n)] for n in range(200)}
            else:
                words[key] = texts[0]
    return json.dumps({"PURSUIT": words}, ensure_ascii=False, indent=2).encode() + b"\n"
