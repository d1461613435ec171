//! The little language of `--call-text` and `--move-text`.

use super::{Label, check_user_text, list};
use crate::error::{Error, invalid};

const MAX_LENGTH: usize = 200;

/// Text with `{placeholders}` for the fields `F`. `{{` and `}}` are braces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Template<F>(Vec<TemplatePart<F>>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TemplatePart<F> {
    Text(String),
    Field(F),
}

/// The placeholders that one kind of template knows.
pub(crate) trait Field: Copy + PartialEq + 'static {
    const TEMPLATE: &str;
    const PLACEHOLDERS: &[(&str, Self)];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CallField {
    N,
    From,
    To,
    Aux,
    Depth,
}

impl Field for CallField {
    const TEMPLATE: &str = "the call text";
    const PLACEHOLDERS: &[(&str, Self)] = &[
        ("{n}", Self::N),
        ("{from}", Self::From),
        ("{to}", Self::To),
        ("{aux}", Self::Aux),
        ("{depth}", Self::Depth),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveField {
    Number,
    Disk,
    From,
    To,
}

impl Field for MoveField {
    const TEMPLATE: &str = "the move text";
    const PLACEHOLDERS: &[(&str, Self)] = &[
        ("{number}", Self::Number),
        ("{disk}", Self::Disk),
        ("{from}", Self::From),
        ("{to}", Self::To),
    ];
}

impl<F: Field> Template<F> {
    pub(crate) fn parse(source: &str) -> Result<Self, Error> {
        Self::parse_with(F::TEMPLATE, source, F::PLACEHOLDERS)
    }
}

impl<F: Copy + PartialEq> Template<F> {
    /// `what` names the template in an error. Each placeholder has its braces.
    pub(crate) fn parse_with(
        what: &str,
        source: &str,
        placeholders: &[(&str, F)],
    ) -> Result<Self, Error> {
        check_user_text(what, source, MAX_LENGTH)?;
        let mut parts = Vec::new();
        let mut rest = source;
        while let Some(next) = rest.chars().next() {
            if let Some(&(name, field)) =
                placeholders.iter().find(|(name, _)| rest.starts_with(name))
            {
                parts.push(TemplatePart::Field(field));
                rest = &rest[name.len()..];
                continue;
            }
            rest = match next {
                _ if rest.starts_with("{{") || rest.starts_with("}}") => &rest[2..],
                '{' | '}' => return Err(Self::stray_brace(what, rest, placeholders)),
                _ => &rest[next.len_utf8()..],
            };
            match parts.last_mut() {
                Some(TemplatePart::Text(text)) => text.push(next),
                _ => parts.push(TemplatePart::Text(next.into())),
            }
        }
        Ok(Self(parts))
    }

    fn stray_brace(what: &str, rest: &str, placeholders: &[(&str, F)]) -> Error {
        let problem = match rest.find('}') {
            Some(end @ 1..) => format!("the unknown placeholder {}", &rest[..=end]),
            _ => format!("a lone '{}'", &rest[..1]),
        };
        let known = list(placeholders.iter().map(|(name, _)| name), "or");
        invalid!("{what} has {problem}; use {known}, and {{{{ or }}}} for a brace")
    }

    pub(crate) fn parts(&self) -> &[TemplatePart<F>] {
        &self.0
    }

    pub(crate) fn has(&self, field: F) -> bool {
        self.0.contains(&TemplatePart::Field(field))
    }

    pub(crate) fn fill(&self, value: impl Fn(F) -> Label) -> Label {
        let mut label = Label::default();
        for part in &self.0 {
            match part {
                TemplatePart::Text(text) => label.push(text),
                TemplatePart::Field(field) => label.push(&value(*field)),
            }
        }
        label
    }
}
