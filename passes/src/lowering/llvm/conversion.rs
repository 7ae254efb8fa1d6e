//! Sets up a conversion to `llvm`, runs it, and checks the result.

use toy_ir::{Attr, Context, Diagnostic, Ir, Op, Result, Type};
use toy_opdefs::llvm;

use super::{Options, State, spill, types};
use crate::{Conversion, Legality, PassRun};

/// Makes `llvm` the target of `conversion`, and converts types to it.
pub fn target(mut conversion: Conversion<State>) -> Conversion<State> {
    Options::default().set_target(&mut conversion);
    conversion.then(|ir, op| spill::finish(ir, op, Options::default().index));
    conversion
}

/// The body of a pass without options that applies the patterns that `populate` adds.
pub(crate) fn run(
    ir: &mut Ir,
    op: Op,
    run: &mut PassRun,
    populate: impl FnOnce(&mut Conversion<State>),
) -> Result {
    Options::default().run(ir, op, run, populate)
}

impl Options {
    /// The body of a pass that applies the patterns that `populate` adds.
    pub(crate) fn run(
        self,
        ir: &mut Ir,
        op: Op,
        run: &mut PassRun,
        populate: impl FnOnce(&mut Conversion<State>),
    ) -> Result {
        let conversion = run.prepared(|| {
            let mut conversion = Conversion::partial();
            self.set_target(&mut conversion);
            populate(&mut conversion);
            conversion
        });
        conversion.apply_with(ir, op, &mut State::new(self))?;
        spill::finish(ir, op, self.index)?;
        self.check_constants(ir, op)
    }

    /// Makes `llvm` the target of `conversion`, and converts types to it.
    fn set_target(self, conversion: &mut Conversion<State>) {
        conversion
            .mark_dialect(llvm::dialect(), Legality::Legal)
            .convert_types(move |context, ty| self.convert_type(context, ty))
            .explain_types(types::obstacle);
    }

    /// Lowerings write their sizes, strides and offsets as `index` attributes, as the program does its
    /// own. So this one check finds every number that a narrow index would cut short.
    fn check_constants(self, ir: &Ir, root: Op) -> Result {
        if !self.has_narrow_index() {
            return Ok(());
        }
        let is_narrowed = |op: &Op| {
            let constant = op.cast::<llvm::ConstantOp>(ir);
            op.is::<llvm::GlobalOp>(ir) || constant.is_some_and(|it| it.res(ir).ty(ir) != Type::I64)
        };
        for op in root.walk(ir).filter(is_narrowed) {
            let value = op.attribute(ir, "value");
            if let Some(number) = value.and_then(|value| self.misfit(ir, value)) {
                let bits = self.index_bitwidth(ir);
                let message = format!("the index {number} does not fit in {bits} bits");
                return Err(Diagnostic::error(op.location(ir), message));
            }
        }
        Ok(())
    }

    /// The first index in `value` that does not fit.
    fn misfit(self, context: &Context, value: Attr) -> Option<i64> {
        let own = |value: Attr| {
            let number = value.as_i64(context)?;
            (value.ty(context) == Some(Type::INDEX) && !self.fits(context, number.into()))
                .then_some(number)
        };
        match value.as_dense(context) {
            None => own(value),
            Some(elements) if elements.ty().element_or_self(context) != Type::INDEX => None,
            Some(elements) => match elements.splat_value(context) {
                Some(value) => own(value),
                None => elements.attrs(context).find_map(own),
            },
        }
    }
}
