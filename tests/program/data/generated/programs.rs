//! Seeded programs that vary what could fool an inference.

use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;
use regex::{Captures, Regex};

use crate::data::random_programs::seeded;

/// They have one length, so that an exchange of names moves nothing in a view.
pub(super) const NAMES: [&str; 7] = ["arr", "low", "top", "key", "mid", "tmp", "idx"];
/// These stand for the row, two positions, a third number, and three local variables.
const PLACEHOLDERS: &str = "ALHKMBI";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trait {
    HasRange,
    Backtracks,
    HasMemo,
    /// Whatever is said of it must be true, but nothing need be said.
    Misleads,
}

/// `F{…}` is a call with its arguments in the order A, L, H, K. `R` is the row or an alias of it.
/// The root call gets 0 as L, and the last index as H.
pub(super) const CASES: [(Trait, &str); 17] = [
    (
        Trait::HasRange,
        "if L == H: return R[L]\nM = (L + H) // 2\nreturn F{A; L; M; K} + F{A; M + 1; H; K}",
    ),
    (Trait::HasRange, "if L >= H: return K\nR[L], R[H] = R[H], R[L]\nreturn F{A; L + 1; H - 1; K}"),
    (
        Trait::HasRange,
        "if L > H: return -1\nM = (L + H) // 2\nif R[M] < K: return F{A; M + 1; H; K}\nreturn F{A; L; M - 1; K}",
    ),
    (Trait::HasRange, "return 0 if L > H else R[L] + F{A; L + 1; H; K}"),
    (
        Trait::HasRange,
        "if len(A) < 2: return K\nM = len(A) // 2\nI = R[:M]\nF{I; L; H; K}\nF{R[M:]; L; H; K}\nR.reverse()",
    ),
    (
        Trait::Backtracks,
        "if L == 2: return 1\nfor I in range(2):\n  M = R[L]\n  R[L] = 7 + I\n  F{A; L + 1; H; K}\n  R[L] = M",
    ),
    (
        Trait::Backtracks,
        "if L == 2: return 1\nfor I in range(L, 3):\n  R[L], R[I] = R[I], R[L]\n  F{A; L + 1; H; K}\n  R[L], R[I] = R[I], R[L]",
    ),
    (
        Trait::HasMemo,
        "if H not in MEMO: MEMO[H] = R[H] if H < 2 else F{A; L; H - 1; K} + F{A; L; H - 2; K}\nreturn MEMO[H]",
    ),
    (
        Trait::Misleads,
        "if H in SEEN: return -1\nSEEN[H] = 1\nreturn 1 if H < 2 else F{A; L; H - 1; K} + F{A; L; H - 2; K} + 5",
    ),
    (
        Trait::Misleads,
        "if L == 3 or H < 0: return 0\nreturn F{A; L + 1; H - R[L]; K} + F{A; L + 1; H; K}",
    ),
    (Trait::Misleads, "return R[0] if L >= H else R[L] + R[H] + F{A; L + 1; H - 1; K}"),
    (Trait::Misleads, "return R[L - 1] if L >= H else R[H] + F{A; L + 1; H - 1; K}"),
    (Trait::Misleads, "return R[K - 1] if L >= H else R[L] + R[H] + F{A; L + 1; H - 1; K}"),
    (
        Trait::Misleads,
        "M = 0\nfor I in range(L): M += R[I]\nreturn M if L > H else R[L] + F{A; L + 1; H; K}",
    ),
    (Trait::Misleads, "return max(R) if L >= H else R[L] + R[H] + F{A; L + 1; H - 1; K}"),
    (Trait::Misleads, "if len(A) < 2: return K\nI = R[1:]\nreturn R[L] + F{I; L; H - 1; K}"),
    (
        Trait::Misleads,
        "if H == 0: return R[L]\nM = (H + 1) // 2\nreturn F{A; L; M - 1; K} + F{A; L + M; H - M; K}",
    ),
];

pub(super) fn shuffled<T>(mut items: Vec<T>, random: &mut TestRng) -> Vec<T> {
    for end in 1..items.len() {
        items.swap(end, random.random_range(0..=end));
    }
    items
}

/// Writes a function `case0`, `case1` and so on for each case, and one root call of each.
pub(super) fn program(seed: u8, names: &[&str]) -> String {
    let mut random = seeded(seed);
    let cases = CASES.iter().enumerate().map(|(number, (_, body))| case(number, body, &mut random));
    let text = format!("MEMO, SEEN = {{}}, {{}}\n{}", cases.collect::<String>());
    let name = |found: &Captures| names[PLACEHOLDERS.find(&found[0]).unwrap()];
    Regex::new(&format!(r"\b[{PLACEHOLDERS}]\b")).unwrap().replace_all(&text, name).into()
}

/// The cells are a shuffle of their own indices, and K often equals an end, so that values coincide.
fn case(number: usize, body: &str, random: &mut TestRng) -> String {
    let length = random.random_range(5..7);
    let cells = shuffled((0..length).collect(), random);
    let third = [0, length - 1, length, 2][random.random_range(0..4)];
    let order = shuffled(vec![0, 1, 2, 3], random);
    let (alias, row) = if random.random_range(0..2) == 0 { ("B = A\n", "B") } else { ("", "A") };

    let body = Regex::new(r"\bR\b").unwrap().replace_all(body, row);
    let body = format!("{alias}{body}").replace('\n', "\n  ");
    let root = format!("F{{list({cells:?}); 0; {}; {third}}}", length - 1);
    let text = format!("def F{{A; L; H; K}}:\n  {body}\n{root}\n");
    let call = |found: &Captures| {
        let arguments: Vec<&str> = found[1].split("; ").collect();
        let ordered: Vec<&str> = order.iter().map(|&place| arguments[place]).collect();
        format!("case{number}({})", ordered.join(", "))
    };
    Regex::new(r"F\{(.*?)\}").unwrap().replace_all(&text, call).into()
}
