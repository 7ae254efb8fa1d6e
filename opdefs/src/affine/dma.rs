//! `affine.dma_start` and `affine.dma_wait`: some memrefs with subscripts, then some counts.

use toy_ir::text::{Delimiter, OpParser, OpPrinter, SyntaxFunctions, UnresolvedOperands};
use toy_ir::{Attr, Ir, Op, OpState, Result, Type, Value};

use super::verify::indices;
use super::{AffineDmaStartOp, AffineDmaWaitOp, AffineValueMap, slots};
use crate::rules::require;

pub(super) const SYNTAX: SyntaxFunctions = SyntaxFunctions { parse, print };

impl AffineDmaStartOp {
    /// The source, the destination and the tag, each with its subscripts.
    #[doc(hidden)]
    pub fn places(self, ir: &Ir) -> [(Value, AffineValueMap); 3] {
        places(ir, *self)
    }

    /// The number of elements, and then the stride and the elements per stride if it has those.
    #[doc(hidden)]
    pub fn counts(self, ir: &Ir) -> &[Value] {
        counts(ir, *self)
    }
}

impl AffineDmaWaitOp {
    /// The tag and its subscripts.
    #[doc(hidden)]
    pub fn tag(self, ir: &Ir) -> (Value, AffineValueMap) {
        let [tag] = places(ir, *self);
        tag
    }

    /// The number of elements.
    #[doc(hidden)]
    pub fn count(self, ir: &Ir) -> Value {
        counts(ir, *self)[0]
    }
}

fn places<const N: usize>(ir: &Ir, op: Op) -> [(Value, AffineValueMap); N] {
    let maps = slots::of(ir, op);
    std::array::from_fn(|index| {
        (
            op.operand(ir, maps[index].inputs.start - 1),
            maps[index].value_map(ir, op),
        )
    })
}

fn counts(ir: &Ir, op: Op) -> &[Value] {
    &op.operands(ir)[slots::of(ir, op).last().map_or(0, |slot| slot.inputs.end)..]
}

fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
    let mut places = Vec::new();
    for name in slots::names(state.kind) {
        let memref = parser.operand()?;
        let (map, inputs) = parser.affine_map_of_operands(Delimiter::Square)?;
        state.set_attribute(
            parser.context(),
            name,
            Attr::affine_map(parser.context(), map),
        );
        places.push((memref, inputs));
        parser.expect(",")?;
    }
    let mut counts = UnresolvedOperands::from_elem(parser.operand()?, 1);
    // As in MLIR, a comma may follow the number of elements even if no strides do.
    if parser.eat(",") {
        counts.extend(parser.operand_list(Delimiter::None)?);
    }
    if places.len() > 1 && !matches!(counts.len(), 1 | 3) {
        return Err(parser.error_at(
            parser.name_location(),
            "expected two stride related operands",
        ));
    }
    parser.attr_dict(state)?;
    parser.expect(":")?;
    let types = parser.type_list()?;
    if types.len() != places.len() {
        let message = if places.len() > 1 {
            "expected three types"
        } else {
            "expected one type"
        };
        return Err(parser.error_at(parser.name_location(), message));
    }
    for ((memref, inputs), ty) in places.into_iter().zip(types) {
        parser.resolve_all(&[memref], ty, state)?;
        parser.resolve_all(&inputs, Type::INDEX, state)?;
    }
    parser.resolve_all(&counts, Type::INDEX, state)
}

fn print(printer: &mut OpPrinter, op: Op) {
    let ir = printer.ir();
    let maps = slots::of(ir, op);
    let memrefs: Vec<Value> = maps
        .iter()
        .map(|slot| op.operand(ir, slot.inputs.start - 1))
        .collect();
    printer.write(" ");
    for (slot, &memref) in maps.iter().zip(&memrefs) {
        printer.value(memref);
        printer.write("[");
        printer.affine_map_of_operands(&slot.map, slot.operands(ir, op));
        printer.write("], ");
    }
    printer.values(counts(ir, op));
    printer.attr_dict(op, &slots::names(op.kind(ir)).collect::<Vec<_>>());
    printer.write(" : ");
    printer.types_of(&memrefs);
}

pub(super) fn verify(ir: &Ir, op: Op) -> Result {
    let (names, maps) = (slots::names(op.kind(ir)), slots::of(ir, op));
    for name in names.clone() {
        let is_map = op
            .attribute(ir, name)
            .is_some_and(|map| map.as_affine_map(ir).is_some());
        require(
            ir,
            op,
            is_map,
            format_args!("requires the affine map attribute '{name}'"),
        )?;
    }
    let (starts, counts) = (op.is::<AffineDmaStartOp>(ir), counts(ir, op));
    let is_complete =
        maps.len() == names.count() && (counts.len() == 1 || starts && counts.len() == 3);
    require(ir, op, is_complete, "incorrect number of operands")?;
    let nouns: &[_] = if starts {
        &[
            ("source", "src index"),
            ("destination", "dst index"),
            ("tag", "tag index"),
        ]
    } else {
        &[("tag", "index")]
    };
    for (slot, (place, index)) in maps.iter().zip(nouns) {
        let ty = op.operand(ir, slot.inputs.start - 1).ty(ir);
        let is_memref = ty.is_memref(ir) && ty.rank(ir).is_some();
        require(
            ir,
            op,
            is_memref,
            format_args!("expected DMA {place} to be of memref type"),
        )?;
        indices(ir, op, slot.operands(ir, op), index)?;
    }
    require(
        ir,
        op,
        counts.iter().all(|count| count.ty(ir) == Type::INDEX),
        "expected the counts to be of index type",
    )
}
