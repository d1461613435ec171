//! Variables and objects as plain text.
//!
//! An object that one place alone holds is written there, if it is short. Any other is `@1` wherever
//! it is held, and has a row of its own, so that sharing can be seen.

use std::collections::HashMap;
use std::rc::Rc;

use unicode_width::UnicodeWidthStr;

use super::wording::Wording;
use crate::recording::data::{Datum, Moment, Object, ObjectId, Shape};
use crate::text::{Label, count, grouped, label};

const MOST_COLUMNS_IN_PLACE: usize = 24;
const MOST_ROWS: usize = 24;
const MOST_COLUMNS_IN_A_ROW: usize = 160;

pub(super) struct Variables<'a> {
    wording: Wording<'a>,
    moment: Moment<'a>,
    /// The objects that the stack and the shared variables reach, the nearest first.
    reached: Vec<ObjectId>,
    /// How many places hold each. A pointer into the middle of one counts for two.
    holders: HashMap<ObjectId, usize>,
}

impl<'a> Variables<'a> {
    pub(super) fn new(wording: Wording<'a>, moment: Moment<'a>, stack: &[usize]) -> Self {
        let reached: Vec<ObjectId> = moment.reached_from(moment.roots(stack)).into_iter().collect();
        let cells = reached.iter().filter_map(|&id| moment.object(id)).flat_map(|it| &it.cells);
        let mut holders = HashMap::new();
        for datum in moment.roots(stack).chain(cells) {
            if let &Datum::Reference { object, offset } = datum {
                *holders.entry(object).or_default() += if offset == 0 { 1 } else { 2 };
            }
        }
        Self { wording, moment, reached, holders }
    }

    /// `n = 3`, for each of a frame's.
    pub(super) fn of_call(&self, call: usize) -> Vec<Label> {
        self.moment.variables(call).iter().map(|variable| self.assignment(variable)).collect()
    }

    /// The shared variables, and then the objects.
    pub(super) fn table(&self) -> Vec<Label> {
        let mut own_rows: Vec<ObjectId> =
            self.reached.iter().copied().filter(|&id| self.in_place(id).is_none()).collect();
        let left_out = own_rows.split_off(own_rows.len().min(MOST_ROWS)).len() as u64;
        own_rows.sort_unstable();
        let objects = own_rows.into_iter().filter_map(|id| {
            Some(label![
                "@",
                id,
                " = ",
                self.written(self.moment.object(id)?, MOST_COLUMNS_IN_A_ROW)
            ])
        });
        let rest = (left_out > 0).then(|| label!["and ", count(left_out, "more object")]);
        let mut all = self.reached.iter().filter_map(|&id| self.moment.object(id));
        let is_cut = all
            .any(Object::is_cut)
            .then(|| label!["Only the items nearest to the running call are recorded."]);
        let shared = self.moment.shared().iter().map(|variable| self.assignment(variable));
        shared.chain(objects).chain(rest).chain(is_cut).collect()
    }

    fn assignment(&self, (name, datum): &(Rc<str>, Datum)) -> Label {
        label![self.wording.cut(name), " = ", self.datum(datum)]
    }

    fn datum(&self, datum: &Datum) -> String {
        match *datum {
            Datum::Text(ref text) if text.is_empty() => "_".into(),
            Datum::Text(ref text) => self.wording.cut(text),
            Datum::Reference { object, offset: 0 } => {
                self.in_place(object).unwrap_or_else(|| format!("@{object}"))
            }
            Datum::Reference { object, offset } => format!("@{object} + {offset}"),
        }
    }

    /// Only a container of plain values is written in place.
    fn in_place(&self, id: ObjectId) -> Option<String> {
        let object = self.moment.object(id).filter(|_| self.holders.get(&id) == Some(&1))?;
        let is_flat = object.cells.len() <= MOST_COLUMNS_IN_PLACE
            && object.cells.iter().all(|it| it.object().is_none());
        let is_container =
            matches!(object.shape, Shape::Items | Shape::Entries) && !object.is_cut();
        let text = (is_flat && is_container).then(|| self.written(object, usize::MAX))?;
        (text.width() <= MOST_COLUMNS_IN_PLACE).then_some(text)
    }

    /// `[3, 1]`, `{2: 1}` or `Node(key=50, left=@4)`.
    fn written(&self, object: &Object, columns: usize) -> String {
        let (name, dots) = (self.wording.cut(&object.type_name), self.wording.pen.dots());
        let datum = |cell| self.datum(cell);
        let (open, close, parts): (String, _, Box<dyn Iterator<Item = String>>) = match &object
            .shape
        {
            Shape::Unknown => return format!("{name}({dots})"),
            Shape::Fields(names) => {
                let fields = names.iter().zip(&object.cells);
                (
                    format!("{name}("),
                    ")",
                    Box::new(
                        fields
                            .map(|(name, it)| format!("{}={}", self.wording.cut(name), datum(it))),
                    ),
                )
            }
            Shape::Entries => {
                let entries = object
                    .cells
                    .chunks(2)
                    .map(|it| format!("{}: {}", datum(&it[0]), datum(&it[1])));
                ("{".into(), "}", Box::new(entries))
            }
            Shape::Items => {
                let (open, close) = brackets_of(&object.type_name);
                (open.into(), close, Box::new(object.cells.iter().map(datum)))
            }
        };
        let mut used = 0;
        let mut shown: Vec<String> = parts
            .take_while(|part| {
                used += part.width() + 2;
                used <= columns
            })
            .collect();
        let rest = object.length - shown.len();
        shown.extend((rest > 0).then(|| format!("{dots} {} more", grouped(rest as u64))));
        format!("{open}{}{close}", shown.join(", "))
    }
}

fn brackets_of(type_name: &str) -> (&'static str, &'static str) {
    match type_name {
        "tuple" | "pair" => ("(", ")"),
        _ if type_name.to_lowercase().ends_with("set") => ("{", "}"),
        _ => ("[", "]"),
    }
}
