//! Types, terms and records as text, in the form that `llvm-tblgen` prints.

use std::fmt::{self, Display, Formatter};

use super::{Argument, DagTerm, FieldData, Kind, Operation, RecordId, Store, Term, Text, Type};
use crate::operator::Operator;

impl Store {
    pub(crate) fn show_type(&self, ty: &Type) -> impl Display {
        fmt::from_fn(move |f| self.write_type(ty, f))
    }

    pub(crate) fn show(&self, term: &Term) -> impl Display {
        fmt::from_fn(move |f| self.write_term(term, f))
    }

    /// A term for a message, in which a record with no name goes by its class.
    pub(crate) fn show_to_user(&self, term: &Term) -> String {
        format!("{:#}", self.show(term))
    }

    /// A record with its fields, without the keyword `class` or `def`.
    pub(crate) fn show_record(&self, id: RecordId) -> impl Display {
        fmt::from_fn(move |f| self.write_record(id, f))
    }

    fn write_type(&self, ty: &Type, f: &mut Formatter<'_>) -> fmt::Result {
        match ty {
            Type::Any => f.write_str("?"),
            Type::Bit => f.write_str("bit"),
            Type::Bits(width) => write!(f, "bits<{width}>"),
            Type::Int => f.write_str("int"),
            Type::String => f.write_str("string"),
            Type::Dag => f.write_str("dag"),
            Type::List(element) => write!(f, "list<{}>", self.show_type(element)),
            Type::Record(classes) => {
                let mut names: Vec<_> = classes.iter().map(|&c| self.record_name(c)).collect();
                names.sort_unstable();
                match names[..] {
                    [name] => f.write_str(name),
                    _ => write!(f, "{{{}}}", names.join(", ")),
                }
            }
        }
    }

    // Terms nest deeply and callers may have small stacks, so the functions that recurse call one
    // another directly, not through `write!`.
    fn write_term(&self, term: &Term, f: &mut Formatter<'_>) -> fmt::Result {
        match term.kind() {
            Kind::Unset => f.write_str("?"),
            Kind::Bit(bit) => f.write_str(if *bit { "1" } else { "0" }),
            Kind::Bits(bits) => self.write_terms("{ ", bits.iter().rev(), " }", f),
            Kind::Int(value) => f.write_str(&value.to_string()),
            Kind::Text(text) => write_text(text, f),
            Kind::List(elements, _) => self.write_terms("[", elements.iter(), "]", f),
            Kind::Dag(dag) => self.write_dag(dag, f),
            Kind::Def(def) if f.alternate() => f.write_str(&self.describe_record(*def)),
            Kind::AnonymousName(_) if f.alternate() => f.write_str("def"),
            Kind::Def(def) => f.write_str(self.record_name(*def)),
            Kind::Variable(name, _) | Kind::AnonymousName(name) => {
                f.write_str(self.names.text(*name))
            }
            Kind::BitOf(bits, index) => self
                .write_term(bits, f)
                .and_then(|()| write!(f, "{{{index}}}")),
            Kind::FieldOf(record, name, _) => self
                .write_term(record, f)
                .and_then(|()| write!(f, ".{}", self.names.text(*name))),
            Kind::Instance(class, arguments, _) => self.write_instance(*class, arguments, f),
            Kind::Operation(operation) => self.write_operation(operation, f),
        }
    }

    fn write_terms<'a>(
        &self,
        open: &str,
        terms: impl Iterator<Item = &'a Term>,
        close: &str,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        f.write_str(open)?;
        for (index, term) in terms.enumerate() {
            f.write_str(comma(index))?;
            self.write_term(term, f)?;
        }
        f.write_str(close)
    }

    fn write_dag(&self, dag: &DagTerm, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, part) in std::iter::once(&dag.operator)
            .chain(&dag.arguments)
            .enumerate()
        {
            f.write_str(["(", " ", ", "][index.min(2)])?;
            self.write_term(&part.value, f)?;
            if let Some(name) = part.name {
                write!(f, ":${}", self.names.text(name))?;
            }
        }
        f.write_str(")")
    }

    fn write_instance(
        &self,
        class: RecordId,
        arguments: &[Argument],
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        write!(f, "{}<", self.record_name(class))?;
        for (index, argument) in arguments.iter().enumerate() {
            f.write_str(comma(index))?;
            if argument.named {
                let name = self.record(class).parameters[argument.index].name;
                write!(f, "\"{}\": ", self.names.text(name))?;
            } else {
                write!(f, "{}: ", argument.index)?;
            }
            self.write_term(&argument.value, f)?;
        }
        f.write_str(">")
    }

    fn write_operation(&self, operation: &Operation, f: &mut Formatter<'_>) -> fmt::Result {
        // What goes before the operands at odd positions, and what goes after the last.
        let (joint, close) = match operation.operator {
            Operator::Element | Operator::Slice => ("[", "]"),
            Operator::Span => ("...", ""),
            operator => {
                write!(f, "!{}", operator.name())?;
                if let Some(ty) = &operation.type_operand
                    && operator != Operator::GetDagOp
                {
                    write!(f, "<{}>", self.show_type(ty))?;
                }
                f.write_str("(")?;
                (
                    if operator == Operator::Cond {
                        ": "
                    } else {
                        ", "
                    },
                    ")",
                )
            }
        };
        for (index, operand) in operation.operands.iter().enumerate() {
            f.write_str(if index % 2 == 1 { joint } else { comma(index) })?;
            self.write_term(operand, f)?;
        }
        f.write_str(close)
    }

    fn write_record(&self, id: RecordId, f: &mut Formatter<'_>) -> fmt::Result {
        let record = self.record(id);
        f.write_str(self.record_name(id))?;
        for (index, parameter) in record.parameters.iter().enumerate() {
            write!(
                f,
                "{}{}",
                if index == 0 { "<" } else { ", " },
                self.show_field(parameter)
            )?;
        }
        if !record.parameters.is_empty() {
            f.write_str(">")?;
        }
        f.write_str(" {")?;
        if !record.body.ancestors.is_empty() {
            f.write_str("\t//")?;
            for &class in &record.body.ancestors {
                write!(f, " {}", self.record_name(class))?;
            }
        }
        f.write_str("\n")?;
        for lenient in [true, false] {
            for field in record
                .body
                .fields
                .iter()
                .filter(|field| field.lenient == lenient)
            {
                writeln!(f, "  {};", self.show_field(field))?;
            }
        }
        f.write_str("}\n")
    }

    fn show_field(&self, field: &FieldData) -> impl Display {
        fmt::from_fn(move |f| {
            if field.lenient {
                f.write_str("field ")?;
            }
            match field.value.as_text() {
                Some(text) if text.is_code => f.write_str("code")?,
                _ => self.write_type(&field.ty, f)?,
            }
            write!(
                f,
                " {} = {}",
                self.names.text(field.name),
                self.show(&field.value)
            )
        })
    }
}

fn write_text(text: &Text, f: &mut Formatter<'_>) -> fmt::Result {
    if text.is_code {
        write!(f, "[{{{}}}]", text.text)
    } else {
        write!(f, "\"{}\"", text.text)
    }
}

/// What goes before item `index` of a list.
fn comma(index: usize) -> &'static str {
    if index == 0 { "" } else { ", " }
}
