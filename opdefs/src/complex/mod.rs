//! The `complex` dialect: complex numbers.

use toy_ir::text::{CustomParameters, Parser, Printer};
use toy_ir::{Attr, Builder, Folded, Ir, Op, Parameter, Parametric, Result, Type, Verify};

use crate::arith;
use crate::rules::check;

toy_ir::include_td!("src/complex/Dialect.td");

/// Builds the constant `value` of type `ty`: a list of two parts, or whatever `arith` takes.
pub fn materialize(builder: &mut Builder, value: Attr, ty: Type) -> Option<Op> {
    match value.as_array(builder) {
        Some(&[real, imaginary]) => [real, imaginary]
            .iter()
            .all(|it| it.ty(builder) == ty.as_complex(builder))
            .then(|| *ConstantOp::create(builder, ty, value)),
        _ => arith::materialize(builder, value, ty),
    }
}

fn part(ir: &Ir, constant: Attr, index: usize) -> Option<Folded> {
    Some(Folded::Constant(*constant.as_array(ir)?.get(index)?))
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result {
        let Some(&[real, imaginary]) = self.value(ir).as_array(ir) else {
            return Err(self.error(
                ir,
                "requires 'value' to be a complex constant, represented as array of two values",
            ));
        };
        let type_of = |part: Attr| {
            part.ty(ir)
                .filter(|_| part.as_int(ir).is_some() || part.as_float(ir).is_some())
        };
        let Some((real, imaginary)) = type_of(real).zip(type_of(imaginary)) else {
            return Err(self.error(
                ir,
                "requires attribute's elements to be float or integer attributes",
            ));
        };
        let due = self.complex(ir).ty(ir).as_complex(ir).unwrap_or(real);
        let fits = real == due && imaginary == due;
        let [real, imaginary, due] = [real, imaginary, due].map(|ty| ty.display(ir));
        check!(
            ir,
            self,
            fits,
            "requires attribute's element types ('{real}', '{imaginary}') to match the element type of the op's return type ('{due}')"
        );
        Ok(())
    }
}

impl Verify for BitcastOp {
    fn verify(self, ir: &Ir) -> Result {
        let types = [self.operand(ir).ty(ir), self.result(ir).ty(ir)];
        if types[0] == types[1] {
            return Ok(());
        }
        let [from, to] = types.map(|ty| match ty.as_complex(ir) {
            Some(part) => part.bit_width(ir).map(|width| 2 * width),
            None => ty.bit_width(ir),
        });
        check!(
            ir,
            self,
            from.is_some(),
            "operand must be int/float/complex"
        );
        check!(ir, self, to.is_some(), "result must be int/float/complex");
        check!(
            ir,
            self,
            types[0].as_complex(ir).is_some() != types[1].as_complex(ir).is_some(),
            "requires that either input or output has a complex type"
        );
        check!(ir, self, from == to, "casting bitwidths do not match");
        Ok(())
    }
}

impl CustomParameters for NumberAttr {
    fn parse(parser: &mut Parser) -> Result<Vec<Parameter>> {
        let context = parser.context();
        parser.expect("<")?;
        let ty = parser.colon_type()?;
        if !ty.is_float(context) {
            return Err(
                parser.error("element type of the complex attribute must be float like type.")
            );
        }
        let real = Attr::float(context, ty, parser.float()?);
        parser.expect(",")?;
        let imaginary = Attr::float(context, ty, parser.float()?);
        parser.expect(">")?;
        Ok(vec![
            Parameter::Attr(real),
            Parameter::Attr(imaginary),
            Parameter::Type(Type::complex(context, ty)),
        ])
    }

    fn print(printer: &mut Printer, number: &Parametric) {
        let context = printer.context();
        if let &[Parameter::Attr(real), Parameter::Attr(imaginary), _] = number.parameters() {
            printer.write("<:");
            printer.type_list(real.ty(context));
            printer.write(" ");
            printer.comma_list(
                [real, imaginary]
                    .iter()
                    .filter_map(|it| it.as_float(context)),
                Printer::float,
            );
            printer.write(">");
        }
    }
}
