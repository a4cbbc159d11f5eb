"""Makes `.venv` and installs what is missing. It uses only the standard library, since nothing else is there yet."""

import ctypes.util
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")

# Each library or program, and the Debian packages that give it.
LIBRARIES = {
    "GL": "libgl1 libgl1-mesa-dri",
    "EGL": "libegl1",
    "fontconfig": "libfontconfig1",
    "X11": "libx11-6",
    "Xext": "libxext6",
    "Xrender": "libxrender1",
}
TEST_PROGRAMS = {"Xvfb": "xvfb", "xauth": "xauth", "setxkbmap": "x11-xkb-utils", "objdump": "binutils"}


def prepare(for_tests: bool = False) -> None:
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        sys.exit(f"Trisoul needs Python 3.11, 3.12 or 3.13, and this is {sys.version.split()[0]}.")
    if sys.platform == "linux":
        _install_system_packages(for_tests)
    _install_python_packages(".[dev]" if for_tests else ".")


def _install_system_packages(for_tests: bool) -> None:
    missing = {f"lib{name}": packages for name, packages in LIBRARIES.items() if not ctypes.util.find_library(name)}
    missing |= {name: packages for name, packages in TEST_PROGRAMS.items() if for_tests and not shutil.which(name)}
    if not importlib.util.find_spec("ensurepip"):
        missing["ensurepip"] = f"python3.{sys.version_info.minor}-venv"
    if missing:
        install_with_apt(missing)


def install_with_apt(missing: dict[str, str]) -> None:
    """Takes each missing library or program, with the Debian packages that give it."""
    if not shutil.which("apt-get"):
        sys.exit(f"Install these with your system's package manager, and run this again: {', '.join(missing)}.")
    packages = " ".join(missing.values()).split()
    print(f"Installing system packages with apt-get: {' '.join(packages)}", flush=True)
    apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    run_step(*apt, "update")
    run_step(*apt, "install", "-y", *packages)


def _install_python_packages(what: str) -> None:
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed-{hashlib.sha256(pins + os.fsencode(ROOT) + what.encode()).hexdigest()[:12]}"
    if stamp.exists():
        return
    print("Installing Python packages into .venv. This takes a minute, once.", flush=True)
    if not shutil.which("pip", path=BIN):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    run_step(
        str(BIN / "python"), "-m", "pip", "install", "--quiet", "--constraint", "constraints.txt", "--editable", what
    )
    stamp.touch()


def run_step(*command: str) -> None:
    if subprocess.call(command, cwd=ROOT):
        sys.exit(f"This step failed: {' '.join(command)}")
