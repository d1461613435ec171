//! Stepping by lines.
//!
//! A run by lines is a second recording, which is worded as any other is. Its steps are placed among those
//! of the run by calls, which keeps the tree, the numbers of calls, and whatever it folds or omits.

use super::stepping::Steps;
use super::visits::Visit;
use crate::error::Error;
use crate::model::{LineStep, LineStepping, Motion, Position, Room, Step, Stepping, Style};
use crate::present::RecordedSubject;
use crate::present::outline::ShownEvent;
use crate::recording::model::{RecordedEvent, Recording};

/// Where a step by lines stands.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// The number of the last step by calls that has been taken.
    moment: usize,
    /// Its number in the run by lines. A fold or an omission has none, and is shown as it is by calls.
    own: Option<usize>,
}

impl RecordedSubject {
    /// `recording` is this run by lines. Fails if it has no such visit.
    pub(crate) fn with_lines(
        self,
        recording: Recording,
        visit: Option<Visit>,
    ) -> Result<Self, Error> {
        let marked = visit.map(|visit| recording.find_visit(&visit)).transpose()?;
        let style = Style { at: None, ..self.style.clone() };
        let lines = Self::new(recording, self.played.clone(), style, true, self.sources)?;
        let call_text = self.call_text.clone();
        let lines = Self { marked, call_text, is_by_lines: true, ..lines };
        Ok(Self { lines: Some(Box::new(lines)), ..self })
    }

    pub(in crate::present) fn lines_at_mark(&self) -> Option<&Self> {
        self.lines.as_deref().filter(|lines| lines.marked.is_some())
    }

    fn lines(&self) -> &Self {
        self.lines.as_deref().unwrap_or(self)
    }

    fn every_place(&self) -> &[Place] {
        self.every_place.get_or_init(|| self.places(self.every_step()))
    }

    fn places(&self, moments: &Steps) -> Vec<Place> {
        let (lines, mut places) = (self.lines(), vec![Place { moment: 0, own: Some(0) }]);
        let events_at = |moment: usize| moment.checked_sub(1).map_or(0, |it| moments[it].1.events);
        let (mut moment, mut events) = (0, 0);
        for (own, (_, progress)) in (1..).zip(lines.every_step()) {
            let event = &lines.recording.events[progress.events - 1];
            events = self.events_after(event, events);
            let mut is_placed = false;
            while moment < moments.len() && events_at(moment + 1) <= events {
                moment += 1;
                is_placed = true;
                let is_this_event =
                    events_at(moment) == events && is_one_event(&moments[moment - 1].0);
                places.push(Place { moment, own: is_this_event.then_some(own) });
            }
            if !is_placed && events_at(moment) == events {
                places.push(Place { moment, own: Some(own) });
            }
        }
        places.extend((moment + 1..=moments.len()).map(|moment| Place { moment, own: None }));
        places
    }

    /// Takes an event by lines, and how many events by calls have happened before it.
    fn events_after(&self, event: &RecordedEvent, before: usize) -> usize {
        use RecordedEvent::{Enter, Exception, Leave, Print};
        let same_call = |call: usize| {
            let by_lines = Some(&self.lines().recording.calls[call]);
            let number = by_lines.filter(|it| !it.start.is_helper)?.number;
            self.recording.numbered(number.into()).ok().filter(|it| it.number == number)
        };
        let is_next = match (event, self.recording.events.get(before)) {
            (&Enter(call), _) => return same_call(call).map_or(before, |it| it.life.start + 1),
            (&Leave(call), _) => return same_call(call).map_or(before, |it| it.life.end),
            // By calls, several prints may be one step, which is taken with the last of them.
            (Print { text: own, .. }, Some(Print { text, .. })) => own.end >= text.end,
            (Exception(own), Some(Exception(next))) => {
                (own.stage, own.line) == (next.stage, next.line)
            }
            _ => false,
        };
        before + usize::from(is_next)
    }

    fn step_at(&self, moments: &Steps, Place { moment, own }: Place) -> Step<'_> {
        match own {
            Some(own) => self.lines().step_among(self.lines().every_step(), own),
            None => self.step_among(moments, moment),
        }
    }

    fn depth_at(&self, Place { moment, own }: Place) -> u32 {
        let (subject, number) = own.map_or((self, moment), |own| (self.lines(), own));
        let events = subject.every_step()[..number].last().map_or(0, |(_, it)| it.events);
        subject.recording.running_after(events).map_or(0, |it| subject.recording.calls[it].depth)
    }

    fn event_at(&self, place: Place) -> Option<usize> {
        Some(self.lines().every_step()[..place.own?].last()?.1.events - 1)
    }
}

fn is_one_event(shown: &ShownEvent) -> bool {
    use ShownEvent::{Enter, Exception, Leave, Print};
    matches!(shown, Enter(_) | Leave(_) | Print { .. } | Exception(_))
}

impl LineStepping for RecordedSubject {
    fn line_step(&self, at: Position) -> Step<'_> {
        self.step_at(self.every_step(), self.every_place()[at as usize])
    }

    fn go_by_line(&self, from: Position, motion: Motion) -> Position {
        let (places, here) = (self.every_place(), from as usize);
        let (depth, last) = (self.depth_at(places[here]), places.len() - 1);
        let next_within = |most: u32| {
            (here + 1..=last).find(|&it| self.depth_at(places[it]) <= most).unwrap_or(last)
        };
        let by_calls =
            |from: usize| self.position_by_lines(self.go(from as Position, motion)) as usize;
        let there = match motion {
            Motion::Forward => last.min(here + 1),
            Motion::Back => here.saturating_sub(1),
            Motion::Over => next_within(depth),
            Motion::Out => depth.checked_sub(1).map_or(here, next_within),
            Motion::NextTick => by_calls(places[here].moment).max(here),
            Motion::PreviousTick => by_calls(places[here.saturating_sub(1)].moment + 1),
            Motion::End => last,
        };
        there as Position
    }

    fn position_by_calls(&self, by_lines: Position) -> Position {
        self.every_place()[by_lines as usize].moment as Position
    }

    fn position_by_lines(&self, by_calls: Position) -> Position {
        self.every_place().partition_point(|it| (it.moment as Position) < by_calls) as Position
    }

    fn marked_position(&self) -> Option<Position> {
        let marked = self.lines().marked?;
        let found = self.every_place().iter().position(|&it| self.event_at(it) == Some(marked));
        found.map(|it| it as Position)
    }

    fn slide_line_steps(&self, room: Room) -> Box<dyn ExactSizeIterator<Item = LineStep<'_>> + '_> {
        let moments = self.steps(self.omissions(room));
        Box::new(self.places(&moments).into_iter().map(move |place| LineStep {
            step: self.step_at(&moments, place),
            moment: place.moment,
            starts_a_visit:
                self.event_at(place).is_some_and(|it| self.lines().recording.starts_a_visit(it)),
        }))
    }
}
