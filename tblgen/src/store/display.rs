//! Types, terms and records as text, in the form that `llvm-tblgen` prints.

use std::fmt::{self, Display, Formatter};

use super::{DagArgument, FieldData, Kind, Operation, RecordId, Store, Term, Type};
use crate::operator::Operator;

impl Store {
    pub(crate) fn show_type(&self, ty: &Type) -> impl Display {
        fmt::from_fn(move |f| self.write_type(ty, f))
    }

    pub(crate) fn show(&self, term: &Term) -> impl Display {
        fmt::from_fn(move |f| self.write_term(term, f))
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

    fn write_term(&self, term: &Term, f: &mut Formatter<'_>) -> fmt::Result {
        match term.kind() {
            Kind::Unset => f.write_str("?"),
            Kind::Bit(bit) => write!(f, "{}", u8::from(*bit)),
            Kind::Bits(bits) => write!(
                f,
                "{{ {} }}",
                commas(bits.iter().rev().map(|b| self.show(b)))
            ),
            Kind::Int(value) => write!(f, "{value}"),
            Kind::Text(text) if text.is_code => write!(f, "[{{{}}}]", text.text),
            Kind::Text(text) => write!(f, "\"{}\"", text.text),
            Kind::List(elements, _) => {
                write!(f, "[{}]", commas(elements.iter().map(|e| self.show(e))))
            }
            Kind::Dag(dag) => {
                write!(f, "({}", self.show_dag_argument(&dag.operator))?;
                if !dag.arguments.is_empty() {
                    write!(
                        f,
                        " {}",
                        commas(dag.arguments.iter().map(|a| self.show_dag_argument(a)))
                    )?;
                }
                f.write_str(")")
            }
            Kind::Def(def) => f.write_str(self.record_name(*def)),
            Kind::Variable(name, _) | Kind::AnonymousName(name) => {
                f.write_str(self.names.text(*name))
            }
            Kind::BitOf(bits, index) => write!(f, "{}{{{index}}}", self.show(bits)),
            Kind::FieldOf(record, name, _) => {
                write!(f, "{}.{}", self.show(record), self.names.text(*name))
            }
            Kind::Instance(class, arguments, _) => {
                let arguments = arguments.iter().map(|argument| {
                    fmt::from_fn(move |f| {
                        if argument.named {
                            let name = self.record(*class).parameters[argument.index].name;
                            write!(f, "\"{}\": ", self.names.text(name))?;
                        } else {
                            write!(f, "{}: ", argument.index)?;
                        }
                        self.write_term(&argument.value, f)
                    })
                });
                write!(f, "{}<{}>", self.record_name(*class), commas(arguments))
            }
            Kind::Operation(operation) => self.write_operation(operation, f),
        }
    }

    fn show_dag_argument(&self, argument: &DagArgument) -> impl Display {
        fmt::from_fn(move |f| {
            self.write_term(&argument.value, f)?;
            argument
                .name
                .map_or(Ok(()), |name| write!(f, ":${}", self.names.text(name)))
        })
    }

    fn write_operation(&self, operation: &Operation, f: &mut Formatter<'_>) -> fmt::Result {
        let operands = &operation.operands;
        let operand = |index: usize| self.show(&operands[index]);
        match operation.operator {
            Operator::Element | Operator::Slice => write!(f, "{}[{}]", operand(0), operand(1)),
            Operator::Span => write!(f, "{}...{}", operand(0), operand(1)),
            Operator::Cond => {
                let cases = (0..operands.len() / 2).map(|case| {
                    fmt::from_fn(move |f| {
                        write!(f, "{}: {}", operand(2 * case), operand(2 * case + 1))
                    })
                });
                write!(f, "!cond({})", commas(cases))
            }
            operator => {
                write!(f, "!{}", operator.name())?;
                if let Some(ty) = operation
                    .type_operand
                    .as_ref()
                    .filter(|_| operator != Operator::GetDagOp)
                {
                    write!(f, "<{}>", self.show_type(ty))?;
                }
                write!(f, "({})", commas((0..operands.len()).map(operand)))
            }
        }
    }

    fn write_record(&self, id: RecordId, f: &mut Formatter<'_>) -> fmt::Result {
        let record = self.record(id);
        f.write_str(self.record_name(id))?;
        if !record.parameters.is_empty() {
            write!(
                f,
                "<{}>",
                commas(record.parameters.iter().map(|p| self.show_field(p)))
            )?;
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

fn commas(items: impl Iterator<Item: Display> + Clone) -> impl Display {
    fmt::from_fn(move |f| {
        items
            .clone()
            .enumerate()
            .try_for_each(|(index, item)| write!(f, "{}{item}", if index == 0 { "" } else { ", " }))
    })
}
