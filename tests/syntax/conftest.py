import random

import pytest

NAMES = [
    "a",
    "kfold",
    "größe",
    "data",
    "model",
    "seed",
    "RandomForestClassifier",
    "a_rather_long_name_indeed",
]
VALUES = ["1", "1.0", "-.5", "1e-3", "25%", "30d", "-inf", "True", "none", "'a # b'", "'\"('", '"it\'s"']


class Writer:
    """Writes a sound spec with random layout. Comments are numbered, so that their order can be checked."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.comments = 0
        self.untidiness = self.random.choice([0, 0.03, 0.3])

    def spec(self):
        statements = [self.statement() for _ in range(self.random.randint(0, 4))]
        text = self.line_ends() + "".join(self.spaced(tokens) + self.line_ends() for tokens in statements)
        return self.random.choice([text, text.strip()])

    def statement(self):
        stages = [token for _ in range(self.random.randint(0, 3)) for token in ["then", *self.stage()]]
        return self.random.choice(
            [
                ["seed", "7"],
                ["use", "'a.val'"],
                ["model", self.label()],
                ["prefilter", *self.expression(1)],
                [self.random.choice(["model", "data"]), self.label(), "=", *self.expression(3)],
                ["let", self.name(), "=", *self.expression(3)],
                ["metrics", *self.joined(",", lambda: self.expression(1), 1)],
                ["nested", *self.arguments(2), *stages],
            ]
        )

    def stage(self):
        return self.random.choice(
            [
                ["refit"],
                ["compare", *self.arguments(1)],
                ["select", self.name(), *self.arguments(1)],
                ["require", self.label(), ".", self.name(), ">=", "0.9"],
                ["require", self.label(), "no_worse_than", self.label(), *self.arguments(1)],
            ]
        )

    def expression(self, depth):
        def inner():
            return self.expression(depth - 1)

        forms = [
            lambda: [self.name()],
            lambda: [self.random.choice(VALUES)],
            lambda: [self.name(), *self.arguments(depth)],
            lambda: self.joined("|", inner, 2),
            lambda: ["(", *inner(), ")"],
            lambda: self.bracketed("()", inner),
            lambda: self.bracketed("[]", inner),
            lambda: self.bracketed("{}", inner),
            lambda: self.bracketed("{}", lambda: [*inner(), ":", *inner()]),
        ]
        return self.random.choice(forms if depth else forms[:2])()

    def arguments(self, depth):
        def argument():
            return self.random.choice([[], [self.name(), "="]]) + self.expression(depth - 1)

        return self.bracketed("()", argument)

    def bracketed(self, brackets, item):
        items = self.joined(",", item, 0)
        return [brackets[0], *items, *[","] * bool(items and self.random.random() < 0.3), brackets[1]]

    def joined(self, separator, item, least):
        return [token for _ in range(self.random.randint(least, 4)) for token in [separator, *item()]][1:]

    def name(self):
        return self.random.choice(NAMES)

    def label(self):
        return self.random.choice([self.name(), "'my-model'"])

    def spaced(self, tokens):
        text, depth, previous = "", 0, ""
        for token in tokens:
            may_end = depth or previous in ("then", "|", ",") or token in ("then", "|")
            if may_end and self.random.random() < self.untidiness:
                text += self.line_ends()
            tight = token in "()[]{}|,=:." or previous in "([{|,=:."
            text += self.random.choice([" ", "\t  ", "" if tight else " "]) + token
            depth, previous = depth + (token in "([{") - (token in ")]}"), token
        return text

    def line_ends(self):
        text = ""
        for _ in range(self.random.randint(1, 3)):
            if self.random.random() < 0.4:
                self.comments += 1
                text += f" #: {self.comments} then ( ' "
            text += "\n"
        return text


@pytest.fixture(scope="session")
def generated_specs():
    return [Writer(seed).spec() for seed in range(400)]
