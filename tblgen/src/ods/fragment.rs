//! The code that descriptors refer to.

use std::any::Any;
use std::fmt;

use super::Text;
use crate::Position;

/// Finds the compiled code for a fragment of a dialect that is loaded rather than compiled.
pub type Resolver<'a> = &'a dyn Fn(&Fragment) -> Option<&'static (dyn Any + Send + Sync)>;

/// What one `Hook` stands for.
#[derive(Clone, Debug)]
pub struct Fragment {
    /// The hook's `id`, and the fragment's index in the model.
    pub id: u32,
    /// What the code is for, which fixes its signature.
    pub kind: FragmentKind,
    /// Where the code is.
    pub source: FragmentSource,
    /// The declaration whose descriptor holds the hook. No hook has two owners.
    pub owner: Owner,
    /// Whether the owner is one of the root file's own items.
    pub own: bool,
    /// Where the declaration asks for the code.
    pub position: Position,
    /// Words for a warning, such as `the folder of 'index.add'`.
    pub description: String,
    /// What follows if it cannot run, unless its kind tells.
    pub consequence: Option<&'static str>,
    /// The code that the resolver found for it.
    pub run: Option<&'static (dyn Any + Send + Sync)>,
}

/// What a fragment is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FragmentKind {
    /// A test of `$_self`, or for an op of `$_op`.
    Predicate(Subject),
    /// A type made from the type `$_self`.
    TypeTransform,
    /// An op's result types.
    Infer,
    /// An op's verifier, or that of one of its traits.
    Verify,
    /// The same, run after the op's regions are verified.
    VerifyRegions,
    /// An op's folder.
    Fold,
    /// An op's canonicalizer.
    Canonicalize,
    /// An op's parser and printer.
    OpSyntax,
    /// The parser and printer of a dialect type or attribute.
    ParametricSyntax,
    /// The parser and printer of a `custom<Name>` directive.
    Directive,
    /// The verifier of a dialect type or attribute.
    VerifyParameters,
    /// A dialect's constant materializer.
    Materialize,
    /// What runs when a dialect is registered.
    Initialize,
    /// The function that gives a dialect on which another depends.
    Dependency,
    /// A dialect's check of the discardable attributes that carry its prefix.
    VerifyAttribute,
    /// The method table for the interface with this index in the model.
    InterfaceMethods(usize),
    /// A pattern's test of `$0`, `$1` and so on.
    Guard(Vec<VariableKind>),
    /// A pattern's function of `$0`, `$1` and so on.
    NativeCall(Vec<VariableKind>),
    /// C++ that no hook stands for, such as the verifier of a trait's class.
    Ignored,
}

/// What a predicate tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Subject {
    Type,
    Attr,
    Value,
    Region,
    Op,
}

/// What a pattern variable holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    /// One value.
    Value,
    /// Any number of values.
    Values,
    /// An attribute.
    Attr,
    /// An optional attribute, which may be absent.
    OptionalAttr,
    /// A type.
    Type,
    /// Whatever another native call returned.
    Unknown,
}

/// Where a fragment's code is.
#[derive(Clone, Debug)]
pub enum FragmentSource {
    /// In the `.td` file, with its placeholders (`$_self`, `$_op`, `$_ir`, `$_ctxt`, `$0`) in place.
    Inline(Text),
    /// The native with this name, which is its absolute Rust path.
    Native(&'static str),
    /// The owner's Rust type implements the hook trait, or the interface.
    Owner,
    /// The type at this absolute path implements the interface. Its table is the native with this name.
    Model(&'static str, &'static str),
    /// At this Rust path: an `InterfaceModel`'s type, or a directive's name.
    Path(String),
    /// Nowhere: the declaration holds C++ that has no reading as data. It cannot be compiled.
    Cpp(String),
}

/// The declaration that a fragment belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The op with this full name.
    Op(&'static str),
    /// The dialect type with this full name.
    Type(&'static str),
    /// The dialect attribute with this full name.
    Attr(&'static str),
    /// The dialect with this name.
    Dialect(&'static str),
    /// The pattern with this record name.
    Pattern(&'static str),
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Op(name) => write!(f, "'{name}'"),
            Self::Type(name) => write!(f, "'!{name}'"),
            Self::Attr(name) => write!(f, "'#{name}'"),
            Self::Dialect(name) => write!(f, "the dialect '{name}'"),
            Self::Pattern("") => f.write_str("an anonymous pattern"),
            Self::Pattern(name) => write!(f, "the pattern '{name}'"),
        }
    }
}
