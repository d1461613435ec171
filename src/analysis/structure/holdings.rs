//! The names under which a frame knows its data: `a`, `board` for `this.board`, or `state.path`.

use std::rc::Rc;

use super::nodes::Nodes;
use crate::recording::data::{self, DataAtEvent, Datum, Object, RESULT};

const RECEIVERS: [&str; 2] = ["self", "this"];
const MOST_NESTING: usize = 3;

pub(crate) struct Holding<'a> {
    pub(crate) name: String,
    pub(crate) datum: &'a Datum,
    /// Whether it is a field of an object, and no variable.
    pub(crate) is_field: bool,
}

pub(crate) fn is_receiver(name: &str) -> bool {
    RECEIVERS.contains(&name)
}

/// The variables, where an object that only holds other data gives way to its fields.
pub(crate) fn holdings<'a>(
    moment: DataAtEvent<'a>,
    variables: &'a [(Rc<str>, Datum)],
    nodes: &Nodes,
) -> Vec<Holding<'a>> {
    let mut found = Vec::new();
    let mut pending: Vec<_> = variables
        .iter()
        .rev()
        .map(|(name, datum)| {
            (if **name == *RESULT { "returned".into() } else { name.to_string() }, datum, 0)
        })
        .collect();
    while let Some((name, datum, nesting)) = pending.pop() {
        if let Some(pointer) = moment.target(datum).and_then(Object::as_pointer) {
            found.push(Holding { name: format!("*{name}"), datum: pointer, is_field: nesting > 0 });
            continue;
        }
        match holder(moment, &name, datum, nodes).filter(|_| nesting < MOST_NESTING) {
            None => found.push(Holding { name, datum, is_field: nesting > 0 }),
            Some(holder) => {
                let path = |field: &str| match is_receiver(&name)
                    && data::named(variables, field).is_none()
                {
                    true => field.to_string(),
                    false => format!("{name}.{field}"),
                };
                let fields: Vec<_> = holder.fields().collect();
                pending.extend(
                    fields.into_iter().rev().map(|(field, it)| (path(field), it, nesting + 1)),
                );
            }
        }
    }
    found
}

/// The object, if it is better shown field by field. A node is not, nor a record of plain values.
pub(crate) fn holder<'a>(
    moment: DataAtEvent<'a>,
    name: &str,
    datum: &Datum,
    nodes: &Nodes,
) -> Option<&'a Object> {
    let object =
        moment.target(datum).filter(|it| !it.is_container() && nodes.held_by(datum).is_none())?;
    (is_receiver(name) || object.cells.iter().any(|cell| cell.object().is_some())).then_some(object)
}

/// What a frame holds, and then the shared variables.
pub(crate) fn in_sight_of<'a>(
    moment: DataAtEvent<'a>,
    call: usize,
    nodes: &Nodes,
) -> Vec<Holding<'a>> {
    [moment.variables(call), moment.shared()]
        .into_iter()
        .flat_map(|it| holdings(moment, it, nodes))
        .collect()
}

/// The value of `grid`, `self.grid` or `Maze.GRID` in a frame.
pub(crate) fn look_up<'a>(
    moment: DataAtEvent<'a>,
    call: usize,
    path: &[String],
) -> Option<&'a Datum> {
    let (locals, (first, fields)) = (moment.variables(call), path.split_first()?);
    let field = |datum: &Datum, name: &str| moment.target(datum)?.field(name);
    let shared = |name: &str| {
        let is_named = |whole: &str| whole.rsplit(['.', ':']).next() == Some(name);
        moment.shared().iter().find(|(whole, _)| is_named(whole)).map(|(_, datum)| datum)
    };
    let start = data::named(locals, first)
        .or_else(|| field(data::named(locals, "this")?, first))
        .or_else(|| shared(first));
    match start {
        Some(start) => fields.iter().try_fold(start, |datum, name| field(datum, name)),
        None => shared(path.last()?).filter(|_| path.len() == 2 && !is_receiver(first)),
    }
}
