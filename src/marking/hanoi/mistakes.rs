//! Faulty variants of the textbook function. They are wrong on purpose, and share nothing with
//! the real solver.

use super::Pair;
use crate::puzzle::{Puzzle, Rod};

/// With fewer disks, many variants print the same.
const LEAST_DISKS: u32 = 3;

/// Which of `(from, to, aux)` goes to each of the three parameters.
type Order = [usize; 3];
const PARAMETERS: [&str; 3] = ["from", "to", "aux"];
const ORDERS: [Order; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
const UNCHANGED: Order = [0, 1, 2];
const FIRST: Order = [0, 2, 1];
const SECOND: Order = [2, 1, 0];

#[derive(Clone, Copy)]
enum FaultyStatement {
    Call(Order),
    /// Prints a move between the first two rods of the order.
    Print(Order),
}
use FaultyStatement::{Call, Print};

const MOVE: FaultyStatement = Print(UNCHANGED);
const BODY: [FaultyStatement; 3] = [Call(FIRST), MOVE, Call(SECOND)];

struct Variant {
    /// Finishes the sentence "This is exactly what you get when…".
    cause: String,
    body: Vec<FaultyStatement>,
    base_case: Vec<FaultyStatement>,
}

fn variants() -> Vec<Variant> {
    let with_body = |cause: &str, body: &[FaultyStatement]| Variant {
        cause: cause.into(),
        body: body.into(),
        base_case: vec![MOVE],
    };
    let with_base_case = |cause: &str, base_case: &[FaultyStatement]| Variant {
        base_case: base_case.into(),
        ..with_body(cause, &BODY)
    };
    let mut variants = vec![
        with_body("the move comes before both calls", &[MOVE, Call(FIRST), Call(SECOND)]),
        with_body("the move comes after both calls", &[Call(FIRST), Call(SECOND), MOVE]),
        with_body("the two calls change places", &[Call(SECOND), MOVE, Call(FIRST)]),
        with_body("both calls pass the rods unchanged", &[Call(UNCHANGED), MOVE, Call(UNCHANGED)]),
        with_body("the first call is missing", &[MOVE, Call(SECOND)]),
        with_body("the second call is missing", &[Call(FIRST), MOVE]),
        with_base_case("the base case, n = 1, prints nothing", &[]),
    ];
    for order in ORDERS {
        if order != FIRST {
            variants.push(with_body(
                &passes("first", order, FIRST),
                &[Call(order), MOVE, Call(SECOND)],
            ));
        }
        if order != SECOND {
            variants.push(with_body(
                &passes("second", order, SECOND),
                &[Call(FIRST), MOVE, Call(order)],
            ));
        }
        if order != UNCHANGED {
            let [start, end, _] = order.map(|index| PARAMETERS[index]);
            variants.push(with_base_case(
                &format!("the base case prints ({start}, {end}) in place of (from, to)"),
                &[Print(order)],
            ));
        }
    }
    variants
}

fn passes(which: &str, order: Order, right: Order) -> String {
    let [given, wanted] =
        [order, right].map(|order| order.map(|index| PARAMETERS[index]).join(", "));
    match order {
        UNCHANGED => format!("the {which} call passes the rods unchanged"),
        _ => format!(
            "the {which} call of hanoi(n, from, to, aux) passes ({given}) in place of ({wanted})"
        ),
    }
}

/// The cause of every variant that prints exactly these moves.
pub(super) fn matching(puzzle: &Puzzle, pairs: &[Pair]) -> Vec<String> {
    let prints_all = |variant: &Variant| {
        let mut rest = pairs.iter();
        variant.prints(puzzle.disks(), [puzzle.from(), puzzle.to(), puzzle.aux()], &mut rest)
            && rest.next().is_none()
    };
    let candidates = if puzzle.disks() < LEAST_DISKS { Vec::new() } else { variants() };
    candidates.into_iter().filter(prints_all).map(|variant| variant.cause).collect()
}

impl Variant {
    /// Runs the variant for as long as it prints what comes next in `rest`.
    fn prints(&self, n: u32, rods: [Rod; 3], rest: &mut std::slice::Iter<Pair>) -> bool {
        let statements = if n == 1 { &self.base_case } else { &self.body };
        statements.iter().all(|statement| match *statement {
            Call(order) => self.prints(n - 1, order.map(|index| rods[index]), rest),
            Print([start, end, _]) => rest.next() == Some(&(rods[start], rods[end])),
        })
    }
}
