//! Which of a student's calls and lines to look at, when the moves that they print are wrong.

use itertools::Itertools;
use serde::Serialize;

use crate::model::Played;
use crate::present::call_name;
use crate::recording::model::{RecordedEvent, Recording};
use crate::value::{Kind, ValueText};

/// A call of the student's, and the line to look at.
#[derive(Serialize)]
pub(crate) struct Blame {
    pub(crate) call: String,
    pub(crate) line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) should_be: Option<String>,
}

impl Recording {
    pub(crate) fn printer_of(&self, played: &Played, index: usize) -> Option<Blame> {
        let &RecordedEvent::Print { call, line, .. } =
            &self.events[self.event_printing(played.printed.get(index)?.1)?]
        else {
            return None;
        };
        let call =
            call.map_or("the program itself".into(), |call| call_name(self, &self.calls[call]));
        Some(Blame { call, line, should_be: None })
    }

    /// The first call that is not what the textbook's recursion makes there, if it starts before
    /// the move with this index. It speaks only of a function whose shape leaves no doubt.
    pub(crate) fn first_astray(&self, played: &Played, index: usize) -> Option<Blame> {
        let [n, from, to, aux] = self.roles(played)?;
        let until = played
            .printed
            .get(index)
            .and_then(|&(_, offset)| self.event_printing(offset))
            .unwrap_or(usize::MAX);
        for call in self.calls[1..].iter().take_while(|call| call.life.start < until) {
            let caller = &self.calls[call.parent?];
            let makes_two_calls = self.callees(caller.index).count() == 2;
            let is_usual = call.start.function == caller.start.function
                && call.start.arguments.len() == caller.start.arguments.len();
            if !is_usual || !makes_two_calls {
                return None;
            }
            let given = |role: usize| caller.start.arguments[role].1.clone();
            let disks = given(n).as_integer()?.checked_sub(1)?;
            let mut right = call.start.arguments.clone();
            let sources = if call.place == 1 { [from, aux, to] } else { [aux, to, from] };
            // The rods of a call for no disks make no difference.
            for (role, source) in [from, to, aux].into_iter().zip(sources).filter(|_| disks > 0) {
                right[role].1 = given(source);
            }
            right[n].1 = ValueText::new(Kind::Integer, &disks.to_string());
            if right != call.start.arguments {
                let values: Vec<&str> = right.iter().map(|(_, value)| &**value).collect();
                let should_be = Some(format!("{}({})", call.start.function, values.join(", ")));
                return Some(Blame {
                    call: call_name(self, call),
                    line: call.start.from_line,
                    should_be,
                });
            }
        }
        None
    }

    /// The places of n, from, to and aux among the parameters. The root call's arguments suggest
    /// them, and its own move must bear them out.
    fn roles(&self, Played { puzzle, printed, .. }: &Played) -> Option<[usize; 4]> {
        let own_prints = self.events.iter().filter_map(|event| match event {
            RecordedEvent::Print { call: Some(0), text, .. } => Some(text),
            _ => None,
        });
        let own_moves =
            own_prints.flat_map(|text| printed.iter().filter(|(_, offset)| text.contains(offset)));
        if !own_moves.map(|&(pair, _)| pair).eq([(puzzle.from(), puzzle.to())]) {
            return None;
        }
        let place_of = |wanted: &str| {
            let arguments = self.calls[0].start.arguments.iter();
            arguments.positions(|(_, value)| value.unquoted() == wanted).exactly_one().ok()
        };
        let [from, to, aux] =
            [puzzle.from(), puzzle.to(), puzzle.aux()].map(|rod| place_of(puzzle.name(rod)));
        Some([place_of(&puzzle.disks().to_string())?, from?, to?, aux?])
    }
}
