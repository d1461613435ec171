from abc import ABC, abstractmethod


class Expr(ABC):
    @abstractmethod
    def derive(self):
        """Differentiate with respect to x."""

    @staticmethod
    def wrap(value):
        return value if isinstance(value, Expr) else Const(value)

    def __add__(self, other):
        return Sum(self, Expr.wrap(other))

    def __mul__(self, other):
        return Product(self, Expr.wrap(other))


class Const(Expr):
    def __init__(self, value):
        self.value = value

    def derive(self):
        return Const(1 if self.value == "x" else 0)

    def __call__(self, x):
        return x if self.value == "x" else self.value

    def __str__(self):
        return str(self.value)


class Binary(Expr):
    def __init__(self, a, b):
        super().__init__()
        self.a, self.b = a, b

    def __str__(self):
        return f"{self.a} {self.sign} {self.b}"


class Sum(Binary):
    sign = "+"

    def derive(self):
        return self.a.derive() + self.b.derive()

    def __call__(self, x):
        return self.a(x) + self.b(x)

    def __str__(self):
        return "(" + super().__str__() + ")"


class Product(Binary):
    sign = "*"

    def derive(self):
        return self.a.derive() * self.b + self.a * self.b.derive()

    def __call__(self, x):
        return self.a(x) * self.b(x)


X = Const("x")
