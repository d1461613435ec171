//! When two calls are the same. The summary's count, the merged graph and "seen before" share this rule.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::{CallStart, End, Partial, RecordedCall, Recording};
use crate::source::Language;
use crate::value::{ObjectId, ValueText};

/// Two functions may share a name, as two inner functions `go` do. So each has its file and its line too.
type FunctionKey<'a> = (&'a str, Option<&'a str>, Option<u32>);

/// Two calls are the same if these are equal.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Signature<'a> {
    function: FunctionKey<'a>,
    arguments: Cow<'a, [(Rc<str>, ValueText)]>,
    partial: Cow<'a, [(Rc<str>, Partial)]>,
}

impl CallStart {
    /// `None` if too little is known to say that any other call is the same.
    pub(crate) fn signature(&self) -> Option<Signature<'_>> {
        self.signature_of(self.arguments[..].into(), self.partial[..].into())
    }

    /// Returns `None` too if no argument is left.
    pub(crate) fn signature_without(
        &self,
        is_left_out: impl Fn(&str) -> bool,
    ) -> Option<Signature<'_>> {
        let arguments = without(&self.arguments, &is_left_out);
        (!arguments.is_empty()).then_some(())?;
        self.signature_of(arguments, without(&self.partial, &is_left_out))
    }

    fn signature_of<'a>(
        &'a self,
        arguments: Cow<'a, [(Rc<str>, ValueText)]>,
        partial: Cow<'a, [(Rc<str>, Partial)]>,
    ) -> Option<Signature<'a>> {
        let is_known = partial.iter().all(|(_, argument)| argument.contents.is_some());
        is_known.then_some(Signature { function: self.function_key(), arguments, partial })
    }

    /// Two calls are different if these are not equal.
    fn distinguishing_key(&self) -> impl Eq + Hash {
        let identities: Vec<u32> = self.partial.iter().map(|(_, it)| it.identity).collect();
        (self.function_key(), &self.arguments, identities)
    }

    fn function_key(&self) -> FunctionKey<'_> {
        (&self.function, self.file.as_deref(), self.line)
    }
}

fn without<T: Clone>(
    all: &[(Rc<str>, T)],
    is_left_out: impl Fn(&str) -> bool,
) -> Cow<'_, [(Rc<str>, T)]> {
    if all.iter().any(|(name, _)| is_left_out(name)) {
        all.iter().filter(|(name, _)| !is_left_out(name)).cloned().collect()
    } else {
        all.into()
    }
}

/// What calls depend on besides their arguments: the changing data of their receiver, and the shared
/// data in which changes are taken back.
pub(crate) struct HiddenState<'a> {
    /// For each call that has such state, a digest of it, if it is recorded in full.
    digests: HashMap<usize, Option<u64>>,
    /// The functions that have such calls.
    stateful: HashSet<&'a str>,
    /// A call that repeats itself exactly never returns. These functions seem to, and still return.
    unexplained: HashSet<&'a str>,
}

impl<'a> HiddenState<'a> {
    pub(crate) fn of(recording: &'a Recording) -> Self {
        let digests = recording.state_digests();
        let stateful = digests.keys().map(|&it| &*recording.calls[it].start.function).collect();
        let mut state = Self { digests, stateful, unexplained: HashSet::default() };
        let (mut ends_of_returned, mut unexplained) = (HashMap::default(), HashSet::default());
        for call in recording.calls.iter().filter(|call| !call.start.resumed) {
            let Some(key) = state.key(call) else { continue };
            let end: &mut usize = ends_of_returned.entry(key).or_default();
            if call.life.start < *end {
                unexplained.insert(&*call.start.function);
            } else if call.end() == Some(End::Returned) {
                *end = call.life.end;
            }
        }
        state.unexplained = unexplained;
        state
    }

    /// Two calls are the same if they have a key, and their keys are equal.
    pub(crate) fn key<'c>(&self, call: &'c RecordedCall) -> Option<(Signature<'c>, Option<u64>)> {
        let function = &*call.start.function;
        let state = self.digests.get(&call.index).copied().flatten();
        let is_known = !self.unexplained.contains(function)
            && (state.is_some() || !self.stateful.contains(function));
        Some((call.start.signature().filter(|_| is_known)?, state))
    }
}

impl Recording {
    /// Counts the different calls, or returns `None` if too little is known of them.
    pub(crate) fn different_calls(&self) -> Option<u32> {
        if self.has_folds() {
            return self.ending.different;
        }
        let state = HiddenState::of(self);
        let made = || self.calls.iter().filter(|call| !call.start.resumed);
        let (mut keys, mut unknown) = (HashSet::default(), HashSet::default());
        for call in made() {
            match state.key(call) {
                Some(key) => drop(keys.insert(key)),
                None => unknown.insert(call.start.distinguishing_key()).then_some(())?,
            }
        }
        let mut known = made().filter(|call| state.key(call).is_some());
        let may_overlap = !unknown.is_empty()
            && known.any(|call| unknown.contains(&call.start.distinguishing_key()));
        (!may_overlap).then_some((keys.len() + unknown.len()) as u32)
    }

    /// A receiver that is not the same in all calls is an argument, and is compared as one.
    fn state_digests(&self) -> HashMap<usize, Option<u64>> {
        let mut changes = HashMap::<ObjectId, bool>::default();
        let objects = self.data.object_ids().filter(|_| self.data.shared_names().next().is_some());
        let undone: HashSet<ObjectId> =
            objects.filter(|&id| self.data.is_ever_undone(id)).collect();
        let digest = |call: &RecordedCall| {
            let moment = self.data.at(call.life.start)?;
            let is_an_argument = |name| call.start.arguments.iter().any(|(it, _)| it == name);
            let receivers = (moment.variables(call.index).iter())
                .filter(|(name, _)| Language::is_receiver(name) && !is_an_argument(name));
            let mut reached = moment.reached_from(receivers.map(|(_, value)| value));
            reached.retain(|&id| *changes.entry(id).or_insert_with(|| self.data.ever_changes(id)));
            let shared = moment.shared().iter().filter(|_| !undone.is_empty());
            let shared = moment.reached_from(shared.map(|(_, value)| value));
            reached.extend(shared.into_iter().filter(|id| undone.contains(id)));
            let mut hasher = DefaultHasher::new();
            for &id in &reached {
                (id, moment.object(id).map(|it| &it.cells)).hash(&mut hasher);
            }
            let is_whole =
                reached.iter().all(|&id| moment.object(id).is_some_and(|it| !it.is_cut()));
            (!reached.is_empty()).then(|| (call.index, is_whole.then(|| hasher.finish())))
        };
        self.calls.iter().filter_map(digest).collect()
    }
}
