"""A real SMTP server on loopback."""

import asyncio
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from benchmarks.loopback import free_port


class PostOffice:
    def __init__(self):
        self.port = free_port()
        self.received = []
        self.refusals = {}  # address: reply
        self.stall = 0  # seconds
        self.controller = None

    def __enter__(self):
        self.open()
        return self

    def __exit__(self, *exception):
        self.close()

    def open(self):
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port)
        self.controller.start()

    def close(self):
        if self.controller:
            self.controller.stop()
        self.controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        await asyncio.sleep(self.stall)
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"
