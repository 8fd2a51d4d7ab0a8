"""Waiting for what another thread, process or browser does."""

import time

PATIENCE = 300  # seconds: only a failing test waits so long, and a busy machine fails none
# A page's script that notes each toast, since one lasts only some seconds.
KEEP_TOASTS = """window.toasts = new Set();
new MutationObserver(() => toasts.add(document.getElementById("toast")?.textContent ?? ""))
    .observe(document, { childList: true, subtree: true });"""


def until(condition):
    """The first true value of ``condition``."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.03)
    return value
