import re
from collections import deque


def tokenize(text):
    return deque(re.findall(r"\d+|\S", text) + ["<end>"])
