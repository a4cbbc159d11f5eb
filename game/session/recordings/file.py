"""The recording file format: a header, and then compressed MessagePack that holds only plain data."""

import hashlib
import struct
from pathlib import Path
from typing import Annotated, Any

import msgspec
import zstandard
from msgspec import Meta, Struct

from game.loading.problems import BadInput, Problem
from game.session.marks import TimelineMark
from game.session.script import MAX_TICKS
from game.sim.intent import STICK_STEPS

SUFFIX = ".replay"
FORMAT = 2  # `migrations.py` says what differs in format 1.
MAGIC = b"trisoul replay\n\0"
HEADER = struct.Struct(">16sHI16s")  # The magic, the format, and the length and checksum of what follows.
MAX_FILE_BYTES = 16_000_000
MAX_UNPACKED_BYTES = 64_000_000
MAX_EDITS = 50_000
STATE_EVERY = 3600
MAX_STATES = MAX_TICKS // STATE_EVERY + 2

Tick = Annotated[int, Meta(ge=0, le=2**40)]
Tilt = Annotated[int, Meta(ge=-STICK_STEPS, le=STICK_STEPS)]
Bits = Annotated[int, Meta(ge=0, le=2**32)]
Table = dict[str, Any]


class InputRun(Struct, array_like=True, gc=False):
    """Consecutive ticks with the same intent."""

    ticks: Annotated[int, Meta(ge=1, le=MAX_TICKS)]
    x: Tilt
    y: Tilt
    held: Bits
    pressed: Bits
    released: Bits


class Checkpoint(Struct, array_like=True, gc=False):
    tick: Tick
    hash: str
    fields: bytes  # A byte for each field, to tell which one differs.


class StoredPatch(Struct):
    """A content patch as it is stored: parsed content files and levels, with None for those that were removed."""

    documents: dict[str, Table | None]
    levels: dict[str, Table | None]


class RecordingFile(Struct):
    """Everything in a recording file. A field that is added later needs a default."""

    version: str
    rules: int
    moment: Tick
    content: StoredPatch
    edits: dict[Tick, StoredPatch]
    buttons: Annotated[list[str], Meta(max_length=32)]  # What each bit of the input means.
    input: Annotated[list[InputRun], Meta(min_length=1)]  # It begins with the tick that the first state follows.
    commands: dict[Tick, list[Table]]
    states: Annotated[dict[Tick, Table], Meta(min_length=1, max_length=MAX_STATES)]
    layout: dict[str, Annotated[list[str], Meta(max_length=500)]]  # The fields that the checkpoints cover.
    checkpoints: list[Checkpoint]
    marks: list[TimelineMark]
    note: str = ""
    crash: str = ""
    screenshot: bytes = b""  # A JPEG.
    plugins: dict[str, list[str]] = {}  # The digest of each version of each plug-in that ran. Never their code.


def pack(stored: RecordingFile) -> bytes:
    if excess := _limit_exceeded(stored):
        raise BadInput(f"{excess} Record a shorter game.")
    plain = msgspec.msgpack.encode(stored)
    body = zstandard.compress(plain, 9)
    if len(plain) > MAX_UNPACKED_BYTES or HEADER.size + len(body) > MAX_FILE_BYTES:
        raise BadInput(f"The recording would be over the limit of {MAX_FILE_BYTES:,} bytes. Record a shorter game.")
    return with_header(body)


def with_header(body: bytes) -> bytes:
    return HEADER.pack(MAGIC, FORMAT, len(body), _checksum(body)) + body


def load(path: Path) -> RecordingFile:
    def file_error(message: str) -> BadInput:
        return BadInput([Problem(message, file=str(path))])

    try:
        with path.open("rb") as file:
            header = file.read(HEADER.size)
            body = file.read(MAX_FILE_BYTES)
    except OSError as error:
        raise file_error(f"The file cannot be read: {error.strerror}.") from None
    if not header or not MAGIC.startswith(header[: len(MAGIC)]):
        raise file_error("This is not a Trisoul recording.")
    if len(header) + len(body) > MAX_FILE_BYTES:
        raise file_error(f"The file is over the limit of {MAX_FILE_BYTES:,} bytes.")
    _, version, length, checksum = HEADER.unpack(header.ljust(HEADER.size, b"\0"))
    if version > FORMAT:
        raise file_error(
            f"It is in format {version}, from a newer Trisoul; this one reads up to {FORMAT}. Update Trisoul."
        )
    if len(header) < HEADER.size or len(body) < length:
        raise file_error("The recording is cut short. Ask for the file again.")
    if not version or len(body) > length or _checksum(body) != checksum:
        raise file_error("The recording has been altered or damaged: its checksum is wrong.")
    try:
        plain = zstandard.ZstdDecompressor().stream_reader(body).read(MAX_UNPACKED_BYTES + 1)
        stored = None if len(plain) > MAX_UNPACKED_BYTES else msgspec.msgpack.decode(plain, type=RecordingFile)
    except (zstandard.ZstdError, msgspec.DecodeError, RecursionError, ValueError, OverflowError) as error:
        raise file_error(f"The recording is damaged: {error}.") from None
    if stored is None:
        raise file_error(f"It unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes.")
    if excess := _limit_exceeded(stored):
        raise file_error(excess)
    return stored


def _limit_exceeded(stored: RecordingFile) -> str:
    if sum(run.ticks for run in stored.input) > MAX_TICKS + 1:
        return f"It lasts more than the limit of {MAX_TICKS:,} ticks."
    return f"It holds more than the limit of {MAX_EDITS:,} edits." if len(stored.edits) > MAX_EDITS else ""


def _checksum(body: bytes) -> bytes:
    return hashlib.blake2b(body, digest_size=16).digest()
