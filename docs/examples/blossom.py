import turtle


def tree(n: int) -> None:
    turtle.width(2 * n + 1)
    turtle.forward(14 * n + 22)
    if n == 0:
        turtle.dot(19, "hot pink")
    else:
        for turn in (34, -24):
            turtle.left(turn)
            tree(n - 1)
            turtle.right(turn)
    turtle.penup()
    turtle.back(14 * n + 22)
    turtle.pendown()


turtle.color("saddle brown")
turtle.left(90)
tree(4)
turtle.done()
