"""A sieve that misbehaves on the topic about a given word, as the files in a folder tell it to."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from xcoref.methods.cascade.sieve import Sieve


@dataclass(frozen=True, kw_only=True)
class Trap(Sieve):
    folder: str = ""

    def __call__(self, chains, context):
        for trap in Path(self.folder).glob("*.*"):
            if trap.stem in context.documents[0].text:
                if trap.suffix == ".raise":
                    raise ValueError("a trap")
                if trap.suffix == ".die":
                    os._exit(9)
                if trap.suffix == ".wait":
                    Path(self.folder, f"pid-{os.getpid()}").touch()
                    deadline = time.monotonic() + 1200  # longer than any test waits
                    while trap.exists() and time.monotonic() < deadline:
                        time.sleep(0.02)
        return ()
