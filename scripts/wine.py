"""Runs Trisoul on Python for Windows, under Wine, from Linux. It sets up what that needs in a cache folder.

python scripts/wine.py test [PYTEST ARGUMENTS]
python scripts/wine.py build [--out DIR]
python scripts/wine.py python ARGUMENTS
"""

import argparse
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT

from environment import BIN, ROOT, install_with_apt, prepare, run_step

USER_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
CACHE = Path(os.environ.get("TRISOUL_WINE_DIR") or USER_CACHE / "trisoul" / "wine").resolve()
PYTHON_HOME = CACHE / "python"
PYTHON = PYTHON_HOME / "python.exe"
PACKAGES = PYTHON_HOME / "Lib" / "site-packages"
PREFIX = CACHE / "prefix"
PYTHON_VERSION = "3.11"
WINDOWS_ONLY_PACKAGES = ["colorama", "pefile", "pywin32-ctypes", "setuptools"]  # pip judges markers by the host.
NEEDS_NEWER_PYTHON = ["aseprite=="]
# The first four would show dialogs or write menus. Wine's XInput lacks a function that pyglet imports.
DISABLED_DLLS = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe,winealsa.drv,xinput1_4,xinput9_1_0,xinput1_3"
BCRYPT_EXPORTS = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def windows_path(path: Path) -> str:
    return "Z:" + str(path.resolve()).replace("/", "\\")


def wine(*command: str | Path) -> int:
    """Python for Windows cannot start under Wine with its output sent to a file, so the output is piped."""
    with subprocess.Popen(["wine", *command], cwd=ROOT, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT) as process:
        assert process.stdout
        while output := os.read(process.stdout.fileno(), 4096):
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return process.returncode


def set_up_once(folder: Path, recipe: str, install: Callable[[], None]) -> None:
    """Makes the folder afresh, unless an earlier run finished making it from the same recipe."""
    stamp = folder / f"made-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}"
    if not stamp.exists():
        print(f"Setting up {folder}.", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        install()
        stamp.touch()


def install_python() -> None:
    if not shutil.which("micromamba"):
        sys.exit("Python for Windows is fetched with micromamba. Install that, and run this again.")
    where = "--prefix", str(PYTHON_HOME), "--root-prefix", str(CACHE / "mamba")
    what = "--platform", "win-64", "--override-channels", "--channel", "conda-forge", f"python={PYTHON_VERSION}"
    run_step("micromamba", "create", "--yes", "--quiet", *where, *what)
    for folder in ("lib", "bin"):  # Made for Linux. Wine would take `lib` for Windows's `Lib`.
        shutil.rmtree(PYTHON_HOME / folder, ignore_errors=True)


def install_packages() -> None:
    pip = str(BIN / "python"), "-m", "pip", "install", "--quiet", "--no-deps", "--target", str(PACKAGES)
    for_windows = "--platform", "win_amd64", "--python-version", PYTHON_VERSION, "--only-binary", ":all:"
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [line for line in lines if "==" in line and not line.startswith(("#", *NEEDS_NEWER_PYTHON))]
    run_step(*pip, *for_windows, *pins, *WINDOWS_ONLY_PACKAGES)
    run_step(*pip, "--editable", ".")  # For Trisoul's metadata, which has its licence.


def make_prefix() -> None:
    start_services("--init")
    run_step("wine", "winecfg", "-v", "win10")
    subprocess.call(["wineserver", "--kill"])
    subprocess.call(["wineserver", "--wait"])
    system = PREFIX / "drive_c/windows/system32"
    exports = PREFIX / "bcryptprimitives.def"  # pydantic needs this library, and Wine 8 does not have it.
    exports.write_text(BCRYPT_EXPORTS, encoding="utf-8")
    run_step("ld", "-m", "i386pep", "--shared", "-e", "0", str(exports), "-o", str(system / "bcryptprimitives.dll"))
    (system / "ucrtbase.dll").unlink()  # numpy needs `crealf`, and Wine's own copy does not have it.
    shutil.copy(PYTHON_HOME / "ucrtbase.dll", system)


def start_services(*flags: str) -> None:
    """Wine's services keep the pipes of the command that starts them, so that command gets none."""
    PREFIX.mkdir(exist_ok=True)
    for command in (["wineserver", "--persistent"], ["wine", "wineboot", *flags]):
        if subprocess.call(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL):
            sys.exit(f"This step failed: {' '.join(command)}")


@contextmanager
def virtual_screen() -> Iterator[str]:
    """Gives the name of the display."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "2560x1600x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=PIPE, stderr=DEVNULL, text=True) as screen:
        assert screen.stdout
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def open_desktop() -> Iterator[None]:
    """Wine's desktop keeps the pipes of the program that first needs it, and a build would wait on them for ever."""
    code = "import ctypes, sys; ctypes.windll.user32.GetDesktopWindow(); print(flush=True); sys.stdin.read()"
    with subprocess.Popen(["wine", PYTHON, "-c", code], stdin=PIPE, stdout=PIPE, stderr=STDOUT) as first:
        assert first.stdout
        first.stdout.readline()
        yield


@contextmanager
def running_wine() -> Iterator[None]:
    """Checkouts share the cache and take turns with it, since a prefix has one screen."""
    prepare(for_tests=True)
    if not shutil.which("wine"):
        install_with_apt({"wine": "wine wine64"})
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / "lock").open("w") as lock, virtual_screen() as display:
        fcntl.flock(lock, fcntl.LOCK_EX)
        os.environ.update(
            DISPLAY=display,
            LANG="C.UTF-8",
            WINEARCH="win64",
            WINEDEBUG="-all",
            WINEDLLOVERRIDES=f"{DISABLED_DLLS}=;ucrtbase=n,b",
            WINEPATH=";".join(map(windows_path, (PYTHON_HOME, PYTHON_HOME / "Library/bin", PACKAGES / "bin"))),
            WINEPREFIX=str(PREFIX),
        )
        set_up_once(PYTHON_HOME, PYTHON_VERSION, install_python)
        pins = (ROOT / "constraints.txt").read_text(encoding="utf-8")
        set_up_once(PACKAGES, pins + " ".join(WINDOWS_ONLY_PACKAGES), install_packages)
        for path in PACKAGES.glob("*trisoul.pth"):
            path.write_text(windows_path(ROOT), encoding="utf-8")
        try:
            set_up_once(PREFIX, BCRYPT_EXPORTS, make_prefix)
            start_services()
            with open_desktop():
                yield
        finally:
            subprocess.call(["wineserver", "--kill"])  # This ends only the programs of this prefix.
            subprocess.call(["wineserver", "--wait"])


def build(out: Path) -> int:
    """Makes a player's build for Windows, and has it verify a recording that was made on Linux."""
    if status := wine(PYTHON, "-m", "editor", "build", "--out", windows_path(out)):
        return status
    with tempfile.TemporaryDirectory() as folder:
        recording = Path(folder, "linux.replay")
        playthrough = "run", "tests/playthrough.txt", "--level", "start", "--record", str(recording)
        subprocess.run([BIN / "trisoul", *playthrough], cwd=ROOT, stdout=DEVNULL, check=True)
        return wine(out.resolve() / "trisoul" / "trisoul.exe", "replay", windows_path(recording), "--verify")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("build").add_argument("--out", type=Path, default=Path("dist"), metavar="DIR")
    for name in ("test", "python"):
        commands.add_parser(name)
    args = parser.parse_args() if "build" in sys.argv[1:2] else parser.parse_args(sys.argv[1:2])
    with running_wine():
        if args.command == "build":
            return build(args.out)
        if args.command == "test":  # With no sound device XAudio2 faults, and faulthandler would print that as a crash.
            return wine(PYTHON, "-m", "pytest", "-p", "no:faulthandler", *sys.argv[2:])
        return wine(PYTHON, *sys.argv[2:])


if __name__ == "__main__":
    sys.exit(main())
