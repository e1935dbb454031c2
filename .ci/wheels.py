"""Checks that no laptop needs a compiler: whatever an installer picks has a wheel for it."""

import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from packaging.specifiers import SpecifierSet

PLATFORMS = [
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
]


def uv(*arguments: str, given: str = "") -> str:
    return subprocess.check_output(["uv", "--quiet", *arguments], input=given, text=True)


def resolve(requirements: str, python: str, platform: str, *flags: str) -> str:
    target = ["--python", sys.executable, "--python-version", python, "--python-platform", platform]
    return uv("pip", "compile", "-", "--no-config", *target, *flags, given=requirements)


def has_wheels(requirements: str, python: str, platform: str) -> bool:
    # In two steps, since asking only for wheels would settle for older releases that have one.
    picked = resolve(requirements, python, platform)
    try:
        resolve(picked, python, platform, "--no-deps", "--only-binary", ":all:")
    except subprocess.CalledProcessError:
        return False
    return True


def main() -> None:
    project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
    pythons = SpecifierSet(project["requires-python"]).filter(f"3.{n}" for n in range(100))
    # A checkout gets the tested versions, and `pip install` the newest that we admit.
    routes = {
        "uv run": uv("export", "--no-dev", "--no-emit-project", "--no-hashes"),
        "pip install": "\n".join(project["dependencies"]),
    }
    laptops = list(product(routes, pythons, PLATFORMS))
    with ThreadPoolExecutor(8) as pool:
        found = [pool.submit(has_wheels, routes[route], *rest) for route, *rest in laptops]
    lacking = [laptop for laptop, has in zip(laptops, found, strict=True) if not has.result()]
    sys.exit("\n".join("No wheel for {}, Python {}, {}.".format(*one) for one in lacking) or None)


if __name__ == "__main__":
    main()
