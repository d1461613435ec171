//! Checking the data in a recording, and handing it to the builder.

use std::rc::Rc;

use super::data::ChangesJson;
use super::guess::Guesser;
use crate::recording::data::Changes;
use crate::recording::model::MOST_CELLS;
use crate::recording::model::builder::Builder;
use crate::text::grouped;
use crate::value::Value;

#[derive(Default)]
pub(super) struct ChangeReader {
    /// The number of cells so far, in all versions of all objects.
    cells: usize,
}

impl ChangeReader {
    /// Attaches the changes to the event that the builder was given last.
    pub(super) fn attach(
        &mut self,
        mut json: ChangesJson,
        guesser: Guesser,
        builder: &mut Builder,
    ) -> Result<(), String> {
        let mut changes = Changes::default();
        for (depth, variables) in json.frames {
            let call = builder.call_at(depth).ok_or(format!(
                "the data has a frame at depth {depth}, where there is none; the root call has depth 1"
            ))?;
            let facts = json.frame_facts.swap_remove(&depth).unwrap_or_default();
            changes.frames.push((call, variables.into_variables(&facts, guesser)));
        }
        changes.shared =
            json.shared.map(|shared| shared.into_variables(&json.shared_facts, guesser));
        let mut described = Vec::new();
        for (id, object) in json.objects {
            let object = object.into_object(builder.data().object(id), guesser);
            let object = Rc::new(object.map_err(|problem| format!("object {id} {problem}"))?);
            self.count(object.cells.len())?;
            builder.data().set_object(id, Rc::clone(&object));
            described.push(object);
        }
        let variables = changes.frames.iter().map(|(_, locals)| locals).chain(&changes.shared);
        let held = variables.flat_map(|variables| variables.iter().map(|(_, datum)| datum));
        let cells = described.iter().flat_map(|object| &object.cells);
        let mut referred_to = held.chain(cells).filter_map(Value::object);
        if let Some(id) = referred_to.find(|&id| builder.data().object(id).is_none()) {
            return Err(format!("the data refers to object {id}; describe it in \"objects\""));
        }
        builder.data().apply(changes);
        builder.attach_data();
        Ok(())
    }

    fn count(&mut self, cells: usize) -> Result<(), String> {
        self.cells += cells;
        if self.cells <= MOST_CELLS {
            return Ok(());
        }
        Err(format!(
            "the data passes the limit of {} items, counted at each change; record less of it",
            grouped(MOST_CELLS as u64)
        ))
    }
}
