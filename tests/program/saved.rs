//! Looking at a saved recording, which is `run.jsonl` in the arguments.

use serde_json::Value;

use crate::fixtures::Fixture;
use crate::source::{Source, flush_left, outline};

/// A program with its saved recording, so that many moments can be looked at without a new run.
pub(crate) struct Saved(pub(crate) Source);

impl Saved {
    /// Needs no toolchain. The name is such as `python/fib`.
    #[track_caller]
    pub(crate) fn fixture(name: &str) -> Self {
        Self::copy_of(&Fixture::named(name))
    }

    /// The fixture of a program in `docs/examples`.
    #[track_caller]
    pub(crate) fn example(file: &str) -> Self {
        Self::copy_of(&Fixture::example(file))
    }

    #[track_caller]
    fn copy_of(fixture: &Fixture) -> Self {
        Self(fixture.source().with("run.jsonl", &fixture.recording()))
    }

    /// Runs the program.
    #[track_caller]
    pub(crate) fn of(source: Source) -> Self {
        let run = source.run("FILE -o run.jsonl --timeout 60");
        assert!(source.folder().join("run.jsonl").exists(), "{}", run.stderr);
        Self(source)
    }

    pub(crate) fn python(text: &str) -> Self {
        Self::of(Source::python(text))
    }

    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> Value {
        let run = self.0.run(&format!("{arguments} -f json"));
        serde_json::from_str(&run.stdout).expect(&run.stderr)
    }

    #[track_caller]
    pub(crate) fn stack(&self, moment: &str) -> Value {
        self.json(&format!("stack run.jsonl {moment}"))
    }

    /// The statement of each frame, outermost first.
    #[track_caller]
    pub(crate) fn pending(&self, moment: &str) -> Vec<String> {
        let stack = self.stack(moment);
        let frames = stack["frames"].as_array().unwrap().iter();
        frames.map(|frame| frame["pending"].as_str().unwrap_or_default().into()).collect()
    }

    /// The running frame's variables, then the shared ones, with all that they reach.
    #[track_caller]
    pub(crate) fn state(&self, moment: &str) -> String {
        let stack = self.stack(moment);
        let top = stack["frames"].as_array().unwrap().last().unwrap();
        let variables = [&top["variables"], &stack["shared"]].map(|it| it.as_object().unwrap());
        let written = |(name, value)| format!("{name}={}", written(value, &stack, &[]));
        variables.into_iter().flatten().map(written).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub(crate) fn text(&self, arguments: &str) -> String {
        let run = self.0.run(arguments);
        assert!(run.status < 2, "{}", run.stderr);
        run.stdout
    }

    /// The lines of the trace, without their depths and branches.
    pub(crate) fn lines(&self, options: &str) -> Vec<String> {
        let trace = self.text(&format!("run.jsonl {options}"));
        let words =
            |line: &str| line.chars().skip(7).skip_while(|it| " │├└─".contains(*it)).collect();
        trace.lines().skip(1).map(words).collect()
    }

    /// The lines below the stack's heading `Data`, without the legend.
    #[track_caller]
    pub(crate) fn picture(&self, moment: &str) -> String {
        let stack = self.text(&format!("stack run.jsonl {moment}"));
        let lines = stack.lines().skip_while(|line| *line != "Data").skip(1);
        let lines = lines.take_while(|line| line.is_empty() || line.starts_with(' '));
        let is_legend = |line: &str| {
            ["waiting calls", "the caller", "the running call", "changed in this"]
                .iter()
                .any(|it| line.contains(it))
        };
        lines
            .filter(|line| !is_legend(line))
            .map(|line| line.get(2..).unwrap_or_default())
            .collect::<Vec<_>>()
            .join("\n")
            .trim_end()
            .into()
    }

    /// Checks a run that finished with no notes, by its [`outline`].
    #[track_caller]
    pub(crate) fn shows(&self, expected: &str) {
        let run = self.json("run.jsonl");
        assert_eq!((outline(&run), &run["notes"]), (flush_left(expected), &Value::Null));
        assert_eq!(run["outcome"], "finished");
    }

    /// `output` is what the program prints when it is built and run alone.
    #[track_caller]
    pub(crate) fn prints_and_shows(&self, output: &str, expected: &str) {
        self.shows(expected);
        assert_eq!(self.json("run.jsonl")["output"], output);
    }

    pub(crate) fn summary(&self) -> String {
        self.0.run("run.jsonl").stdout.lines().last().unwrap().into()
    }
}

/// `[1, 2]+1` points into an array, and `^` is an object that encloses the place.
fn written(value: &Value, stack: &Value, enclosing: &[&Value]) -> String {
    if let Some(text) = value.as_str() {
        return text.into();
    } else if enclosing.contains(&&value["ref"]) {
        return "^".into();
    }
    let (object, enclosing) = (object(value, stack), [enclosing, &[&value["ref"]]].concat());
    let inner = |value: &Value| written(value, stack, &enclosing);
    let list = |key: &str| object[key].as_array().into_iter().flatten();
    let entries = list("entries").map(|pair| format!("{}: {}", inner(&pair[0]), inner(&pair[1])));
    let fields = object["fields"].as_object().into_iter().flatten();
    let parts: Vec<String> = (list("items").map(inner).chain(entries))
        .chain(fields.map(|(name, value)| format!("{name}={}", inner(value))))
        .collect();
    let offset = value["offset"].as_u64().map(|it| format!("+{it}")).unwrap_or_default();
    match object["fields"] {
        Value::Null => format!("[{}]{offset}", parts.join(", ")),
        _ => format!("{}({})", object["type"].as_str().unwrap(), parts.join(", ")),
    }
}

pub(crate) fn object<'a>(reference: &Value, stack: &'a Value) -> &'a Value {
    &stack["objects"][reference["ref"].to_string()]
}
