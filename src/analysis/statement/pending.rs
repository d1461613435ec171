//! The statement in which a frame waits or returns, with what is known filled in.

#[derive(Clone, Default)]
pub(crate) struct Pending {
    pub(crate) before: String,
    pub(crate) focus: Option<Focus>,
    pub(crate) after: String,
    pub(crate) is_tail_call: bool,
    /// Those of the line's finished calls, if it cannot be told where they belong.
    pub(crate) results: Vec<String>,
    /// Whether nothing but values and what is done with them is left in it.
    pub(crate) is_all_values: bool,
}

#[derive(Clone)]
pub(crate) enum Focus {
    /// The call that it waits for.
    Hole,
    /// What that call has just returned.
    Result(String),
}

impl Pending {
    pub(crate) const HOLE: &str = "▢";

    pub(crate) fn text(&self) -> String {
        let focus = match &self.focus {
            None => "",
            Some(Focus::Hole) => Self::HOLE,
            Some(Focus::Result(value)) => value,
        };
        [&self.before, focus, &self.after].concat()
    }

    /// Whether the call that it waits for is the whole statement.
    pub(crate) fn is_a_lone_call(&self) -> bool {
        self.text().trim_end_matches(';') == Self::HOLE
    }

    /// `2 * 1`, if that is what a `return` has come to.
    pub(crate) fn returned_expression(&self) -> Option<String> {
        let text = Some(self.text()).filter(|_| self.is_all_values)?;
        Some(text.strip_prefix("return ").unwrap_or(&text).trim_end_matches(';').into())
    }

    pub(super) fn push(&mut self, text: &str) {
        *(if self.focus.is_none() { &mut self.before } else { &mut self.after }) += text;
    }

    pub(super) fn on_one_line(self) -> Self {
        Self { before: joined(&self.before), after: joined(&self.after), ..self }
    }
}

fn joined(text: &str) -> String {
    let mut lines = text.split('\n');
    let mut joined = lines.next().unwrap_or_default().to_string();
    for line in lines.map(str::trim_start) {
        joined.truncate(joined.trim_end().len());
        let is_at_a_bracket = joined.ends_with(['(', '[']) || line.starts_with([')', ']']);
        joined.extend([if is_at_a_bracket { "" } else { " " }, line]);
    }
    joined
}
