# Homework 8 - reads maze.txt and writes the route to solved.txt
from enum import Enum


class Direction(Enum):
    NORTH = (-1, 0, "^")
    EAST = (0, 1, ">")
    SOUTH = (1, 0, "v")
    WEST = (0, -1, "<")

    def __init__(self, dr, dc, arrow):
        self.dr = dr
        self.dc = dc
        self.arrow = arrow


def solve(grid, row, col, route):
    if grid[row][col] == "E":
        return True
    if grid[row][col] != " ":
        return False
    for d in Direction:
        grid[row][col] = d.arrow
        route.append(d)
        if solve(grid, row + d.dr, col + d.dc, route):
            break
        route.pop()
    else:
        grid[row][col] = "."  # dead end
        return False
    return True


with open("maze.txt") as infile:
    maze = [list(line.rstrip("\n")) for line in infile]

steps = []
if solve(maze, 1, 1, steps):
    print("Route:", "".join(step.name[0] for step in steps))

with open("solved.txt", "w") as outfile:
    for line in maze:
        print("".join(line), file=outfile)

with open("solved.txt") as check:
    print(check.read(), end="")
