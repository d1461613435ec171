def power(base, exponent):
    return 1 if exponent == 0 else base * power(base, exponent - 1)


def is_palindrome(text):
    return len(text) < 2 or (text[0] == text[-1] and is_palindrome(text[1:-1]))


def total(numbers):
    return numbers[0] + total(numbers[1:]) if numbers else 0
