//! Custom syntax, as small programs that one engine both parses and prints.
//!
//! Spacing is decided when a format is compiled. So a literal becomes two elements: a `Token` that
//! only the parser sees, and part of a `Text` that only the printer sees.

use crate::{Entity, Hook, TypeClass, TypeRule};

crate::descriptors! {
    /// An op's custom syntax.
    pub enum OpSyntax {
        /// There is none: the op is written in the generic form.
        Generic,
        /// A compiled `assemblyFormat`.
        Format(&'static OpFormat),
        /// A parser and a printer in Rust.
        Code(Hook),
    }

    /// A compiled `assemblyFormat` of an op.
    pub struct OpFormat {
        /// What follows the op's name.
        pub elements: &'static [Element],
        /// How the types that are not written are found. A rule reads written types, properties
        /// and what the rules before it found.
        pub type_rules: &'static [(Entity, TypeRule)],
        /// Whether the result types then come from [`crate::OpDecl::result_types`].
        pub infers_results: bool,
        /// The properties that no element writes. They go in the `prop-dict` if there is one, and
        /// otherwise in the `attr-dict`, unless they hold their default.
        pub unwritten: &'static [u8],
        /// Whether `operands` stands for all the operand groups.
        pub all_operands: bool,
        /// Whether `type(operands)` stands for their types.
        pub all_operand_types: bool,
        /// Whether `type(results)` stands for the types of all the result groups.
        pub all_result_types: bool,
        /// Whether there is a `prop-dict`.
        pub has_prop_dict: bool,
        /// Whether it is known to read back whatever it prints. If not, the printer checks.
        pub is_exact: bool,
        /// Every `custom` directive among the elements.
        pub directives: &'static [&'static CustomDirective],
    }

    /// One step of an op's format.
    pub enum Element {
        /// Text to print.
        Text(&'static str),
        /// A line break to print, with the indentation after it.
        Newline,
        /// A keyword or punctuation to parse.
        Token(&'static str),
        /// Operands.
        Operands(Group),
        /// A property.
        Property(PropertyUse),
        /// Sets this unit property when parsed: the text before it is its only trace.
        Flag(u8),
        /// The types of some operands or results.
        Types(TypeGroup, TypeStyle),
        /// Two lists of types, written as a function type.
        FunctionalType(TypeGroup, TypeGroup),
        /// Regions.
        Regions(Group),
        /// Successors.
        Successors(Group),
        /// The attribute dictionary, if it has entries.
        AttrDict,
        /// The same after the keyword `attributes`.
        AttrDictWithKeyword,
        /// The unwritten properties, as `<{...}>`.
        PropDict,
        /// One of two lists of elements.
        Optional(&'static OptionalGroup),
        /// An `oilist`: clauses in any order, each at most once.
        Clauses(&'static [Clause]),
        /// A `custom` directive.
        Custom(&'static CustomDirective),
    }

    /// Some of an op's operands, results, regions or successors.
    #[derive(PartialEq, Eq)]
    pub enum Group {
        /// Those declared with this index.
        Declared(u8),
        /// All of them.
        All,
    }

    /// The values whose types are meant.
    #[derive(PartialEq, Eq)]
    #[allow(missing_docs)]
    pub enum TypeGroup {
        Operands(Group),
        Results(Group),
    }

    /// How the type of a single value is written.
    pub enum TypeStyle {
        /// In full.
        Full,
        /// In full, and the parser refuses a type outside these classes.
        Classes(&'static [TypeClass]),
        /// It is the dialect type with this full name, written without that name where possible.
        Stripped(&'static str),
    }

    /// A property in a format.
    pub struct PropertyUse {
        /// Its index in the declaration.
        pub index: u8,
        /// Whether the parser goes on if it is not there.
        pub optional: bool,
        /// Whether a dialect attribute or a dense array is written in full.
        pub qualified: bool,
    }

    /// `(then)?` or `(then):(otherwise)?`.
    pub struct OptionalGroup {
        /// Parsed if the first of these that reads anything finds its text.
        pub then: &'static [Element],
        /// Parsed if it does not.
        pub otherwise: &'static [Element],
        /// `then` is printed if any of these is present.
        pub anchors: &'static [Argument],
        /// Whether it is instead `otherwise` that is printed if one is present.
        pub inverted: bool,
    }

    /// A clause of an `oilist`.
    pub struct Clause {
        /// The keyword or punctuation that starts it.
        pub keyword: &'static str,
        /// The rest, and the text of the keyword.
        pub elements: &'static [Element],
        /// The clause is printed if any of these is present.
        pub anchors: &'static [Argument],
    }

    /// `custom<Name>(arguments)` in an op's format.
    pub struct CustomDirective {
        /// The name between the angle brackets.
        pub name: &'static str,
        /// A `Directive`. If it cannot run, the shared directive of this name serves.
        pub hook: Hook,
        /// The arguments, with or without `ref`.
        pub arguments: &'static [Argument],
    }

    /// A part of an op that is given to a directive, or whose presence is tested.
    #[derive(PartialEq, Eq)]
    #[allow(missing_docs)]
    pub enum Argument {
        Operands(Group),
        Types(TypeGroup),
        Property(u8),
        Regions(Group),
        Successors(Group),
        AttrDict,
        PropDict,
        String(&'static str),
    }

    /// The syntax of a dialect type or attribute, after its mnemonic.
    pub enum ParametricSyntax {
        /// Nothing follows the mnemonic.
        Bare,
        /// Only C++ can read it, so its first parameter is the text itself.
        Text,
        /// A compiled `assemblyFormat`.
        Format(&'static [ParameterElement]),
        /// A parser and a printer in Rust.
        Code(Hook),
    }

    /// One step of the format of a dialect type or attribute.
    pub enum ParameterElement {
        /// Text to print.
        Text(&'static str),
        /// A line break to print.
        Newline,
        /// A keyword or punctuation to parse.
        Token(&'static str),
        /// A space to print if any of these parameters is present.
        SpaceIfAny(&'static [u8]),
        /// A parameter. One that may be left out is printed only if it differs from its default.
        Parameter(ParameterUse),
        /// `params`: parameters with commas between them.
        List(&'static [ParameterUse]),
        /// `struct`: `name = value` pairs in any order, each a `Parameter` or a `Custom`.
        Struct(&'static [(u8, ParameterElement)]),
        /// One of two lists of elements.
        Optional(&'static ParameterGroup),
        /// A `custom` directive.
        Custom(&'static ParameterDirectiveUse),
    }

    /// A parameter in a format.
    pub struct ParameterUse {
        /// Its index in the declaration.
        pub index: u8,
        /// Whether a dialect type or attribute is written in full.
        pub qualified: bool,
    }

    /// An [`OptionalGroup`] of a dialect type or attribute.
    #[allow(missing_docs)]
    pub struct ParameterGroup {
        pub then: &'static [ParameterElement],
        pub otherwise: &'static [ParameterElement],
        pub anchors: &'static [u8],
        pub inverted: bool,
    }

    /// `custom<Name>(arguments)` in the format of a dialect type or attribute.
    pub struct ParameterDirectiveUse {
        /// The name between the angle brackets.
        pub name: &'static str,
        /// A `ParameterDirective`. If it cannot run, the shared directive of this name serves.
        pub hook: Hook,
        /// The arguments, with or without `ref`.
        pub arguments: &'static [ParameterArgument],
    }

    /// An argument of a [`ParameterDirectiveUse`].
    #[allow(missing_docs)]
    pub enum ParameterArgument {
        Parameter(u8),
        String(&'static str),
    }
}
