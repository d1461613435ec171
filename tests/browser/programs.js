// Python programs that several tests of the player use.

const LONG_NAME = "count_the_ways_to_climb_a_staircase_by_one_or_two_";

export const LONG_NAMES = `
def ${LONG_NAME}(steps_that_remain, heights):
    if steps_that_remain < 2:
        return heights[steps_that_remain]
    return ${LONG_NAME}(steps_that_remain - 1, heights) + ${LONG_NAME}(steps_that_remain - 2, heights)
print(${LONG_NAME}(5, [1, 1]))
`;

export const EDIT_TABLE = `
def distance(a, b, i, j, table):
    if table[i][j] is None:
        if min(i, j) == 0:
            table[i][j] = i + j
        elif a[i - 1] == b[j - 1]:
            table[i][j] = distance(a, b, i - 1, j - 1, table)
        else:
            table[i][j] = 1 + min(distance(a, b, i - 1, j, table),
                                  distance(a, b, i, j - 1, table),
                                  distance(a, b, i - 1, j - 1, table))
    return table[i][j]
print(distance("kitten", "sitting", 6, 7, [[None] * 8 for _ in range(7)]))
`;

export const PATHS_MEMO = `
memo = {}
def paths(i, j):
    if (i, j) in memo:
        return memo[(i, j)]
    memo[(i, j)] = 100 if i == 0 or j == 0 else paths(i - 1, j) + paths(i, j - 1)
    return memo[(i, j)]
print(paths(2, 3))
`;

export const BOOLEAN_BOARD = `
def place(board, row):
    if row == 3:
        return
    board[row][row] = True
    place(board, row + 1)
board = [[False] * 3 for _ in range(3)]
place(board, 0)
print("placed")
`;

export const EIGHT_FRAMES = `
def total(numbers, low, high):
    if low > high:
        return 0
    first = numbers[low]
    return first + total(numbers, low + 1, high)
print(total([4, 8, 15, 16, 23, 42, 7], 0, 6))
`;

export const CAUGHT = `
def dig(n):
    if n == 0:
        raise ValueError("the bottom was reached long before anything of value had been found there")
    return 1 + dig(n - 1)
def guard(n):
    try:
        return dig(n) if n < 3 else guard(n - 1)
    except ValueError as e:
        print("Oops:", e)
        return -1
guard(3)
`;

export const NO_BASE_CASE = `
def f(n):
    return 1 if n == 0 else n * f(n - 2)
f(5)
`;

/** Each has long texts of other kinds. None has more than the recorder keeps. */
export const LONG_TEXTS = {
  names: LONG_NAMES,
  messages: CAUGHT,
  "values, cells and code": `
seen = {}
def grow(word, n):  # ${"remark ".repeat(70)}
    twice = word + word[::-1]
    seen[word] = twice
    print("now at", word, twice)
    return twice if n == 0 else grow(word + "z", n - 1) + "a literal that is much too long for the line of a frame to hold it all"
grow("abcdefghijklmnopqrstuvwxyz0123456789", 1)
`,
  ranges: `
def biggest(a, low, high):
    if high - low < 16:
        return max(a[low:high])
    middle = (low + high) // 2
    return max(biggest(a, low, middle), biggest(a, middle, high), a[middle])
biggest(list(range(1000, 1030)), 0, 30)
`,
  arguments: `
def many(a, b, c, d, e, f, g, h, i, j, k, l, m, n):
    return n and many(a, b, c, d, e, f, g, h, i, j, k, l, m, n - 1)
many(*range(13), 1)
`,
};
