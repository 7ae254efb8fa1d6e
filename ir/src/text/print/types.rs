//! Types, and lists of types.

use super::{Elision, Printer};
use crate::Child;
use crate::{Attr, DYNAMIC, Signedness, Type, TypeKind};

/// The longest text of a type that is remembered.
const MAX_KNOWN_TEXT: usize = 256;

impl Printer<'_> {
    /// Prints a type.
    pub fn ty(&mut self, ty: Type) {
        match ty {
            _ if self.spelling.is_some() => {
                if !self.written_alias(Child::Type(ty)) {
                    self.type_in_full(ty);
                }
            }
            Type::I1 => self.write("i1"),
            Type::I32 => self.write("i32"),
            Type::I64 => self.write("i64"),
            Type::F32 => self.write("f32"),
            Type::F64 => self.write("f64"),
            Type::INDEX => self.write("index"),
            _ if self.is_collecting() => self.visit(Child::Type(ty), Elision::Never),
            _ => self.remembered_type(ty),
        }
    }

    /// Prints types with commas between them.
    pub fn type_list(&mut self, types: impl IntoIterator<Item = Type>) {
        self.comma_list(types, Self::ty);
    }

    /// Prints ` -> type` or ` -> (types)`.
    pub fn arrow_type_list(&mut self, types: impl IntoIterator<Item = Type>) {
        let mut types = types.into_iter().peekable();
        let first = types.next();
        self.write(" -> ");
        match first {
            Some(only) if types.peek().is_none() && only.as_function(self.context).is_none() => {
                self.ty(only)
            }
            _ => {
                self.write("(");
                self.type_list(first.into_iter().chain(types));
                self.write(")");
            }
        }
    }

    /// Prints ` -> type` or ` -> (types)`, or nothing if there are no types.
    pub fn optional_arrow_type_list(&mut self, types: impl IntoIterator<Item = Type>) {
        let mut types = types.into_iter().peekable();
        if types.peek().is_some() {
            self.arrow_type_list(types);
        }
    }

    /// Prints `(inputs) -> results`.
    pub fn functional_type(
        &mut self,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) {
        self.write("(");
        self.type_list(inputs);
        self.write(")");
        self.arrow_type_list(results);
    }

    /// Prints sizes such as `2x?x`, each followed by an `x`.
    pub fn dimension_list(&mut self, shape: &[i64]) {
        for &size in shape {
            self.size(size);
            self.write("x");
        }
    }

    /// Prints sizes such as `2x?`, with an `x` between each two.
    pub fn shape(&mut self, shape: &[i64]) {
        if let Some((&last, others)) = shape.split_last() {
            self.dimension_list(others);
            self.size(last);
        }
    }

    pub(super) fn size(&mut self, size: i64) {
        match size {
            DYNAMIC => self.write("?"),
            _ => self.integer(size),
        }
    }

    fn remembered_type(&mut self, ty: Type) {
        if let Some(text) = self.known_types.get(&ty) {
            return self.out.extend_from_slice(&self.known_text[text.clone()]);
        }
        let start = self.out.len();
        if !self.alias(Child::Type(ty)) {
            self.type_in_full(ty);
        }
        if self.out.len() - start <= MAX_KNOWN_TEXT {
            let known = self.known_text.len();
            self.known_text.extend_from_slice(&self.out[start..]);
            self.known_types.insert(ty, known..self.known_text.len());
        }
    }

    /// Prints a type even if it has an alias.
    pub(super) fn type_in_full(&mut self, ty: Type) {
        match ty.kind(self.context) {
            TypeKind::Integer { width, signedness } => {
                self.write(match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                });
                self.integer(*width);
            }
            TypeKind::Index => self.write("index"),
            TypeKind::Float(kind) => self.write(kind.name()),
            TypeKind::None => self.write("none"),
            TypeKind::Complex(element) => self.container("complex<", &[], *element, &[]),
            TypeKind::Tuple(elements) => {
                self.write("tuple<");
                self.type_list(elements.iter().copied());
                self.write(">");
            }
            TypeKind::Function { inputs, results } => {
                self.functional_type(inputs.iter().copied(), results.iter().copied());
            }
            TypeKind::Vector {
                shape,
                scalable,
                element,
            } => {
                self.write("vector<");
                for (&size, &scalable) in shape.iter().zip(scalable) {
                    self.write(if scalable { "[" } else { "" });
                    self.integer(size);
                    self.write(if scalable { "]x" } else { "x" });
                }
                self.container("", &[], *element, &[]);
            }
            TypeKind::Tensor {
                shape,
                element,
                encoding,
            } => {
                self.container("tensor<", shape, *element, &[(*encoding, Elision::Never)]);
            }
            TypeKind::UnrankedTensor(element) => self.container("tensor<*x", &[], *element, &[]),
            TypeKind::MemRef {
                shape,
                element,
                layout,
                space,
            } => {
                self.container(
                    "memref<",
                    shape,
                    *element,
                    &[(*layout, Elision::Default), (*space, Elision::Default)],
                );
            }
            TypeKind::UnrankedMemRef { element, space } => {
                self.container("memref<*x", &[], *element, &[(*space, Elision::Default)]);
            }
            TypeKind::Dialect(parametric) => self.parametric("!", parametric),
            TypeKind::Opaque { dialect, text } => {
                self.dialect_symbol("!", dialect, |printer| printer.out.extend_from_slice(text));
            }
        }
    }

    fn container(
        &mut self,
        opening: &str,
        shape: &[i64],
        element: Type,
        extras: &[(Option<Attr>, Elision)],
    ) {
        self.write(opening);
        self.dimension_list(shape);
        self.ty(element);
        for &(attr, elision) in extras {
            if let Some(attr) = attr {
                self.write(", ");
                self.attribute_with(attr, elision);
            }
        }
        self.write(">");
    }
}
