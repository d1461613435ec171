from expressions import Const, X


def nth_derivative(e, n, /):
    return e if n == 0 else nth_derivative(e.derive(), n - 1)


f = (X + 2) * X * X + Const(5)
print("f  =", f)
print("f' =", f.derive())
for order in range(4):
    print(order, nth_derivative(f, order)(3))
