//! Names a node by the link that the caller followed, where the node's own values do not set it apart.
//!
//! In a trie, the argument of `add(node.children['c'])` is known by its key. In the list 1, 1, 2, the
//! second node looks like the first, so it is `head.next`.

use std::rc::Rc;

use foldhash::HashMap;

use super::path::{Path, PathStep};
use crate::analysis::shape::nodes::Nodes;
use crate::recording::model::{RecordedCall, Recording};
use crate::value::named;

/// The paths, by the index of the call and the position of its argument.
#[derive(Default)]
pub(crate) struct FollowedLinks(HashMap<(usize, usize), Path>);

impl FollowedLinks {
    pub(crate) fn of(recording: &Recording, nodes: &Nodes) -> Self {
        let mut paths = HashMap::default();
        for call in recording.calls.iter().filter(|_| nodes.ids().next().is_some()) {
            for position in 0..call.start.arguments.len() {
                let path = followed_link(recording, nodes, call, position);
                paths.extend(path.map(|path| ((call.index, position), path)));
            }
        }
        Self(paths)
    }

    pub(crate) fn get(&self, call: &RecordedCall, position: usize) -> Option<&Path> {
        self.0.get(&(call.index, position))
    }
}

fn followed_link(
    recording: &Recording,
    nodes: &Nodes,
    call: &RecordedCall,
    position: usize,
) -> Option<Path> {
    let argument @ (name, _) = &call.start.arguments[position];
    let caller = &recording.calls[call.parent?];
    let node = nodes.held_by(named(recording.parameters(call.index), name)?)?;
    let moment = recording.data.at(call.life.start)?;
    let outer = moment.target(&nodes.direct(named(recording.parameters(caller.index), name)?))?;
    let link = nodes.links(moment, outer).into_iter().find(|link| link.to == node)?;

    let holds_it_alone =
        |field: &str| outer.field(field).and_then(|it| nodes.held_by(it)) == Some(node);
    let is_needed = link.key.is_some()
        || caller.start.arguments.contains(argument)
            && link.field.as_deref().is_some_and(holds_it_alone);
    let steps = link.field.map(PathStep::Field).into_iter().chain(link.key.map(PathStep::Key));
    is_needed.then(|| steps.fold(Path::variable(Rc::clone(name)), |path, step| path.then(step)))
}
