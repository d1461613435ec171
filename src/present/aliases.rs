//! Naming a node by the link that leads to it, where its own values do not set it apart.

use std::collections::HashMap;

use crate::analysis::structure::nodes::Nodes;
use crate::analysis::structure::writing::ValueWriter;
use crate::recording::data::named;
use crate::recording::model::{RecordedCall, Recording};

const MOST_KEY_COLUMNS: usize = 16;

/// `head.next` or `node.children['c']`, by the call and the place of its argument.
#[derive(Default)]
pub(crate) struct Aliases(HashMap<(usize, usize), String>);

impl Aliases {
    pub(crate) fn of(recording: &Recording, nodes: &Nodes) -> Self {
        let calls = recording.calls.iter().filter(|_| nodes.ids().next().is_some());
        let arguments =
            calls.flat_map(|call| (0..call.start.arguments.len()).map(move |place| (call, place)));
        Self(
            arguments
                .filter_map(|(call, place)| {
                    Some(((call.index, place), alias(recording, nodes, call, place)?))
                })
                .collect(),
        )
    }

    pub(crate) fn get(&self, call: &RecordedCall, place: usize) -> Option<&str> {
        self.0.get(&(call.index, place)).map(String::as_str)
    }
}

/// A node that a map holds is known by its key. Any other needs an alias only if it looks like its caller's.
fn alias(
    recording: &Recording,
    nodes: &Nodes,
    call: &RecordedCall,
    place: usize,
) -> Option<String> {
    let (argument @ (name, _), caller) =
        (&call.start.arguments[place], &recording.calls[call.parent?]);
    let node = nodes.held_by(named(recording.parameters(call.index), name)?)?;
    let moment = recording.data.at(call.life.start)?;
    let outer = moment.target(&nodes.direct(named(recording.parameters(caller.index), name)?))?;
    let link = nodes.links(moment, outer).into_iter().find(|link| link.to == node)?;
    (link.key.is_some() || caller.start.arguments.contains(argument)).then_some(())?;
    let holds_it_alone =
        |field: &str| outer.field(field).and_then(|it| nodes.held_by(it)) == Some(node);
    (link.key.is_some() || link.field.as_deref().is_some_and(holds_it_alone)).then_some(())?;
    let field = link.field.map(|field| format!(".{field}"));
    let key = link
        .key
        .map(|key| format!("[{}]", ValueWriter { moment, nodes }.value(&key, MOST_KEY_COLUMNS)));
    Some(format!("{name}{}{}", field.unwrap_or_default(), key.unwrap_or_default()))
}
