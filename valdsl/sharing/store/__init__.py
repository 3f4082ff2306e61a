"""The folder of `--out`. `docs/formats.md` describes it."""
