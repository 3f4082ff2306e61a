"""One picture for each module. `valdsl.plots` is their public home."""
