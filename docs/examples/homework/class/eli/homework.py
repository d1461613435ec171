def power(base, exponent):
    if exponent == 0:
        return 1
    return abs(base) * power(base, exponent - 1)


def is_palindrome(text):
    return len(text) < 2 or text[0] == text[-1] and is_palindrome(text[1:-1])
