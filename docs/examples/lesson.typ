= Many calls, few frames

To move a tower of $n$ disks, move the top $n - 1$ out of the way, move the largest disk, and move the
others back onto it.

```python
def hanoi(n, source, target, spare):
    if n == 1:
        print("move disk 1 from", source, "to", target)
    else:
        hanoi(n - 1, source, spare, target)
        print("move disk", n, "from", source, "to", target)
        hanoi(n - 1, spare, target, source)
```

== A trace

Each call gets a frame of its own, which holds its arguments and the place where it will resume. The
margin shows how many frames are on the stack.

// hanoi-trace 3
```text
depth
    1  hanoi(3, A, C, B)
    2  ├─ hanoi(2, A, B, C)
    3  │  ├─ hanoi(1, A, C, B)
       │  │  └─ #1 move disk 1 from A to C
       │  ├─ #2 move disk 2 from A to B
    3  │  └─ hanoi(1, C, B, A)
       │     └─ #3 move disk 1 from C to B
       ├─ #4 move disk 3 from A to C
    2  └─ hanoi(2, B, C, A)
    3     ├─ hanoi(1, B, A, C)
          │  └─ #5 move disk 1 from B to A
          ├─ #6 move disk 2 from B to C
    3     └─ hanoi(1, A, C, B)
             └─ #7 move disk 1 from A to C
3 disks: 7 moves, 7 calls, stack depth 3
```
// hanoi-trace end

== The stack is one path

The first call returns before the second starts, so the two are never on the stack together. At any
moment, the stack is one path from the root of the call tree.

// hanoi-trace 3 --at 5 -o figures/tree.svg
#image("figures/tree.svg", alt: "The call tree of the Tower of Hanoi with 3 disks: 7 moves, 7 calls, stack depth 3. The calls on the stack at move 5 are marked.")
// hanoi-trace end

== Time and space

One more disk doubles the calls and adds one: $C(n) = 2 C(n - 1) + 1$. But it adds only one frame.

// hanoi-trace growth 6
```text
disks  moves  calls  depth  at 1 move a second
    1      1      1      1  1 second
    2      3      3      2  3 seconds
    3      7      7      3  7 seconds
    4     15     15      4  15 seconds
    5     31     31      5  31 seconds
    6     63     63      6  1.1 minutes
```
// hanoi-trace end

== Exercises

+ Guess a formula for $C(n)$ from the table, and prove it by induction.
+ Which calls are on the stack at move 6 of three disks? Where will each resume?
+ With 64 disks, which runs out first: the stack, or your patience?
