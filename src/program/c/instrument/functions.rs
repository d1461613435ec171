//! The code at the start and at the end of a traced function's body.

use super::{Instrumenter, Surroundings};
use crate::program::c::describer::Describer;
use crate::program::c::detail::Detail;
use crate::program::c::edits::Edits;
use crate::program::c::function::{FunctionSyntax, Role};
use crate::program::c::returns::ResultType;
use crate::program::c::syntax::escaped;
use crate::program::c::variables::DeclaredVariables;
use crate::source::Node;

impl Instrumenter<'_> {
    pub(super) fn definition(&mut self, node: Node) {
        match FunctionSyntax::defined_by(node, self.describer.definitions) {
            Some(function) => self.function(&function),
            // One that is `= default`, or converts to another type, has nothing to show.
            None if !node.has_error() => {}
            None => {
                let (line, file) = (node.line(), &self.file.name);
                self.traced.gaps.add_untraced(format!(
                    "The function at line {line} of {file} cannot be traced"
                ));
            }
        }
    }

    pub(super) fn function(&mut self, function: &FunctionSyntax) {
        let place = (self.describer.file_index, function.whole.start_byte());
        let (detail, name) = (self.details.of(place), function.name.text());
        let does_not_compile =
            (detail == Detail::Untouched).then_some("our copy of it does not compile");
        if let Some(obstacle) = function.obstacle().or(does_not_compile) {
            return self
                .traced
                .gaps
                .add_untraced(format!("{name} cannot be traced, since {obstacle}"));
        }
        self.traced.functions.push((place, function.whole.line()..=function.whole.last_line()));
        self.traced.gaps.notes.extend(match detail {
            Detail::Results => Some(format!("The local variables of {name} cannot be recorded")),
            Detail::Arguments => Some(format!("The results of {name} cannot be recorded")),
            Detail::Calls => {
                Some(format!("The arguments and results of {name} cannot be recorded"))
            }
            _ => None,
        });

        let result = ResultType::of(function, &self.describer);
        let is_void_main = function.role == Role::Main && result.is_none();
        let result = result.filter(|_| detail >= Detail::Results);
        let marks_lines = detail > Detail::Calls && function.is_understood();
        let (mut variables, mut declarations) =
            (DeclaredVariables::none(self.describer, self.has_lines), Edits::default());
        if detail > Detail::Calls {
            variables.add_parameters(function, &mut declarations);
        }
        let has_pragma = self.file.parsed.syntax.has_pragma_in(function.body.byte_range());
        if detail == Detail::Locals && marks_lines && !has_pragma {
            variables.add_locals(function, &self.variables, &mut declarations);
        }
        let opening = [
            if is_void_main { "HTRACE_SUCCEED".into() } else { String::new() },
            result.as_ref().map(ResultType::declaration).unwrap_or_default(),
            self.entry(function, detail, &variables),
        ];
        self.insert(function.body.start_byte() + 1, format!(" {} ", opening.join(" ")));
        self.traced.edits.append(declarations);
        let outer = std::mem::replace(&mut self.variables, variables.all);
        self.visit(
            function.body,
            Surroundings { is_in_function: true, marks_lines, result: result.as_ref() },
        );
        self.variables = outer;

        let needs_a_return = result
            .filter(|_| function.role != Role::Main)
            .map_or("0".into(), |it| it.needs_a_return());
        let (last_line, end) = (function.body.last_line(), function.body.end_byte() - 1);
        self.insert(
            function.body.end_byte() - 1,
            format!("HTRACE_MARK({last_line}, {end}); htrace_reaches_end(&htrace_here, {last_line}, {needs_a_return}); "),
        );
    }

    /// The code that defines the function for the log, and logs the start of a call.
    fn entry(
        &self,
        function: &FunctionSyntax,
        detail: Detail,
        variables: &DeclaredVariables,
    ) -> String {
        let Describer { definitions, .. } = self.describer;
        let role = match function.role {
            Role::Main => "main",
            Role::Method if detail > Detail::Calls => "method",
            Role::Method | Role::Function => "function",
        };
        let (name, line, words) = (function.name.text(), function.name.line(), function.words());
        let parameters =
            variables.all[..variables.parameter_count].iter().map(|it| it.name.clone());
        let fields = [role.into(), name.into(), self.file.name.clone(), line.to_string()]
            .into_iter()
            .chain(parameters);
        let fields: Vec<String> = fields.map(|it| it.replace(char::is_control, " ")).collect();
        let definition = escaped(fields.join("\t").as_bytes());
        let names =
            escaped(words.iter().flat_map(|word| ["\t", word]).collect::<String>().as_bytes());
        let is_silent = u8::from(self.describer.is_c() && function.calls_only_itself(definitions));
        let facts = format!(
            "{}, {}, {is_silent}, {}",
            variables.parameter_count,
            variables.all.len(),
            u8::from(words.contains(name))
        );

        let statics = function.class_name().and_then(|class| definitions.statics.get(class));
        let is_used = |it: &&String| {
            detail == Detail::Locals
                && words.contains(it.as_str())
                && variables.all.iter().all(|own| own.name != **it)
        };
        let statics = statics.into_iter().flatten().filter(is_used);
        let statics: String =
            statics.map(|it| format!("HTRACE_STATIC(\"{it}\", HTRACE_OF({it})) ")).collect();
        format!(
            "HTRACE_FUNCTION(\"{definition}\", \"{names}\", {facts}) HTRACE_FRAME \
             if (htrace_enter(&htrace_here, &htrace_this_function, {line})) {{ {statics}{} htrace_start(&htrace_here); }}",
            variables.opening
        )
    }
}
