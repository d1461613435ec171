import sys

from calc import CalcError, evaluate

failures = 0
for line in sys.stdin:
    text = line.strip()
    try:
        print(text, "=", evaluate(text))
    except (CalcError, ZeroDivisionError) as error:
        failures += 1
        print(f"{text}: {type(error).__name__}", file=sys.stderr)
sys.exit(2 if failures else 0)
