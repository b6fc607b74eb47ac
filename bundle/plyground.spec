"""PyInstaller's recipe, which `python3 run.py --bundle` follows. Every module and data file is found by rule."""

import platform
import runpy
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules
from PySide6.QtGui import QImageReader

ROOT = Path(SPECPATH).parent
PACKAGES = ("ai", "controller", "model", "view")
VERSION = runpy.run_path(str(ROOT / "model" / "__init__.py"))["__version__"]
# Optional imports of our libraries, which a developer's environment happens to satisfy.
UNUSED = ["_pytest", "dask", "distributed", "hypothesis", "mypy", "playwright", "pytest", "setuptools"]
UNUSED += ["antigravity", "ensurepip", "idlelib", "lib2to3", "this", "tkinter", "turtle", "turtledemo"]

files = [
    file.relative_to(ROOT)
    for package in (*PACKAGES, "examples")
    for file in (ROOT / package).rglob("*")
    if file.is_file() and "__pycache__" not in file.parts
]
sources = [file for file in files if file.suffix == ".py" and file.parts[0] in PACKAGES]
modules = [".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in sources]
data = [(str(ROOT / file), str(file.parent)) for file in (*files, Path("LICENSE")) if file not in sources]
# Students' bots run in this Python too, so it gets the whole standard library.
standard = [name for name in sys.stdlib_module_names - {*UNUSED} if name[0] != "_" and find_spec(name)]
for package in [name for name in standard if find_spec(name).submodule_search_locations]:
    standard += collect_submodules(package, lambda name: not {"test", "__main__"} & {*name.split(".")})

analysis = Analysis(
    [str(ROOT / "bundle" / "entry.py")],
    pathex=[str(ROOT)],
    datas=data,
    hiddenimports=["plyground", *modules, *standard],
    excludes=UNUSED,
    # As source files, since a kernel's cache is named for the text of the intrinsics that it uses.
    module_collection_mode=dict.fromkeys(PACKAGES, "py"),
)
library = PYZ(analysis.pure)


def icon():
    if not (ending := {"win32": "ico", "darwin": "icns"}.get(sys.platform)):
        return None
    reader, path = QImageReader(str(ROOT / "view" / "assets" / "plyground.svg")), f"{workpath}/icon.{ending}"
    reader.setScaledSize(reader.size() * (256 / reader.size().width()))
    return path if reader.read().save(path) else None


def executable(name, console):
    return EXE(library, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon())


executables = [executable("plyground" if sys.platform == "linux" else "Plyground", console=False)]
if sys.platform == "win32":  # there a program has either a terminal or none
    executables.append(executable("plyground-cli", console=True))
folder = COLLECT(*executables, analysis.binaries, analysis.datas, name="Plyground")
result = "Plyground"
if sys.platform == "darwin":
    result = "Plyground.app"
    BUNDLE(folder, name=result, icon=icon(), version=VERSION, bundle_identifier="org.plyground.Plyground")

# Only tar keeps the links and the right to run.
name = f"{DISTPATH}/Plyground-{VERSION}-{platform.system()}-{platform.machine()}"
archive = shutil.make_archive(name, "zip" if sys.platform == "win32" else "gztar", DISTPATH, result)
print(f"Built {Path(DISTPATH, result)}. To hand it on, use {archive}.")
