"""A Dask scheduler, or with an address a worker, that listens on loopback only and prints where."""

import asyncio
import sys

from distributed import Scheduler, Worker


def loopback_only(event, arguments):
    if event == "socket.connect" and arguments[1][0] != "127.0.0.1":
        raise SystemExit(f"refused to contact {arguments[1]}")


async def serve(scheduler=None):
    place = {"host": "127.0.0.1", "protocol": "tcp", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    async with Worker(scheduler, nthreads=2, **place) if scheduler else Scheduler(port=0, **place) as node:
        print(node.address, flush=True)
        await node.finished()


if __name__ == "__main__":
    sys.addaudithook(loopback_only)
    asyncio.run(serve(*sys.argv[1:]))
