"""The `cullcheck` command."""

import os
import signal
import sys

from . import _core


def main() -> int:
    # Python's own handler would only set a flag that the command never looks at.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    program = "cullcheck" if sys.argv[0].endswith("__main__.py") else sys.argv[0]
    return _core.run_command([os.fsencode(word) for word in (program, *sys.argv[1:])])


if __name__ == "__main__":
    sys.exit(main())
