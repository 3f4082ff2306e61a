"""Tables, from files or from the caller, with their columns' roles resolved."""

from valdsl.data.dataset import Dataset
from valdsl.data.labels import find_label
from valdsl.data.loading import load, read_frame
from valdsl.data.memory import from_memory
from valdsl.data.rows import take_rows
from valdsl.data.sources import SOURCES, Builtin, DataSource, Table

__all__ = [
    "SOURCES",
    "Builtin",
    "DataSource",
    "Dataset",
    "Table",
    "find_label",
    "from_memory",
    "load",
    "read_frame",
    "take_rows",
]
