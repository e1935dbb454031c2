"""A pinned release: the files in its folder, and how they are written and read."""

import json
import lzma
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Release:
    folder: Path

    def __str__(self):
        return f"release-{self.folder.name}"

    @property
    def interface(self):
        return json.loads((self.folder / "interface.json").read_bytes())

    @property
    def possessions(self):
        return json.loads((self.folder / "possessions.json").read_bytes())

    @property
    def stored(self):
        return json.loads((self.folder / "stored.json").read_bytes())

    def unpack_data(self, target):
        with tarfile.open(self.folder / "data.tar.xz") as archive:
            for member in archive:
                path = target / member.name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(archive.extractfile(member).read())

    def unpack_backup(self, target):
        target.write_bytes(lzma.decompress((self.folder / "backup.xz").read_bytes()))
        return target

    def keep_json(self, name, content):
        text = json.dumps(content, sort_keys=True)
        (self.folder / f"{name}.json").write_bytes(f"{text}\n".encode())

    def keep_data(self, data):
        with tarfile.open(self.folder / "data.tar.xz", "w:xz") as archive:
            for path in sorted(filter(Path.is_file, data.rglob("*"))):
                # Described afresh, so that it names no user of this machine.
                member = tarfile.TarInfo(path.relative_to(data).as_posix())
                member.size = path.stat().st_size
                with path.open("rb") as file:
                    archive.addfile(member, file)

    def keep_backup(self, backup):
        (self.folder / "backup.xz").write_bytes(lzma.compress(backup.read_bytes()))


def ask(script, server, code=HERE.parents[1]):
    """What a script of this folder prints, when it is run on that code and the server's data."""
    own = {"PYTHONPATH": str(code), "DJANGO_SETTINGS_MODULE": "campaign.config.settings"}
    command = [sys.executable, "-P", HERE / script]
    return json.loads(subprocess.check_output(command, cwd=code, env=server.environment | own))


def pinned():
    return [Release(folder) for folder in sorted(HERE.iterdir()) if folder.name.isdecimal()]
