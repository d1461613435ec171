//! A first pass over a recorder's log, which settles what is shown of it.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashSet;
use indexmap::IndexSet;

use super::fields::Fields;
use super::objects::ObjectRecord;
use super::records::{CallRecord, Definition, FunctionId, Logged, records};
use super::texts::{self, TextReader};
use super::values::LoggedValues;
use crate::error::Error;
use crate::recording::model::narrow::{check_names, is_named};
use crate::recording::model::{CallStart, Crash, Stop, unqualified};

/// A log, with all that holds for the whole of it.
#[derive(Default)]
pub(crate) struct Survey<'a> {
    pub(super) log: &'a str,
    pub(super) functions: BTreeMap<FunctionId, LoggedFunction<'a>>,
    pub(crate) notes: IndexSet<String>,
    /// For whoever typed the command. Unlike notes, they are no part of the recording.
    pub(crate) hints: Vec<String>,
    /// Whether some of the user's code may have been called with no record of it.
    pub(crate) misses_calls: bool,
    pub(crate) has_started: bool,
    pub(crate) draws: bool,
    pub(super) numbers_objects_in_data: bool,
    /// Why the program failed, if the recorder knows.
    pub(crate) failure: Option<Stop>,
    /// The limit at which the recorder ended the program.
    pub(crate) limit: Option<Stop>,
    pub(crate) failing_line: Option<u32>,
    /// Why the failure may come from the way in which the program was loaded or confined.
    pub(crate) doubt: Option<&'a str>,
    /// Whether a test has used up a stack that is far larger than the language's usual one.
    pub(crate) has_overflowed: bool,
    /// Why the program could not be run, and the line that is at fault.
    pub(crate) refusal: Option<(&'a str, Option<u32>)>,
    /// Each method that has called another class's version of itself, with that version.
    overrides: HashSet<(FunctionId, FunctionId)>,
}

pub(crate) struct LoggedFunction<'a> {
    pub(super) name: Rc<str>,
    pub(crate) file: Rc<str>,
    pub(crate) line: Option<u32>,
    parameters: Vec<Rc<str>>,
    /// The words in it that may name shared variables.
    names: Option<Fields<'a>>,
    is_main: bool,
    receiver: Receiver<'a>,
    /// Its calls and resumptions.
    starts: usize,
    /// Whether it calls itself, stands on the stack between two calls of a function that does, or
    /// is another class's version of such a method.
    pub(crate) recurses: bool,
    /// Whether a recursion has happened inside one of its calls.
    pub(crate) leads_to_recursion: bool,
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
struct ThreadStack {
    /// Each frame's function, and where that function stood last below it.
    frames: Vec<(FunctionId, Option<usize>)>,
    topmost: BTreeMap<FunctionId, usize>,
    /// How many of the frames, from the outermost, are known to lead to a recursion.
    frames_with_recursion: usize,
}

impl<'a> Survey<'a> {
    /// It shows the `chosen` functions, or else those that recurse, or else all but `main`.
    pub(crate) fn of(log: &'a str, chosen: &[String]) -> Self {
        let mut survey = Self { log, ..Self::default() };
        let mut stacks: BTreeMap<u32, ThreadStack> = BTreeMap::new();
        for record in records(log) {
            let stack = stacks.entry(record.thread).or_default();
            match record.event {
                Logged::Start => survey.has_started = true,
                Logged::Define(id, definition) => {
                    survey.functions.entry(id).or_insert_with(|| definition.into());
                }
                Logged::Names(id, names) => {
                    survey.functions.entry(id).and_modify(|function| function.names = Some(names));
                }
                Logged::Enter(entry) => survey.enter(entry, stack),
                Logged::Leave { .. } => stack.pop(),
                Logged::Variables(_, mut cells)
                | Logged::Shared(mut cells)
                | Logged::Object(ObjectRecord { mut cells, .. }) => {
                    survey.numbers_objects_in_data |= cells.any(texts::names_an_object)
                }
                Logged::Note(note) => drop(survey.notes.insert(note.into())),
                Logged::Untraced(note) => {
                    survey.notes.insert(note.into());
                    survey.misses_calls = true;
                }
                Logged::Doubt(reason) => survey.doubt = Some(reason),
                Logged::Drawing(_) => survey.draws = true,
                Logged::Overflow => survey.has_overflowed = true,
                Logged::Hint(hint) => survey.hints.push(hint.into()),
                Logged::Fail(exception, line) => survey.fail(
                    Stop::Raised(TextReader::default().exception(exception).to_string()),
                    line,
                ),
                Logged::Crash(crash, line) => {
                    // The stack can run out on any line, so that line says nothing of the fault.
                    let at_fault = line.filter(|_| crash != Crash::StackOverflow);
                    survey.fail(Stop::Crashed(crash, line), at_fault)
                }
                Logged::Limit(limit) => survey.limit = Some(limit),
                Logged::Refuse(reason, line) => survey.refusal = Some((reason, line)),
                _ => {}
            }
        }
        survey.follow_overrides();
        survey.choose(chosen);
        survey
    }

    /// The first failure is the cause of any others.
    fn fail(&mut self, failure: Stop, line: Option<u32>) {
        if self.failure.is_none() {
            (self.failure, self.failing_line) = (Some(failure), line);
        }
    }

    fn enter(&mut self, mut entry: CallRecord<'a>, stack: &mut ThreadStack) {
        if let Some(&(caller, _)) = stack.frames.last()
            && caller != entry.function
            && let Some((one, other)) =
                self.functions.get(&caller).zip(self.functions.get(&entry.function))
            && one.is_a_version_of(other)
        {
            self.overrides.insert((caller, entry.function));
        }
        let earlier = stack.push(entry.function);
        let cycle = earlier.map_or(&[][..], |earlier| &stack.frames[earlier + 1..]);
        for (id, _) in cycle {
            self.functions.entry(*id).and_modify(|function| function.recurses = true);
        }
        if earlier.is_some() {
            for (id, _) in &stack.frames[stack.frames_with_recursion..] {
                self.functions.entry(*id).and_modify(|function| function.leads_to_recursion = true);
            }
            stack.frames_with_recursion = stack.frames.len();
        }
        let Some(function) = self.functions.get_mut(&entry.function) else { return };
        function.starts += 1;
        function.receiver = match (function.receiver, entry.values.next()) {
            (Receiver::Unseen, Some(identity)) => Receiver::Always(identity),
            (Receiver::Always(known), Some(identity)) if known != identity => Receiver::Varies,
            (settled, _) => settled,
        };
    }

    /// Where `Sum.eval` recurses, `Number.eval` is its base case, although that never calls itself.
    fn follow_overrides(&mut self) {
        let recursive = self.functions.iter().filter(|(_, function)| function.recurses);
        let mut pending: Vec<FunctionId> = recursive.map(|(&id, _)| id).collect();
        while let Some(method) = pending.pop() {
            for &(_, callee) in self.overrides.iter().filter(|(caller, _)| *caller == method) {
                if let Some(version) = self.functions.get_mut(&callee).filter(|it| !it.recurses) {
                    version.recurses = true;
                    pending.push(callee);
                }
            }
        }
    }

    pub(super) fn has_recursion(&self) -> bool {
        self.functions.values().any(|function| function.recurses)
    }

    pub(crate) fn called_functions(&self) -> impl Iterator<Item = &LoggedFunction<'a>> {
        self.functions.values().filter(|function| function.starts > 0)
    }

    /// Forgets the functions in the files that `is_left_out` accepts, and shows those that recurse.
    pub(crate) fn leave_out(&mut self, is_left_out: impl Fn(&str) -> bool) {
        self.functions.retain(|_, function| !is_left_out(&function.file));
        self.choose(&[]);
    }

    fn choose(&mut self, names: &[String]) {
        let has_recursion = self.has_recursion();
        for function in self.functions.values_mut() {
            function.is_shown = match names {
                [] if has_recursion => function.recurses,
                [] => !function.is_main,
                _ => names.iter().any(|name| is_named(&function.name, name)),
            };
        }
    }

    /// Fails if one of them is never called.
    pub(crate) fn check_choice(&self, names: &[String]) -> Result<(), Error> {
        let known = self.functions.values().map(|function| &*function.name).collect();
        check_names(names, known, "function that is called", is_named)
    }

    pub(super) fn shown(&self, id: FunctionId) -> Option<&LoggedFunction<'a>> {
        self.functions.get(&id).filter(|function| function.is_shown)
    }

    /// The words in the shown functions that may name shared variables.
    pub(super) fn names_in_shown(&self) -> HashSet<&'a str> {
        let shown = self.functions.values().filter(|function| function.is_shown);
        shown.flat_map(|function| function.names.clone()).flatten().collect()
    }

    /// How many of the shown calls are of functions that recurse.
    pub(super) fn recursive_calls(&self) -> usize {
        let recursive = self.functions.values().filter(|it| it.is_shown && it.recurses);
        recursive.map(|function| function.starts).sum()
    }
}

impl ThreadStack {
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
        self.frames_with_recursion = self.frames_with_recursion.min(self.frames.len());
    }
}

impl LoggedFunction<'_> {
    /// Without the name of its class.
    pub(crate) fn plain_name(&self) -> &str {
        unqualified(&self.name)
    }

    fn is_a_version_of(&self, other: &Self) -> bool {
        [self, other].iter().all(|it| it.receiver != Receiver::NotAMethod)
            && self.plain_name() == other.plain_name()
            && self.parameters.len() == other.parameters.len()
    }

    /// `variables` are those of the new frame, if they are recorded.
    pub(super) fn start<'log>(
        &self,
        entry: CallRecord<'log>,
        variables: Option<Fields<'log>>,
        values: &mut LoggedValues<'log>,
    ) -> CallStart {
        let (identities, hidden) = match self.receiver {
            Receiver::NotAMethod => (0, 0),
            Receiver::Varies => (1, 0),
            Receiver::Unseen | Receiver::Always(_) => (1, 1),
        };
        let arguments = self.parameters.iter().zip(entry.values.skip(identities)).skip(hidden);
        let given = arguments.filter(|(_, value)| !value.is_empty());
        let (arguments, partial) = values.arguments(given, self.parameters.len(), variables);
        CallStart {
            function: Rc::clone(&self.name),
            arguments,
            partial,
            file: Some(Rc::clone(&self.file)),
            line: self.line,
            from_line: entry.from_line,
            cached: entry.cached,
            resumed: entry.calls == 0,
            is_helper: !self.is_shown,
            fold: None,
            work: Box::default(),
        }
    }
}

impl<'a> From<Definition<'a>> for LoggedFunction<'a> {
    fn from(definition: Definition<'a>) -> Self {
        Self {
            name: definition.name.into(),
            file: definition.file.replace('\\', "/").into(),
            line: definition.line,
            parameters: definition.parameters.map(Rc::from).collect(),
            names: None,
            is_main: definition.is_main,
            receiver: if definition.is_method { Receiver::Unseen } else { Receiver::NotAMethod },
            starts: 0,
            recurses: false,
            leads_to_recursion: false,
            is_shown: false,
        }
    }
}
