"""What a recorder is told."""

from __future__ import annotations

import os

NAMES = (
    "LOG OUTPUT MODE FUNCTIONS EVAL EVAL_NUMBER CASES LIMITS DATA LINES OWN_TIME WORK TESTED"
).split()


class Settings:
    def __init__(self, values: dict[str, str]) -> None:
        self.log = values["LOG"]
        self.output = values["OUTPUT"]
        self.only_counts = values["MODE"] == "count"
        self.is_off = values["MODE"] == "off"
        self.chosen_names = values["FUNCTIONS"].split()
        self.expression = values["EVAL"].strip()
        self.cases = values["CASES"]
        limits = map(int, values["LIMITS"].split())
        self.most_calls, self.most_depth, self.most_helper_calls, self.most_log_bytes = limits
        self.tested = values["TESTED"]
        # A notebook has far more variables than any one function has to do with.
        self.shares_only_named = False
        self.work = values["WORK"].splitlines()
        self.lines = values["LINES"]
        self.own_time = values["OWN_TIME"]
        for_data = map(int, values["DATA"].split())
        (
            self.most_data_calls,
            self.most_helper_data_calls,
            self.most_other_steps,
            self.most_items,
        ) = for_data


def take_from_environment() -> Settings:
    """The program does not get to see these variables."""
    return Settings({name: os.environ.pop(f"HANOI_TRACE_{name}", "") for name in NAMES})
