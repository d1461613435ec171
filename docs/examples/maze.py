def solve(maze: list[list[str]], row: int, col: int) -> bool:
    if maze[row][col] == "E":
        return True
    if maze[row][col] != ".":
        return False
    maze[row][col] = "*"
    return solve(maze, row, col + 1) or solve(maze, row + 1, col)


ROWS = ["..#.#", ".##.#", "....#", "#.#.E", "#####"]
print(solve([list(row) for row in ROWS], 0, 0))
