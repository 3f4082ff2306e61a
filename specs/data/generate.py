"""Writes the made-up tables beside it: `python specs/data/generate.py`."""

from pathlib import Path

import numpy as np
import pandas as pd


def visits(generator: np.random.RandomState) -> pd.DataFrame:
    """Several visits by each of 40 patients. A patient's visits are alike, and share one diagnosis."""
    patient = np.repeat(np.arange(40), generator.randint(2, 6, 40))
    ill, size = patient % 2, len(patient)
    marker = 4 + 1.2 * ill + generator.normal(0, 0.8, 40)[patient] + generator.normal(0, 0.5, size)
    return pd.DataFrame(
        {
            "patient": [f"P{number:02}" for number in patient],
            "site": np.array(["north", "south", "west"])[patient % 3],
            "age": generator.randint(35, 80, 40)[patient],
            "marker": np.where(generator.random_sample(size) < 0.04, np.nan, marker.round(2)),
            "pulse": (70 + 5 * ill + generator.normal(0, 8, size)).astype(int),
            "diagnosis": np.array(["well", "ill"])[ill],
        }
    )


def sales(generator: np.random.RandomState) -> pd.DataFrame:
    """Two shops over 90 days."""
    day = pd.date_range("2024-01-01", periods=90).repeat(2)
    warmth = (4 + np.arange(90) / 9 + generator.normal(0, 3, 90)).round(1).repeat(2)
    is_harbour, offer = np.arange(180) % 2, generator.binomial(1, 0.2, 180)
    sold = (
        60
        + 2 * warmth
        + 20 * is_harbour
        + 15 * offer
        + 25 * (day.day_of_week > 4)
        + generator.normal(0, 9, 180)
    )
    return pd.DataFrame(
        {
            "day": day,
            "shop": np.array(["centre", "harbour"])[is_harbour],
            "weekday": day.day_name().str[:3],
            "temperature": warmth,
            "offer": offer,
            "sold": sold.astype(int),
        }
    )


def genes(generator: np.random.RandomState) -> pd.DataFrame:
    """As many features as rows. Only the first four bear on the response."""
    responds = np.arange(60) % 2
    levels = generator.normal(size=(60, 60)) + np.outer(responds, np.arange(60) < 4) * 1.3
    return pd.DataFrame(levels.round(1)).add_prefix("g").assign(responds=responds)


TABLES = {"visits.csv": visits, "sales.csv": sales, "genes.csv": genes}


def text_of(name: str) -> str:
    return str(TABLES[name](np.random.RandomState(0)).to_csv(index=False, lineterminator="\n"))


if __name__ == "__main__":
    for name in TABLES:
        Path(__file__).with_name(name).write_text(text_of(name), encoding="utf-8")
