//! Which field of a student's object stands for which of the model's.
//!
//! Fields with the same name always match. A renamed field is known by what the test has put into
//! it. Any that are left are matched in order.

use std::collections::{HashMap, HashSet};

use crate::value::{ObjectKind, TestObject, TestValue};

/// For a class and a field of the model's, the student's name for that field.
#[derive(Default)]
pub(super) struct RenamedFields(HashMap<(String, String), String>);

/// The places of a field in the two objects.
pub(super) struct FieldPair {
    pub(super) model: usize,
    pub(super) student: usize,
    /// They are matched by their order, and another order may be the true one.
    pub(super) is_a_guess: bool,
}

impl RenamedFields {
    /// Takes the arguments that one test has built in the model, each with the student's.
    pub(super) fn among<'a>(mut pending: Vec<(TestValue<'a>, TestValue<'a>)>) -> Self {
        let (mut renamed, mut seen) = (Self::default(), HashSet::new());
        while let Some((model, student)) = pending.pop() {
            let Some((one, other)) = model.object().zip(student.object()) else { continue };
            if !seen.insert(std::ptr::from_ref(one)) {
                continue;
            }
            let places: Vec<(usize, usize)> = if one.kind == ObjectKind::Record {
                renamed.learn_from((model, one), (student, other), |it| it.digest());
                // Two nodes whose own fields differ have different digests.
                renamed.learn_from((model, one), (student, other), |it| {
                    it.object().map(|object| object.kind).ok_or_else(|| it.digest())
                });
                renamed.known_pairs(one, other).0
            } else {
                (0..one.cells.len().min(other.cells.len())).map(|it| (it, it)).collect()
            };
            let parts = places.into_iter();
            pending.extend(
                parts.map(|(a, b)| (model.with(&one.cells[a]), student.with(&other.cells[b]))),
            );
        }
        renamed
    }

    /// Two fields match if their values agree in `feature`, and no other unmatched field's does.
    fn learn_from<'a, Feature: PartialEq>(
        &mut self,
        (model, one): (TestValue<'a>, &'a TestObject),
        (student, other): (TestValue<'a>, &'a TestObject),
        feature: impl Fn(TestValue) -> Feature,
    ) {
        let (_, of_model, of_student) = self.known_pairs(one, other);
        let features = |places: &[usize], value: TestValue<'a>, object: &'a TestObject| {
            places.iter().map(|&it| feature(value.with(&object.cells[it]))).collect::<Vec<_>>()
        };
        let (wanted, offered) =
            (features(&of_model, model, one), features(&of_student, student, other));
        let only_place = |all: &[Feature], feature: &Feature| {
            let first = all.iter().position(|it| it == feature);
            first.filter(|_| first == all.iter().rposition(|it| it == feature))
        };
        for feature in &wanted {
            if let Some((a, b)) = only_place(&wanted, feature).zip(only_place(&offered, feature)) {
                let field = (one.type_name.clone(), one.field_names[of_model[a]].clone());
                self.0.entry(field).or_insert_with(|| other.field_names[of_student[b]].clone());
            }
        }
    }

    /// The fields to compare, and whether one of the model's has no partner.
    pub(super) fn pairs(&self, one: &TestObject, other: &TestObject) -> (Vec<FieldPair>, bool) {
        let (known, of_model, of_student) = self.known_pairs(one, other);
        let is_a_guess = of_model.len() > 1 || of_student.len() > 1;
        let lacks_a_field = of_model.len() > of_student.len();
        let known = known.into_iter().map(|pair| (pair, false));
        let in_order = of_model.into_iter().zip(of_student);
        let in_order = in_order.map(|pair| (pair, is_a_guess || pair.1 >= other.own_cells().len()));
        let pair = |((model, student), is_a_guess)| FieldPair { model, student, is_a_guess };
        (known.chain(in_order).map(pair).collect(), lacks_a_field)
    }

    /// The pairs that are known by their names, and then the places that are left in each object.
    fn known_pairs(
        &self,
        one: &TestObject,
        other: &TestObject,
    ) -> (Vec<(usize, usize)>, Vec<usize>, Vec<usize>) {
        let (mut pairs, mut of_model) = (Vec::new(), Vec::new());
        let mut of_student: Vec<usize> = (0..other.field_names.len()).collect();
        for (place, name) in one.field_names.iter().enumerate() {
            let named =
                |name: &String| of_student.iter().position(|&it| other.field_names[it] == *name);
            let renamed = || named(self.0.get(&(one.type_name.clone(), name.clone()))?);
            let is_own = place < one.own_cells().len();
            match named(name).or_else(renamed).map(|it| of_student.remove(it)) {
                // What neither object has set is the class's own variable, such as a counter.
                Some(partner) if is_own || partner < other.own_cells().len() => {
                    pairs.push((place, partner))
                }
                None if is_own => of_model.push(place),
                _ => {}
            }
        }
        (pairs, of_model, of_student)
    }
}
