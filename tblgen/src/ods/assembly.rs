//! Compiles each `assemblyFormat`, and places its mistakes and its directives in the `.td` file.

use toy_decl::{
    Arity, Element, Group, Hook, OpDecl, OpFlag, OpFormat, ParametricDecl, ParametricSyntax,
};

use super::builder::{Builder, Site};
use super::format::{self, FormatError};
use super::{FragmentKind, FragmentSource, Item, Parameter, Text, ValueGroup};
use crate::{Error, Position, Record, Result};

impl<'r> Builder<'r> {
    /// Whether the dialect vouches for the format of `item`. It does not for another file's addition.
    pub(super) fn has_exact_formats(&self, dialect: Record<'r>, item: &Item) -> bool {
        let dialect = &self.model.dialects[self.indices[&dialect]];
        dialect.decl.traits.contains(&"ExactFormats") && dialect.item.own == item.own
    }

    /// Fails with the mistake, and whether that is a type which C++ might supply.
    pub(super) fn op_format(
        &mut self,
        site: &Site,
        text: &Text,
        decl: &OpDecl,
        operands: &[ValueGroup],
        results: &[ValueGroup],
    ) -> std::result::Result<OpFormat, (Error, bool)> {
        let hooks = &mut |name: &str, offset| self.directive(site, text, name, offset);
        format::compile_op(&text.text, decl, operands, results, hooks).map_err(|error| {
            let lacks_type = error.lacks_type;
            (located(site, text, error), lacks_type)
        })
    }

    pub(super) fn parametric_format(
        &mut self,
        site: &Site,
        text: &Text,
        decl: &ParametricDecl,
        parameters: &[Parameter],
    ) -> Result<ParametricSyntax> {
        let hooks = &mut |name: &str, offset| self.directive(site, text, name, offset);
        format::compile_parametric(&text.text, decl, parameters, hooks)
            .map_err(|error| located(site, text, error))
    }

    fn directive(&mut self, site: &Site, text: &Text, name: &str, offset: usize) -> Hook {
        let position = position_in(text, offset).unwrap_or_else(|| text.position.clone());
        let site = Site {
            position,
            ..site.clone()
        };
        let source = FragmentSource::Path(name.to_owned());
        self.hook(
            &site,
            FragmentKind::Directive,
            source,
            &format!("the directive 'custom<{name}>'"),
        )
    }
}

fn located(site: &Site, text: &Text, error: FormatError) -> Error {
    let message = match error.help {
        Some(help) => format!("{}; {help}", error.message),
        None => error.message,
    };
    let (position, place) = match position_in(text, error.offset) {
        Some(position) => (position, String::new()),
        None => {
            let rest = text.text[error.offset..].lines().next().unwrap_or_default();
            (text.position.clone(), format!(", at \"{}\"", rest.trim()))
        }
    };
    // The format may be a class's, and wrong for only one of its records.
    Error::new(position, message).with_note(
        site.position.clone(),
        format!("in the format of {}{place}", site.owner),
    )
}

/// Where the byte at `offset` in the text is written, unless the text was computed.
fn position_in(text: &Text, offset: usize) -> Option<Position> {
    let start = &text.position;
    let source = start.following().as_bytes();
    let mut at = 0;
    for &byte in &text.text.as_bytes()[..offset] {
        at += match (&source[at..], byte) {
            ([b'\\', b'\\', ..], b'\\') | ([b'\r', b'\n', ..], b'\n') => 2,
            ([written, ..], _) if *written == byte => 1,
            ([b'\\', _, ..], _) => 2,
            _ => return None,
        };
    }
    Some(start.advanced(at))
}

/// Whether the op's text may end where an operand is left out. A result of the next op would then be
/// read as that operand, whatever the dialect promises.
pub(super) fn may_take_next_result(decl: &OpDecl, format: &OpFormat) -> bool {
    let is_spacing = |it: &&Element| matches!(it, Element::Text(_) | Element::Newline);
    let may_be_absent = |element: &&Element| match element {
        Element::Operands(Group::Declared(group)) => {
            decl.operands[usize::from(*group)].arity != Arity::One
        }
        Element::AttrDict
        | Element::AttrDictWithKeyword
        | Element::PropDict
        | Element::Optional(_)
        | Element::Clauses(_) => true,
        _ => is_spacing(element),
    };
    let starts_with_operand = |element: &Element| {
        let first = match element {
            Element::Optional(group) => group.then.iter().find(|it| !is_spacing(it)),
            _ => Some(element),
        };
        matches!(first, Some(Element::Operands(_)))
    };
    let mut ending = format.elements.iter().rev().take_while(may_be_absent);
    !decl.flags.has(OpFlag::Terminator) && ending.any(starts_with_operand)
}
