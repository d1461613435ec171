//! Signs that a move was passed over. Each finds a skipped line that leaves no verdict safe.

use std::collections::HashSet;

use super::pattern::Pattern;
use super::slots::OutputLine;
use super::{MoveList, Printed, STATE_THE_WORDING, Skipped};
use crate::marking::hanoi::optimal;
use crate::puzzle::{Rod, Rods};

/// The lines that a reading has skipped, with the text that they are in.
pub(super) struct SkippedLines<'a> {
    pub(super) list: &'a MoveList,
    pub(super) printed: &'a Printed<'a>,
}

impl<'a> SkippedLines<'a> {
    pub(super) fn refuse_as_move(&self, line: Option<&Skipped>) -> Result<(), String> {
        let (Self { list, printed }, Some(line)) = (self, line) else { return Ok(()) };
        let [first, other] = [list.offsets[0], line.offset].map(|offset| printed.place(offset));
        Err(format!(
            "{other} may be a move too, though it is worded differently from {first}; {STATE_THE_WORDING}"
        ))
    }

    /// A line that would be a move but for a rod's name must not be passed over.
    pub(super) fn check_rod_names(&self, pattern: &Pattern) -> Result<(), String> {
        let Self { list, printed } = self;
        list.skipped.iter().try_for_each(|line| {
            let non_rod = pattern.misnamed_rod_in(printed.line(line));
            non_rod.map_or(Ok(()), |name| Err(printed.unknown_rod(name, line.offset)))
        })
    }

    fn skipped(&self, test: impl Fn(&str) -> bool) -> impl Iterator<Item = &'a Skipped> {
        self.list.skipped.iter().filter(move |line| test(self.printed.line(line)))
    }

    fn missing(&self) -> u64 {
        self.list.missing(self.printed.puzzle)
    }

    /// Finds a line that has the wording, but with a space or a line end missing.
    pub(super) fn run_together(&self, pattern: &Pattern) -> Option<&'a Skipped> {
        // Rods that are numbers turn up inside any other number, such as the time of day.
        if self.printed.names.are_numbers && self.missing() == 0 {
            return None;
        }
        let loose = pattern.loosened();
        self.skipped(|line| loose.is_in(line) && !pattern.is_in(line)).next()
    }

    /// The moves that a short list lacks may share a line with other text.
    pub(super) fn among_other_words(&self, pattern: &Pattern) -> Option<&'a Skipped> {
        let holding = || self.skipped(|line| pattern.is_in(line));
        // A title may well hold a bare `A -> C`, so such lines count only if they could fill the list.
        let may_be_moves = || pattern.has_words() || holding().count() as u64 >= self.missing();
        (self.missing() > 0 && may_be_moves()).then(|| holding().next())?
    }

    /// Finds a line that nearly has the shape of `sample`. A whole right run may have one as its title.
    pub(super) fn lookalike(&self, sample: &str) -> Option<&'a Skipped> {
        let Self { list, printed } = self;
        let (mut line, mut usual) = (OutputLine::default(), OutputLine::default());
        usual.scan(sample, &printed.names);
        let mut alike = list.naming_two_rods().filter(|skipped| {
            line.scan(printed.line(skipped), &printed.names);
            line.differs_in_one_place_from(&usual)
        });
        alike.nth(optimal::is_whole(printed.puzzle, &list.pairs).into())
    }

    /// Rods that are numbers run together, as in `13`. Such lines count if they outnumber the moves.
    pub(super) fn digits_run_together(&self) -> Option<&'a Skipped> {
        let mut digits_run_together = self.skipped(|line| self.printed.names.count_in(line) >= 2);
        (self.printed.names.are_numbers && self.missing() > 0)
            .then(|| digits_run_together.nth(self.list.pairs.len()))?
    }

    /// Finds a line that names rods, between two moves.
    pub(super) fn among_moves(&self) -> Option<&'a Skipped> {
        let Self { list, printed } = self;
        let mut among = list.skipped.iter().filter(|line| line.is_among_moves(list));
        among.find(|line| match (printed.names.are_numbers, list.has_full_length(printed.puzzle)) {
            (false, false) => line.rods >= 1,
            (false, true) => line.rods == 2,
            (true, is_full) => !is_full && line.rods >= 2,
        })
    }

    /// Before and after the moves such lines are mostly titles, unless just their moves are missing.
    pub(super) fn at_an_edge(&self) -> Option<&'a Skipped> {
        let (list, read) = (self.list, self.list.pairs.len());
        let at = |edge: usize| list.naming_two_rods().filter(move |line| line.moves_before == edge);
        let (before, after) = (at(0).count(), at(read).count());
        let missing = usize::try_from(self.missing()).ok();
        let missing = missing.filter(|missing| (1..=before + after).contains(missing))?;
        let right = optimal::start(self.printed.puzzle, read + missing);
        let mut leading = [missing.min(before), missing.saturating_sub(after)].into_iter();
        let leading = leading.find(|&leading| right[leading..].starts_with(&list.pairs))?;
        if leading > 0 { at(0).last() } else { at(read).next() }
    }

    /// Finds a line after the last move that names a legal next move.
    /// Where rods are numbers, a line that has the number of moves is a count.
    pub(super) fn legal_next_move(&self) -> Option<&'a Skipped> {
        let Self { list, printed: printed @ Printed { puzzle, names, .. } } = self;
        let mut after =
            list.naming_two_rods().filter(|line| line.moves_before == list.pairs.len()).peekable();
        after.peek()?;
        let mut rods = Rods::new(puzzle);
        list.pairs.iter().try_for_each(|&(from, to)| rods.move_top(from, to).map(drop)).ok()?;
        // Where rods are numbers, the disk's may look like one more.
        let most_rods = if names.are_numbers { 3 } else { 2 };
        let (mut line, total) = (OutputLine::default(), list.pairs.len().to_string());
        after.filter(|skipped| skipped.rods <= most_rods).find(|skipped| {
            let text = printed.line(skipped);
            line.scan(text, names);
            let is_a_count =
                names.are_numbers && line.slots.iter().any(|slot| text[slot.span()] == total);
            let named: Vec<Rod> = line.slots.iter().filter_map(|slot| slot.rod).collect();
            !is_a_count
                && matches!(named[..], [.., from, to] if rods.clone().move_top(from, to).is_ok())
        })
    }

    /// Finds a line before or after a whole right run that names two rods, as an extra move would. A title
    /// names the start and the target, and a trace of the calls also has lines between the moves.
    pub(super) fn stray_move(&self) -> Option<&'a Skipped> {
        let Self { list, printed: printed @ Printed { puzzle, names, .. } } = self;
        let is_a_trace = list.naming_two_rods().any(|line| line.is_among_moves(list));
        (!names.are_numbers && !is_a_trace && optimal::is_whole(puzzle, &list.pairs))
            .then_some(())?;
        let mut line = OutputLine::default();
        list.naming_two_rods().filter(|skipped| skipped.rods == 2).find(|skipped| {
            line.scan(printed.line(skipped), names);
            line.slots.iter().any(|slot| slot.rod == Some(puzzle.aux()))
                || self.has_the_words_of_a_move(skipped)
        })
    }

    /// A title shares `from` and `to` with a move, and often its verb, but says `disks` or `tower`.
    fn has_the_words_of_a_move(&self, line: &Skipped) -> bool {
        const LEAST_WORDS: usize = 4;
        let Self { list, printed } = self;
        let words_of = |text: &str| -> HashSet<String> {
            let words = text.split(|it: char| !it.is_alphabetic());
            let words = words.filter(|it| !it.is_empty() && !printed.puzzle.names().contains(it));
            words.map(str::to_lowercase).collect()
        };
        let last_move = list.offsets.last().map(|&it| printed.place(it).excerpt);
        let usual = words_of(&last_move.unwrap_or_default());
        usual.len() >= LEAST_WORDS && usual.is_subset(&words_of(printed.line(line)))
    }

    /// What was read may be a trace of the calls, while each move takes two lines. Printing the
    /// rods after each move would take three.
    pub(super) fn move_on_two_lines(&self) -> Option<&'a Skipped> {
        let Self { list, printed: Printed { puzzle, names, expected, .. } } = self;
        let mut halves = list.skipped.iter().filter(|line| line.rods == 1);
        let are_moves = halves.clone().count() as u64 / expected == 2 && !names.are_numbers;
        (are_moves && !optimal::is_whole(puzzle, &list.pairs)).then(|| halves.next())?
    }
}
