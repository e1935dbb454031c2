"""A Windows to start the app in. What Wine 8 lacks is made good here, and never in the product."""

import os
import subprocess
from contextlib import contextmanager

# Extensions that are written in Rust get their random numbers from this.
BCRYPT_PRIMITIVES = """
#include <windows.h>
BOOLEAN WINAPI SystemFunction036(PVOID buffer, ULONG length);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T length) {
    return SystemFunction036(buffer, length);
}
"""


@contextmanager
def windows(prefix):
    """Yields the environment in which `wine` runs there."""
    variables = {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        # NumPy needs the app's own ucrtbase, and `platform` trips over Wine's wbemprox. The last
        # two keep Wine from offering to download .NET and a browser.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;wbemprox=d;mscoree=d;mshtml=d",
        "LC_ALL": "C.UTF-8",
    }
    environment = os.environ | variables
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=environment, check=True)
    library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    subprocess.run(
        ["x86_64-w64-mingw32-gcc", "-shared", "-o", library, "-x", "c", "-", "-ladvapi32"],
        input=BCRYPT_PRIMITIVES,
        text=True,
        check=True,
    )
    try:
        yield variables
    finally:
        pull_the_plug(variables)


def pull_the_plug(variables):
    """Ends every process of that Windows, and no other."""
    for flag in ("--kill", "--wait"):
        subprocess.run(["wineserver", flag], env=os.environ | variables, check=False)


def as_seen_from_windows(path):
    return "Z:" + str(path).replace("/", "\\")
