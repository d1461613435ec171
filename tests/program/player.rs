//! Reading the data that the HTML player is given, as its script does.

use std::collections::BTreeSet;
use std::io::BufReader;
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::DeflateDecoder;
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

pub(crate) struct PlayerFrame {
    pub(crate) statement: String,
    pub(crate) variables: String,
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

impl Player {
    #[track_caller]
    pub(crate) fn of(saved: &Saved, options: &str) -> Self {
        let page = saved.text(&format!("slides run.jsonl -f html {options}"));
        let data = between(&page, r#"type="application/json">"#, "</script>")[0];
        let data = match serde_json::from_str(data).unwrap() {
            Value::String(packed) => {
                let bytes = BASE64_STANDARD.decode(packed).unwrap();
                serde_json::from_reader(BufReader::new(DeflateDecoder::new(&bytes[..]))).unwrap()
            }
            plain => plain,
        };
        Self { data, page }
    }

    /// The numbers of the steps by lines, which follow those by calls.
    pub(crate) fn by_lines(&self) -> Range<usize> {
        let all = self.column("top").len();
        all - self.data["lines"]["moment"].as_array().unwrap().len()..all
    }

    pub(crate) fn tree(&self) -> [&Value; 3] {
        ["level", "depth", "life"].map(|key| &self.data["calls"][key])
    }

    pub(crate) fn says(&self, words: &str) -> bool {
        self.page.contains(words)
    }

    /// The text of the label with this index.
    fn words(&self, label: &Value) -> String {
        let spans = self.data["labels"][index(label)].as_array().unwrap();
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

    /// The steps at which the call with this index starts and ends.
    pub(crate) fn life(&self, call: usize) -> [usize; 2] {
        [0, 1].map(|end| index(&self.data["calls"]["life"][call][end]))
    }

    /// A call's name before it is done, and after.
    pub(crate) fn names(&self, call: usize) -> [String; 2] {
        [0, 1].map(|which| self.words(&self.data["calls"]["names"][call][which]))
    }

    /// The stack, outermost first.
    pub(crate) fn frames(&self, step: usize) -> Vec<PlayerFrame> {
        let (mut frames, mut next) = (Vec::new(), &self.column("top")[step]);
        while !next.is_null() {
            let frame = &self.data["frames"][index(next)];
            let (statement, variables) = (self.words(&frame[3]), self.words(&frame[4]));
            frames.insert(0, PlayerFrame { statement, variables });
            next = &frame[0];
        }
        frames
    }

    /// The names and answers of what is asked before the next step, or null if nothing is.
    pub(crate) fn answers(&self, step: usize) -> Value {
        let question = self.column("question")[step].as_u64();
        question.map_or(Value::Null, |it| self.data["questions"][it as usize][1].clone())
    }

    /// What has been printed so far, if that is ASCII.
    pub(crate) fn output(&self, step: usize) -> &str {
        &self.data["output"].as_str().unwrap()[..index(&self.column("scene")[step])]
    }

    /// The name of the file in the code pane.
    pub(crate) fn file(&self, step: usize) -> String {
        self.words(&self.column("file")[step])
    }

    pub(crate) fn rods(&self, step: usize) -> Value {
        self.data["piles"][index(&self.column("scene")[step])].clone()
    }

    pub(crate) fn drawing(&self) -> &Value {
        &self.data["drawing"]
    }

    pub(crate) fn shapes_of(&self, call: usize) -> &Value {
        &self.data["calls"]["shapes"][call]
    }

    pub(crate) fn has_pictures(&self) -> bool {
        !self.data["pictures"].is_null()
    }

    /// The texts in the pictures of data, from left to right.
    pub(crate) fn picture_texts(&self, step: usize) -> Vec<String> {
        let (pictures, mut visible) = (&self.data["pictures"], BTreeSet::new());
        let toggles = &pictures["toggles"].as_array().unwrap()[..=step];
        for shape in toggles.iter().flat_map(|it| it.as_array().unwrap()).map(index) {
            if !visible.remove(&shape) {
                visible.insert(shape);
            }
        }
        let mut shapes: Vec<&Value> = visible.iter().map(|it| &pictures["shapes"][it]).collect();
        shapes.sort_by_key(|shape| shape[1][0].as_i64());
        shapes.iter().filter_map(|shape| shape[2].as_str()).map(Into::into).collect()
    }
}
