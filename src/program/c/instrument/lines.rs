//! The marks by which a frame knows the line that it is running, counts work, and logs its steps.

use super::Instrumenter;
use crate::program::c::variables::at_each_turn;
use crate::source::Node;

impl Instrumenter<'_> {
    /// A statement first says which line is running.
    pub(super) fn mark_line(&mut self, parent: Node, child: Node) {
        let kind = child.kind();
        let is_statement = kind.ends_with("_statement") || kind == "for_range_loop";
        let is_markable = is_statement && !["compound_statement", "case_statement"].contains(&kind);
        // Before C23 a declaration may not follow a label, and a mark would hide that mistake.
        let is_declaration =
            kind == "declaration" && child.prev_sibling().is_none_or(|it| it.kind() != ":");
        if !is_markable && !is_declaration {
            return;
        }
        let is_simple = ["expression_statement", "return_statement"].contains(&kind);
        let is_printer = |it: Node| {
            it.kind() == "identifier" && it.language.table().printers.contains(&it.text())
        };
        let prints = is_simple && child.descendants().any(is_printer);
        let ends_call = kind == "throw_statement"
            || kind == "return_statement" && child.named_child_count() == 0;
        let name = match (prints, ends_call) {
            (true, _) => "HTRACE_MARK_PRINT",
            (false, true) => "HTRACE_MARK_END",
            (false, false) => "HTRACE_MARK",
        };
        let mark = mark_of(child, name);
        // The branches of an `#ifdef` belong to the block around them.
        let mut holders = [parent].into_iter().chain(parent.ancestors()).map(|it| it.kind());
        let holder = holders.find(|kind| !kind.starts_with("preproc_"));
        let is_in_a_block = matches!(holder, Some("compound_statement" | "case_statement"));
        if !is_in_a_block && !is_branch(parent, child) {
            return;
        }
        // Only the first statement on a line counts.
        let line = child.line();
        let is_work = kind != "labeled_statement"
            && self.work.contains(&line)
            && self.traced.counted.insert(line);
        let mark = if is_work { format!("htrace_work++, {mark}") } else { mark };
        let has_step = self.has_lines && starts_with_a_step(child);
        let mark = if has_step { format!("{}, {mark}", step_of(child, false)) } else { mark };
        self.insert(
            child.start_byte(),
            if is_in_a_block { format!("{mark}; ") } else { format!("if ({mark}, 0); else ") },
        );
    }

    /// It runs again after the loop's body, so a call in it needs a mark of its own.
    pub(super) fn mark_loop_head(&mut self, a_loop: Node) {
        let makes_a_call =
            |code: &Node| code.descendants().any(|it| it.kind() == "call_expression");
        let mut marked: Vec<Node> = a_loop.field("update").into_iter().collect();
        match test_of(a_loop) {
            Some(test) if self.has_lines => {
                self.insert(test.start_byte(), format!("{}, ", step_of(test, false)))
            }
            None if self.has_lines => {
                at_each_turn(a_loop, &step_of(a_loop, true), &mut self.traced.edits)
            }
            test => marked.extend(test),
        }
        for code in marked.into_iter().filter(makes_a_call) {
            self.insert(code.start_byte(), format!("{}, ", mark_of(code, "HTRACE_MARK")));
        }
    }
}

/// A loop's condition, unless that is a declaration, before which nothing may stand.
fn test_of(statement: Node) -> Option<Node> {
    let condition = statement.field("condition").filter(|_| statement.construct().is_loop())?;
    let is_wrapped = statement.kind() != "for_statement";
    let test = if is_wrapped { condition.parts().next()? } else { condition };
    (test.kind() != "declaration").then_some(test)
}

/// A loop that starts with its test gets only the step of that.
fn starts_with_a_step(statement: Node) -> bool {
    let is_empty = statement.text() == ";";
    statement.field("initializer").is_some() || !is_empty && test_of(statement).is_none()
}

fn step_of(code: Node, is_a_turn: bool) -> String {
    let (line, position, column) = (code.line(), code.start_byte(), code.start_position().column);
    format!("HTRACE_STEP({line}, {position}, {column}, {})", u8::from(is_a_turn))
}

fn mark_of(code: Node, macro_name: &str) -> String {
    format!("{macro_name}({}, {})", code.line(), code.start_byte())
}

fn is_branch(parent: Node, child: Node) -> bool {
    let is_field = |name: &str| parent.field(name) == Some(child);
    parent.kind() == "else_clause"
        || is_field("consequence")
        || is_field("body") && child.kind() != "declaration"
}
