//! The built-in Hanoi's own JSON Lines are no recording, but they name the command that shows them.

use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct PuzzleHeader {
    disks: u32,
    rods: [String; 3],
    from: String,
    to: String,
    base_case: u32,
}

impl PuzzleHeader {
    pub(super) fn arguments(&self) -> String {
        let options = [
            ("--rods", self.rods.join(","), "A,B,C"),
            ("--from", self.from.clone(), &self.rods[0]),
            ("--to", self.to.clone(), &self.rods[2]),
            ("--base-case", self.base_case.to_string(), "1"),
        ];
        let given = options.iter().filter(|(_, value, usual)| value != usual);
        let words = given.map(|(option, value, _)| {
            format!(" {option}={}", shlex::try_quote(value).unwrap_or_default())
        });
        format!("{}{}", self.disks, words.collect::<String>())
    }
}
