"""The Python interface. `valdsl` itself exports its names."""
