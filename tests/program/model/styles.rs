//! Ten exercises, each solved rightly in five styles or more. Whichever is the model, all are right.

use super::Exercise;

/// Each style is a program, and `---` stands between them. The first and the last serve as models.
fn all_are_right(file: &str, shared: &str, styles: &str, tests: &[&str]) {
    let programs: Vec<String> =
        styles.split("\n---\n").map(|it| shared.replace("STYLE", it)).collect();
    let students: Vec<&str> = programs.iter().map(String::as_str).collect();
    assert!(students.len() >= 5);
    for model in [students[0], students[students.len() - 1]] {
        Exercise::saved(file, model, &students, tests)
            .has_verdicts("", &vec!["right"; students.len()].join(" "));
    }
}

#[test]
fn python_factorials() {
    let styles = "def fact(n): return 1 if n == 0 else n * fact(n - 1)
---
import math
fact = math.factorial
---
fact = lambda n: n * fact(n - 1) if n > 1 else 1
---
import functools
@functools.lru_cache(None)
def fact(n): return n * fact(n - 1) if n else 1
print(fact(int(input('n? '))))
---
class Calculator:
    @staticmethod
    def fact(n): return n * Calculator.fact(n - 1) if n else 1
def fact(n): return Calculator.fact(n)
---
def fact(n, so_far=1):
    return fact(n - 1, so_far * n) if n else so_far";
    all_are_right("main.py", "STYLE", styles, &["fact(0)", "fact(25)"]);
}

#[test]
fn python_sorts() {
    let styles = "def sort(a, n=None):
    n = len(a) if n is None else n
    if n > 1:
        i = a.index(max(a[:n]))
        a[i], a[n - 1] = a[n - 1], a[i]
        sort(a, n - 1)
    return a
---
def sort(a): return sorted(a)
---
def sort(a): return a and [a.pop(a.index(min(a)))] + sort(a)
---
import heapq
def sort(a): return a if len(a) < 2 else heapq.merge(sort(a[::2]), sort(a[1::2]))
---
def sort(a): return a and sort([x for x in a[1:] if x < a[0]]) + a[:1] + sort([x for x in a[1:] if x >= a[0]])";
    all_are_right("main.py", "STYLE", styles, &["sort([])", "sort([3, 1, 3, 2])"]);
}

#[test]
fn python_means() {
    let styles = "def mean(a): return (a[0] + mean(a[1:]) * (len(a) - 1)) / len(a) if a else 0
---
def mean(a): return sum(a) / len(a)
---
import statistics
def mean(a): return statistics.mean(a)
---
from fractions import Fraction
def mean(a): return sum(map(Fraction, a)) / len(a)
---
def total(a): return total(a[:-1]) + a[-1] if a else 0
def mean(a): return total(a[::-1]) / len(a)";
    all_are_right(
        "main.py",
        "STYLE",
        styles,
        &["mean([1, 2, 6])", "mean([0.1, 0.2, -0.3])", "mean([1e-30, 4e-30])"],
    );
}

#[test]
fn python_reversed_lists() {
    let shared = "STYLE\ndef of(*items): return Node(items[0], of(*items[1:])) if items else None";
    let styles = "class Node:
    def __init__(self, value, next): self.value, self.next = value, next
def reverse(h):
    if not h or not h.next: return h
    first = reverse(h.next)
    h.next.next, h.next = h, None
    return first
---
from dataclasses import dataclass
@dataclass
class Node:
    data: int
    link: object
def reverse(h, done=None): return reverse(h.link, Node(h.data, done)) if h else done
---
class Node:
    __slots__ = 'value', 'after'
    def __init__(self, value, after): self.after, self.value = after, value
def reverse(h):
    done = None
    while h: h.after, done, h = done, h, h.after
    return done
---
class Node:
    next = None
    def __init__(self, value, next):
        self.value, self.visited = value, False
        if next: self.next = next
def reverse(h, done=None): return reverse(h.next, Node(h.value, done)) if h else done
---
class Node:
    def __init__(self, item, rest): self.rest, self.item = rest, item
def reverse(h, done=None):
    if not h: return done
    rest, h.rest = h.rest, done
    return reverse(rest, h)";
    all_are_right(
        "main.py",
        shared,
        styles,
        &["reverse(of())", "reverse(of(1))", "reverse(of(1, 2, 3))"],
    );
}

#[test]
fn python_memos() {
    let styles = "def fib(n, memo):
    if n < 2: return n
    if n not in memo: memo[n] = fib(n - 1, memo) + fib(n - 2, memo)
    return memo[n]
---
def fib(n, memo): return n if n < 2 else fib(n - 1, memo) + fib(n - 2, memo)
---
def fib(n, seen):
    seen.update({0: 0, 1: 1})
    for i in range(2, n + 1): seen[i] = seen[i - 1] + seen[i - 2]
    return seen[n]
---
def fib(n, memo): return memo.get(str(n)) or memo.setdefault(str(n), n if n < 2 else fib(n - 1, memo) + fib(n - 2, memo))
---
def fib(k, cache):
    try: return cache[k]
    except KeyError:
        result = cache[k] = k if k < 2 else fib(k - 2, cache) + fib(k - 1, cache)
        return result";
    all_are_right("main.py", "STYLE", styles, &["fib(1, {})", "fib(12, {})"]);
}

#[test]
fn python_countdowns() {
    let styles = "def down(n):
    if n: print(n); down(n - 1)
---
import sys
def down(n): return n and sys.stdout.write(f'{n} \\n') and down(n - 1)
---
def down(n): print(*range(n, 0, -1), sep='\\n')
---
def main():
    down(int(input()))
def down(n):
    for i in range(n): print(n - i, end='\\r\\n')
    return 'done'
main()
---
def down(n):
    def step(i):
        if i > 0: print(i); step(i - 1)
    step(n)";
    all_are_right("main.py", "STYLE", styles, &["down(0)", "down(3)"]);
}

#[test]
fn java_subsets() {
    let shared = "import java.util.*;\nimport java.util.stream.*;\nclass Main {\nSTYLE\n}";
    let styles = r#"static List<String> bits(int n) { List<String> all = new ArrayList<>(); if (n == 0) all.add(""); else for (String s : bits(n - 1)) { all.add(s + 0); all.add(s + 1); } return all; }
---
String[] bits(int n) { String[] all = new String[1 << n]; for (int i = 0; i < all.length; i++) all[i] = Integer.toBinaryString(i | 1 << n).substring(1); return all; }
---
private static List<String> bits(long n) { return n == 0 ? List.of("") : bits(n - 1).stream().flatMap(s -> Stream.of(s + 0, s + 1)).collect(Collectors.toList()); }
---
static Deque<StringBuilder> bits(Integer n) { Deque<StringBuilder> all = new ArrayDeque<>(); all.add(new StringBuilder()); while (all.peek().length() < n) { StringBuilder s = all.poll(); all.add(new StringBuilder(s).append(0)); all.add(s.append(1)); } return all; }
---
static LinkedList<String> bits(int n) { LinkedList<String> all = new LinkedList<>(); bits(n, "", all); return all; }
static void bits(int n, String s, List<String> all) { if (n == 0) all.add(s); else { bits(n - 1, s + 0, all); bits(n - 1, s + 1, all); } }"#;
    all_are_right("Main.java", shared, styles, &["bits(0)", "bits(3)"]);
}

#[test]
fn c_powers() {
    let styles = "double power(double b, int e) { return e ? b * power(b, e - 1) : 1; }
---
static float power(float b, unsigned e) { float h = e ? power(b, e / 2) : 1; return e % 2 ? b * h * h : h * h; }
---
#include <math.h>
double power(double b, int e) { return exp(e * log(b)); }
---
long double power(long double b, long e) { long double all = 1; while (e--) all *= b; return all; }
int main(void) { return power(2, 2) != 4; }
---
double from(double b, int e, double all) { return e ? from(b * b, e / 2, e % 2 ? all * b : all) : all; }
double power(double b, int e) { return from(b, e, 1); }";
    all_are_right("main.c", "STYLE", styles, &["power(2, 0)", "power(1.1, 20)", "power(0.5, 9)"]);
}

#[test]
fn c_palindromes() {
    let shared = "#include <stdbool.h>\n#include <string.h>\nSTYLE";
    let styles = "int same(const char *s, int n) { return n < 2 || (s[0] == s[n - 1] && same(s + 1, n - 2)); }
---
bool same(char s[], size_t n) { if (n <= 1) return true; return *s == s[n - 1] ? same(&s[1], n - 2) : false; }
---
char same(char *s, int n) { for (int i = 0; i < n; i++) if (s[i] != s[n - 1 - i]) return 0; return 1; }
---
unsigned same(const char *s, int n) { again: if (n < 2) return 1; if (*s != s[n - 1]) return 0; s++; n -= 2; goto again; }
---
static bool between(const char *a, const char *z) { return a >= z || (*a == *z && between(a + 1, z - 1)); }
bool same(const char *s, int n) { return n == 0 || between(s, s + n - 1); }";
    all_are_right(
        "main.c",
        shared,
        styles,
        &[r#"same("", 0)"#, r#"same("abba", 4)"#, r#"same("abca", 4)"#],
    );
}

#[test]
fn cpp_flips() {
    let shared = "#include <algorithm>\n#include <functional>\n#include <vector>\nusing namespace std;\nSTYLE";
    let styles = "void flip(vector<int> &a, int i, int j) { if (i < j) { swap(a[i], a[j]); flip(a, i + 1, j - 1); } }
---
vector<int> &flip(vector<int> &a, size_t i, size_t j) { reverse(a.begin() + i, a.begin() + j + 1); return a; }
---
int flip(vector<long> &a, int i, int j) { if (i >= j) return 0; swap(a.at(i), a.at(j)); return 1 + flip(a, i + 1, j - 1); }
---
void flip(vector<int> &a, int i, int j, int depth = 0) { if (i + depth < j - depth) { flip(a, i, j, depth + 1); swap(a[i + depth], a[j - depth]); } }
---
void flip(vector<int> &a, int i, int j) { function<void(int, int)> go = [&](int x, int y) { if (x < y) { swap(a[x], a[y]); go(x + 1, y - 1); } }; go(i, j); }";
    all_are_right("main.cpp", shared, styles, &["flip({7}, 0, 0)", "flip({1, 2, 3, 4, 5}, 1, 4)"]);
}
