//! The constructs that the languages have in common. Each language's table says what its grammar
//! calls them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Construct {
    Function,
    Constructor,
    Lambda,
    /// A function together with the decorators or the `template` line before it.
    DecoratedFunction,
    Parameters,
    Class,
    /// The top level of a file, or the body of a class or a namespace.
    Members,
    /// The definition of an `enum` in C or C++.
    Enumeration,
    Import,
    Package,

    Block,
    /// Statements that share a `case` or an `#if`.
    StatementGroup,
    /// A statement or a block with a word before it, such as `finally` or a label.
    Clause,
    If,
    Else,
    Switch,
    CaseLabel,
    For,
    ForEach,
    While,
    DoWhile,
    /// A statement such as `try` or `with`, which may still act after its body has returned.
    Guard,
    Goto,
    Return,
    ExpressionStatement,
    Declaration,
    FieldDeclaration,
    Global,
    Nonlocal,
    OtherStatement,

    Name,
    This,
    MemberName,
    TypeName,
    QualifiedName,
    PrimitiveType,
    TypeArguments,
    /// A `typedef`, or `using name = type`.
    TypeAlias,
    /// The `typename T` of a template.
    TypeParameter,
    /// A type that the running program ignores, as in Python.
    TypeHint,
    ReferenceDeclarator,

    Null,
    Boolean,
    Number,
    Character,
    String,
    /// The characters between the quotes of a string.
    StringText,
    Interpolation,
    /// A list, a tuple or a map that is written out item by item.
    Collection,
    Comprehension,
    ComprehensionLoop,
    Subscript,
    Slice,
    Field,
    Call,
    New,
    Arguments,
    KeywordArgument,
    Operation,
    /// A comparison or a `not`, in a grammar that does not count these as operations.
    Test,
    /// `*p` or `&x`.
    PointerOperation,
    Conditional,
    Cast,
    Brackets,
    Comma,
    Assignment,
    /// `x += 1`, in a grammar that does not count it as an assignment.
    AugmentedAssignment,
    /// A declared name with its first value.
    Initializer,
    Increment,
    /// An expression such as `sizeof x`, whose parts are not evaluated.
    Unevaluated,

    Comment,
    /// Text that the parser did not understand.
    Error,
    Other,
}

impl Construct {
    pub(crate) fn is_function(self) -> bool {
        matches!(self, Self::Function | Self::Constructor | Self::Lambda)
    }

    pub(crate) fn is_loop(self) -> bool {
        matches!(self, Self::For | Self::ForEach | Self::While | Self::DoWhile)
    }

    pub(crate) fn is_name(self) -> bool {
        matches!(self, Self::Name | Self::MemberName | Self::TypeName)
    }

    /// Whether it only holds statements, and does nothing itself.
    pub(crate) fn groups_statements(self) -> bool {
        matches!(self, Self::Block | Self::StatementGroup | Self::Clause | Self::Else)
    }

    /// Whether it is a statement that does something when it is reached.
    pub(crate) fn is_executable(self) -> bool {
        use Construct::*;
        let is_simple =
            matches!(self, Return | ExpressionStatement | Declaration | Import | OtherStatement);
        is_simple || self.is_loop() || matches!(self, If | Switch | Guard | Goto)
    }
}
