import operator
from fractions import Fraction

from . import lexer

OPS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


class CalcError(Exception):
    pass


def expect(tokens, wanted):
    if (found := tokens.popleft()) != wanted:
        raise CalcError(f"expected {wanted}, found {found}")


def expression(tokens):
    value = term(tokens)
    while tokens[0] in ("+", "-"):
        value = OPS[tokens.popleft()](value, term(tokens))
    return value


def term(tokens):
    value = factor(tokens)
    while tokens[0] in ("*", "/"):
        value = OPS[tokens.popleft()](value, factor(tokens))
    return value


def factor(tokens):
    token = tokens.popleft()
    if token == "-":
        return -factor(tokens)
    if token == "(":
        value = expression(tokens)
        expect(tokens, ")")
        return value
    if not token.isdigit():
        raise CalcError(f"unexpected {token}")
    return Fraction(token)


def evaluate(text):
    tokens = lexer.tokenize(text)
    value = expression(tokens)
    expect(tokens, "<end>")
    return value
