# Worksheet: big numbers and functions as values
import sys
from functools import reduce

sys.setrecursionlimit(2000)


def karatsuba(x, y):
    if x < 100 or y < 100:
        return x * y
    base = 10 ** (len(str(max(x, y))) // 2)
    (a, b), (c, d) = divmod(x, base), divmod(y, base)
    high, low = karatsuba(a, c), karatsuba(b, d)
    middle = karatsuba(a + b, c + d) - high - low
    return (high * base + middle) * base + low


def fix(step):
    return lambda *args: step(fix(step))(*args)


def factorial(n):
    return n * factorial(n - 1) if n else 1


gcd = fix(lambda again: lambda a, b: again(b, a % b) if b else a)
rules = {
    "digit sum": lambda n: n and n % 10 + rules["digit sum"](n // 10),
    "zeros of n!": lambda n: n and n // 5 + rules["zeros of n!"](n // 5),
}

product = reduce(karatsuba, [2**61 - 1, 3**40, 10**15 + 37])
print(product, product == (2**61 - 1) * 3**40 * (10**15 + 37))
print("400! has", len(str(factorial(400))), "digits")
print("gcd", gcd(factorial(20), 2**30))
for name, rule in rules.items():
    print(name, rule(987654321))
