//! What the manual says of each view, on programs that are written in all four languages.

mod decks;
mod frames;
mod labels;
mod notes;
mod pictures;
mod player;
mod shapes;
mod work;
mod worksheets;

use crate::fixtures::LANGUAGES;
use crate::saved::Saved;

/// Prints each fixture's name, so that a test that fails shows how far it came.
fn in_each_language(program: &str) -> impl Iterator<Item = Saved> {
    LANGUAGES.into_iter().map(move |language| {
        let name = format!("{language}/{program}");
        println!("{name}");
        Saved::fixture(&name)
    })
}
