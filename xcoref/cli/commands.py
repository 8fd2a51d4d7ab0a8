"""Finds the command that was asked for, runs it, and turns its errors into one line and a status.

Each command is a module with ``add_arguments(parser)`` and ``run(args) -> int``. Only the module of
the command in use is imported, and it imports heavy libraries inside ``run``.
"""

from __future__ import annotations

import argparse
import contextlib
import io
import logging
import os
import sys
from importlib import import_module
from typing import Any, NoReturn

from xcoref._version import __version__
from xcoref.core.errors import InputError, XcorefError

_COMMANDS = {
    "open": "start a study, or read and edit a result, in your browser",
    "run": "resolve one story, or a corpus of many",
    "explain": "show the merges that put two mentions in one chain",
    "export": "write a finished result in another format",
    "sample": "draw a sheet of random mentions, to check a concept by hand",
    "check": "read filled sheets back: precision, recall and agreement",
    "evaluate": "score methods on a labelled corpus",
    "ablate": "score after each sieve, and with each sieve left out",
    "reproduce": "print a paper's tables beside the published figures",
    "score": "score a response against a key",
    "train": "train the learned evidence or the xCoRe model",
    "convert": "convert a published xCoRe checkpoint",
    "download": "fetch models ahead of time",
    "doctor": "check the install on a known answer",
    "cache": "list or clear cached parses and models",
}


class _Store(argparse.Action):
    """A later value overrules an earlier one, unless an input would then go unread."""

    def __call__(
        self, parser: argparse.ArgumentParser, args: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        earlier = getattr(args, self.dest, self.default)
        is_input = flag != "--out" and self.metavar in ("PATH", "FILE", "DIR", "FOLDER", "HOW")
        if is_input and earlier not in (self.default, value):
            remedy = "; put the articles in one folder" if flag in ("--topic", "--corpus") else ""
            parser.error(f"{flag} takes one value, but was given {earlier!r} and {value!r}{remedy}")
        setattr(args, self.dest, value)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.register("action", None, _Store)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"xcoref: error: {message} (see '{self.prog} --help')\n")


def run_command(argv: list[str]) -> int:
    args = _parse(argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a legacy console cannot show every wording
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")  # the same bytes on Windows
    log = logging.getLogger("xcoref")
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("xcoref: %(message)s"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        return int(args.run(args))
    except BrokenPipeError:
        with contextlib.suppress(OSError):  # or Python complains again when it flushes at exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (XcorefError, OSError) as error:
        print(f"xcoref: error: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    finally:
        log.removeHandler(handler)


def _parse(argv: list[str]) -> argparse.Namespace:
    description = "Find every way that news articles name the same person, group, country or event."
    parser = _Parser(prog="xcoref", description=description)
    parser.add_argument("--version", action="version", version=f"xcoref {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        # No abbreviated flags: a later flag would make a script's abbreviation ambiguous.
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if argv[:1] == [name]:
            module = import_module(f"xcoref.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)
