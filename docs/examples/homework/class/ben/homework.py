def power(base, exponent):
    return base**exponent


def is_palindrome(text):
    return len(text) < 2 or text[0] == text[-1] and is_palindrome(text[1:-1])
