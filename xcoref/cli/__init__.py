"""The ``xcoref`` command: arguments, progress and exit codes. Only this package prints or exits."""

from __future__ import annotations

import sys


def main(argv: list[str] | tuple[str, ...] | None = None) -> int:
    """Run a command and return its exit status: 0 done, 2 bad input, 3 inputs left out, else 1."""
    try:
        from xcoref.cli.commands import run_command  # here, so that Ctrl-C at start-up is caught too

        return run_command(list(sys.argv[1:] if argv is None else argv))
    except BaseException as error:
        cause: BaseException | None = error
        while cause and not isinstance(cause, KeyboardInterrupt):  # an import may wrap it in another error
            cause = cause.__cause__ or cause.__context__
        if not cause:
            raise
        print("xcoref: interrupted; finished results are kept", file=sys.stderr)
        return 1
