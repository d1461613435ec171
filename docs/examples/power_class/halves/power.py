def power(x: int, n: int) -> int:
    if n == 0:
        return 1
    if n % 2 == 0:
        return power(x * x, n // 2)
    return x * power(x, n - 1)


print(power(int(input("Base: ")), int(input("Exponent: "))))
