"""Tables in files. Each format gives a `Grid`, whose columns are typed only when they are used."""

from valdsl.data.files.opening import open_table

__all__ = ["open_table"]
