"""The Foundry module's files."""

import io
import zipfile
from pathlib import Path

ID = "pursuit-relay"

_PACKAGE = Path(__file__).parent
# A wheel carries the module inside the package; a checkout keeps it at the top.
FOLDER = next(home / "foundry-module" for home in (_PACKAGE, _PACKAGE.parents[1]) if (home / "foundry-module").is_dir())


def zipped() -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(FOLDER.rglob("*.*")):
            archive.write(file, file.relative_to(FOLDER))
    return buffer.getvalue()
