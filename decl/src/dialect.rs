//! Dialects, and their types, attributes and enums.

use crate::{
    Constraint, Hook, InterfaceUse, OpDecl, ParametricSyntax, PassDecl, PatternDecl, Presence,
    TypeLoweringDecl,
};

crate::descriptors! {
    /// A dialect's declaration.
    pub struct DialectDecl {
        /// The prefix of its ops, such as `arith`.
        pub name: &'static str,
        /// One line of documentation.
        pub summary: &'static str,
        /// Its ops.
        pub ops: &'static [&'static OpDecl],
        /// Its types.
        pub types: &'static [&'static ParametricDecl],
        /// Its attributes.
        pub attrs: &'static [&'static ParametricDecl],
        /// Whether C++ reads types of it that are not declared. Those are kept as their text.
        pub has_other_types: bool,
        /// The same for attributes.
        pub has_other_attrs: bool,
        /// The patterns declared with it, of every set.
        pub patterns: &'static [PatternDecl],
        /// The lowerings of types that are declared with it.
        pub type_lowerings: &'static [TypeLoweringDecl],
        /// The passes that are declared with it and need no Rust.
        pub passes: &'static [PassDecl],
        /// A `MaterializeFn`, which turns a folded attribute back into an op. Without one, the
        /// dialect's `ConstantLike` ops are tried.
        pub materializer: Option<Hook>,
        /// The names of the dialect's traits, such as `Inlinable`.
        pub traits: &'static [&'static str],
        /// The interfaces among those that have methods.
        pub interfaces: &'static [InterfaceUse],
        /// A `DialectFn` for each dialect that is registered with it.
        pub dependencies: &'static [Hook],
        /// An `InitializeFn`, which runs when it is registered.
        pub initializer: Option<Hook>,
        /// The full names of its discardable attributes, and what each must satisfy.
        pub discardable_attrs: &'static [(&'static str, Constraint)],
        /// A `VerifyAttributeFn`, for each discardable attribute that carries its prefix.
        pub attribute_verifier: Option<Hook>,
        /// The code that its declarations ask for by name, which loaded files can then ask for too.
        pub natives: &'static [NativeDecl],
    }

    /// Compiled code with a name.
    pub struct NativeDecl {
        /// Its Rust path, with the leading `::`.
        pub name: &'static str,
        /// The code.
        pub code: Hook,
    }

    /// A dialect type or attribute.
    pub struct ParametricDecl {
        /// The full name, such as `toy.struct`.
        pub name: &'static str,
        /// One line of documentation.
        pub summary: &'static str,
        /// Its parameters.
        pub parameters: &'static [ParameterDecl],
        /// The parameter that is an attribute's own type, written after a colon.
        pub self_type: Option<u8>,
        /// What follows the mnemonic.
        pub syntax: ParametricSyntax,
        /// Whether that is known to read back whatever it prints. If not, the printer checks.
        pub is_syntax_exact: bool,
        /// The names of its traits and interfaces.
        pub traits: &'static [&'static str],
        /// The interfaces among those that have methods.
        pub interfaces: &'static [InterfaceUse],
        /// A `VerifyParametersFn`.
        pub verifier: Option<Hook>,
    }

    /// A parameter of a dialect type or attribute.
    pub struct ParameterDecl {
        /// The name.
        pub name: &'static str,
        /// What it holds.
        pub kind: ParameterKind,
        /// Whether it may be left out. A default is spelled as the parameter is written.
        pub presence: Presence,
        /// What it, or each of its elements, must satisfy if it is a type or an attribute.
        pub constraint: Constraint,
    }

    /// What a parameter holds.
    pub enum ParameterKind {
        /// A type.
        Type,
        /// An attribute.
        Attr,
        /// An integer.
        Integer {
            /// Its width, at most 64.
            bits: u8,
            /// Whether it may be negative.
            signed: bool,
        },
        /// A 64-bit float.
        Float,
        /// `true` or `false`.
        Bool,
        /// A string.
        String,
        /// A case, or a set of cases, of the enum.
        Enum(&'static EnumDecl),
        /// A list.
        Array(&'static ParameterKind),
    }

    /// An integer enum or a bit enum.
    pub struct EnumDecl {
        /// The name of the Rust type.
        pub name: &'static str,
        /// One line of documentation.
        pub summary: &'static str,
        /// Each case's keyword and value. In a bit enum a case may hold no bit, or several.
        pub cases: &'static [(&'static str, u64)],
        /// For a bit enum, what is printed between cases.
        pub separator: Option<&'static str>,
        /// Whether a case of several bits is printed in place of those bits, not beside them.
        pub prefers_groups: bool,
    }
}

impl DialectDecl {
    /// A dialect with this name and nothing else.
    pub const fn named(name: &'static str) -> Self {
        Self {
            name,
            summary: "",
            ops: &[],
            types: &[],
            attrs: &[],
            has_other_types: false,
            has_other_attrs: false,
            patterns: &[],
            type_lowerings: &[],
            passes: &[],
            materializer: None,
            traits: &[],
            interfaces: &[],
            dependencies: &[],
            initializer: None,
            discardable_attrs: &[],
            attribute_verifier: None,
            natives: &[],
        }
    }

    /// What adds to this dialect and repeats none of it, as yet with no members.
    pub const fn extension(&self) -> Self {
        Self {
            summary: self.summary,
            traits: self.traits,
            natives: self.natives,
            ..Self::named(self.name)
        }
    }
}
