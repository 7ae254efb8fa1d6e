//! What is shown about the name under the cursor.

use toy_ir::{Ir, OpFlag, OpKind, Value};

use super::Part;
use crate::text::{Span, Text};
use toy_driver::tool::markdown;

/// More than this many bytes of a type or a line would only fill the screen.
const MAX_CODE: usize = 1000;

pub(crate) enum Description {
    /// A line of MLIR.
    Code(String),
    /// The documentation of an op.
    Op(OpKind),
}

/// The name at `offset`, and what there is to say about it.
pub(crate) fn describe(part: &Part, text: &Text, offset: usize) -> Option<(Span, Description)> {
    let Some(name) = part.index.name_at(offset) else {
        let op = part.index.op_named_at(offset)?;
        let is_declared = !op.kind.has(OpFlag::Unregistered);
        return is_declared.then(|| (op.name.clone(), Description::Op(op.kind)));
    };
    let entity = &part.index.entities[name.entity];
    let mut code = match entity.values {
        Some((first, count)) => {
            let numbers = (0..count).filter(|&it| name.number.is_none_or(|used| used == it));
            let types: Vec<_> = numbers.map(|it| type_of(&part.ir, first, it)).collect();
            let spelling = &text.as_str()[name.span.clone()];
            (!types.is_empty()).then(|| format!("{spelling} : {}", types.join(", ")))?
        }
        None => text.as_str()[text.line_around(entity.definition.as_ref()?.start)]
            .trim()
            .into(),
    };
    if code.len() > MAX_CODE {
        code.replace_range(code.floor_char_boundary(MAX_CODE).., "...");
    }
    Some((name.span.clone(), Description::Code(code)))
}

/// The type of the result that comes `number` after `first`.
fn type_of(ir: &Ir, first: Value, number: u32) -> String {
    let value = match first.defining_op(ir) {
        Some(op) => op.result_at(ir, first.index(ir) + number as usize),
        None => first,
    };
    value.ty(ir).display(ir).to_string()
}

impl Description {
    pub(crate) fn markdown(&self) -> String {
        match self {
            Self::Code(code) => markdown::block(code),
            Self::Op(kind) => paragraphs([
                &format!("### {}", markdown::code(kind.name())),
                &markdown::text(kind.summary()),
                &markdown::prose(kind.description(), 4),
            ]),
        }
    }

    pub(crate) fn plain(&self) -> String {
        match self {
            Self::Code(code) => code.clone(),
            Self::Op(kind) => paragraphs([kind.name(), kind.summary(), kind.description().trim()]),
        }
    }
}

fn paragraphs(texts: [&str; 3]) -> String {
    Vec::from_iter(texts.into_iter().filter(|text| !text.is_empty())).join("\n\n")
}
