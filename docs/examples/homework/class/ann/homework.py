def power(base, exponent):
    if exponent == 0:
        return 1
    half = power(base, exponent // 2)
    return half * half * (base if exponent % 2 else 1)


def is_palindrome(text):
    return len(text) < 2 or text[0] == text[-1] and is_palindrome(text[1:-1])
