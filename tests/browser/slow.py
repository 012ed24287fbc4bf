"""A slow network and a slow server, on this machine's loopback."""

import asyncio
import random
import threading
import time
from contextlib import contextmanager, suppress

from tests.browser import driver


@contextmanager
def network(address, latency, script_delay=lambda request: 0):
    """An address that leads to the same app. All comes `latency` late, and each script by its own delay more."""
    port, loop = driver.free_port(), asyncio.new_event_loop()

    async def carry(reader, writer):
        queue = asyncio.Queue()

        async def deliver():
            while (entry := await queue.get())[1]:
                await asyncio.sleep(entry[0] - loop.time())
                writer.write(entry[1])
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(2**20):
                request = data[:200].split(b"\r\n")[0].decode() if data.startswith(b"GET ") else ""
                queue.put_nowait((loop.time() + latency + (script_delay(request) if ".js " in request else 0), data))
        queue.put_nowait((0, b""))
        await delivering

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("localhost", int(address.rpartition(":")[2]))
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    async def serve():
        async with await asyncio.start_server(connect, "127.0.0.1", port):
            ready.set()
            await asyncio.to_thread(done.wait)

    ready, done = threading.Event(), threading.Event()

    def run():
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            loop.set_exception_handler(lambda *_: None)
            runner.run(serve())

    threading.Thread(target=run, daemon=True).start()
    ready.wait()
    try:
        yield f"http://localhost:{port}"
    finally:
        done.set()


@contextmanager
def stalling(process, seed):
    """The server stands still for up to half a second at a time, about half of the time."""
    done, chance = threading.Event(), random.Random(seed)

    def stall():
        while not done.wait(chance.uniform(0.05, 0.5)):
            with driver.paused(process):
                time.sleep(chance.uniform(0, 0.5))

    thread = threading.Thread(target=stall)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
