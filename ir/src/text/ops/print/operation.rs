//! One op in its generic or custom form, and the regions and blocks within it.

use smallvec::SmallVec;

use super::{OpPrinter, RegionStyle};
use crate::decl::OpSyntax;
use crate::text::SyntaxFunctions;
use crate::text::format::can_print;
use crate::text::format::read_back::reads_back;
use crate::{Block, Op, OpFlag, Region, Type, Value};

impl OpPrinter<'_> {
    /// Prints `{ ... }`.
    pub fn region(&mut self, region: Region, style: RegionStyle) {
        if self.is_outline {
            return self.region_outline(region, style);
        }
        let ir = self.ir;
        self.write("{\n");
        let outer = self.position;
        let owner = region
            .parent(ir)
            .filter(|_| style.default_dialect)
            .map(|op| op.kind(ir).decl());
        self.position.default_dialect = owner.and_then(|decl| decl.default_dialect).unwrap_or("");
        for (position, block) in region.blocks(ir).enumerate() {
            if position > 0
                || style.entry_arguments && !block.arguments(ir).is_empty()
                || style.empty_entry && block.is_empty(ir)
            {
                self.block_header(block);
            }
            let hidden = block.terminator(ir).filter(|&op| {
                position == 0 && !style.terminators && !self.has_written_location(op)
            });
            let ops = block.ops(ir).take_while(|&op| Some(op) != hidden);
            self.position.indent += 2;
            match &mut self.gap {
                Some(gap) if gap.is_for(block) => {
                    gap.leave(self.printer.out.len(), self.position, ops)
                }
                _ if self.spreads_dry_run => self.find_aliases_of(&ops.collect::<Vec<_>>()),
                _ => ops.for_each(|op| self.line(op)),
            }
            self.position.indent -= 2;
        }
        self.position = outer;
        self.indent();
        self.write("}");
    }

    /// Prints a region whose entry block takes `values` under their own names.
    pub fn capturing_region(&mut self, region: Region, values: &[Value]) {
        if let Some(entry) = region.entry(self.ir) {
            for (&argument, &value) in entry.arguments(self.ir).iter().zip(values) {
                self.names.alias(argument, value);
            }
        }
        self.region(region, RegionStyle::DEFAULT.without_arguments());
    }

    /// Prints `op` on a line of its own.
    #[inline]
    pub(super) fn line(&mut self, op: Op) {
        if self.is_collecting() {
            return self.find_aliases(op);
        }
        self.indent();
        self.operation(op);
        self.write("\n");
    }

    /// Prints `op` with its results and its location.
    pub(super) fn operation(&mut self, op: Op) {
        if let Some(written) = self.written {
            return self.operation_as_written(op, written);
        }
        self.results(op);
        self.custom_or_generic(op);
        self.printer.op_location(op.location(self.ir));
    }

    /// The dry run of [`Self::operation`].
    pub(super) fn find_aliases(&mut self, op: Op) {
        self.printer.op_location(op.location(self.ir));
        if !op.regions(self.ir).is_empty() || self.may_use_aliases(op) {
            self.custom_or_generic(op);
            self.printer.out.clear();
        }
    }

    /// Whether any type or attribute of `op` holds something that the dry run looks for.
    fn may_use_aliases(&self, op: Op) -> bool {
        let ir = self.ir;
        let properties = op.properties(ir).iter().flatten().copied();
        let mut attributes = properties.chain(op.attributes(ir).iter().map(|entry| entry.value));
        let mut values = op.operands(ir).iter().copied().chain(op.results(ir));
        let has_nameable = |ty: Type| !ty.is_constant() && ty.nesting(ir).has_nameable;
        attributes.any(|attr| attr.nesting(ir).has_nameable)
            || values.any(|value| value.is_live(ir) && has_nameable(value.ty(ir)))
    }

    pub(super) fn results(&mut self, op: Op) {
        let results = op.results(self.ir);
        if results.is_empty() {
            return;
        }
        let groups = results.filter_map(|result| self.names.group(result));
        self.printer.comma_list(groups, |printer, (name, size)| {
            printer.out.extend_from_slice(name);
            if size > 1 {
                printer.write(":");
                printer.integer(size);
            }
        });
        self.write(" = ");
    }

    /// Prints `op` without its results or its location.
    pub fn custom_or_generic(&mut self, op: Op) {
        let decl = op.kind(self.ir).decl();
        match decl.syntax {
            _ if self.options.generic => self.generic(op),
            OpSyntax::Code(hook) => match hook.get::<SyntaxFunctions>() {
                Some(syntax) => {
                    self.printer.write(self.short_name(decl.name));
                    (syntax.print)(self, op);
                }
                None => self.generic(op),
            },
            OpSyntax::Format(format) if can_print(decl, format) && reads_back(self, format, op) => {
                self.printer.write(self.short_name(decl.name));
                self.by_format(format, op);
            }
            OpSyntax::Format(_) | OpSyntax::Generic => self.generic(op),
        }
    }

    /// Takes back the name of `op`, and prints it in the generic form. A custom printer calls this
    /// before it writes anything, for an op that its syntax cannot express.
    pub fn fall_back_to_generic(&mut self, op: Op) {
        let name = self.short_name(op.name(self.ir));
        if let Some(before) = self.printer.out.strip_suffix(name.as_bytes()) {
            self.printer.out.truncate(before.len());
        }
        self.generic(op);
    }

    /// An op's name as its own syntax writes it here.
    #[inline]
    pub(in crate::text) fn short_name(&self, name: &'static str) -> &'static str {
        let short = match self.position.default_dialect {
            "" => None,
            dialect => name
                .strip_prefix(dialect)
                .and_then(|rest| rest.strip_prefix('.')),
        };
        short.filter(|short| !short.contains('.')).unwrap_or(name)
    }

    pub(super) fn generic(&mut self, op: Op) {
        if self.is_collecting() {
            return self.find_generic_aliases(op);
        }
        let ir = self.ir;
        self.string(op.name(ir));
        self.write("(");
        self.values(op.operands(ir));
        self.write(")");
        if let successors @ [_, ..] = op.successors(ir) {
            self.write("[");
            self.comma_list(successors.iter().copied(), Self::successor);
            self.write("]");
        }
        if !op.has(ir, OpFlag::Unregistered) {
            self.prop_dict(op, &[]);
        } else if let Some(properties) = op.property(ir, 0) {
            self.write(" <");
            self.attribute(properties);
            self.write(">");
        }
        if let regions @ [_, ..] = op.regions(ir) {
            self.write(" (");
            let style = RegionStyle {
                default_dialect: false,
                ..RegionStyle::DEFAULT.with_empty_entry()
            };
            self.comma_list(regions, |printer, &region| printer.region(region, style));
            self.write(")");
        }
        self.optional_dictionary(op.attribute_dictionary(ir));
        self.write(" : ");
        self.functional_type_of(op);
    }

    /// MLIR looks at the parts of a generic op in this order, which numbers the aliases, and not at
    /// the properties of an unregistered op.
    fn find_generic_aliases(&mut self, op: Op) {
        for &region in op.regions(self.ir) {
            self.region(region, RegionStyle::DEFAULT);
        }
        self.functional_type_of(op);
        self.attr_dict(op, &[]);
    }

    pub(super) fn block_header(&mut self, block: Block) {
        let ir = self.ir;
        self.indent();
        self.successor(block);
        if let arguments @ [_, ..] = block.arguments(ir) {
            self.write("(");
            self.comma_list(arguments.iter().copied(), Self::typed_argument);
            self.write(")");
        }
        self.write(":");
        if self.written.is_some() {
            return self.write("\n");
        }
        let mut predecessors: SmallVec<[Block; 4]> = block.predecessors(ir).collect();
        predecessors.sort_by_key(|&predecessor| self.names.block_number(ir, predecessor));
        match predecessors.len() {
            0 if block.is_entry(ir) => {}
            0 => self.write("  // no predecessors"),
            1 => self.write("  // pred: "),
            count => write!(self, "  // {count} preds: "),
        }
        self.comma_list(predecessors, Self::successor);
        self.write("\n");
    }
}
