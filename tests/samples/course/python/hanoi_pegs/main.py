# Lab 6: Towers of Hanoi
# The number of disks is typed in by the user.

moves = 0
pegs = {"A": [], "B": [], "C": []}


def show():
    for name in "ABC":
        print(name, *pegs[name], end=" | ")
    print()


def hanoi(n, source="A", target="C", *, spare="B"):
    global moves
    if n == 0:
        return
    hanoi(n - 1, source, spare, spare=target)
    pegs[target].append(pegs[source].pop())
    moves += 1
    show()
    hanoi(n - 1, source=spare, target=target, spare=source)


def askForDisks():
    try:
        n = int(input("How many disks? "))
    except ValueError:
        print("That is not a number.")
        return askForDisks()
    if not 1 <= n <= 8:
        print("Between 1 and 8, please.")
        return askForDisks()
    return n


disks = askForDisks()
pegs["A"] = list(range(disks, 0, -1))
print()
hanoi(disks)
print("Finished in", moves, "moves")
