//! Rewrite patterns: a tree to match, guards, and a straight-line program that builds the result.

use crate::{Hook, Literal, Origin, Predicate};

/// The index of a pattern variable. A variable holds values, an attribute or a type. Binding one
/// that is already bound tests for equality, which is how repeated names match.
pub type Variable = u16;

crate::descriptors! {
    /// A declared pattern.
    pub struct PatternDecl {
        /// The record's name; empty for an anonymous one.
        pub name: &'static str,
        /// Where it was declared.
        pub origin: Origin,
        /// The set that it belongs to. The pass `canonicalize` applies the set `canonicalize`.
        pub set: &'static str,
        /// Patterns with a higher benefit are tried first.
        pub benefit: i32,
        /// How many variables it has.
        pub variables: u16,
        /// The ops to match.
        pub root: OpMatch,
        /// What else must hold.
        pub guards: &'static [Guard],
        /// What to build, in order. Nothing here can fail.
        pub steps: &'static [Step],
        /// The values that replace the root's results, joined end to end.
        pub replacements: &'static [Variable],
    }

    /// An op to match.
    pub struct OpMatch {
        /// Its full name.
        pub name: &'static str,
        /// The variable for its results.
        pub results: Option<Variable>,
        /// What its operands and properties must be.
        pub arguments: &'static [ArgumentMatch],
    }

    /// A condition on one argument of a matched op.
    pub enum ArgumentMatch {
        /// The operand group with this index matches.
        Operand(u8, ValueMatch),
        /// The group with this index and the next one match, in either order.
        Either(u8, ValueMatch, ValueMatch),
        /// The variadic group with this index has exactly these values; the variable holds it all.
        Variadic(u8, &'static [ValueMatch], Option<Variable>),
        /// The property with this index satisfies the predicate.
        Property(u8, Predicate, Option<Variable>),
        /// The property with this index is absent.
        Absent(u8),
    }

    /// A condition on an operand, or on a group of them.
    pub enum ValueMatch {
        /// Each value satisfies the predicate.
        Any(Predicate, Option<Variable>),
        /// The value is a result of this op.
        DefinedBy(&'static OpMatch),
        /// The value is a constant whose attribute satisfies the predicate and is bound.
        Constant(Predicate, Option<Variable>),
    }

    /// A condition on variables.
    pub enum Guard {
        /// The variable, or each of its values, satisfies the predicate.
        Holds(Predicate, Variable),
        /// The two variables have the same type.
        SameType(Variable, Variable),
        /// A `GuardFn` on the variables.
        Code(Hook, &'static [Variable]),
        /// Negates the guard.
        Not(&'static Guard),
        /// One of the guards holds.
        Any(&'static [Guard]),
        /// All of the guards hold.
        All(&'static [Guard]),
    }

    /// Computes something and binds it.
    pub struct Step {
        /// The variable that is bound.
        pub result: Variable,
        /// What it is bound to.
        pub expression: Expression,
    }

    /// What a [`Step`] computes.
    pub enum Expression {
        /// The results of a new op.
        Op(OpBuild),
        /// A constant attribute.
        Attr(Literal),
        /// A constant type.
        Type(Literal),
        /// One of a variable's values.
        Nth(Variable, u16),
        /// The values of these variables, joined.
        Join(&'static [Variable]),
        /// The result of a `NativeCallFn` on the variables.
        Code(Hook, &'static [Variable]),
    }

    /// An op to build.
    pub struct OpBuild {
        /// Its full name.
        pub name: &'static str,
        /// A variable for each operand group.
        pub operands: &'static [Variable],
        /// Variables for the properties with these indices. The others take their defaults.
        pub properties: &'static [(u8, Variable)],
        /// Variables whose types are the result types. If there are none, the op infers them.
        pub result_types: &'static [Variable],
    }
}
