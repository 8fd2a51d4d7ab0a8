"""Parquet tables, with an article in each row."""

from __future__ import annotations

from typing import Any

from xcoref.reading import limits
from xcoref.reading.decoding import unix_lines
from xcoref.reading.fields import as_text
from xcoref.reading.records import Draft, Options, Unreadable
from xcoref.reading.tables import read_columns


def read_parquet(data: bytes, options: Options) -> list[Draft]:
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise Unreadable("is a Parquet file, which needs an extra: pip install 'xcoref[parquet]'") from None

    def values(column: Any) -> list[Any]:
        if pyarrow.types.is_timestamp(column.type):  # without pandas, Python has no time in nanoseconds
            column = column.cast(pyarrow.timestamp("us", column.type.tz), safe=False)
        return list(column.to_pylist())

    rows: list[tuple[Any, ...]] = []
    try:
        file, size = ParquetFile(pyarrow.BufferReader(data)), 0
        for batch in file.iter_batches(batch_size=256, use_threads=False):
            size += batch.nbytes
            limits.check_size(size, limits.UNPACKED_BYTES, "unpacks to")
            rows += zip(*map(values, batch.columns), strict=True)
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        cause = str(error).partition("\n")[0]
        raise Unreadable(f"is damaged or is not a Parquet file ({cause}); save it again") from None
    # pandas stores row numbers under a name of its own.
    header = ["" if name.startswith("__index_level_") else name for name in file.schema_arrow.names]
    return read_columns(header, ([unix_lines(as_text(value)) for value in row] for row in rows), options)
