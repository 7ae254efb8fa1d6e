//! The text of the ops that a format cannot describe.

use toy_ir::affine::AffineMap;
use toy_ir::interfaces::OpAsmOpInterfaceImpl;
use toy_ir::text::{CustomSyntax, Delimiter, OpParser, OpPrinter, SyntaxFunctions, ValueNames};
use toy_ir::{Attr, Builder, DeclaredOp, Ir, Op, OpState, Result, Type, Values};

use super::arithmetic::outer_type;
use super::transfer::{mask_type, minor_identity};
use super::{
    ContractionOp, IteratorType, IteratorTypeAttr, MaskOp, OuterProductOp, Transfer,
    TransferReadOp, VectorScaleOp, YieldOp, dimensions,
};
use crate::arith;
use crate::syntax::{parse_iterator_types, print_header};

pub(super) const TRANSFER_SYNTAX: SyntaxFunctions = SyntaxFunctions {
    parse: parse_transfer,
    print: print_transfer,
};

/// `: type, type`.
fn two_types(parser: &mut OpParser) -> Result<[Type; 2]> {
    let start = parser.location();
    parser.expect(":")?;
    parser.type_list()?[..]
        .try_into()
        .map_err(|_| parser.error_at(start, "requires two types"))
}

fn parse_transfer(parser: &mut OpParser, state: &mut OpState) -> Result {
    let (context, is_read) = (parser.context(), state.kind == TransferReadOp::op_kind());
    let first = parser.operand()?;
    let base_name = if is_read {
        first
    } else {
        parser.expect(",").and_then(|()| parser.operand())?
    };
    let indices = parser.operand_list(Delimiter::Square)?;
    let other = if is_read {
        parser.expect(",").and_then(|()| parser.operand())?
    } else {
        first
    };
    let mask = parser.eat(",").then(|| parser.operand()).transpose()?;
    parser.attr_dict(state)?;
    let (start, mut types) = (parser.location(), two_types(parser)?);
    types.rotate_left(usize::from(!is_read));
    let ([base, vector], element) = (types, types[0].element_or_self(context));
    let rank = base.rank(context).filter(|_| !base.is_vector(context));
    let rank =
        rank.ok_or_else(|| parser.error_at(start, "requires memref or ranked tensor type"))?;
    if !vector.is_vector(context) {
        return Err(parser.error_at(start, "requires vector type"));
    }
    let map = match state.attribute(context, "permutation_map") {
        Some(map) => map.as_affine_map(context).cloned(),
        None if rank == 0 && vector.shape(context) == Some(&[1]) => Some(AffineMap::constant(0)),
        None => dimensions(context, vector)
            .len()
            .checked_sub(dimensions(context, element).len())
            .and_then(|count| minor_identity(rank, count)),
    };
    let map = map.ok_or_else(|| {
        parser.error_at(
            start,
            "expected a custom permutation_map when rank(source) != rank(destination)",
        )
    })?;
    if state.attribute(context, "in_bounds").is_none() {
        state.set_attribute(
            context,
            "in_bounds",
            Attr::array(context, &vec![Attr::FALSE; map.results().len()]),
        );
    }
    let (base_value, other) = (
        parser.resolve(base_name, base)?,
        parser.resolve(other, if is_read { element } else { vector })?,
    );
    let indices = indices
        .into_iter()
        .map(|it| parser.resolve(it, Type::INDEX))
        .collect::<Result<Values>>()?;
    let mask = mask
        .map(|it| parser.resolve(it, mask_type(context, vector, &map)))
        .transpose()?;
    state.set_attribute(context, "permutation_map", Attr::affine_map(context, map));
    if is_read {
        state.set_operand_groups(
            context,
            &[&[base_value], &indices, &[other], mask.as_slice()],
        );
        state.result_types.push(vector);
    } else {
        state.set_operand_groups(
            context,
            &[&[other], &[base_value], &indices, mask.as_slice()],
        );
        state
            .result_types
            .extend(base.is_tensor(context).then_some(base));
    }
    Ok(())
}

fn print_transfer(printer: &mut OpPrinter, op: Op) {
    let ir = printer.ir();
    let Some(transfer) = op.cast::<Transfer>(ir) else {
        return;
    };
    let (base, vector, map) = (transfer.base(ir), transfer.vector(ir), transfer.map(ir));
    let padding = op.cast::<TransferReadOp>(ir).map(|read| read.padding(ir));
    let typed = if padding.is_some() {
        [base, vector]
    } else {
        [vector, base]
    };
    printer.write(" ");
    printer.values(&typed[..if padding.is_some() { 1 } else { 2 }]);
    printer.write("[");
    printer.values(transfer.indices(ir));
    printer.write("]");
    for value in padding.into_iter().chain(transfer.mask(ir)) {
        printer.write(", ");
        printer.value(value);
    }
    let mut elided = vec!["operandSegmentSizes"];
    elided.extend(
        (minor_identity(map.input_count(), map.results().len()).as_ref() == Some(map))
            .then_some("permutation_map"),
    );
    elided.extend((!transfer.in_bounds(ir).contains(&true)).then_some("in_bounds"));
    printer.attr_dict(op, &elided);
    printer.write(" : ");
    printer.types_of(&typed);
}

impl CustomSyntax for OuterProductOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        let operands = parser.operand_list(Delimiter::None)?;
        parser.attr_dict(state)?;
        let [left, right] = two_types(parser)?;
        if !(2..=3).contains(&operands.len()) || !left.is_vector(parser.context()) {
            return Err(parser.error_at(
                state.location,
                "expected 2 or 3 operands, of which the first is a vector",
            ));
        }
        let result = outer_type(parser.context(), left, right);
        state.result_types.push(result);
        parser.resolve_each(
            &operands,
            &[left, right, result][..operands.len()],
            state.location,
            state,
        )
    }

    fn print(self, printer: &mut OpPrinter) {
        let ir = printer.ir();
        printer.write(" ");
        printer.values(self.operands(ir));
        printer.attr_dict(
            *self,
            if self.acc(ir).is_none() {
                &["kind"]
            } else {
                &[]
            },
        );
        printer.write(" : ");
        printer.types_of(&self.operands(ir)[..2]);
    }
}

impl CustomSyntax for ContractionOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        let context = parser.context();
        parse_iterator_types(parser, state, |word| {
            Some(*IteratorTypeAttr::new(
                context,
                IteratorType::from_keyword(word)?,
            ))
        })?;
        let operands = parser.operand_list_of(3, Delimiter::None)?;
        parser.attr_dict(state)?;
        parser.expect(":")?;
        // Any further types mean nothing.
        let [left, right, ..] = parser.type_list()?[..] else {
            return Err(parser.error_at(state.location, "requires two types"));
        };
        parser.expect("into")?;
        let result = parser.ty()?;
        state.result_types.push(result);
        parser.resolve_each(&operands, &[left, right, result], state.location, state)
    }

    fn print(self, printer: &mut OpPrinter) {
        const HEADER: [&str; 3] = ["indexing_maps", "iterator_types", "kind"];
        let ir = printer.ir();
        print_header(printer, *self, &HEADER, |kind| {
            Some(IteratorTypeAttr::cast(ir, kind)?.value(ir).keyword())
        });
        printer.write(" ");
        printer.values(self.operands(ir));
        printer.attr_dict(*self, &HEADER);
        printer.write(" : ");
        printer.types_of(&self.operands(ir)[..2]);
        printer.write(" into ");
        printer.types_of(&[self.result(ir)]);
    }
}

impl CustomSyntax for MaskOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        let (operands, region) = (parser.operand_list(Delimiter::None)?, parser.region(&[])?);
        let ir = parser.ir();
        let body = region.entry(ir).unwrap_or_else(|| ir.append_block(region));
        if body.terminator(ir).is_none() {
            let results: Values = body
                .last_op(ir)
                .into_iter()
                .flat_map(|op| op.results(ir))
                .collect();
            YieldOp::create(
                &mut Builder::new(ir).locate(state.location).at_end(body),
                &results,
            );
        }
        state.regions.push(region);
        parser.attr_dict(state)?;
        let mut types = vec![parser.colon_type()?];
        state.result_types = parser.optional_arrow_type_list()?;
        types.extend(state.result_types.first().filter(|_| operands.len() > 1));
        parser.resolve_each(&operands, &types, state.location, state)
    }

    fn print(self, printer: &mut OpPrinter) {
        let ir = printer.ir();
        printer.write(" ");
        printer.values(self.operands(ir));
        printer.write(" { ");
        printer.custom_or_generic(self.masked_op(ir).unwrap_or(self.end(ir)));
        printer.write(" }");
        printer.attr_dict(*self, &[]);
        printer.write(" : ");
        printer.types_of(&[self.mask(ir)]);
        printer.optional_arrow_type_list(self.result_types(ir));
    }
}

impl OpAsmOpInterfaceImpl for arith::MulIOp {
    /// A multiple of `vector.vscale` is named as in `%c4_vscale`.
    fn name_results(self, ir: &Ir, names: &mut ValueNames) {
        for (scale, factor) in [(self.lhs(ir), self.rhs(ir)), (self.rhs(ir), self.lhs(ir))] {
            if scale.defined_by::<VectorScaleOp>(ir).is_some()
                && let Some(factor) = arith::constant_i64(ir, factor)
            {
                names.set(self.result(ir), format_args!("c{factor}_vscale"));
            }
        }
    }
}
