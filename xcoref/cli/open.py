"""``xcoref open``: the app, in which a result is read and edited, or a new study is started."""

from __future__ import annotations

import argparse
import gc
import logging
import signal
import sys
import threading
import time
from contextlib import suppress

from xcoref.core.errors import InputError

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("result", nargs="?", metavar="RESULT", help="a story's or a corpus's folder (default: start a study)")
    add("--no-browser", action="store_true", help="print the address, and open no window")
    add("--port", type=int, default=0, metavar="N", help="the port on 127.0.0.1 (default: a free one)")


def run(args: argparse.Namespace) -> int:
    import webbrowser

    from xcoref.app.server import serving
    from xcoref.methods.pipeline.process import tune_process

    if args.result == "":  # an unset shell variable
        raise InputError("RESULT is empty; give it a path, or leave it out")
    if not 0 <= args.port < 2**16:
        raise InputError(f"--port {args.port} is no port; give one up to 65535")
    tune_process()
    with serving(args.result, port=args.port) as address, suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # stop as Ctrl-C does, with all written
        gc.freeze()  # a collection over all the mentions takes longer than an edit
        sys.setswitchinterval(0.0002)  # or a busy thread holds up an edit at each call to the disk
        print(address, flush=True)
        log.info("serving at the address above, to this computer only; Ctrl-C stops it")
        if not args.no_browser:  # in a thread, since some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        while True:
            time.sleep(60)
    return 0
