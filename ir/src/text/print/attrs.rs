//! Attributes and dictionaries.

use super::Printer;
use crate::Child;
use crate::{Attr, AttrKind, NamedAttr, Type};

/// When the `: type` after an attribute is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Elision {
    Never,
    /// If it is the type that the parser assumes: `i64` or `f64`.
    Default,
    Always,
}

impl Printer<'_> {
    /// Prints an attribute, with its type if it has one.
    pub fn attribute(&mut self, attr: Attr) {
        self.attribute_with(attr, Elision::Never);
    }

    /// Prints an attribute whose type the reader knows.
    pub fn attribute_without_type(&mut self, attr: Attr) {
        self.attribute_with(attr, Elision::Always);
    }

    /// Prints ` {name = value, ...}`, or nothing if there are no entries.
    pub fn attr_dict(&mut self, entries: impl IntoIterator<Item = NamedAttr>) {
        self.dictionary_after(" ", entries);
    }

    /// Prints ` attributes {name = value, ...}`, or nothing if there are no entries.
    pub fn attr_dict_with_keyword(&mut self, entries: impl IntoIterator<Item = NamedAttr>) {
        self.dictionary_after(" attributes ", entries);
    }

    /// Prints `{name = value, ...}`.
    pub(crate) fn dictionary(&mut self, entries: impl IntoIterator<Item = NamedAttr>) {
        self.write("{");
        self.comma_list(entries, Self::named_attribute);
        self.write("}");
    }

    /// Prints `name = value`, or only the name if the value is `unit`.
    pub(crate) fn named_attribute(&mut self, entry: NamedAttr) {
        self.keyword_or_string(self.name_bytes(entry.name));
        if entry.value != Attr::UNIT {
            self.write(" = ");
            self.attribute(entry.value);
        }
    }

    pub(crate) fn attribute_with(&mut self, attr: Attr, elision: Elision) {
        let child = match attr.kind(self.context) {
            AttrKind::Integer { .. } | AttrKind::Float { .. } | AttrKind::SymbolRef(_)
                if !self.is_collecting() && self.spelling.is_none() =>
            {
                return self.attribute_in_full(attr, elision);
            }
            AttrKind::Location(location) => Child::Location(*location),
            _ => Child::Attr(attr),
        };
        if self.is_collecting() {
            self.visit(child, elision);
        } else if !self.alias(child) {
            self.attribute_in_full(attr, elision);
        }
    }

    /// Prints an attribute even if it has an alias.
    pub(super) fn attribute_in_full(&mut self, attr: Attr, elision: Elision) {
        match attr.kind(self.context) {
            AttrKind::Unit => self.write("unit"),
            AttrKind::Integer {
                value,
                ty: Type::I1,
            } => self.write(if value.is_zero() { "false" } else { "true" }),
            AttrKind::Integer { value, ty } => {
                self.int(value, ty.is_unsigned_integer(self.context));
                let is_default = elision == Elision::Default && *ty == Type::I64;
                self.type_suffix((!is_default).then_some(*ty), elision);
            }
            AttrKind::Float { value, ty } => {
                let in_hex = value.write(self.out);
                let is_default = elision == Elision::Default && *ty == Type::F64 && !in_hex;
                self.type_suffix((!is_default).then_some(*ty), elision);
            }
            AttrKind::AffineMap(map) => {
                self.write("affine_map<");
                map.write(self.out);
                self.write(">");
            }
            AttrKind::IntegerSet(set) => {
                self.write("affine_set<");
                set.write(self.out);
                self.write(">");
            }
            AttrKind::DenseArray(array) => self.dense_array(array),
            AttrKind::Dense(_) | AttrKind::DenseStrings { .. } | AttrKind::Sparse { .. } => {
                self.elements(attr);
                self.type_suffix(attr.ty(self.context), elision);
            }
            AttrKind::DenseResource { ty, resource } => {
                self.write("dense_resource<");
                self.keyword_or_string(resource.name());
                self.write(">");
                self.type_suffix(Some(*ty), elision);
            }
            AttrKind::Distinct { referenced, .. } => {
                let number = self.distinct_number(attr);
                write!(self, "distinct[{number}]<");
                if *referenced != Attr::UNIT {
                    self.attribute(*referenced);
                }
                self.write(">");
            }
            AttrKind::String { bytes, ty } => {
                self.string(bytes);
                self.type_suffix(*ty, elision);
            }
            AttrKind::Type(ty) => self.ty(*ty),
            AttrKind::Array(elements) => {
                self.write("[");
                self.comma_list(elements, |printer, &element| {
                    printer.attribute_with(element, Elision::Default)
                });
                self.write("]");
            }
            AttrKind::Dictionary(entries) => self.dictionary(entries.iter().copied()),
            AttrKind::SymbolRef(names) => {
                for (index, &name) in names.iter().enumerate() {
                    self.write(if index > 0 { "::" } else { "" });
                    self.symbol_name(name);
                }
            }
            AttrKind::Strided { offset, strides } => {
                self.write("strided<[");
                self.comma_list(strides.iter().copied(), Self::size);
                self.write("]");
                if *offset != 0 {
                    self.write(", offset: ");
                    self.size(*offset);
                }
                self.write(">");
            }
            AttrKind::Location(location) => self.location_in_full(*location),
            AttrKind::Dialect(parametric) => {
                self.parametric("#", parametric);
                self.type_suffix(
                    parametric.self_type().filter(|&ty| ty != Type::NONE),
                    elision,
                );
            }
            AttrKind::Opaque { dialect, text, ty } => {
                self.dialect_symbol("#", dialect, |printer| printer.out.extend_from_slice(text));
                self.type_suffix(*ty, elision);
            }
        }
    }

    fn type_suffix(&mut self, ty: Option<Type>, elision: Elision) {
        if let Some(ty) = ty.filter(|_| elision != Elision::Always) {
            self.write(" : ");
            self.ty(ty);
        }
    }

    #[inline]
    fn dictionary_after(&mut self, prefix: &str, entries: impl IntoIterator<Item = NamedAttr>) {
        let mut entries = entries.into_iter().peekable();
        if entries.peek().is_some() {
            self.write(prefix);
            self.dictionary(entries);
        }
    }
}
