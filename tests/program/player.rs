//! The data that the HTML player is given. What it does with them is tested in `tests/browser`.

use serde_json::Value;

use crate::docs::between;
use crate::saved::Saved;

pub(crate) struct Player {
    page: String,
    data: Value,
}

pub(crate) struct PlayerStep {
    /// The number of the marked line, or an empty text.
    pub(crate) line: String,
    pub(crate) happened: String,
    pub(crate) upcoming: String,
}

impl Player {
    #[track_caller]
    pub(crate) fn of(saved: &Saved, options: &str) -> Self {
        let page = saved.text(&format!("slides run.jsonl -f html {options}"));
        let data = between(&page, r#"type="application/json">"#, "</script>")[0];
        Self { data: serde_json::from_str(data).unwrap(), page }
    }

    /// The text of the label with this index.
    fn words(&self, label: &Value) -> String {
        let spans = self.data["labels"][label.as_u64().unwrap() as usize].as_array().unwrap();
        spans.iter().map(|span| span[0].as_str().unwrap()).collect()
    }

    /// One value for each step.
    fn column(&self, key: &str) -> &[Value] {
        self.data["steps"][key].as_array().unwrap()
    }

    pub(crate) fn steps(&self) -> Vec<PlayerStep> {
        let lines = between(between(&self.page, r#"<ol id="code""#, "</ol>")[0], "<li", "style");
        let step = |(story, line): (&Value, &Value)| {
            let marked = line.as_u64().map_or("", |index| lines[index as usize]);
            PlayerStep {
                line: marked.replace(|it: char| !it.is_ascii_digit(), ""),
                happened: self.words(&story[0]),
                upcoming: self.words(&story[1]),
            }
        };
        self.column("story").iter().zip(self.column("line")).map(step).collect()
    }
}
