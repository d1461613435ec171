def power(base: int, exponent: int) -> int:
    if exponent == 0:
        return base
    return base * power(base, exponent - 1)
