//! The printer of ops: its state, and what custom syntax can ask of it.

mod as_written;
mod file;
mod given_names;
mod names;
mod operation;
mod outline;
mod stencils;

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

pub(crate) use as_written::{Item, Written, print_as_written};
pub use file::print_op;
pub use names::ValueNames;

use crate::decl::same_name;
use crate::text::Printer;
use crate::{Attr, Block, Ir, Op, OpFlag, Value};

/// Writes the parts of an op. It dereferences to the [`Printer`] of types and attributes.
///
/// An op may be printed more than once, and on any thread: a dry run finds the aliases.
pub struct OpPrinter<'a> {
    printer: Printer<'a>,
    ir: &'a Ir,
    names: ValueNames<'a>,
    position: Position,
    /// The block whose ops are left out, to be printed in pieces.
    gap: Option<file::Gap>,
    /// Whether this is a dry run that may give the ops of the next block to other threads.
    spreads_dry_run: bool,
    /// Whether the ops in regions are left out, to see if a format reads back.
    is_outline: bool,
    /// How the ops were written, if a file is being formatted.
    written: Option<&'a Written<'a>>,
    /// Present if a whole file is being printed.
    stencils: Option<stencils::Stencils>,
}

/// What the regions around an op mean for its text.
#[derive(Clone, Copy)]
struct Position {
    indent: usize,
    default_dialect: &'static str,
}

/// What [`OpPrinter::region`] leaves out because the op's syntax implies it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegionStyle {
    entry_arguments: bool,
    terminators: bool,
    empty_entry: bool,
    /// Whether the op's default dialect holds within. It does not in the generic form.
    default_dialect: bool,
}

impl RegionStyle {
    /// The entry block has a header if it has arguments, and terminators are printed.
    pub const DEFAULT: Self = Self {
        entry_arguments: true,
        terminators: true,
        empty_entry: false,
        default_dialect: true,
    };

    /// The entry block's arguments were printed before the region.
    pub const fn without_arguments(self) -> Self {
        Self {
            entry_arguments: false,
            ..self
        }
    }

    /// Whether the entry block's terminator is printed.
    pub const fn with_terminator(self, terminators: bool) -> Self {
        Self {
            terminators,
            ..self
        }
    }

    /// An entry block with no ops has a header too, which tells it from no block at all.
    pub(crate) const fn with_empty_entry(self) -> Self {
        Self {
            empty_entry: true,
            ..self
        }
    }
}

/// The entries of a dictionary that is put together for printing.
pub(crate) type Entries<'a> = SmallVec<[(&'a [u8], Attr); 8]>;

impl<'a> OpPrinter<'a> {
    fn new(printer: Printer<'a>, ir: &'a Ir, names: ValueNames<'a>) -> Self {
        let position = Position {
            indent: 0,
            default_dialect: crate::builtin::dialect().name(),
        };
        Self {
            printer,
            ir,
            names,
            position,
            gap: None,
            spreads_dry_run: false,
            is_outline: false,
            written: None,
            stencils: None,
        }
    }

    /// The arena that holds what is printed.
    #[inline]
    pub fn ir(&self) -> &'a Ir {
        self.ir
    }

    /// Prints the name of a value.
    #[inline]
    pub fn value(&mut self, value: Value) {
        self.printer
            .out
            .extend_from_slice(self.names.spelling(value));
    }

    /// Prints the names of values, with commas between them.
    #[inline]
    pub fn values(&mut self, values: &[Value]) {
        self.comma_list(values.iter().copied(), Self::value);
    }

    /// Prints the types of values, with commas between them.
    #[inline]
    pub fn types_of(&mut self, values: &[Value]) {
        let ir = self.ir;
        self.type_list(values.iter().map(|value| value.ty(ir)));
    }

    /// Prints a block argument's name, and its location if the options ask for that.
    pub fn argument(&mut self, argument: Value) {
        self.value(argument);
        self.location_of_argument(argument);
    }

    /// Prints `%name: type`, and the location if the options ask for that.
    pub fn typed_argument(&mut self, argument: Value) {
        self.attributed_argument(argument, Attr::EMPTY_DICTIONARY);
    }

    /// Prints `%name: type {attributes}`, and the location if the options ask for that.
    pub fn attributed_argument(&mut self, argument: Value, attributes: Attr) {
        self.value(argument);
        self.write(": ");
        self.printer.ty(argument.ty(self.ir));
        // MLIR does not look for aliases in these.
        if !self.is_collecting() {
            self.optional_dictionary(attributes);
        }
        self.location_of_argument(argument);
    }

    /// Prints `(%argument = %operand, ...)`.
    pub fn assignment_list(&mut self, arguments: &[Value], operands: &[Value]) {
        self.write("(");
        self.comma_list(
            arguments.iter().zip(operands),
            |printer, (&argument, &operand)| {
                printer.value(argument);
                printer.write(" = ");
                printer.value(operand);
            },
        );
        self.write(")");
    }

    /// Prints the label of a block.
    pub fn successor(&mut self, block: Block) {
        if let Some(label) = self.names.label(block) {
            return self.printer.out.extend_from_slice(label);
        }
        match self.names.block_number(self.ir, block) {
            Some(number) => {
                self.write("^bb");
                self.integer(number);
            }
            None => self.write("^INVALIDBLOCK"),
        }
    }

    /// Prints `^label`, or `^label(%a, %b : type, type)`.
    pub fn successor_and_operands(&mut self, block: Block, operands: &[Value]) {
        self.successor(block);
        if !operands.is_empty() && !self.is_collecting() {
            self.write("(");
            self.values(operands);
            self.write(" : ");
            self.types_of(operands);
            self.write(")");
        }
    }

    /// Prints ` {name = value, ...}` with the properties and the attributes of `op` that are not
    /// `elided`, sorted by name; or nothing if there are none.
    pub fn attr_dict(&mut self, op: Op, elided: &[&str]) {
        self.entries(" {", self.entries_of(op, elided), "}");
    }

    /// Like [`Self::attr_dict`], with the keyword `attributes` first.
    pub fn attr_dict_with_keyword(&mut self, op: Op, elided: &[&str]) {
        self.entries(" attributes {", self.entries_of(op, elided), "}");
    }

    /// Prints ` <{name = value, ...}>` with the properties of `op` that are not `elided`; or nothing
    /// if there are none.
    pub fn prop_dict(&mut self, op: Op, elided: &[&str]) {
        let given = self.properties_of(op);
        let mut entries: Entries = given.map(|(name, it)| (name.as_bytes(), it)).collect();
        let slots = op
            .kind(self.ir)
            .decl()
            .properties
            .iter()
            .zip(op.properties(self.ir));
        let unset = slots.filter(|(property, value)| property.is_flag() && value.is_none());
        entries.extend(unset.map(|(property, _)| (property.name.as_bytes(), Attr::FALSE)));
        entries.retain(|(name, _)| !elided.iter().any(|other| other.as_bytes() == *name));
        self.entries(" <{", entries, "}>");
    }

    /// Prints a space and `dictionary`, unless that is empty.
    pub fn optional_dictionary(&mut self, dictionary: Attr) {
        if dictionary != Attr::EMPTY_DICTIONARY {
            let entries = dictionary.as_dictionary(self.ir).unwrap_or_default();
            self.printer.attr_dict(entries.iter().copied());
        }
    }

    /// Prints `(operand types) -> result types`.
    pub fn functional_type_of(&mut self, op: Op) {
        let ir = self.ir;
        // Invalid IR, which is printed to find its fault, may use an erased value.
        let inputs = op.operands(ir).iter().filter(|value| value.is_live(ir));
        self.functional_type(
            inputs.map(|value| value.ty(ir)),
            op.results(ir).map(|value| value.ty(ir)),
        );
    }

    /// Starts a new line at the op's indentation.
    pub fn newline(&mut self) {
        self.write("\n");
        self.indent();
    }

    /// Runs `print` with one more level of indentation.
    pub fn indented(&mut self, print: impl FnOnce(&mut Self)) {
        self.position.indent += 2;
        print(self);
        self.position.indent -= 2;
    }

    /// Prints each item with `print`, and commas between them.
    #[inline]
    pub fn comma_list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        print: impl FnMut(&mut Self, T),
    ) {
        crate::text::print::with_commas(self, |printer| printer.write(", "), items, print);
    }

    /// Prints `entries`, sorted by name, between `open` and `close`; or nothing if there are none.
    pub(crate) fn entries(&mut self, open: &str, mut entries: Entries, close: &str) {
        if entries.is_empty() {
            return;
        }
        entries.sort_unstable_by_key(|&(name, _)| name);
        self.write(open);
        self.printer.comma_list(entries, |printer, (name, value)| {
            printer.keyword_or_string(name);
            if value != Attr::UNIT {
                printer.write(" = ");
                printer.attribute(value);
            }
        });
        self.write(close);
    }

    pub(super) fn out_and_names(&mut self) -> (&mut Vec<u8>, &ValueNames<'a>) {
        (self.printer.out, &self.names)
    }

    /// The discardable attributes of `op`.
    pub(crate) fn attributes_of(&self, op: Op) -> impl Iterator<Item = (&'a [u8], Attr)> + use<'a> {
        let ir = self.ir;
        op.attributes(ir)
            .iter()
            .map(|entry| (entry.name.as_bytes(ir).unwrap_or_default(), entry.value))
    }

    /// The declared properties that `op` has.
    fn properties_of(&self, op: Op) -> impl Iterator<Item = (&'static str, Attr)> + use<'a> {
        let kind = op.kind(self.ir);
        let declared = if kind.has(OpFlag::Unregistered) {
            &[]
        } else {
            kind.decl().properties
        };
        let slots = declared.iter().zip(op.properties(self.ir));
        slots.filter_map(|(property, value)| Some((property.name, (*value)?)))
    }

    fn entries_of(&self, op: Op, elided: &[&str]) -> Entries<'a> {
        let mut entries = Entries::new();
        for (name, value) in self.properties_of(op) {
            if !elided.iter().any(|other| same_name(other, name)) {
                entries.push((name.as_bytes(), value));
            }
        }
        for (name, value) in self.attributes_of(op) {
            if !elided.iter().any(|other| other.as_bytes() == name) {
                entries.push((name, value));
            }
        }
        entries
    }

    fn location_of_argument(&mut self, argument: Value) {
        if self.options.debug_info {
            self.printer.argument_location(argument.location(self.ir));
        } else if self.written.is_some() {
            self.written_location(argument.location(self.ir));
        }
    }

    #[inline]
    fn indent(&mut self) {
        let out = &mut *self.printer.out;
        out.resize(out.len() + self.position.indent, b' ');
    }
}

impl<'a> Deref for OpPrinter<'a> {
    type Target = Printer<'a>;

    #[inline(always)]
    fn deref(&self) -> &Printer<'a> {
        &self.printer
    }
}

impl DerefMut for OpPrinter<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.printer
    }
}
