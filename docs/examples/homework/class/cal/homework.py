def power(base, exponent):
    if exponent == 0:
        return 1
    return base * power(base, exponent - 1)


def is_palindrome(text):
    if len(text) < 2:
        return True
    if text[0] != text[-1]:
        return False
    is_palindrome(text[1:-1])
    return True
