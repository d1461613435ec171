//! The little language of `--call-text` and `--move-text`.

use super::{Label, check_user_text, list};
use crate::error::{Error, invalid};

const MAX_LENGTH: usize = 200;

/// Text with `{placeholders}` for the fields `F`. `{{` and `}}` are braces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Template<F>(Vec<Part<F>>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Part<F> {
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
        check_user_text(F::TEMPLATE, source, MAX_LENGTH)?;
        let mut parts = Vec::new();
        let mut rest = source;
        while let Some(next) = rest.chars().next() {
            if let Some(&(name, field)) =
                F::PLACEHOLDERS.iter().find(|(name, _)| rest.starts_with(name))
            {
                parts.push(Part::Field(field));
                rest = &rest[name.len()..];
                continue;
            }
            rest = match next {
                _ if rest.starts_with("{{") || rest.starts_with("}}") => &rest[2..],
                '{' | '}' => return Err(Self::stray_brace(rest)),
                _ => &rest[next.len_utf8()..],
            };
            match parts.last_mut() {
                Some(Part::Text(text)) => text.push(next),
                _ => parts.push(Part::Text(next.into())),
            }
        }
        Ok(Self(parts))
    }

    fn stray_brace(rest: &str) -> Error {
        let problem = match rest.find('}') {
            Some(end @ 1..) => format!("the unknown placeholder {}", &rest[..=end]),
            _ => format!("a lone '{}'", &rest[..1]),
        };
        let known = list(F::PLACEHOLDERS.iter().map(|(name, _)| name), "or");
        invalid!("{} has {problem}; use {known}, and {{{{ or }}}} for a brace", F::TEMPLATE)
    }

    pub(crate) fn parts(&self) -> &[Part<F>] {
        &self.0
    }

    pub(crate) fn has(&self, field: F) -> bool {
        self.0.contains(&Part::Field(field))
    }

    pub(crate) fn fill(&self, value: impl Fn(F) -> Label) -> Label {
        let mut label = Label::default();
        for part in &self.0 {
            match part {
                Part::Text(text) => label.push(text),
                Part::Field(field) => label.push(&value(*field)),
            }
        }
        label
    }
}
