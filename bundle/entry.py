"""What a bundle runs: Plyground or, given `-P -c CODE`, the Python that its children and bots need."""

import multiprocessing.spawn
import os
import site
import sys

for name in ("stdin", "stdout", "stderr"):
    if getattr(sys, name) is None:  # a window started by a double click on Windows has none
        setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w", encoding="utf-8"))  # noqa: PTH123, SIM115

# The loader has read the bundle's library path by now. Any other program would load our libraries in place
# of its own, so it is not passed on; and a child that is this bundle is told to set it for itself.
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = before
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

site.setquit()  # exit() and quit()
multiprocessing.spawn.WINEXE = False  # or a bot's workers would not be told to read its script
multiprocessing.freeze_support()  # in such a worker, this never returns

if sys.argv[1:3] == ["-P", "-c"]:
    code, sys.argv = sys.argv[3], ["-c", *sys.argv[4:]]
    for stream in (sys.stdin, sys.stdout, sys.stderr):  # a bundle's Python ignores the variable
        stream.reconfigure(encoding=os.environ.get("PYTHONIOENCODING"), errors=stream.errors)
    try:
        exec(compile(code, "<string>", "exec"), {"__name__": "__main__"})
    except Exception:  # as Python reports it; the bundle would add a line, or open a dialog and wait
        sys.excepthook(*sys.exc_info())
        sys.exit(1)
else:
    from controller.main import main

    sys.exit(main())
