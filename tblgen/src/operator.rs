//! The table of bang operators.

use std::ops::RangeInclusive;

/// Whether an operator takes a type in angle brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TypeOperand {
    Never,
    Optional,
    Required,
}

macro_rules! operators {
    ($($variant:ident $name:literal $operands:expr, $ty:ident;)*) => {
        /// A bang operator, or one of the two kinds of list subscript.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) enum Operator { $($variant,)* }

        impl Operator {
            pub(crate) const NAMES: &[&str] = &[$($name,)*];

            pub(crate) fn from_name(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$variant),)* _ => None }
            }

            pub(crate) fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            /// How many operands it may be written with.
            pub(crate) fn operand_counts(self) -> RangeInclusive<usize> {
                match self { $(Self::$variant => $operands,)* }
            }

            pub(crate) fn type_operand(self) -> TypeOperand {
                match self { $(Self::$variant => TypeOperand::$ty,)* }
            }
        }
    };
}

/// The operand count of an associative operator has no bound.
pub(crate) const MANY: usize = usize::MAX;

operators! {
    Add "add" 2..=MANY, Never;
    And "and" 2..=MANY, Never;
    Cast "cast" 1..=1, Required;
    Con "con" 2..=MANY, Never;
    Cond "cond" 2..=MANY, Never;
    Dag "dag" 3..=3, Never;
    Div "div" 2..=2, Never;
    Empty "empty" 1..=1, Never;
    Eq "eq" 2..=2, Never;
    Exists "exists" 1..=1, Required;
    Filter "filter" 3..=3, Never;
    Find "find" 2..=3, Never;
    Foldl "foldl" 5..=5, Never;
    Foreach "foreach" 3..=3, Never;
    Ge "ge" 2..=2, Never;
    GetDagArg "getdagarg" 2..=2, Required;
    GetDagName "getdagname" 2..=2, Never;
    GetDagOp "getdagop" 1..=1, Optional;
    GetDagOpName "getdagopname" 1..=1, Never;
    Gt "gt" 2..=2, Never;
    Head "head" 1..=1, Never;
    If "if" 3..=3, Never;
    Initialized "initialized" 1..=1, Never;
    Instances "instances" 0..=1, Required;
    Interleave "interleave" 2..=2, Never;
    IsA "isa" 1..=1, Required;
    Le "le" 2..=2, Never;
    ListConcat "listconcat" 2..=MANY, Never;
    ListFlatten "listflatten" 1..=1, Never;
    ListRemove "listremove" 2..=2, Never;
    ListSplat "listsplat" 2..=2, Never;
    LogTwo "logtwo" 1..=1, Never;
    Lt "lt" 2..=2, Never;
    Match "match" 2..=2, Never;
    Mul "mul" 2..=MANY, Never;
    Ne "ne" 2..=2, Never;
    Not "not" 1..=1, Never;
    Or "or" 2..=MANY, Never;
    Range "range" 1..=3, Never;
    Repr "repr" 1..=1, Never;
    SetDagArg "setdagarg" 3..=3, Never;
    SetDagName "setdagname" 3..=3, Never;
    SetDagOp "setdagop" 2..=2, Never;
    SetDagOpName "setdagopname" 2..=2, Never;
    Shl "shl" 2..=2, Never;
    Size "size" 1..=1, Never;
    Sra "sra" 2..=2, Never;
    Srl "srl" 2..=2, Never;
    StrConcat "strconcat" 2..=MANY, Never;
    Sub "sub" 2..=2, Never;
    Subst "subst" 3..=3, Never;
    Substr "substr" 2..=3, Never;
    Tail "tail" 1..=1, Never;
    ToLower "tolower" 1..=1, Never;
    ToUpper "toupper" 1..=1, Never;
    Xor "xor" 2..=MANY, Never;
    // The rest have a syntax of their own, and names that cannot be written after a `!`.
    Element "[index]" 2..=2, Never;
    Slice "[indices]" 2..=2, Never;
    Span "first...last" 2..=2, Never;
}

/// A pattern for the operators from integers to an integer.
macro_rules! arithmetic {
    () => {
        Operator::Add
            | Operator::And
            | Operator::Div
            | Operator::LogTwo
            | Operator::Mul
            | Operator::Not
            | Operator::Or
            | Operator::Shl
            | Operator::Sra
            | Operator::Srl
            | Operator::Sub
            | Operator::Xor
    };
}
pub(crate) use arithmetic;

impl Operator {
    /// What messages call it.
    pub(crate) fn title(self) -> String {
        match self {
            Self::Element | Self::Slice => "a subscript".to_owned(),
            Self::Span => "a range".to_owned(),
            _ => format!("!{}", self.name()),
        }
    }

    /// The positions of the operands that name variables of the last operand.
    pub(crate) fn bound_operands(self) -> std::ops::Range<usize> {
        match self {
            Self::Foreach | Self::Filter => 0..1,
            Self::Foldl => 2..4,
            _ => 0..0,
        }
    }
}
