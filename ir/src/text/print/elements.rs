//! Numbers, and the attributes that hold many: `array`, `dense` and `sparse`.

use super::Printer;
use crate::{Attr, AttrKind, DenseArray, DenseElements, Float, Int, Type};

/// Dense numbers are printed in hexadecimal if there are more than this.
const MAX_DECIMAL_ELEMENTS: usize = 100;

impl Printer<'_> {
    /// Prints a float so that it reads back exactly.
    pub fn float(&mut self, value: Float) {
        value.write(self.out);
    }

    pub(super) fn int(&mut self, value: &Int, unsigned: bool) {
        if unsigned {
            value.write_unsigned(self.out)
        } else {
            value.write_signed(self.out)
        }
    }

    pub(super) fn dense_array(&mut self, array: &DenseArray) {
        self.write("array<");
        self.ty(array.element_type());
        let colon = self.out.len();
        self.write(": ");
        self.dense_array_elements(array);
        if self.out.len() == colon + ": ".len() {
            self.out.truncate(colon);
        }
        self.write(">");
    }

    pub(crate) fn dense_array_elements(&mut self, array: &DenseArray) {
        let (context, element) = (self.context, array.element_type());
        if element.is_float(context) {
            self.comma_list(array.floats(context).into_iter().flatten(), Self::float);
        } else {
            let unsigned = element.is_unsigned_integer(context);
            self.comma_list(array.ints(context), |printer, value| {
                printer.int_element(&value, unsigned)
            });
        }
    }

    /// Prints a dense or sparse attribute, without its type.
    pub(super) fn elements(&mut self, attr: Attr) {
        if self.is_collecting() {
            return;
        }
        if self.is_elided(attr) {
            return self.write("dense_resource<__elided__>");
        }
        if let AttrKind::Sparse {
            indices, values, ..
        } = *attr.kind(self.context)
        {
            self.write("sparse<");
            if let Some(indices) = indices
                .as_dense(self.context)
                .filter(|indices| !indices.is_empty())
            {
                self.sparse_indices(indices, values);
                self.write(", ");
                self.dense_literal(values);
            }
        } else {
            self.write("dense<");
            self.dense_literal(attr);
        }
        self.write(">");
    }

    /// A splat reads back as one index, so it is written out if there are several values.
    fn sparse_indices(&mut self, indices: &DenseElements, values: Attr) {
        let has_several = match values.kind(self.context) {
            AttrKind::Dense(dense) => !dense.is_splat() && dense.len() > 1,
            AttrKind::DenseStrings { strings, .. } => strings.len() > 1,
            _ => false,
        };
        match indices
            .ints()
            .filter(|_| has_several)
            .and_then(|mut ints| ints.next())
        {
            Some(index) if indices.is_splat() => {
                self.nested_lists(indices.ty(), 0..indices.len(), |printer, _| {
                    printer.int(&index, false)
                })
            }
            _ => self.decimal_literal(indices),
        }
    }

    fn is_elided(&self, attr: Attr) -> bool {
        self.options
            .elide_elements_above
            .is_some_and(|limit| match attr.kind(self.context) {
                AttrKind::Dense(dense) => !dense.is_splat() && dense.len() > limit,
                AttrKind::DenseStrings { strings, .. } => strings.len() > limit.max(1),
                AttrKind::Sparse {
                    indices, values, ..
                } => self.is_elided(*indices) || self.is_elided(*values),
                _ => false,
            })
    }

    fn dense_literal(&mut self, attr: Attr) {
        match attr.kind(self.context) {
            AttrKind::Dense(dense) if self.prefers_hex(dense) => self.hex_literal(dense),
            AttrKind::Dense(dense) => self.decimal_literal(dense),
            AttrKind::DenseStrings { ty, strings } => {
                self.nested_lists(*ty, strings.iter(), Self::string)
            }
            _ => {}
        }
    }

    fn prefers_hex(&self, dense: &DenseElements) -> bool {
        let is_long = !dense.is_splat() && dense.len() > MAX_DECIMAL_ELEMENTS;
        is_long && self.spelling.as_ref().is_none_or(|it| it.has_hex)
    }

    fn hex_literal(&mut self, dense: &DenseElements) {
        self.write("\"0x");
        self.hex(&dense.packed());
        self.write("\"");
    }

    fn decimal_literal(&mut self, dense: &DenseElements) {
        let (context, ty) = (self.context, dense.ty());
        let element = ty.element_or_self(context);
        if let Some(floats) = dense.stored_floats() {
            self.numbers(ty, floats, Self::float);
        } else if let Some(ints) = dense.stored_ints() {
            let unsigned = element
                .as_complex(context)
                .unwrap_or(element)
                .is_unsigned_integer(context);
            self.numbers(ty, ints, |printer, value| {
                printer.int_element(&value, unsigned)
            });
        }
    }

    fn int_element(&mut self, value: &Int, unsigned: bool) {
        match value.width() {
            1 => self.write(if value.is_zero() { "false" } else { "true" }),
            _ => self.int(value, unsigned),
        }
    }

    /// Prints stored numbers, in pairs if the elements of `ty` are complex.
    fn numbers<T>(
        &mut self,
        ty: Type,
        mut numbers: impl ExactSizeIterator<Item = T>,
        print: impl Fn(&mut Self, T),
    ) {
        if ty
            .element_or_self(self.context)
            .as_complex(self.context)
            .is_none()
        {
            return self.nested_lists(ty, numbers, print);
        }
        self.nested_lists(ty, 0..numbers.len() / 2, |printer, _| {
            for (before, part) in ["(", ","].into_iter().zip(&mut numbers) {
                printer.write(before);
                print(printer, part);
            }
            printer.write(")");
        });
    }

    /// Prints elements in brackets that follow the shape of `ty`. A single one has no brackets.
    fn nested_lists<T>(
        &mut self,
        ty: Type,
        elements: impl ExactSizeIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        let shape = ty
            .shape(self.context)
            .filter(|_| elements.len() > 1)
            .unwrap_or_default();
        let mut index = crate::Shape::from_elem(0, shape.len());
        let mut closed = shape.len();
        self.comma_list(elements, |printer, element| {
            printer.out.extend(std::iter::repeat_n(b'[', closed));
            print(printer, element);
            closed = 0;
            for (position, size) in index.iter_mut().zip(shape).rev() {
                *position = (*position + 1) % size;
                if *position != 0 {
                    break;
                }
                closed += 1;
                printer.write("]");
            }
        });
    }
}
