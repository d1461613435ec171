//! Writing a statement with what is known put in.

use unicode_width::UnicodeWidthStr;

use super::pending::{Focus, Pending};
use super::scope::Scope;
use crate::source::{FunctionBody, Language, Term, TermKind};
use crate::value::{Kind, Value, ValueText};

/// A longer value reads better by its name.
const MOST_COLUMNS: usize = 20;

/// What has become of a call in the statement.
pub(super) enum Made<'a> {
    Running,
    /// With whether it has only just returned.
    Returned(&'a ValueText, bool),
}

pub(super) struct Filler<'a> {
    pub(super) body: &'a FunctionBody,
    pub(super) may_have_floats: bool,
    /// A value is put in only if it is the same in all of these.
    pub(super) scopes: &'a [Scope<'a>],
    pub(super) made: &'a [(&'a Term, Made<'a>)],
}

/// What stands around a term.
#[derive(Clone, Copy, PartialEq)]
enum FillContext {
    Alone,
    /// As the left operand of an operator that binds less tightly than a minus sign.
    Left,
    /// A minus sign in front would be misread.
    Tight,
    /// As the container of an item that is not known or is assigned to.
    Container,
}

struct TermWriter<'a> {
    filler: &'a Filler<'a>,
    pending: Pending,
    /// C writes the float 2 as it writes the integer, and `/` tells them apart.
    marks_reals: bool,
}

impl Filler<'_> {
    pub(super) fn fill(&self, term: &Term) -> Pending {
        let divides =
            term.all().any(|it| matches!(&it.kind, TermKind::Operator(sign) if sign == "/"));
        let marks_reals = divides && self.may_have_floats;
        let pending = Pending { is_all_values: true, ..Pending::default() };
        let mut writer = TermWriter { filler: self, pending, marks_reals };
        writer.write(term, FillContext::Alone);
        writer.pending.on_one_line()
    }

    fn steady<T: PartialEq>(&self, read: impl Fn(Scope) -> Option<T>) -> Option<T> {
        let first = read(*self.scopes.first()?)?;
        self.scopes[1..].iter().all(|&scope| read(scope).as_ref() == Some(&first)).then_some(first)
    }

    fn short_value(&self, term: &Term, setting: FillContext) -> Option<ValueText> {
        let shows_lists =
            self.body.language == Language::Python && setting != FillContext::Container;
        let text = self.steady(|scope| match scope.value(term)? {
            Value::Text(text) => Some(text).filter(stands_for_itself),
            list => flat_list(scope, &list).filter(|_| shows_lists),
        })?;
        (text.width() <= MOST_COLUMNS).then_some(text)
    }
}

fn stands_for_itself(value: &ValueText) -> bool {
    value.is_whole && !value.has_object_number
}

/// In code, square brackets make a `list`, and so they cannot stand for any other sequence.
fn flat_list(scope: Scope, list: &Value) -> Option<ValueText> {
    let list = scope.moment?.object(list.object()?)?;
    let is_short = list.length <= MOST_COLUMNS && !list.is_cut();
    (is_short && list.has_items() && &*list.type_name == "list").then_some(())?;
    let items = list.cells.iter().map(|cell| cell.as_text().filter(|it| stands_for_itself(it)));
    let items: Vec<&str> = items.map(|item| item.map(ValueText::as_str)).collect::<Option<_>>()?;
    Some(ValueText::new(Kind::Other, &format!("[{}]", items.join(", "))))
}

impl TermWriter<'_> {
    fn write(&mut self, term: &Term, setting: FillContext) {
        let Filler { body, made, .. } = *self.filler;
        match made.iter().find(|(site, _)| site.span == term.span && term.called_name().is_some()) {
            Some((_, Made::Running)) => return self.pending.focus = Some(Focus::Hole),
            Some(&(_, Made::Returned(value, is_new))) => {
                let value = self.as_code(value, term, setting).unwrap_or(value.to_string());
                return if is_new {
                    self.pending.focus = Some(Focus::Result(value))
                } else {
                    self.pending.push(&value)
                };
            }
            None => {}
        }
        let is_lookup = matches!(
            term.kind,
            TermKind::Name | TermKind::Item | TermKind::Field(_) | TermKind::Target
        );
        let value = is_lookup.then(|| self.filler.short_value(term, setting)).flatten();
        if let Some(code) = value.and_then(|value| self.as_code(&value, term, setting)) {
            return self.pending.push(&code);
        }
        self.pending.is_all_values &= !matches!(
            term.kind,
            TermKind::Name | TermKind::Place | TermKind::Fixed | TermKind::Choice
        );
        match term.kind {
            TermKind::Comment => {}
            TermKind::Fixed => self.pending.push(body.text(term.span.clone())),
            _ => self.write_parts(term, setting),
        }
    }

    fn write_parts(&mut self, term: &Term, setting: FillContext) {
        let mut parts: Vec<(usize, &Term)> = term.parts.iter().enumerate().collect();
        parts.sort_by_key(|(_, part)| part.span.start);
        let mut written = term.span.start;
        for (place, part) in parts {
            self.pending.push(self.filler.body.text(written..part.span.start.max(written)));
            let inner = match (&term.kind, place) {
                (TermKind::Item | TermKind::Field(_) | TermKind::Target | TermKind::Place, 0) => {
                    FillContext::Container
                }
                (TermKind::Call { has_receiver: true, .. }, 0) => FillContext::Container,
                (TermKind::Operator(sign), 0)
                    if term.parts.len() == 2 && sign != "**" && setting != FillContext::Tight =>
                {
                    FillContext::Left
                }
                (TermKind::Operator(_), _) => FillContext::Tight,
                _ => FillContext::Alone,
            };
            if term.kind == TermKind::Place && place == 0 && part.kind == TermKind::Name {
                self.pending.push(self.filler.body.text(part.span.clone()));
            } else {
                self.write(part, inner);
            }
            written = part.span.end;
        }
        self.pending.push(self.filler.body.text(written..term.span.end.max(written)));
    }

    /// `None` if the value would not mean here what the term does.
    fn as_code(&self, value: &ValueText, term: &Term, setting: FillContext) -> Option<String> {
        let mut code = value.to_string();
        if self.marks_reals && value.kind == Kind::Float && value.parse::<i128>().is_ok() {
            code += ".0";
        } else if self.marks_reals && value.kind == Kind::Integer {
            // An older recording does not say which whole numbers are floats, but the source does.
            let body = self.filler.body;
            let name = term.all().find_map(|it| match &it.kind {
                TermKind::Call { name, .. } | TermKind::Field(name) => Some(name.as_str()),
                _ => (it.kind == TermKind::Name).then(|| body.text(it.span.clone())),
            });
            code += if *body.is_float.get(name?)? { ".0" } else { "" };
        }
        let needs_brackets = match setting {
            FillContext::Tight => value.starts_with('-'),
            FillContext::Container => {
                value.starts_with(|it: char| it == '-' || it.is_ascii_digit())
            }
            FillContext::Alone | FillContext::Left => false,
        };
        Some(if needs_brackets { format!("({code})") } else { code })
    }
}
