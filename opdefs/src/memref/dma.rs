//! The syntax and the rules of transfers. `memref.dma_start` has one flat list of operands, which
//! only the ranks of its memrefs divide.

use toy_ir::text::{CustomSyntax, Delimiter, OpParser, OpPrinter};
use toy_ir::{Ir, OpState, Result, Type, Value, Verify};

use super::{DmaStartOp, DmaWaitOp, shape_of};

/// Takes a memref and its indices off the front of `operands`.
fn take_element<'a>(ir: &Ir, operands: &mut &'a [Value]) -> Option<(Value, &'a [Value])> {
    let memref = *operands.split_off_first()?;
    Some((memref, operands.split_off(..shape_of(ir, memref).len())?))
}

impl CustomSyntax for DmaStartOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        let element = |parser: &mut OpParser| -> Result<_> {
            Ok((parser.operand()?, parser.operand_list(Delimiter::Square)?))
        };
        let source = element(parser)?;
        parser.expect(",")?;
        let mut target = element(parser)?;
        parser.expect(",")?;
        target.1.push(parser.operand()?);
        parser.expect(",")?;
        let mut tag = element(parser)?;
        if parser.eat(",") {
            let strides = parser.operand_list(Delimiter::None)?;
            if strides.len() != 2 {
                return Err(parser.error_at(
                    parser.name_location(),
                    "expected two stride related operands",
                ));
            }
            tag.1.extend(strides);
        }
        parser.attr_dict(state)?;
        parser.expect(":")?;
        let types = parser.type_list()?;
        if types.len() != 3 {
            return Err(parser.error_at(parser.name_location(), "fewer/more types expected"));
        }
        for ((memref, indices), ty) in [source, target, tag].into_iter().zip(types) {
            parser.resolve_all(&[memref], ty, state)?;
            parser.resolve_all(&indices, Type::INDEX, state)?;
        }
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter) {
        let ir = printer.ir();
        let mut rest = self.operands(ir);
        let mut memrefs = Vec::new();
        // How many plain operands follow each element: the count, and then any strides.
        for (separator, following) in [(" ", 0), (", ", 1), (", ", 2)] {
            let Some((memref, indices)) = take_element(ir, &mut rest) else {
                break;
            };
            memrefs.push(memref);
            printer.write(separator);
            printer.value(memref);
            printer.write("[");
            printer.values(indices);
            printer.write("]");
            for &operand in rest.split_off(..following).unwrap_or_default() {
                printer.write(", ");
                printer.value(operand);
            }
        }
        printer.attr_dict(*self, &[]);
        printer.write(" : ");
        printer.types_of(&memrefs);
    }
}

impl Verify for DmaStartOp {
    fn verify(self, ir: &Ir) -> Result {
        let operands = self.operands(ir);
        let fail = |message: &str| Err(self.error(ir, message));
        let are_indices = |values: &[Value]| values.iter().all(|value| value.ty(ir) == Type::INDEX);
        let mut needed = 4;
        if operands.len() < needed {
            return fail("expected at least 4 operands");
        }
        let mut rest = operands;
        for (role, count_follows) in [("source", false), ("destination", true), ("tag", false)] {
            let ty = rest[0].ty(ir);
            let Some(rank) = ty.rank(ir).filter(|_| ty.is_memref(ir)) else {
                return fail(&format!("expected {role} to be of memref type"));
            };
            needed += rank;
            if operands.len() < needed {
                return fail(&format!("expected at least {needed} operands"));
            }
            if !take_element(ir, &mut rest).is_some_and(|(_, indices)| are_indices(indices)) {
                return fail(&format!("expected {role} indices to be of index type"));
            }
            if count_follows && !rest.split_off(..1).is_some_and(are_indices) {
                return fail("expected num elements to be of index type");
            }
        }
        match rest.len() {
            0 | 2 if are_indices(rest) => Ok(()),
            2 => fail("expected stride and num elements per stride to be of type index"),
            _ => fail("incorrect number of operands"),
        }
    }
}

impl Verify for DmaWaitOp {
    fn verify(self, ir: &Ir) -> Result {
        let (rank, given) = (
            shape_of(ir, self.tag_mem_ref(ir)).len(),
            self.tag_indices(ir).len(),
        );
        if given != rank {
            let rule =
                "expected tagIndices to have the same number of elements as the tagMemRef rank";
            return Err(self.error(ir, format!("{rule}, expected {rank}, but got {given}")));
        }
        Ok(())
    }
}
