import subprocess

import redis

from tests.hosting.waiting import until
from tests.server import free_port


class RedisServer:
    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.process = None

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        until(lambda: self.groups() is not None)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None

    def groups(self):
        """Those that some server is listening to, or None if Redis does not answer."""
        try:
            with redis.from_url(self.url) as client:
                return client.pubsub_channels("*__group__*")
        except redis.ConnectionError:
            return None
