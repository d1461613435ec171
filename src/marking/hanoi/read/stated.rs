//! Reading a list whose wording is stated with `--move-text`.

use super::missed::SkippedLines;
use super::pattern::Pattern;
use super::slots::OutputLine;
use super::{Disks, MoveList, Printed, Skipped, check_count, lines, plausible};
use crate::text::{self, MoveField, Template};

/// The wording may be only a part of each line, and may come many times on one.
pub(super) fn read(printed: &Printed, wording: &Template<MoveField>) -> Result<MoveList, String> {
    let reader = WordingReader { printed, pattern: Pattern::new(wording, &printed.names) };
    let mut list = reader.collect(&[])?;
    let is_short = list.missing(printed.puzzle) > 0;
    if is_short || (SkippedLines { list: &list, printed }).run_together(&reader.pattern).is_some() {
        list = reader.with_hidden_moves(list)?;
    }
    let list = reader.without_titles(list)?;
    SkippedLines { list: &list, printed }.check_rod_names(&reader.pattern)?;
    reader.check_skipped_lines(&list)?;
    reader.check_for_commentary(&list)?;
    let disks = if wording.has(MoveField::Disk) { list.disks } else { Disks::default() };
    Ok(MoveList { disks, ..list })
}

struct WordingReader<'a> {
    printed: &'a Printed<'a>,
    pattern: Pattern<'a>,
}

impl WordingReader<'_> {
    /// Takes every match for a move, except on the lines at the offsets `titles`.
    fn collect(&self, titles: &[usize]) -> Result<MoveList, String> {
        let (mut list, mut disks, mut scanned) =
            (MoveList::default(), Vec::new(), OutputLine::default());
        for (offset, line) in lines(self.printed.text) {
            let moves_before = list.pairs.len();
            for found in self.pattern.find_all(line).take_while(|_| !titles.contains(&offset)) {
                let rod = |field| self.pattern.rod(found.field(field));
                list.pairs.extend(rod(MoveField::From).zip(rod(MoveField::To)));
                list.offsets.push(offset + found.start);
                disks.push(found.field(MoveField::Disk).parse().unwrap_or(u32::MAX));
                check_count(disks.len(), "moves")?;
            }
            if list.pairs.len() == moves_before {
                scanned.scan(line, &self.printed.names);
                list.skipped.push(Skipped { offset, moves_before, rods: scanned.rods().count() });
            }
        }
        Ok(MoveList { disks: Disks::Stated(disks), ..list })
    }

    /// The list with the moves that run into other text, if that gives it the right length.
    fn with_hidden_moves(&self, list: MoveList) -> Result<MoveList, String> {
        let loose = WordingReader { pattern: self.pattern.loosened(), ..*self }.collect(&[])?;
        let is_hidden = |offset: &&usize| list.offsets.binary_search(offset).is_err();
        match loose.offsets.iter().find(is_hidden) {
            _ if loose.pairs.len() <= list.pairs.len() => Ok(list),
            Some(&offset) if !loose.has_full_length(self.printed.puzzle) => Err(format!(
                "in {} a move runs into other text; print each move on a line of its own",
                self.printed.place(offset)
            )),
            _ => Ok(loose),
        }
    }

    /// The list without a title or a summary, if that gives it the right length.
    fn without_titles(&self, list: MoveList) -> Result<MoveList, String> {
        let excess = (list.pairs.len() as u64).checked_sub(self.printed.expected);
        if let Some(excess @ (1 | 2)) = excess {
            for titles in self.unusual_end_lines(&list).chunks_exact(excess as usize) {
                let shorter = self.collect(titles)?;
                if plausible::is_run_without_titles(&shorter, Some(&list), self.printed.puzzle) {
                    return Ok(shorter);
                }
            }
        }
        Ok(list)
    }

    /// A title, or a commentary on the run, may use the words of a move.
    fn check_for_commentary(&self, list: &MoveList) -> Result<(), String> {
        if plausible::is_plausible(&list.pairs, self.printed.puzzle) {
            return Ok(());
        }
        let mut lines = self.other_words(list);
        let (Some((first, lead)), Some((second, usual))) = (lines.next(), lines.next()) else {
            return Ok(());
        };
        let follows_a_prompt = lead.ends_with(&usual);
        let odd_end = self.unusual_end_lines(list).into_iter();
        let odd_end =
            odd_end.filter(|&end| end != second).find(|&end| end != first || !follows_a_prompt);
        // The right number of moves may well come from two print statements.
        let mut odd_line = || {
            lines.find(|(_, words)| !list.has_full_length(self.printed.puzzle) && *words != usual)
        };
        let Some(odd) = odd_end.or_else(|| odd_line().map(|(offset, _)| offset)) else {
            return Ok(());
        };
        let [one, other] = [odd.min(second), odd.max(second)].map(|at| self.printed.place(at));
        Err(format!(
            "{one} and {other} both have the wording, but one may be no move; \
             give --move-text more of a move's words"
        ))
    }

    /// The offsets of the first and the last line of moves, if no other has their other words.
    fn unusual_end_lines(&self, list: &MoveList) -> Vec<usize> {
        let ends = [self.other_words(list).next(), self.other_words(list).last()];
        let if_odd = |end: Option<(usize, String)>| {
            let (offset, words) = end?;
            let is_shared =
                self.other_words(list).any(|(at, other)| at != offset && other == words);
            (!is_shared).then_some(offset)
        };
        ends.into_iter().filter_map(if_odd).collect()
    }

    /// For each line of moves, its offset and its words before and after the matches.
    fn other_words(&self, list: &MoveList) -> impl Iterator<Item = (usize, String)> {
        let mut scanned = OutputLine::default();
        let is_skipped =
            |offset| list.skipped.binary_search_by_key(&offset, |line| line.offset).is_ok();
        lines(self.printed.text).filter(move |&(offset, _)| !is_skipped(offset)).filter_map(
            move |(offset, line)| {
                let spans = self.pattern.find_all(line).map(|found| (found.start, found.end));
                let (start, end) = spans.reduce(|(start, _), (_, end)| (start, end))?;
                scanned.scan(&format!("{} {}", &line[..start], &line[end..]), &self.printed.names);
                Some((offset, scanned.letters()))
            },
        )
    }

    fn check_skipped_lines(&self, list: &MoveList) -> Result<(), String> {
        let like_moves: Vec<&Skipped> = list.naming_two_rods().collect();
        let place = |line: &Skipped| self.printed.place(line.offset);
        if list.pairs.is_empty() {
            let rods = text::list(self.printed.puzzle.names(), "and");
            let cause = format!("no line has the wording of --move-text with the rods {rods}");
            return Err(match like_moves.get(like_moves.len() / 2) {
                Some(line) => format!("{cause}; compare it with {}, and check --rods", place(line)),
                None => format!("{cause}; check both it and --rods"),
            });
        }
        let complete_the_list =
            (list.pairs.len() + like_moves.len()) as u64 == self.printed.expected;
        match like_moves.iter().find(|line| complete_the_list && line.is_among_moves(list)) {
            Some(line) => Err(format!(
                "{} looks like a move in other words; \
                 give --move-text only the words that all moves share",
                place(line)
            )),
            None => Ok(()),
        }
    }
}
