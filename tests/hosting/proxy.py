"""nginx in front of a server, with the manual's own configuration and a certificate made here."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.hosting.waiting import until

MANUAL = Path(__file__).parent.parent.parent / "docs" / "hosting.md"
HOST = "hall.test"


@contextmanager
def nginx(folder, port, *, to):
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not (program and shutil.which("openssl")):
        assert os.environ.get("CI") != "true", "CI must install nginx and openssl."
        pytest.skip("No proxy: install nginx and openssl.")
    request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={HOST} -keyout key.pem -out cert.pem"
    subprocess.run(["openssl", *request.split()], cwd=folder, check=True, capture_output=True)
    (folder / "nginx.conf").write_text(_configuration(port, to))
    process = subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    try:
        until(lambda: _is_listening(port))
        yield
    finally:
        process.terminate()
        process.wait()


def _configuration(port, to):
    location = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    return f"""
        daemon off; master_process off; pid nginx.pid;
        events {{}}
        http {{
            access_log off;
            {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            server {{
                listen 127.0.0.1:{port} ssl;
                ssl_certificate cert.pem;
                ssl_certificate_key key.pem;
                {location.replace(":8000", f":{to}")}
            }}
        }}
    """


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
