def power(base: int, exponent: int) -> int:
    if exponent == 0:
        return 1
    return base * base * power(base, exponent - 2)
