"""What PyInstaller packs. build.py runs it, in an environment where Pursuit is installed from its wheel."""

import os
import subprocess
import sys
from importlib.metadata import files
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from pursuit.language.catalogues import CODES

HERE = Path(CONF["specpath"])
sys.path.append(str(HERE))
from licences import notices  # noqa: E402

# Libraries import these only for features that Pursuit does not use.
UNUSED = ["_curses", "gunicorn", "numpy.f2py", "numpy.testing", "psutil", "pydoc", "pygments", "readline"]
UNUSED += ["pkg_resources", "setuptools", "tkinter", "unittest"]
# Every Linux has the first three, and the builder's own would need the builder's glibc. Windows 10 has the rest.
IN_THE_SYSTEM = ("libgcc_s.so", "libstdc++.so", "libz.so", "api-ms-win-", "ucrtbase.dll")

# A conda Python for Windows keeps OpenSSL and SQLite here.
os.environ["PATH"] = os.pathsep.join([str(Path(sys.base_prefix, "Library", "bin")), os.environ["PATH"]])

# Rulesets and readers are found by their entry points, and solvers by name, so no import leads to them.
entry_points = [file for file in files("pursuit-relay") or [] if file.name in ("METADATA", "entry_points.txt")]
found = Analysis(
    [str(HERE / "entry.py")],
    hiddenimports=collect_submodules("pursuit"),
    datas=collect_data_files("pursuit") + [(str(file.locate()), str(file.parent)) for file in entry_points],
    excludes=UNUSED,
)
binaries = [each for each in found.binaries if not each[0].startswith(IN_THE_SYSTEM)]
# Babel has 30 MB of data, for every language of the world. Each of ours needs its own, and what that inherits from.
locales = {"root", "en_001", "en_GB", *CODES, *(code.partition("_")[0] for code in CODES)}
datas = [each for each in found.datas if "locale-data" not in each[0] or Path(each[0]).stem in locales]
program = [PYZ(found.pure), found.scripts]
folder = Path(CONF["distpath"], "Pursuit")

if sys.platform == "darwin":
    # Gatekeeper asks about each library in a downloaded folder, and about a single file only once.
    folder.mkdir()
    CONF["distpath"] = str(folder)
    EXE(*program, binaries, datas, name="Pursuit", upx=False)
else:
    icon = str(HERE / "icon.ico") if sys.platform == "win32" else None
    launcher = EXE(*program, exclude_binaries=True, name="Pursuit", icon=icon, upx=False)
    COLLECT(launcher, binaries, datas, name="Pursuit", upx=False)

if sys.platform == "linux":
    # Debugging symbols are a third of the app. numpy has none, and its patched libraries do not survive `strip`.
    libraries = [name for name, _, kind in binaries if kind != "SYMLINK" and not name.startswith("numpy")]
    subprocess.run(["strip", "--strip-debug", *libraries], cwd=folder / "_internal", check=True)

packed = [source for _, source, _ in (*found.pure, *found.scripts, *binaries) if source]
(folder / "Licences.txt").write_text(notices(packed), encoding="utf-8")
