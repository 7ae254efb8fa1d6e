//! An op without the insides of its regions, which tells whether its format reads back.

use super::{OpPrinter, RegionStyle, ValueNames};
use crate::decl::OpFormat;
use crate::text::format::read_back::{Contents, Outline};
use crate::text::{PrintOptions, Printer, format};
use crate::{Ir, Op, Region};

impl OpPrinter<'_> {
    /// The header of a block with an argument for each operand, and then what follows the op's name.
    /// `firsts` has the first position of each operand's value.
    pub(in crate::text) fn outline(
        ir: &Ir,
        format: &'static OpFormat,
        op: Op,
        firsts: &[usize],
    ) -> Vec<u8> {
        let (mut text, options) = (Vec::new(), PrintOptions::default());
        let mut printer = OpPrinter::new(
            Printer::new(ir, &mut text, &options),
            ir,
            ValueNames::new(true),
        );
        printer.is_outline = true;
        printer.write("^operands(");
        printer.comma_list(
            op.operands(ir).iter().enumerate(),
            |printer, (position, &value)| {
                if firsts[position] == position {
                    printer.names.set(value, format_args!("v{position}"));
                }
                write!(printer, "%v{position}: ");
                printer.ty(value.ty(ir));
            },
        );
        printer.write("):");
        let entries = op.regions(ir).iter().filter_map(|region| region.entry(ir));
        for (number, &argument) in entries.flat_map(|entry| entry.arguments(ir)).enumerate() {
            printer.names.set(argument, format_args!("a{number}"));
        }
        format::print_op(&mut printer, format, op);
        text
    }

    /// Prints a region that has the same [`Outline`].
    pub(super) fn region_outline(&mut self, region: Region, style: RegionStyle) {
        let ir = self.ir;
        self.write("{");
        if let (Some(entry), Outline::Entry(arguments, contents)) =
            (region.entry(ir), Outline::of(ir, region))
        {
            if style.entry_arguments && !arguments.is_empty() {
                self.block_header(entry);
            }
            let name = match (contents, entry.first_op(ir)) {
                (Contents::Ops, _) => Some("builtin.unrealized_conversion_cast"),
                (_, only) => only.filter(|_| style.terminators).map(|op| op.name(ir)),
            };
            if let Some(name) = name {
                self.string(name);
                self.write("() : () -> ()");
            }
        }
        self.write("}");
    }
}
