//! Constants and structs.

use toy_ir::text::Directive;
use toy_ir::{Attr, Builder, Context, Ir, Op, Result, Rewritten, Type, Verify, VerifyParameters};

use super::functions::verify_fit;
use super::{CastOp, StructAccessOp, StructCreateOp, StructType};

/// `custom<ConstantType>(ref($value), type($result))`: ` to type`, unless that is the value's type.
pub(super) const CONSTANT_TYPE: Directive = Directive {
    parse: |parser, arguments| {
        let own = arguments
            .attr(0)
            .and_then(|value| value.ty(parser.context()));
        let ty = if parser.eat("to") {
            Some(parser.ty()?)
        } else {
            own
        };
        arguments.add_types(
            1,
            [ty.ok_or_else(|| parser.error("expected dense elements with a type"))?],
        );
        Ok(())
    },
    print: |printer, arguments| {
        let ty = arguments.types(1)[0];
        if arguments
            .attr(0)
            .and_then(|value| value.ty(printer.context()))
            != Some(ty)
        {
            printer.write(" to ");
            printer.ty(ty);
        }
    },
};

impl VerifyParameters for StructType {
    fn verify(self, context: &Context) -> Result<(), String> {
        let is_allowed =
            |field: &Type| field.is_tensor(context) || Self::cast(context, *field).is_some();
        match self.fields(context).iter().find(|field| !is_allowed(field)) {
            Some(field) => Err(format!(
                "the fields of a struct must be tensors or structs, but got '{}'",
                field.display(context)
            )),
            None => Ok(()),
        }
    }
}

impl Verify for StructCreateOp {
    fn verify(self, ir: &Ir) -> Result {
        let fields = StructType::cast(ir, self.output(ir).ty(ir)).map(|ty| ty.fields(ir));
        verify_fit(
            ir,
            *self,
            ("field", "struct"),
            &self.operand_types(ir),
            &fields.unwrap_or_default(),
        )
    }
}

impl StructAccessOp {
    /// A field of a struct that was made from values is one of those.
    pub(super) fn take_field(self, builder: &mut Builder) -> Option<Rewritten> {
        let made = self.input(builder).defined_by::<StructCreateOp>(builder)?;
        let (field, ty) = (
            made.fields(builder)[self.index(builder) as usize],
            self.output(builder).ty(builder),
        );
        let field = if field.ty(builder) == ty {
            field
        } else {
            CastOp::build(builder, ty, field)
        };
        builder.replace_op(*self, [field]);
        Some(Rewritten)
    }
}

impl Verify for StructAccessOp {
    fn verify(self, ir: &Ir) -> Result {
        let fields = StructType::cast(ir, self.input(ir).ty(ir))
            .map(|ty| ty.fields(ir))
            .unwrap_or_default();
        match usize::try_from(self.index(ir))
            .ok()
            .and_then(|index| fields.get(index))
        {
            Some(&field) if field == self.output(ir).ty(ir) => Ok(()),
            Some(field) => Err(self.error(
                ir,
                format_args!("must have the type of its field, '{}'", field.display(ir)),
            )),
            None => Err(self.error(
                ir,
                format_args!(
                    "reads field {} of a struct that has {}",
                    self.index(ir),
                    fields.len()
                ),
            )),
        }
    }
}

/// Checks that `value` is a constant of type `ty`.
pub(super) fn verify_constant(ir: &Ir, op: Op, value: Attr, ty: Type) -> Result {
    let fits = match StructType::cast(ir, ty).map(|ty| ty.fields(ir)) {
        Some(types) => match value.as_array(ir) {
            Some(fields) if fields.len() == types.len() => {
                return fields
                    .iter()
                    .zip(types)
                    .try_for_each(|(&field, ty)| verify_constant(ir, op, field, ty));
            }
            _ => false,
        },
        None => value
            .as_dense(ir)
            .map(|dense| dense.ty())
            .is_some_and(|own| {
                own.is_tensor(ir)
                    && own.element_type(ir) == Some(Type::F64)
                    && (own == ty || ty == Type::unranked_tensor(ir, Type::F64))
            }),
    };
    if fits {
        Ok(())
    } else {
        Err(op.error(
            ir,
            format_args!(
                "has a value that does not fit the type '{}'",
                ty.display(ir)
            ),
        ))
    }
}
