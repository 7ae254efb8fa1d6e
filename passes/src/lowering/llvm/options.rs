//! The settings that a pass gives to the type converter and to all patterns.

use toy_ir::{Attr, Context, Diagnostic, Ir, Op, Result, Type};
use toy_opdefs::llvm;

use super::{State, spill, types};
use crate::{Conversion, Legality, PassRun};

/// How to lower. The default is MLIR's ABI on a 64-bit machine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    /// What `index` becomes. Addresses and numbers of bytes have 64 bits whatever it is.
    pub(crate) index: Type,
    /// Whether every function takes and returns a memref as one pointer.
    pub(crate) bare_pointers: bool,
    /// Whether heap buffers come from `aligned_alloc`.
    pub(crate) aligned_alloc: bool,
    /// Whether the user supplies the functions that allocate and free.
    pub(crate) generic_functions: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self::with_index_bitwidth(0)
    }
}

impl Options {
    pub(crate) fn check_index_bitwidth(bits: u32) -> Result<(), String> {
        match bits {
            0 | 8 | 16 | 32 | 64 => Ok(()),
            _ => Err("'index-bitwidth' must be 0, 8, 16, 32 or 64".to_owned()),
        }
    }

    /// For a number that [`Self::check_index_bitwidth`] accepts.
    pub(crate) fn with_index_bitwidth(bits: u32) -> Self {
        Self {
            index: match bits {
                8 => Type::I8,
                16 => Type::I16,
                32 => Type::I32,
                _ => Type::I64,
            },
            bare_pointers: false,
            aligned_alloc: false,
            generic_functions: false,
        }
    }

    pub(crate) fn index_bitwidth(self, context: &Context) -> u32 {
        self.index.int_width(context).unwrap_or(64)
    }

    pub(crate) fn has_narrow_index(self) -> bool {
        self.index != Type::I64
    }

    pub(crate) fn greatest_index(self, context: &Context) -> i64 {
        i64::MAX >> (64 - self.index_bitwidth(context))
    }

    /// Whether an index, read as signed, can be `number`.
    pub(crate) fn fits(self, context: &Context, number: i128) -> bool {
        let greatest = i128::from(self.greatest_index(context));
        (-greatest - 1..=greatest).contains(&number)
    }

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
            self.aim(&mut conversion);
            populate(&mut conversion);
            conversion
        });
        conversion.apply_with(ir, op, &mut State::new(self))?;
        spill::finish(ir, op, self.index)?;
        self.check_constants(ir, op)
    }

    /// Makes `llvm` the target of `conversion`, and converts types to it.
    pub(super) fn aim(self, conversion: &mut Conversion<State>) {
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
