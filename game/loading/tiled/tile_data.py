"""Unpacks a tile layer's data into tile numbers, never further than the layer's stated size."""

import base64
import struct
import zlib

from game.loading.problems import BadInput
from game.loading.tiled.formats import TiledChunk, TiledLayer


def decode_cells(chunk: TiledChunk, layer: TiledLayer) -> tuple[int, ...]:
    wanted = chunk.width * chunk.height
    try:
        if isinstance(chunk.data, list):
            cells = tuple(chunk.data)
        elif layer.encoding == "csv":
            cells = tuple(map(int, chunk.data.replace(",", " ").split(maxsplit=wanted + 1)[: wanted + 1]))
        else:
            packed = _decompress(base64.b64decode(chunk.data), layer.compression, 4 * (wanted + 1))
            cells = struct.unpack_from(f"<{len(packed) // 4}I", packed)
    except (ValueError, zlib.error) as error:
        raise BadInput(f"Its tile data is damaged: {error}. Save the map again from Tiled.") from None
    if len(cells) != wanted:
        held = f"only {len(cells):,}" if len(cells) < wanted else "more"
        raise BadInput(f"{chunk.width} × {chunk.height} tiles need {wanted:,} cells, and its data has {held}.")
    return cells


def _decompress(data: bytes, compression: str, limit: int) -> bytes:
    if compression == "zstd":
        import zstandard  # Few maps need it.

        try:
            return zstandard.ZstdDecompressor().stream_reader(data).read(limit)
        except zstandard.ZstdError as error:
            raise ValueError(error) from None
    either_header = zlib.MAX_WBITS | 32
    return zlib.decompressobj(either_header).decompress(data, limit) if compression else data
