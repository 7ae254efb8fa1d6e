//! `custom<Name>(...)` in an op's format: its code, and the arguments that the code sees.

use super::parts::Parts;
use super::print::Written;
use crate::decl::Argument;
use crate::text::{OpParser, OpPrinter, UnresolvedOperand, UnresolvedOperands};
use crate::{Attr, Block, Op, OpState, Region, Result, Type, Types, Value};

/// The code of `custom<Name>(...)` in an op's format, found as the constant `NAME`.
///
/// Both functions refer to the directive's arguments by their position, from 0. The format prints
/// the space before the directive. As the first element of an optional group, a directive says
/// that the group is absent by consuming nothing.
///
/// ```
/// use toy_ir::text::Directive;
///
/// /// `custom<Typed>($value, type($value))`, as in `%0 as f32`.
/// const TYPED: Directive = Directive {
///     parse: |parser, arguments| {
///         arguments.add_operands(0, [parser.operand()?]);
///         parser.expect("as")?;
///         arguments.add_types(1, [parser.ty()?]);
///         Ok(())
///     },
///     print: |printer, arguments| {
///         printer.values(arguments.operands(0));
///         printer.write(" as ");
///         printer.type_list(arguments.types(1));
///     },
/// };
/// ```
#[derive(Clone, Copy)]
pub struct Directive {
    /// Reads the text, and fills in the arguments.
    pub parse: fn(&mut OpParser, &mut ParsedArguments) -> Result,
    /// Writes the arguments of an op that is valid.
    pub print: fn(&mut OpPrinter, &PrintedArguments),
}

/// The arguments of a [`Directive`] that is reading an op.
///
/// What is not added stays absent. Adding to an argument of another kind is reported as an error
/// when the directive returns; reading one gives nothing.
pub struct ParsedArguments<'a> {
    pub(super) declared: &'static [Argument],
    parts: &'a mut Parts,
    state: &'a mut OpState,
    /// The position of an argument that was given something of the wrong kind.
    pub(super) misused: Option<usize>,
}

/// The arguments of a [`Directive`] that is writing an op. One of another kind reads as nothing.
pub struct PrintedArguments<'a> {
    pub(super) declared: &'static [Argument],
    written: Written<'a>,
}

fn string_at(declared: &[Argument], position: usize) -> Option<&'static str> {
    match declared.get(position)? {
        Argument::String(text) => Some(text),
        _ => None,
    }
}

impl<'a> ParsedArguments<'a> {
    pub(super) fn new(
        declared: &'static [Argument],
        parts: &'a mut Parts,
        state: &'a mut OpState,
    ) -> Self {
        Self {
            declared,
            parts,
            state,
            misused: None,
        }
    }

    /// What the argument holds, if it is a property.
    pub(super) fn property_kind(&self, position: usize) -> Option<crate::decl::PropertyKind> {
        let &Argument::Property(index) = self.declared.get(position)? else {
            return None;
        };
        Some(self.state.kind.decl().properties[usize::from(index)].kind)
    }

    /// Adds to `$operand` or `operands`.
    pub fn add_operands(
        &mut self,
        position: usize,
        operands: impl IntoIterator<Item = UnresolvedOperand>,
    ) {
        match self.declared.get(position) {
            Some(&Argument::Operands(group)) => self.parts.operands.extend(group, operands),
            _ => self.misused = Some(position),
        }
    }

    /// Adds one list, which may be empty, to a `VariadicOfVariadic` operand.
    pub fn add_operand_list(
        &mut self,
        position: usize,
        list: impl IntoIterator<Item = UnresolvedOperand>,
    ) {
        match self.declared.get(position) {
            Some(&Argument::Operands(group)) => self.parts.add_operand_list(group, list),
            _ => self.misused = Some(position),
        }
    }

    /// Adds to `type(...)`. The types of a `VariadicOfVariadic` operand are one flat list.
    pub fn add_types(&mut self, position: usize, types: impl IntoIterator<Item = Type>) {
        match self.declared.get(position) {
            Some(&Argument::Types(group)) => self.parts.types.extend(group, types),
            _ => self.misused = Some(position),
        }
    }

    /// Sets `$attribute`.
    pub fn set_attr(&mut self, position: usize, value: Attr) {
        match self.declared.get(position) {
            Some(&Argument::Property(index)) => {
                self.state.properties[usize::from(index)] = Some(value)
            }
            _ => self.misused = Some(position),
        }
    }

    /// Adds to `$region` or `regions`. A single region that is not added has no blocks.
    pub fn add_region(&mut self, position: usize, region: Region) {
        match self.declared.get(position) {
            Some(&Argument::Regions(group)) => self.parts.regions.push(group, region),
            _ => self.misused = Some(position),
        }
    }

    /// Adds to `$successor` or `successors`.
    pub fn add_successor(&mut self, position: usize, successor: Block) {
        match self.declared.get(position) {
            Some(&Argument::Successors(group)) => self.parts.successors.push(group, successor),
            _ => self.misused = Some(position),
        }
    }

    /// What was read for `ref($operand)`.
    pub fn operands(&self, position: usize) -> UnresolvedOperands {
        match self.declared.get(position) {
            Some(&Argument::Operands(group)) => self.parts.operands.of(group).collect(),
            _ => UnresolvedOperands::new(),
        }
    }

    /// What was read for `ref(type(...))`.
    pub fn types(&self, position: usize) -> Types {
        match self.declared.get(position) {
            Some(&Argument::Types(group)) => self.parts.types.of(group).collect(),
            _ => Types::new(),
        }
    }

    /// What was read for `ref($attribute)`.
    pub fn attr(&self, position: usize) -> Option<Attr> {
        match self.declared.get(position)? {
            &Argument::Property(index) => self.state.properties[usize::from(index)],
            _ => None,
        }
    }

    /// What was read for `ref($region)`.
    pub fn regions(&self, position: usize) -> Vec<Region> {
        match self.declared.get(position) {
            Some(&Argument::Regions(group)) => self.parts.regions.of(group).collect(),
            _ => Vec::new(),
        }
    }

    /// What was read for `ref($successor)`.
    pub fn successors(&self, position: usize) -> Vec<Block> {
        match self.declared.get(position) {
            Some(&Argument::Successors(group)) => self.parts.successors.of(group).collect(),
            _ => Vec::new(),
        }
    }

    /// The text of a string argument.
    pub fn string(&self, position: usize) -> Option<&'static str> {
        string_at(self.declared, position)
    }

    /// The op so far, for [`OpParser::attr_dict`] and [`OpParser::ensure_terminator`]. It has only
    /// properties and attributes until the whole format is read.
    pub fn state(&mut self) -> &mut OpState {
        self.state
    }
}

impl<'a> PrintedArguments<'a> {
    pub(super) fn new(declared: &'static [Argument], written: Written<'a>) -> Self {
        Self { declared, written }
    }

    /// The op.
    pub fn op(&self) -> Op {
        self.written.op
    }

    /// The values of `$operand` or `operands`.
    pub fn operands(&self, position: usize) -> &'a [Value] {
        match self.declared.get(position) {
            Some(&Argument::Operands(group)) => self.written.operands(group),
            _ => &[],
        }
    }

    /// The lists of a `VariadicOfVariadic` operand.
    pub fn operand_lists(&self, position: usize) -> impl Iterator<Item = &'a [Value]> + use<'a> {
        let lists = match self.declared.get(position) {
            Some(&Argument::Operands(group)) => self.written.operand_lists(group),
            _ => None,
        };
        lists.into_iter().flatten()
    }

    /// The types of `type(...)`.
    pub fn types(&self, position: usize) -> Types {
        match self.declared.get(position) {
            Some(&Argument::Types(group)) => self.written.types(group).collect(),
            _ => Types::new(),
        }
    }

    /// The value of `$attribute`, or its default.
    pub fn attr(&self, position: usize) -> Option<Attr> {
        match self.declared.get(position)? {
            &Argument::Property(index) => {
                self.op().property_or_default(self.written.ir, index.into())
            }
            _ => None,
        }
    }

    /// The regions of `$region` or `regions`.
    pub fn regions(&self, position: usize) -> &'a [Region] {
        match self.declared.get(position) {
            Some(&Argument::Regions(group)) => self.written.regions(group),
            _ => &[],
        }
    }

    /// The blocks of `$successor` or `successors`.
    pub fn successors(&self, position: usize) -> &'a [Block] {
        match self.declared.get(position) {
            Some(&Argument::Successors(group)) => self.written.successors(group),
            _ => &[],
        }
    }

    /// The text of a string argument.
    pub fn string(&self, position: usize) -> Option<&'static str> {
        string_at(self.declared, position)
    }

    /// Prints what `attr-dict` would, for a directive that has it as an argument.
    pub fn print_attr_dict(&self, printer: &mut OpPrinter) {
        self.written.attr_dict(printer, " {");
    }
}
