//! A first pass over a recorder's log, which settles what is shown of it.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::objects::Objects;
use super::records::{Definition, Entry, FunctionId, Logged, records};
use crate::error::Error;
use crate::recording::model::Start;
use crate::recording::model::narrow::{check_names, is_named};

/// A log, with all that holds for the whole of it.
#[derive(Default)]
pub(crate) struct Survey<'a> {
    pub(super) log: &'a str,
    pub(super) functions: BTreeMap<FunctionId, Function<'a>>,
    pub(crate) notes: Vec<String>,
    pub(crate) has_started: bool,
    /// Why the program failed, if the recorder knows.
    pub(crate) failure: Option<&'a str>,
    pub(super) failing_line: Option<u32>,
    /// Why the program could not be run.
    pub(crate) refusal: Option<&'a str>,
}

pub(super) struct Function<'a> {
    pub(super) name: Rc<str>,
    pub(super) file: Rc<str>,
    line: Option<u32>,
    parameters: Vec<Rc<str>>,
    is_main: bool,
    receiver: Receiver<'a>,
    is_called: bool,
    pub(super) is_shown: bool,
}

/// The objects that a function is called on.
#[derive(Clone, Copy, PartialEq)]
enum Receiver<'a> {
    NotAMethod,
    Unseen,
    Always(&'a str),
    Varies,
}

/// One thread's stack, while recursion is looked for.
#[derive(Default)]
struct Stack {
    /// Each frame's function, and where that function stood last below it.
    frames: Vec<(FunctionId, Option<usize>)>,
    topmost: BTreeMap<FunctionId, usize>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    pub(crate) calls: u64,
    pub(crate) max_depth: u32,
}

impl<'a> Survey<'a> {
    /// By default, the functions that recurse are shown, with those between two of their calls.
    pub(crate) fn of(log: &'a str) -> Self {
        let mut survey = Self { log, ..Self::default() };
        let mut stacks: BTreeMap<u32, Stack> = BTreeMap::new();
        for record in records(log) {
            let stack = stacks.entry(record.thread).or_default();
            match record.event {
                Logged::Start => survey.has_started = true,
                Logged::Define(id, definition) => {
                    survey.functions.entry(id).or_insert_with(|| definition.into());
                }
                Logged::Enter(entry) => survey.enter(entry, stack),
                Logged::Leave { .. } => stack.pop(),
                Logged::Note(note) if !survey.notes.iter().any(|known| known == note) => {
                    survey.notes.push(note.into())
                }
                Logged::Fail(reason, line) if survey.failure.is_none() => {
                    (survey.failure, survey.failing_line) = (Some(reason), line)
                }
                Logged::Refuse(reason) => survey.refusal = Some(reason),
                Logged::Fail(..) | Logged::Note(_) | Logged::Print(_) | Logged::Quiet(_) => {}
            }
        }
        if !survey.functions.values().any(|function| function.is_shown) {
            survey.functions.values_mut().for_each(|it| it.is_shown = !it.is_main);
        }
        survey
    }

    fn enter(&mut self, mut entry: Entry<'a>, stack: &mut Stack) {
        let earlier = stack.push(entry.function);
        let cycle = earlier.map_or(&[][..], |earlier| &stack.frames[earlier + 1..]);
        for (id, _) in cycle {
            self.functions.entry(*id).and_modify(|function| function.is_shown = true);
        }
        let Some(function) = self.functions.get_mut(&entry.function) else { return };
        function.is_called = true;
        function.receiver = match (function.receiver, entry.values.next()) {
            (Receiver::Unseen, Some(identity)) => Receiver::Always(identity),
            (Receiver::Always(known), Some(identity)) if known != identity => Receiver::Varies,
            (settled, _) => settled,
        };
    }

    /// Shows these functions instead, if there are any.
    pub(crate) fn choose(&mut self, names: &[String]) {
        for function in self.functions.values_mut().filter(|_| !names.is_empty()) {
            function.is_shown = names.iter().any(|name| is_named(&function.name, name));
        }
    }

    /// Fails if one of them is never called.
    pub(crate) fn check_choice(&self, names: &[String]) -> Result<(), Error> {
        let known = self.functions.values().map(|function| &*function.name).collect();
        check_names(names, known, "function that is called", is_named)
    }

    pub(super) fn shown(&self, id: FunctionId) -> Option<&Function<'a>> {
        self.functions.get(&id).filter(|function| function.is_shown)
    }

    /// The files that hold the shown calls' functions.
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        let shown = self.functions.values().filter(|it| it.is_shown && it.is_called);
        shown.map(|function| &*function.file)
    }

    pub(crate) fn cost(&self) -> Cost {
        let mut cost = Cost::default();
        let mut depths: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
        for record in records(self.log) {
            let depths = depths.entry(record.thread).or_default();
            match record.event {
                Logged::Enter(entry) => {
                    let is_shown = self.shown(entry.function).is_some();
                    let depth = depths.last().unwrap_or(&0) + u32::from(is_shown);
                    cost.calls += if is_shown { entry.calls } else { 0 };
                    cost.max_depth = cost.max_depth.max(depth);
                    depths.push(depth);
                }
                Logged::Leave { .. } => drop(depths.pop()),
                _ => {}
            }
        }
        cost
    }
}

impl Stack {
    /// Gives the place of the function's nearest frame, if it is on the stack already.
    fn push(&mut self, function: FunctionId) -> Option<usize> {
        let earlier = self.topmost.insert(function, self.frames.len());
        self.frames.push((function, earlier));
        earlier
    }

    fn pop(&mut self) {
        match self.frames.pop() {
            Some((function, Some(earlier))) => self.topmost.insert(function, earlier),
            Some((function, None)) => self.topmost.remove(&function),
            None => None,
        };
    }
}

impl Function<'_> {
    pub(super) fn start<'log>(&self, entry: Entry<'log>, objects: &mut Objects<'log>) -> Start {
        let (identities, hidden) = match self.receiver {
            Receiver::NotAMethod => (0, 0),
            Receiver::Varies => (1, 0),
            Receiver::Unseen | Receiver::Always(_) => (1, 1),
        };
        let arguments = self.parameters.iter().zip(entry.values.skip(identities)).skip(hidden);
        let given = arguments.filter(|(_, value)| !value.is_empty());
        let mut arguments = Vec::with_capacity(self.parameters.len() - hidden);
        arguments.extend(given.map(|(name, value)| (Rc::clone(name), objects.text(value))));
        Start {
            function: Rc::clone(&self.name),
            arguments,
            file: Some(Rc::clone(&self.file)),
            line: self.line,
            from_line: entry.from_line,
            cached: entry.cached,
            resumed: entry.calls == 0,
            fold: None,
        }
    }
}

impl<'a> From<Definition<'a>> for Function<'a> {
    fn from(definition: Definition<'a>) -> Self {
        Self {
            name: definition.name.into(),
            file: definition.file.replace('\\', "/").into(),
            line: definition.line,
            parameters: definition.parameters.map(Rc::from).collect(),
            is_main: definition.is_main,
            receiver: if definition.is_method { Receiver::Unseen } else { Receiver::NotAMethod },
            is_called: false,
            is_shown: false,
        }
    }
}
