"""Decodes the tile ids of a layer or chunk, never holding more than it declares."""

from __future__ import annotations

import base64
import struct
import subprocess
import tempfile
import zlib
from collections.abc import Sequence

from .document import Node
from .report import Place, quoted


def inflate(packed: bytes, most: int, place: Place) -> bytes:
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)  # either header: zlib or gzip
    try:
        data = inflater.decompress(packed, most)
    except zlib.error as error:
        raise place.error(f"the compressed data is damaged: {error}") from None
    if len(data) < most and not inflater.eof:
        raise place.error("the compressed data is cut short")
    if inflater.unused_data:
        raise place.error("there is more data after the end of the compressed data")
    return data


def run_zstd(packed: bytes, most: int, place: Place) -> bytes:
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as complaints:
        source.write(packed)
        source.seek(0)
        try:
            zstd = subprocess.Popen(["zstd", "-dcq"], stdin=source, stdout=subprocess.PIPE, stderr=complaints)
        except OSError as error:
            raise place.error(
                f"the data is compressed with zstd, and the zstd program cannot be run ({error.strerror}): "
                "install it, or choose another Tile Layer Format in the map's properties"
            ) from None
        with zstd:
            assert zstd.stdout
            data = zstd.stdout.read(most)
            if len(data) == most:
                zstd.kill()
            elif zstd.wait():
                complaints.seek(0)
                complaint = " ".join(complaints.read(200).decode(errors="replace").split())
                raise place.error(f"the compressed data is damaged: {complaint}")
    return data


def from_base64(text: str, compression: str, count: int, place: Place) -> Sequence[int]:
    try:
        data = base64.b64decode("".join(text.split()), validate=True)
    except ValueError as error:
        raise place.error(f"the data is not base64: {error}") from None
    size = 4 * count
    if compression:
        data = (run_zstd if compression == "zstd" else inflate)(data, size + 1, place)
        if len(data) > size:
            raise place.error(f"the data inflates past its declared size of {count:,} tiles")
    if len(data) % 4:
        raise place.error(f"the data ends in the middle of a tile, after {len(data) // 4:,} of {count:,}")
    return struct.unpack(f"<{len(data) // 4}I", data)


def from_list(values: Sequence[object], columns: int, place: Place) -> Sequence[int]:
    gids: list[int] = []
    for value in values:
        text = str(value).strip().removesuffix(".0")
        if not (text.isascii() and text.isdigit() and len(text) <= 10 and int(text) < 2**32):
            row, column = divmod(len(gids), max(columns, 1))
            shown = quoted(text if isinstance(value, str) else value)
            raise place.error(
                f"{shown}, at column {column} of row {row}, is not a tile id from 0 to {2**32 - 1}"
            )
        gids.append(int(text))
    return gids


def decode(layer: Node, block: Node, columns: int, rows: int) -> Sequence[int]:
    """The global ids of `block`, which is the layer itself or one of its chunks, row by row."""
    encoding, compression = layer.text("encoding", "") or "csv", layer.text("compression", "")
    if encoding not in ("csv", "base64"):
        raise layer.wrong("encoding", "csv or base64")
    if compression not in ("", "zlib", "gzip", "zstd"):
        raise layer.wrong("compression", "zlib, gzip or zstd")

    data, count = block.value("data"), columns * rows
    if isinstance(data, list):
        gids = from_list(data, columns, block.place)
    elif not isinstance(data, str):
        raise block.wrong("data", "a list or text")
    elif encoding == "base64":
        gids = from_base64(data, compression, count, block.place)
    else:
        text = data.strip().removesuffix(",")
        gids = from_list(text.split(",") if text else [], columns, block.place)
    if len(gids) != count:
        fault = "short" if len(gids) < count else "long"
        raise block.place.error(
            f"the data is too {fault}: {len(gids):,} tiles, where {columns} x {rows} need {count:,}"
        )
    return gids
