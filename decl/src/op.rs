//! What the engine knows about an op.

use std::cmp::Ordering;

use crate::{Constraint, EnumDecl, Hook, Literal, OpFlags, OpSyntax, Predicate, same_name};

crate::descriptors! {
    /// An op's declaration.
    pub struct OpDecl {
        /// The full name, such as `arith.addi`.
        pub name: &'static str,
        /// One line of documentation.
        pub summary: &'static str,
        /// The rest of the documentation, in Markdown.
        pub description: &'static str,
        /// The groups of operands.
        pub operands: &'static [ValueDecl],
        /// The groups of results.
        pub results: &'static [ValueDecl],
        /// The inherent attributes in declared order, then the segment sizes if there are any.
        pub properties: &'static [PropertyDecl],
        /// The regions. Only the last may be variadic.
        pub regions: &'static [RegionDecl],
        /// The successors. Only the last may be variadic.
        pub successors: &'static [SuccessorDecl],
        /// The property `operandSegmentSizes`. Without it, groups of varying size are equally long.
        pub operand_segments: Option<u8>,
        /// The property `resultSegmentSizes`.
        pub result_segments: Option<u8>,
        /// The standard traits.
        pub flags: OpFlags,
        /// The names of the other traits.
        pub traits: &'static [&'static str],
        /// The interfaces that the op implements.
        pub interfaces: &'static [InterfaceUse],
        /// What its traits ask of the op beyond its flags, in declared order.
        pub checks: &'static [Check],
        /// The memory effects.
        pub effects: &'static [Effect],
        /// The op that `SingleBlockImplicitTerminator` names.
        pub implicit_terminator: Option<&'static str>,
        /// The dialect whose prefix may be left out within the op's regions.
        pub default_dialect: Option<&'static str>,
        /// How the result types follow from the rest of the op.
        pub result_types: ResultTypes,
        /// The custom syntax.
        pub syntax: OpSyntax,
        /// A `VerifyFn` that runs before the op's regions are verified.
        pub verifier: Option<Hook>,
        /// A `VerifyFn` that runs after them.
        pub region_verifier: Option<Hook>,
        /// A `FoldFn`.
        pub folder: Option<Hook>,
        /// What `canonicalize` tries after the declared patterns, in order.
        pub canonicalizers: &'static [Canonicalizer],
        /// Data for tools outside the engine, such as a front end's operator table.
        pub annotations: &'static [Annotation],
    }

    /// A rewrite that is written in Rust.
    pub struct Canonicalizer {
        /// The op's name, a dot, and the name of the function.
        pub name: &'static str,
        /// A `RewriteFn`.
        pub code: Hook,
    }

    /// How many values a group holds.
    #[derive(PartialEq, Eq)]
    pub enum Arity {
        /// Exactly one.
        One,
        /// None or one.
        Optional,
        /// Any number.
        Variadic,
        /// Any number of lists, whose lengths are in the property with this index.
        Nested(u8),
    }

    /// A named group of operands or results.
    pub struct ValueDecl {
        /// The name, which may be empty.
        pub name: &'static str,
        /// How many values the group holds.
        pub arity: Arity,
        /// Where its values are among those of all the groups.
        pub place: Place,
        /// What each value's type must satisfy.
        pub constraint: Constraint,
    }

    /// How a group's values are found. See [`Place::assign`].
    #[derive(PartialEq, Eq)]
    pub enum Place {
        /// It and all the groups before it hold one value each.
        Leading,
        /// It is the only group whose size varies.
        Rest,
        /// It holds one value, and comes after the only group whose size varies.
        Trailing,
        /// Segment sizes tell, or else the groups whose size varies are equally long.
        Counted,
    }

    /// An inherent attribute.
    pub struct PropertyDecl {
        /// The name.
        pub name: &'static str,
        /// Whether it may be left out.
        pub presence: Presence,
        /// What it must satisfy.
        pub constraint: Constraint,
        /// What it holds, which decides its short syntax and its Rust type.
        pub kind: PropertyKind,
        /// How bytecode holds it.
        pub encoding: Encoding,
    }

    /// How bytecode holds a property. An `Attr` is an entry of the file's table of attributes, and
    /// a `Property` is written in place.
    pub enum Encoding {
        /// As the number of an attribute.
        Attribute,
        /// As a byte that says whether it is there.
        Flag,
        /// As a byte.
        Bool,
        /// As a number, which has this many bits.
        Integer(u8),
        /// As the number of a string.
        String,
        /// As a byte that says whether it is there, and then the value.
        Optional(&'static Encoding),
        /// As a count and the elements of an array attribute.
        Array(&'static Encoding),
        /// As a count and the elements of a dense array, which have this many bits.
        DenseArray(u8),
        /// As the sizes of groups, in a form that may leave out zeros.
        SegmentSizes,
        /// In a way that only C++ knows.
        Code,
    }

    /// Whether a property or a parameter may be left out.
    pub enum Presence {
        /// It must be given.
        Required,
        /// It may be absent.
        Optional,
        /// This value is stored if none is given.
        Default(Literal),
        /// It may be absent, and then reads as this value.
        OptionalDefault(Literal),
    }

    /// What a property holds.
    pub enum PropertyKind {
        /// Any attribute; it is written in full.
        Attr,
        /// A unit attribute, whose presence is the information.
        Unit,
        /// `true` or `false`.
        Bool,
        /// An integer, written without its type if that is fixed.
        Integer(Option<Literal>),
        /// A float, written without its type if that is fixed.
        Float(Option<Literal>),
        /// A string.
        String,
        /// A string that is written as `@name`.
        SymbolName,
        /// A reference to a symbol with no nested part.
        FlatSymbolRef,
        /// A type.
        Type,
        /// An affine map.
        AffineMap,
        /// An integer set.
        IntegerSet,
        /// A dense array of this element type, written as `[1, 2]`.
        DenseArray(Literal),
        /// An integer of this type that stands for a case of the enum, written as a keyword.
        IntegerEnum(&'static EnumDecl, Literal),
        /// The dialect attribute with this full name, written without that name where possible.
        Dialect(&'static str),
    }

    /// A region, or a variadic list of them.
    pub struct RegionDecl {
        /// The name.
        pub name: &'static str,
        /// Whether it stands for any number of regions.
        pub variadic: bool,
        /// What each region must satisfy.
        pub constraint: Constraint,
    }

    /// A successor, or a variadic list of them.
    pub struct SuccessorDecl {
        /// The name.
        pub name: &'static str,
        /// Whether it stands for any number of successors.
        pub variadic: bool,
        /// The operands that are passed to the successor's arguments, if they are a declared group.
        /// A variadic successor takes a nested group.
        pub operands: Option<u8>,
    }

    /// A group of operands or results, or a property, by its index in the declaration.
    #[derive(PartialEq, Eq)]
    #[allow(missing_docs)]
    pub enum Entity {
        Operand(u8),
        Result(u8),
        Property(u8),
    }

    /// A function from one type to another.
    pub enum TypeTransform {
        /// The type itself.
        Same,
        /// The element type of a shaped or complex type.
        ElementType,
        /// The element type of a shaped type, or else the type itself.
        ElementTypeOrSelf,
        /// The same shape with this element type; for a scalar, this type.
        WithElementType(Literal),
        /// A parameter of a dialect type.
        Parameter(u32),
        /// A `TypeTransformFn`.
        Code(Hook),
    }

    /// How a type that is not written down is found.
    pub enum TypeRule {
        /// It is always this type.
        Fixed(Literal),
        /// It is a function of the type of the entity's first value.
        From(Entity, TypeTransform),
        /// The group has the same list of types as the entity.
        RangeOf(Entity),
    }

    /// How result types follow from operands and properties.
    pub enum ResultTypes {
        /// They do not: builders take them.
        Given,
        /// One rule for each result. No rule refers to a later result.
        Rules(&'static [TypeRule]),
        /// An `InferFn`.
        Code(Hook),
    }

    /// What must be the same in a [`Check::AllMatch`].
    #[allow(missing_docs)]
    pub enum Aspect {
        Type,
        ElementType,
        Shape,
        Rank,
        ElementCount,
    }

    /// A rule that a trait or an interface puts on an op. A failure with a summary reads
    /// "failed to verify that" and the summary.
    pub enum Check {
        /// The entities agree in an aspect of their types.
        AllMatch(&'static str, Aspect, &'static [Entity]),
        /// The entity, where present, has the type that the rule gives.
        TypeIs(&'static str, Entity, TypeRule),
        /// The op satisfies the predicate.
        Holds(&'static str, Predicate),
        /// The same, and the text is the whole message.
        Requires(&'static str, Predicate),
        /// The parent is one of these ops.
        HasParent(&'static [&'static str]),
        /// A `VerifyFn` that runs before the regions are verified.
        Verify(Hook),
        /// A `VerifyFn` that runs after them.
        VerifyRegions(Hook),
    }

    /// The implementation of an interface by an op, a type, an attribute or a dialect.
    pub struct InterfaceUse {
        /// The interface's name.
        pub name: &'static str,
        /// The method table. Without one, the default methods serve.
        pub methods: Option<Hook>,
        /// Whether the defaults also serve if the table cannot run. If not, nothing can be asked
        /// through this interface.
        pub defaults_suffice: bool,
    }

    /// What an op does to memory.
    #[derive(PartialEq, Eq)]
    pub enum EffectKind {
        /// It makes new memory.
        Allocate,
        /// It gives memory back.
        Free,
        /// It reads memory.
        Read,
        /// It changes memory.
        Write,
    }

    /// A declared memory effect.
    pub struct Effect {
        /// What happens.
        pub kind: EffectKind,
        /// The values that it happens to; without them, to any memory.
        pub on: Option<Entity>,
    }

    /// The value of an op's field that is a record of the class `Annotation`.
    pub struct Annotation {
        /// The class that the record was made from, such as `Infix`.
        pub class: &'static str,
        /// The record's string fields.
        pub strings: &'static [(&'static str, &'static str)],
        /// The record's integer and bit fields.
        pub integers: &'static [(&'static str, i64)],
    }
}

impl PropertyDecl {
    /// Whether it is a `UnitProp`, which the generic form writes as `false` when it is absent.
    pub fn is_flag(&self) -> bool {
        matches!(self.encoding, Encoding::Flag)
    }
}

impl Place {
    /// Gives each of `groups` its place.
    pub fn assign(groups: &mut [ValueDecl], has_segments: bool) {
        let varies = |group: &ValueDecl| group.arity != Arity::One;
        let varying = groups.iter().filter(|group| varies(group)).count();
        let first = groups.iter().position(varies).unwrap_or(groups.len());
        for (index, group) in groups.iter_mut().enumerate() {
            group.place = match index.cmp(&first) {
                _ if has_segments => Self::Counted,
                Ordering::Less => Self::Leading,
                _ if varying > 1 => Self::Counted,
                Ordering::Equal => Self::Rest,
                Ordering::Greater => Self::Trailing,
            };
        }
    }

    /// Whether each of `groups` holds one value.
    #[inline]
    pub fn are_single(groups: &[ValueDecl]) -> bool {
        groups.last().is_none_or(|last| last.place == Self::Leading)
    }
}

impl OpDecl {
    /// An op with this name and nothing else.
    pub const fn named(name: &'static str) -> Self {
        Self {
            name,
            summary: "",
            description: "",
            operands: &[],
            results: &[],
            properties: &[],
            regions: &[],
            successors: &[],
            operand_segments: None,
            result_segments: None,
            flags: OpFlags(0),
            traits: &[],
            interfaces: &[],
            checks: &[],
            effects: &[],
            implicit_terminator: None,
            default_dialect: None,
            result_types: ResultTypes::Given,
            syntax: OpSyntax::Generic,
            verifier: None,
            region_verifier: None,
            folder: None,
            canonicalizers: &[],
            annotations: &[],
        }
    }

    /// The index of the property with this name.
    #[inline]
    pub fn property_index(&self, name: &str) -> Option<usize> {
        self.properties
            .iter()
            .position(|property| same_name(property.name, name))
    }
}
