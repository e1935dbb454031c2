"""Builds the app to unpack: uv run python .ci/app.py [SYSTEM…] [--into FOLDER]

Each is a zipped folder with its own Python, from conda-forge, and the tested version of every
dependency. It needs micromamba and uv, and any system can build for any other.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

ROOT = Path(__file__).resolve().parent.parent
LAUNCHERS = Path(__file__).resolve().parent / "launchers"
PYTHON = "3.12"
# These are for compiling against Python, or for its own tools.
UNWANTED = [
    *("conda-meta", "include", "man", "share/man", "share/doc", "share/terminfo", "lib/terminfo"),
    *("**/__pycache__", "**/*.pdb", "**/*.a", "**/idlelib", "**/ensurepip", "**/site-packages/pip"),
    *("lib/libpython3*.so*", "compiler_compat", "x86_64-conda*", "bin/x86_64-conda*"),
]


@dataclass(frozen=True)
class System:
    conda_platform: str
    wheel_platform: str
    packages: str
    # By the name that each is given, the files of .ci/launchers.
    launchers: dict[str, str]


UNIX_PACKAGES = f"lib/python{PYTHON}/site-packages"
SYSTEMS = {
    "windows": System(
        "win-64",
        "x86_64-pc-windows-msvc",
        "Lib/site-packages",
        {"Start Tiltyard.cmd": "start.cmd", "tiltyard.cmd": "tiltyard.cmd"},
    ),
    "linux": System(
        "linux-64",
        "x86_64-manylinux_2_28",
        UNIX_PACKAGES,
        {"Start Tiltyard.sh": "start.sh", "tiltyard": "tiltyard.sh"},
    ),
    "mac": System(
        "osx-arm64",
        "aarch64-apple-darwin",
        UNIX_PACKAGES,
        {"Start Tiltyard.command": "start.sh", "tiltyard": "tiltyard.sh"},
    ),
}


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=ROOT, stdout=subprocess.DEVNULL)


def fill(folder: Path, system: System, wheel: Path, requirements: Path) -> None:
    python = folder / "python"
    run(
        *("micromamba", "create", "--yes", "--quiet", "--no-pyc", "--prefix", python),
        *("--channel", "conda-forge", "--override-channels"),
        *("--platform", system.conda_platform, f"python={PYTHON}"),
    )
    run(
        *("uv", "--quiet", "pip", "install", "--no-config", "--python", sys.executable),
        *("--target", python / system.packages, "--only-binary", ":all:"),
        *("--python-platform", system.wheel_platform, "--python-version", PYTHON),
        *("--requirements", requirements, wheel),
    )
    for pattern in [*UNWANTED, f"{system.packages}/bin"]:
        for path in list(python.glob(pattern)):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
    # Four names lead to the one program, and the zip would hold a copy for each.
    if (program := python / "bin/python3").is_symlink():
        program.resolve().replace(program)
    for name, source in system.launchers.items():
        ending = "\r\n" if name.endswith(".cmd") else "\n"
        (folder / name).write_text((LAUNCHERS / source).read_text("utf-8"), newline=ending)
        (folder / name).chmod(0o755)
    shutil.copy(ROOT / "README.md", folder)
    shutil.copytree(ROOT / "docs", folder / "docs")


def zip_up(folder: Path, archive: Path) -> None:
    """A link to a file becomes a copy, since a stick has no links. One to a folder is left out."""
    with ZipFile(archive, "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for parent, _, names in os.walk(folder):
            for file in sorted(Path(parent, name) for name in names):
                if file.is_file():
                    zipped.write(file, file.relative_to(folder.parent))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", help=", ".join(SYSTEMS))
    parser.add_argument("--into", type=Path, default=ROOT / "dist", metavar="FOLDER")
    asked = parser.parse_args()
    if unknown := set(asked.systems) - SYSTEMS.keys():
        parser.error(f"no such system: {' '.join(unknown)}")
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    asked.into.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        requirements = Path(scratch, "requirements.txt")
        run("uv", "--quiet", "build", "--wheel", "--out-dir", scratch)
        run(
            *("uv", "--quiet", "export", "--no-dev", "--no-emit-project", "--no-hashes"),
            *("--output-file", requirements),
        )
        [wheel] = Path(scratch).glob("*.whl")
        for name in asked.systems or ["windows", "linux"]:
            folder = Path(scratch, name, f"Tiltyard-{version}")
            fill(folder, SYSTEMS[name], wheel, requirements)
            zip_up(folder, archive := asked.into / f"{folder.name}-{name}.zip")
            sys.stdout.write(f"{archive}: {archive.stat().st_size // 10**6} MB\n")


if __name__ == "__main__":
    main()
