//! Telling which parts of an expression surely run.
//!
//! In `j > 0 and a[j - 1] > a[j]`, the cells are read only if `j` is above 0. Only truth values, and
//! comparisons of integers and lengths, are worked out. After any other condition, nothing is sure.

use super::scope::{Scope, plain_characters};
use crate::source::{Term, TermKind};

impl Scope<'_> {
    pub(super) fn parts_that_run(self, term: &Term) -> Vec<&Term> {
        match (&term.kind, &term.parts[..]) {
            (TermKind::Fixed | TermKind::Repeated, _) => Vec::new(),
            (&TermKind::ShortCircuit { ends_at }, [first, second]) => match self.truth(first) {
                Some(truth) if truth != ends_at => vec![first, second],
                _ => vec![first],
            },
            (TermKind::ShortCircuit { .. }, parts) => parts.iter().take(1).collect(),
            (TermKind::Choice, [condition, one, other]) => {
                let branch = self.truth(condition).map(|truth| if truth { one } else { other });
                [condition].into_iter().chain(branch).collect()
            }
            // A chain of comparisons ends at the first that fails.
            (TermKind::Test(signs), parts @ [_, _, _, ..]) => {
                let holding = self.links(signs, parts).take_while(|&it| it == Some(true));
                parts.iter().take(holding.count() + 2).collect()
            }
            (_, parts) => parts.iter().collect(),
        }
    }

    fn truth(self, term: &Term) -> Option<bool> {
        let term = term.without_brackets();
        match (&term.kind, &term.parts[..]) {
            (&TermKind::ShortCircuit { ends_at }, [first, second]) => {
                if self.truth(first)? == ends_at { Some(ends_at) } else { self.truth(second) }
            }
            (TermKind::Test(_), [negated]) => Some(!self.truth(negated)?),
            (TermKind::Operator(sign), [negated]) if sign == "!" => Some(!self.truth(negated)?),
            (TermKind::Test(signs), parts) => {
                self.links(signs, parts).find(|&it| it != Some(true)).unwrap_or(Some(true))
            }
            (TermKind::Operator(sign), [left, right]) => self.comparison(left, sign, right),
            _ => self.value(term)?.as_text()?.as_boolean(),
        }
    }

    fn links(self, signs: &[String], parts: &[Term]) -> impl Iterator<Item = Option<bool>> {
        let pairs = signs.iter().zip(parts.windows(2));
        pairs.map(move |(sign, pair)| self.comparison(&pair[0], sign, &pair[1]))
    }

    fn comparison(self, left: &Term, sign: &str, right: &Term) -> Option<bool> {
        let (left, right) = (self.integer(left)?, self.integer(right)?);
        match sign {
            // C may take a negative number for a large unsigned one.
            _ if self.body.language.is_c_family() && left.min(right) < 0 => None,
            "<" => Some(left < right),
            "<=" => Some(left <= right),
            ">" => Some(left > right),
            ">=" => Some(left >= right),
            "==" => Some(left == right),
            "!=" => Some(left != right),
            _ => None,
        }
    }

    fn integer(self, term: &Term) -> Option<i128> {
        let term = term.without_brackets();
        match (&term.kind, &term.parts[..]) {
            (TermKind::Operator(sign), [left, right]) if sign == "-" => {
                self.integer(left)?.checked_sub(self.integer(right)?)
            }
            _ => self.length(term).or_else(|| self.value(term)?.as_integer()),
        }
    }

    /// Takes a term such as `len(a)`, `a.length` or `a.size()`.
    fn length(self, term: &Term) -> Option<i128> {
        let (TermKind::Call { name, .. } | TermKind::Field(name)) = &term.kind else { return None };
        let [measured] = &term.parts[..] else { return None };
        self.body.language.table().length_words.contains(&name.as_str()).then_some(())?;
        let measured = self.value(measured)?;
        let length = match self.moment?.target(&measured) {
            Some(object) => object.is_container().then_some(object.length)?,
            None => plain_characters(&measured).filter(|it| it.concat().is_ascii())?.len(),
        };
        Some(length as i128)
    }
}
