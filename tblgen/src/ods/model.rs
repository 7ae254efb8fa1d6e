//! The checked model: descriptors, and beside each what only a generator needs.
//!
//! Invariants:
//! - The model holds every declaration that was read, in order of definition. [`Item::own`] says
//!   which of them belong to the root file; the rest are only referred to.
//! - A list that "mirrors" one in a descriptor has the same length and order.
//! - A `usize` that names an enum or an interface is an index into that list of the [`Model`].

use std::path::PathBuf;

use toy_decl::{
    DialectDecl, Entity, EnumDecl, Literal, OpDecl, ParametricDecl, PassDecl, PatternDecl,
    TypeLoweringDecl,
};

use super::{Fragment, Owner};
use crate::{Error, Position};

/// Everything that a `.td` file and its includes declare.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// The dialects.
    pub dialects: Vec<Dialect>,
    /// The enums.
    pub enums: Vec<Enum>,
    /// The named traits that are neither flags nor interfaces.
    pub traits: Vec<Trait>,
    /// The interfaces.
    pub interfaces: Vec<Interface>,
    /// The passes.
    pub passes: Vec<Pass>,
    /// The root file's patterns that belong to none of its own dialects, such as lowerings.
    pub patterns: Vec<Pattern>,
    /// What else it declares outside any dialect of its own.
    pub additions: Additions,
    /// The code that descriptors refer to, indexed by `Hook::id`.
    pub fragments: Vec<Fragment>,
    /// What each `FormatOf` record is for, and where it is.
    pub attached: Vec<(Owner, Position)>,
    /// Why some formats are not used, in a file that may be right for C++.
    pub mistakes: Vec<Error>,
    /// The files that were read from disk, the root first.
    pub files: Vec<PathBuf>,
}

/// What is registered with a dialect beside its members and patterns.
#[derive(Clone, Debug, Default)]
pub struct Additions {
    /// The lowerings of types.
    pub type_lowerings: Vec<TypeLoweringDecl>,
    /// The passes that need no Rust.
    pub passes: Vec<PassDecl>,
}

/// The contents of a string or code field.
#[derive(Clone, Debug)]
pub struct Text {
    /// The text.
    pub text: String,
    /// Where it starts.
    pub position: Position,
}

/// What every declaration has.
#[derive(Clone, Debug)]
pub struct Item {
    /// The name of its record, such as `Arith_AddIOp`.
    pub record: String,
    /// The name of its Rust item, such as `AddIOp`.
    pub rust_name: String,
    /// The module in which other crates find that item, such as `::toy_ir::interfaces`. It is
    /// empty if the declaration gives none.
    pub rust_path: String,
    /// One line of documentation.
    pub summary: String,
    /// The rest of the documentation, in Markdown, without its indentation.
    pub description: String,
    /// Where the record was defined.
    pub position: Position,
    /// Whether it is to be generated: it comes from the root file, or from a file under the root
    /// file's folder. A root in the base library owns only what it defines itself.
    pub own: bool,
}

/// A dialect.
#[derive(Clone, Debug)]
pub struct Dialect {
    /// Its names and documentation. The Rust name of `Arith_Dialect` is `ArithDialect`.
    pub item: Item,
    /// Its descriptor.
    pub decl: &'static DialectDecl,
    /// Whether it was written for MLIR's C++.
    pub is_for_cpp: bool,
    /// Mirrors [`DialectDecl::ops`].
    pub ops: Vec<Op>,
    /// Mirrors [`DialectDecl::types`].
    pub types: Vec<Parametric>,
    /// Mirrors [`DialectDecl::attrs`].
    pub attrs: Vec<Parametric>,
    /// Mirrors [`DialectDecl::patterns`].
    pub patterns: Vec<Pattern>,
    /// The rest of what is registered with it.
    pub additions: Additions,
}

/// An op.
#[derive(Clone, Debug)]
pub struct Op {
    /// Its names and documentation.
    pub item: Item,
    /// Its descriptor.
    pub decl: &'static OpDecl,
    /// Its operands and properties in the order of `arguments`, which builders and patterns follow.
    pub arguments: Vec<Entity>,
    /// Mirrors [`OpDecl::operands`].
    pub operands: Vec<ValueGroup>,
    /// Mirrors [`OpDecl::results`].
    pub results: Vec<ValueGroup>,
    /// Mirrors [`OpDecl::properties`].
    pub properties: Vec<Property>,
    /// Mirrors [`OpDecl::interfaces`], as indices into [`Model::interfaces`].
    pub interfaces: Vec<usize>,
    /// Its `assemblyFormat`.
    pub format: Option<Text>,
}

/// A group of operands or results.
#[derive(Clone, Debug, Default)]
pub struct ValueGroup {
    /// The description that `Arg` or `Res` gives it.
    pub summary: String,
    /// The only type that its constraint allows, if that type is buildable.
    pub buildable: Option<Literal>,
    /// The full name of the `TypeDef` that is its constraint.
    pub type_def: Option<&'static str>,
}

/// An inherent attribute.
#[derive(Clone, Debug, Default)]
pub struct Property {
    /// The description that `Arg` gives it.
    pub summary: String,
    /// The enum whose case it holds, as an integer or wrapped in an `EnumAttr`.
    pub enumeration: Option<usize>,
    /// The full name of the `AttrDef` that is its constraint.
    pub attr_def: Option<&'static str>,
    /// Whether it holds segment sizes, which builders work out and do not take.
    pub is_segment_sizes: bool,
}

/// A dialect type or attribute.
#[derive(Clone, Debug)]
pub struct Parametric {
    /// Its names and documentation. The Rust name ends in `Type` or `Attr`.
    pub item: Item,
    /// Its descriptor.
    pub decl: &'static ParametricDecl,
    /// Mirrors [`ParametricDecl::parameters`].
    pub parameters: Vec<Parameter>,
    /// Its `assemblyFormat`.
    pub format: Option<Text>,
}

/// A parameter of a dialect type or attribute.
#[derive(Clone, Debug, Default)]
pub struct Parameter {
    /// Its description.
    pub summary: String,
    /// The enum that it, or each of its elements, holds.
    pub enumeration: Option<usize>,
    /// The full name of the `TypeDef` or `AttrDef` that it, or each of its elements, holds.
    pub definition: Option<&'static str>,
    /// Whether it is an attribute's own type, written after a colon.
    pub is_self_type: bool,
}

/// An integer enum or a bit enum.
#[derive(Clone, Debug)]
pub struct Enum {
    /// Its names and documentation.
    pub item: Item,
    /// Its descriptor.
    pub decl: &'static EnumDecl,
    /// The width of its values, in bits.
    pub width: u8,
    /// Mirrors [`EnumDecl::cases`]: each case's name as declared, such as `Flat` or `nsw`.
    pub symbols: Vec<String>,
    /// Whether cases may be added later.
    pub is_non_exhaustive: bool,
}

/// What a trait or an interface can be put on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Carrier {
    Op,
    Type,
    Attr,
    Dialect,
}

impl Carrier {
    /// The word for it in messages.
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Op => "op",
            Self::Type => "type",
            Self::Attr => "attribute",
            Self::Dialect => "dialect",
        }
    }
}

/// A trait that is told apart by name.
#[derive(Clone, Debug)]
pub struct Trait {
    /// Its names and documentation.
    pub item: Item,
    /// Its name in the descriptors' lists of traits.
    pub name: &'static str,
    /// What it is put on.
    pub carrier: Carrier,
}

/// An interface.
#[derive(Clone, Debug)]
pub struct Interface {
    /// Its names and documentation.
    pub item: Item,
    /// Its name in descriptors.
    pub name: &'static str,
    /// What implements it.
    pub carrier: Carrier,
    /// The interfaces that it directly extends. An op that has it lists these as well.
    pub bases: Vec<usize>,
    /// Its own methods.
    pub methods: Vec<Method>,
}

/// A method of an interface.
#[derive(Clone, Debug)]
pub struct Method {
    /// Its name, in snake case.
    pub name: String,
    /// Its documentation, without indentation.
    pub description: String,
    /// The name and the Rust type of each argument, after `ir` or `builder`.
    pub arguments: Vec<(String, String)>,
    /// The Rust type of its result; `()` if there is none.
    pub result: String,
    /// Whether it takes `builder: &mut Builder` rather than `ir: &Ir`.
    pub mutating: bool,
    /// The Rust body that serves ops with none of their own.
    pub default: Option<Text>,
    /// Where it was declared.
    pub position: Position,
}

/// A pass.
#[derive(Clone, Debug)]
pub struct Pass {
    /// Its names and documentation.
    pub item: Item,
    /// Its descriptor.
    pub decl: &'static PassDecl,
    /// Mirrors [`PassDecl::options`].
    pub options: Vec<PassOption>,
    /// Mirrors [`PassDecl::statistics`]: each one's Rust name, in snake case.
    pub statistics: Vec<String>,
}

/// An option of a pass.
#[derive(Clone, Debug)]
pub struct PassOption {
    /// The name of its field, in snake case.
    pub rust_name: String,
    /// The Rust type of its value, or of each of its values: `bool`, `i64`, `String` and the like.
    pub rust_type: &'static str,
    /// Whether it takes a list.
    pub is_list: bool,
}

/// A rewrite pattern.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// Its names and documentation.
    pub item: Item,
    /// Its descriptor.
    pub decl: PatternDecl,
}
