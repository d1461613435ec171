//! Which two slots of a move's line are its source and its destination.

use itertools::Itertools;

use super::slots::WordSlot;
use super::{Disks, MoveList, Printed, STATE_THE_WORDING, Skipped, check_count, legal_moves};
use crate::marking::hanoi::{Pair, optimal};
use crate::puzzle::Rod;

/// More slots than this on a line are no single move.
const MOST_COLUMNS: usize = 8;

/// The slots of all the move lines, column by column.
#[derive(Default)]
pub(super) struct Columns {
    columns: Vec<Column>,
    offsets: Vec<usize>,
}

#[derive(Default)]
struct Column {
    rods: Vec<Option<Rod>>,
    numbers: Vec<u32>,
    /// The first slot that names no rod, and its offset.
    non_rod: Option<(String, usize)>,
}

impl Columns {
    pub(super) fn len(&self) -> usize {
        self.offsets.len()
    }

    pub(super) fn width(&self) -> usize {
        self.columns.len()
    }

    pub(super) fn push(
        &mut self,
        slots: &[WordSlot],
        line: &str,
        offset: usize,
    ) -> Result<(), String> {
        if slots.len() > MOST_COLUMNS {
            return Err(format!(
                "a line holds many rods and numbers, in no regular order; check --rods, or {STATE_THE_WORDING}"
            ));
        }
        self.columns.resize_with(slots.len(), Column::default);
        for (column, slot) in self.columns.iter_mut().zip(slots) {
            let text = &line[slot.span()];
            column.rods.push(slot.rod);
            column.numbers.push(text.parse().unwrap_or(u32::MAX));
            if slot.rod.is_none() && column.non_rod.is_none() {
                column.non_rod = Some((text.into(), offset + slot.span().start));
            }
        }
        self.offsets.push(offset + slots[0].span().start);
        check_count(self.len(), "moves")
    }

    pub(super) fn make_last_row_first(&mut self) {
        self.offsets.rotate_right(1);
        for column in &mut self.columns {
            column.rods.rotate_right(1);
            column.numbers.rotate_right(1);
        }
    }

    /// Takes the last two columns that hold only rods. Gives their places too.
    pub(super) fn moves(
        &self,
        printed: &Printed,
        skipped: Vec<Skipped>,
    ) -> Result<([usize; 2], MoveList), String> {
        let mut candidates: Vec<usize> =
            (0..self.width()).filter(|&index| self.columns[index].non_rod.is_none()).collect();
        let step = candidates.iter().position(|&index| self.columns[index].counts_steps());
        if let Some(step) = step.filter(|_| candidates.len() > 2) {
            candidates.remove(step);
        }
        let misnamed = |after: usize| {
            let column = self.columns[after..]
                .iter()
                .rfind(|column| column.non_rod.is_some() && column.is_mostly_rods())?;
            column.non_rod.as_ref().map(|(name, offset)| printed.unknown_rod(name, *offset))
        };
        let first = printed.place(self.offsets[0]);
        let &[.., from, to] = &candidates[..] else {
            return Err(misnamed(0).unwrap_or(format!(
                "{first} and its like do not name two rods each; \
                 check --rods, or {STATE_THE_WORDING}"
            )));
        };
        let pairs = self.pairs(from, to);
        if !optimal::is_whole(printed.puzzle, &pairs) {
            misnamed(from).map_or(Ok(()), Err)?;
            if self.is_ambiguous(&candidates, [from, to], printed) {
                return Err(format!(
                    "it is not clear which parts of {first} are the source and the destination; {STATE_THE_WORDING}"
                ));
            }
        }
        let others = self
            .columns
            .iter()
            .enumerate()
            .filter(|(index, column)| ![from, to].contains(index) && !column.counts_steps());
        let disks = Disks::Candidates(others.map(|(_, column)| column.numbers.clone()).collect());
        Ok(([from, to], MoveList { pairs, offsets: self.offsets.clone(), disks, skipped }))
    }

    /// Whether a list that looks wrong may only have been read from the wrong columns.
    fn is_ambiguous(&self, candidates: &[usize], chosen: [usize; 2], printed: &Printed) -> bool {
        let Printed { puzzle, names, .. } = printed;
        if candidates.len() > if names.are_numbers { 3 } else { 2 } {
            return true;
        }
        // Among numbers, a third column of rods is usually the disk. It must not be one of ours.
        let holds = |test: fn(&Column) -> bool, ours: bool| {
            self.columns
                .iter()
                .enumerate()
                .any(|(index, column)| chosen.contains(&index) == ours && test(column))
        };
        let [first, second, third] = *candidates else {
            return holds(Column::lists_disks, true) && !holds(Column::lists_disks, false);
        };
        let others = [self.pairs(first, second), self.pairs(first, third)];
        let has_spare = |&row: &usize| {
            let [one, two, three] =
                [first, second, third].map(|index| self.columns[index].rods[row]);
            one != two && two != three && one != three
        };
        let third_is_spare = 4 * (0..self.len()).filter(has_spare).count() >= 3 * self.len();
        if third_is_spare || others.iter().any(|pairs| optimal::is_whole(puzzle, pairs)) {
            return true;
        }
        let legal = legal_moves(&self.pairs(second, third), puzzle);
        let another_goes_further = others.iter().any(|pairs| legal_moves(pairs, puzzle) > legal);
        // In three moves, any column may go 1, 2, 1 by chance.
        let disks_are_ours = |test| {
            (self.len() > 3 && holds(test, true) != holds(test, false)).then(|| holds(test, true))
        };
        disks_are_ours(Column::lists_disks)
            .or(disks_are_ours(Column::shuffles_disks))
            .unwrap_or(another_goes_further)
    }

    fn pairs(&self, from: usize, to: usize) -> Vec<Pair> {
        self.columns[from]
            .rods
            .iter()
            .zip(&self.columns[to].rods)
            .filter_map(|(from, to)| from.zip(*to))
            .collect()
    }
}

impl Column {
    fn counts_steps(&self) -> bool {
        self.numbers.len() > 1
            && self.numbers[0] <= 1
            && self.numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    }

    fn is_mostly_rods(&self) -> bool {
        !self.counts_steps() && 3 * self.rods.iter().flatten().count() >= self.rods.len()
    }

    fn lists_disks(&self) -> bool {
        self.numbers.len() >= 3 && self.disk_sequences().any(|disks| disks == self.numbers)
    }

    fn shuffles_disks(&self) -> bool {
        let is_shuffled = |disks: Vec<u32>| disks.iter().sorted().eq(self.numbers.iter().sorted());
        self.numbers.len() >= 7 && self.disk_sequences().any(is_shuffled)
    }

    /// 1, 2, 1, 3, 1, 2, 1… and the same from 0: the disks of any optimal list this long.
    fn disk_sequences(&self) -> impl Iterator<Item = Vec<u32>> {
        [1, 0].into_iter().map(|smallest| {
            (1..=self.numbers.len()).map(|number| number.trailing_zeros() + smallest).collect()
        })
    }
}
