"""Wrong on purpose: the second call has two rods swapped."""


def hanoi(n: int, source: str, target: str, spare: str) -> None:
    if n == 0:
        return
    hanoi(n - 1, source, spare, target)
    print(f"Move disk {n} from {source} to {target}")
    hanoi(n - 1, spare, source, target)


hanoi(int(input("How many disks? ")), "A", "C", "B")
