//! What types, attributes and locations contain.
//!
//! Interned values share their parts, so a few lines of aliases can describe one that is too deep to
//! recurse over or too large to print. Each is measured once, when it is interned.

use crate::affine::AffineExpr;
use crate::{
    Attr, AttrKind, Context, Location, LocationKind, Parameter, Parametric, Type, TypeKind,
};

/// A part of a type, attribute or location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum Child {
    /// A type.
    Type(Type),
    /// An attribute.
    Attr(Attr),
    /// A location.
    Location(Location),
}

/// Facts about a type, attribute or location with all that it contains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Nesting {
    /// The number of levels: 1 if there are no parts.
    pub depth: u32,
    /// The number of parts, bytes and numbers when written out without aliases. It saturates.
    pub size: u64,
    /// Whether a symbol reference occurs.
    pub has_symbol_ref: bool,
    /// Whether an affine map, integer set, location, distinct attribute, resource or tuple
    /// occurs: those are what a printer may have to name.
    pub has_nameable: bool,
}

impl Nesting {
    pub(crate) const LEAF: Self = Self::leaf(0);

    const fn leaf(payload: usize) -> Self {
        Self {
            depth: 1,
            size: payload as u64 + 1,
            has_symbol_ref: false,
            has_nameable: false,
        }
    }

    fn include(&mut self, context: &Context, child: Child) {
        let child = child.nesting(context);
        self.depth = self.depth.max(child.depth.saturating_add(1));
        self.size = self.size.saturating_add(child.size);
        self.has_symbol_ref |= child.has_symbol_ref;
        self.has_nameable |= child.has_nameable;
    }
}

impl Child {
    /// Facts about this and all that it contains, in constant time.
    pub(crate) fn nesting(self, context: &Context) -> Nesting {
        match self {
            Self::Type(ty) => ty.nesting(context),
            Self::Attr(attr) => attr.nesting(context),
            Self::Location(location) => location.nesting(context),
        }
    }

    /// Calls `visit` on each of its parts.
    pub(crate) fn for_each_child(self, context: &Context, visit: Visit) {
        match self {
            Self::Type(ty) => ty.kind(context).for_each_child(visit),
            Self::Attr(attr) => attr.kind(context).for_each_child(visit),
            Self::Location(location) => location.kind(context).for_each_child(visit),
        }
    }
}

macro_rules! handles {
    ($($handle:ident),*) => {$(
        impl From<$handle> for Child {
            fn from(handle: $handle) -> Self {
                Self::$handle(handle)
            }
        }
    )*};
}

handles!(Type, Attr, Location);

type Visit<'a> = &'a mut dyn FnMut(Child);

fn each<'a, T: Into<Child> + Copy + 'a>(parts: impl IntoIterator<Item = &'a T>, visit: Visit) {
    parts.into_iter().for_each(|&part| visit(part.into()));
}

impl TypeKind {
    fn for_each_child(&self, visit: Visit) {
        match self {
            Self::Integer { .. }
            | Self::Index
            | Self::Float(_)
            | Self::None
            | Self::Opaque { .. } => {}
            Self::Complex(element)
            | Self::UnrankedTensor(element)
            | Self::Vector { element, .. } => each([element], visit),
            Self::Tuple(elements) => each(elements, visit),
            Self::Function { inputs, results } => each(inputs.iter().chain(results), visit),
            Self::Tensor {
                element,
                encoding: attr,
                ..
            }
            | Self::UnrankedMemRef {
                element,
                space: attr,
            } => {
                each([element], visit);
                each(attr, visit);
            }
            Self::MemRef {
                element,
                layout,
                space,
                ..
            } => {
                each([element], visit);
                each(layout.iter().chain(space), visit);
            }
            Self::Dialect(parametric) => parametric.for_each_child(visit),
        }
    }

    pub(crate) fn measure(&self, context: &Context) -> Nesting {
        let mut nesting = Nesting::leaf(match self {
            Self::Vector { shape, .. }
            | Self::Tensor { shape, .. }
            | Self::MemRef { shape, .. } => shape.len(),
            Self::Opaque { dialect, text } => dialect.len() + text.len(),
            Self::Dialect(parametric) => payload(parametric.parameters()),
            _ => 0,
        });
        nesting.has_nameable = matches!(self, Self::Tuple(_));
        self.for_each_child(&mut |child| nesting.include(context, child));
        nesting
    }
}

impl AttrKind {
    fn for_each_child(&self, visit: Visit) {
        match self {
            Self::Unit | Self::AffineMap(_) | Self::IntegerSet(_) | Self::Strided { .. } => {}
            Self::Integer { ty, .. }
            | Self::Float { ty, .. }
            | Self::Type(ty)
            | Self::DenseStrings { ty, .. }
            | Self::DenseResource { ty, .. } => each([ty], visit),
            Self::String { ty, .. } | Self::Opaque { ty, .. } => each(ty, visit),
            Self::Array(elements) | Self::SymbolRef(elements) => each(elements, visit),
            Self::Dictionary(entries) => each(
                entries.iter().flat_map(|entry| [&entry.name, &entry.value]),
                visit,
            ),
            Self::Dense(dense) => visit(dense.ty().into()),
            Self::DenseArray(array) => visit(array.element_type().into()),
            Self::Sparse {
                ty,
                indices,
                values,
            } => {
                each([indices, values], visit);
                each([ty], visit);
            }
            Self::Distinct { referenced, .. } => each([referenced], visit),
            Self::Location(location) => each([location], visit),
            Self::Dialect(parametric) => parametric.for_each_child(visit),
        }
    }

    pub(crate) fn measure(&self, context: &Context) -> Nesting {
        let size = |expr: &AffineExpr| expr.size() as usize;
        let mut nesting = Nesting::leaf(match self {
            Self::Integer { value, .. } => value.width() as usize / 64,
            Self::String { bytes, .. } => bytes.len(),
            Self::Opaque { dialect, text, .. } => dialect.len() + text.len(),
            Self::Dense(dense) => dense.bytes().len(),
            Self::DenseStrings { strings, .. } => {
                strings.iter().map(|string| string.len() + 1).sum()
            }
            Self::DenseArray(array) => array.stored_len(),
            Self::AffineMap(map) => {
                map.input_count() + map.results().iter().map(size).sum::<usize>()
            }
            Self::IntegerSet(set) => {
                set.input_count()
                    + set
                        .constraints()
                        .iter()
                        .map(|each| size(&each.expr))
                        .sum::<usize>()
            }
            Self::Strided { strides, .. } => strides.len(),
            Self::Dialect(parametric) => payload(parametric.parameters()),
            _ => 0,
        });
        nesting.has_symbol_ref = matches!(self, Self::SymbolRef(_));
        nesting.has_nameable = matches!(
            self,
            Self::AffineMap(_)
                | Self::IntegerSet(_)
                | Self::Location(_)
                | Self::Distinct { .. }
                | Self::DenseResource { .. }
        );
        self.for_each_child(&mut |child| nesting.include(context, child));
        nesting
    }
}

impl LocationKind {
    fn for_each_child(&self, visit: Visit) {
        match self {
            Self::Unknown => {}
            Self::File { file, .. } | Self::Range { file, .. } => each([file], visit),
            Self::Name { name, child } => {
                each([name], visit);
                each([child], visit);
            }
            Self::CallSite { callee, caller } => each([callee, caller], visit),
            Self::Fused {
                locations,
                metadata,
            } => {
                each(metadata, visit);
                each(locations, visit);
            }
        }
    }

    pub(crate) fn measure(&self, context: &Context) -> Nesting {
        let mut nesting = Nesting {
            has_nameable: true,
            ..Nesting::LEAF
        };
        self.for_each_child(&mut |child| nesting.include(context, child));
        nesting
    }
}

impl Parametric {
    /// Calls `visit` on each type and attribute among the parameters, in declared order.
    pub(crate) fn for_each_child(&self, mut visit: impl FnMut(Child)) {
        visit_parameters(self.parameters(), &mut visit);
    }
}

fn visit_parameters(parameters: &[Parameter], visit: Visit) {
    for parameter in parameters {
        match parameter {
            Parameter::Type(ty) => each([ty], visit),
            Parameter::Attr(attr) => each([attr], visit),
            Parameter::Array(elements) => visit_parameters(elements, visit),
            _ => {}
        }
    }
}

/// The size of what the parameters hold besides types and attributes.
fn payload(parameters: &[Parameter]) -> usize {
    let size = |parameter: &Parameter| match parameter {
        Parameter::String(text) => text.len(),
        Parameter::Array(elements) => payload(elements),
        _ => 1,
    };
    parameters.iter().map(size).sum()
}
