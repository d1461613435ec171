//! The way back up: the statement in which each frame waits, such as `return 3 * ▢`.

mod body;
mod fill;
mod frame;
pub(crate) mod indexing;
mod line;
mod matching;
mod paths;
mod pending;
mod scope;
mod tail;
mod term;

use std::cell::{LazyCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use body::FunctionBody;
use frame::FrameValues;
use indexing::Indexing;
use line::SourceLine;
pub(crate) use pending::{Focus, Pending};

use crate::recording::model::{CallStart, End, Recording};
use crate::recording::source::syntax::{Grammar, function_at, mentions_floats};

/// The statements of one recording's frames, each worked out once.
pub(crate) struct Statements {
    /// The plain names of the functions that have calls.
    shown: HashSet<String>,
    /// By their files and their first lines.
    bodies: HashMap<(Option<Rc<str>>, u32), FunctionBody>,
    indexing: HashMap<(Option<Rc<str>>, u32), Indexing>,
    known: RefCell<HashMap<(usize, StatementStage), Option<Pending>>>,
}

/// A moment in the life of a call.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum StatementStage {
    /// Its caller waits for it.
    Awaited,
    /// Its caller has just got its result.
    Received,
    /// It returns itself.
    Returning,
}

impl Recording {
    /// The first of these calls that is a statement of its own, so that its result is not used.
    pub(crate) fn first_lone_call(&self, mut calls: impl Iterator<Item = usize>) -> Option<usize> {
        let statements = LazyCell::new(|| Statements::of(self));
        calls.find(|&call| {
            statements.at(self, call, StatementStage::Awaited).is_some_and(|it| it.is_a_lone_call())
        })
    }
}

impl Statements {
    pub(crate) fn of(recording: &Recording) -> Self {
        let starts = recording.calls.iter().map(|call| &call.start);
        let functions: HashSet<_> = starts.map(|it| (&it.function, &it.file, it.line)).collect();
        let mut bodies = HashMap::new();
        for (name, text) in &recording.header.sources {
            let Some(grammar) = Grammar::of_file(Path::new(name)) else { continue };
            let (tree, source) = (grammar.parse(text.as_bytes()), grammar.code_of(text.as_bytes()));
            let source: Rc<[u8]> = source.into();
            let may_have_floats =
                recording.header.floats_in.contains(name) || mentions_floats(name, text);
            for &(_, file, line) in &functions {
                if let Some(line) = line
                    && file.as_deref().or(recording.header.main_file()) == Some(name)
                    && let Some(function) = function_at(&tree, line as usize)
                {
                    bodies.insert(
                        (file.clone(), line),
                        FunctionBody::of(function, Rc::clone(&source), grammar, may_have_floats),
                    );
                }
            }
        }
        let shown = functions.iter().map(|(name, ..)| term::plain_name(name).into()).collect();
        let indexing = bodies.iter().map(|(key, body)| (key.clone(), Indexing::of(body))).collect();
        Self { shown, bodies, indexing, known: RefCell::default() }
    }

    /// That of a call's function, if its source is known.
    pub(crate) fn indexing(&self, start: &CallStart) -> Option<&Indexing> {
        self.indexing.get(&(start.file.clone(), start.line?))
    }

    /// The statement of the call's caller, or its own as it returns. `None` if the source is not known.
    pub(crate) fn at(
        &self,
        recording: &Recording,
        call: usize,
        stage: StatementStage,
    ) -> Option<Pending> {
        let mut known = self.known.borrow_mut();
        known.entry((call, stage)).or_insert_with(|| self.work_out(recording, call, stage)).clone()
    }

    fn work_out(
        &self,
        recording: &Recording,
        index: usize,
        stage: StatementStage,
    ) -> Option<Pending> {
        let call = &recording.calls[index];
        let (frame, number) = match stage {
            StatementStage::Returning if call.end() != Some(End::Returned) => return None,
            StatementStage::Returning => (index, call.finish.as_ref()?.line?),
            StatementStage::Awaited | StatementStage::Received => {
                (call.parent?, call.start.from_line?)
            }
        };
        let start = &recording.calls[frame].start;
        let body = self.bodies.get(&(start.file.clone(), start.line?))?;
        let is_shown = |name: &str| self.shown.contains(name);
        let line =
            SourceLine::new(FrameValues { recording, body, index: frame }, number, &is_shown)?;
        match stage {
            StatementStage::Returning => line.as_it_returns(),
            _ => Some(line.as_it_waits(index, stage == StatementStage::Received)),
        }
    }
}
