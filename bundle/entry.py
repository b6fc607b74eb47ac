"""What a bundle runs: Plyground or, given `-P -c CODE`, the Python that its children and bots need."""

import os
import sys

for name in ("stdin", "stdout", "stderr"):
    if getattr(sys, name) is None:  # a window started by a double click on Windows has none
        setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w", encoding="utf-8"))  # noqa: PTH123, SIM115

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
