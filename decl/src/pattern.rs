//! Rewrite patterns: a tree to match, guards, and a straight-line program that builds the result.

use crate::{Hook, Literal, Origin, Predicate, TypeTransform};

/// Before a dialect's name, this names the set of the patterns and types that are its way down.
pub const LOWERING_SET: &str = "lowering:";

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
        /// What is worked out from the match without building anything. If that fails, so does the match.
        pub computations: &'static [Step],
        /// What else must hold.
        pub guards: &'static [Guard],
        /// What to build, in order.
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
        /// The attribute that the op gives for constant operands.
        Evaluated(OpBuild),
        /// The attribute of the variable's type whose every element is the number with this text.
        Splat(&'static str, Variable),
        /// The values, so many, that the variable's value is lowered to.
        Parts(Variable, u16),
        /// The value that the first variable's values are the parts of. It has the second's type.
        Whole(Variable, Variable),
        /// What the root's region with this index yields, once its ops stand here with the variable's
        /// values for its arguments.
        Inline(u8, Variable),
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
        /// The contents of its first regions.
        pub regions: &'static [RegionBuild],
    }

    /// The one block of a region to build.
    pub struct RegionBuild {
        /// For each argument, the variable that is bound to it and one that has its type.
        pub arguments: &'static [(Variable, Variable)],
        /// What to build in it.
        pub steps: &'static [Step],
    }

    /// What a conversion turns some types into.
    pub struct TypeLoweringDecl {
        /// The set of patterns that it goes with.
        pub set: &'static str,
        /// The types that it is for.
        pub from: Predicate,
        /// What each becomes.
        pub parts: &'static [PartType],
    }

    /// One of the types that a type is lowered to.
    pub enum PartType {
        /// This type.
        Fixed(Literal),
        /// A function of the whole.
        From(TypeTransform),
    }
}

impl PatternDecl {
    /// The full names of the ops that it matches.
    pub fn matched_ops(&self) -> Vec<&'static str> {
        let (mut names, mut pending) = (Vec::new(), vec![&self.root]);
        while let Some(op) = pending.pop() {
            names.push(op.name);
            let values = op.arguments.iter().flat_map(|argument| match argument {
                ArgumentMatch::Operand(_, only) => vec![only],
                ArgumentMatch::Either(_, first, second) => vec![first, second],
                ArgumentMatch::Variadic(_, values, _) => values.iter().collect(),
                ArgumentMatch::Property(..) | ArgumentMatch::Absent(_) => Vec::new(),
            });
            pending.extend(values.filter_map(|value| match *value {
                ValueMatch::DefinedBy(inner) => Some(inner),
                _ => None,
            }));
        }
        names
    }

    /// Its steps, with those within the regions that it builds.
    pub fn all_steps(&self) -> Vec<&'static Step> {
        let (mut all, mut next) = (Vec::from_iter(self.steps), 0);
        while let Some(&step) = all.get(next) {
            if let Expression::Op(build) = step.expression {
                all.extend(build.regions.iter().flat_map(|region| region.steps));
            }
            next += 1;
        }
        all
    }

    /// The full names of the ops that it builds.
    pub fn built_ops(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.all_steps()
            .into_iter()
            .filter_map(|step| match step.expression {
                Expression::Op(build) => Some(build.name),
                _ => None,
            })
    }
}
