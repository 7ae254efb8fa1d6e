//! Address arithmetic, and the rules of atomic access.

use toy_ir::{Ir, Op, OpFoldResult, Result, Type, Verify};

use super::AtomicOrdering::{self, AcqRel, Acquire, NotAtomic, Release, Unordered};
use super::verify;
use super::{
    ArrayType, AtomicBinOp, AtomicCmpXchgOp, AtomicRMWOp, GEPOp, LoadOp, PointerType, StoreOp,
    StructType, is_sized, part_type,
};
use crate::rules::require;

/// In `rawConstantIndices`, the place of an operand.
pub(super) const DYNAMIC_INDEX: i32 = i32::MIN;

impl GEPOp {
    /// Its indices, in order. Operands are read as signed.
    pub fn indices(self, ir: &Ir) -> impl Iterator<Item = OpFoldResult> {
        let mut dynamic = self.dynamic_indices(ir).iter().copied();
        self.raw_constant_indices(ir)
            .iter()
            .filter_map(move |&index| match index {
                DYNAMIC_INDEX => dynamic.next().map(OpFoldResult::Dynamic),
                _ => Some(OpFoldResult::Static(index.into())),
            })
    }
}

impl Verify for GEPOp {
    fn verify(self, ir: &Ir) -> Result {
        let places = self
            .raw_constant_indices(ir)
            .iter()
            .filter(|&&raw| raw == DYNAMIC_INDEX);
        let holds = places.count() == self.dynamic_indices(ir).len();
        let message = "expected as many dynamic indices as specified in 'rawConstantIndices'";
        require(ir, *self, holds, message)?;
        let result = self.res(ir).ty(ir);
        let types = ir.types_of(self.operands(ir));
        let mut vectors = types.iter().filter(|ty| ty.is_vector(ir)).peekable();
        let holds = vectors.peek().is_some() == result.is_vector(ir)
            && vectors.all(|&ty| verify::have_same_lanes(ir, ty, result));
        let message = "must give one address, or one for each lane of its vector operands";
        require(ir, *self, holds, message)?;
        let mut ty = self.elem_type(ir);
        require(
            ir,
            *self,
            is_sized(ir, ty),
            "needs an element type that has a size",
        )?;
        for (number, index) in self.indices(ir).enumerate().skip(1) {
            ty = step_into(ir, ty, index, number).map_err(|message| self.error(ir, message))?;
        }
        Ok(())
    }
}

fn step_into(ir: &Ir, ty: Type, index: OpFoldResult, number: usize) -> Result<Type, String> {
    if let Some(array) = ArrayType::cast(ir, ty) {
        return Ok(array.element(ir));
    }
    match (StructType::cast(ir, ty), index) {
        (Some(_), OpFoldResult::Static(field)) => part_type(ir, ty, field)
            .ok_or_else(|| format!("index {number} indexing a struct is out of bounds")),
        (Some(_), _) => Err(format!(
            "expected index {number} indexing a struct to be constant"
        )),
        (None, _) => ty.element_type(ir).ok_or_else(|| {
            format!(
                "type '{}' cannot be indexed (index #{number})",
                ty.display(ir)
            )
        }),
    }
}

fn verify_atomic_type(ir: &Ir, op: Op, ty: Type) -> Result {
    let width = ty.element_or_self(ir).bit_width(ir);
    let holds = PointerType::cast(ir, ty).is_some()
        || width.is_some_and(|width| width >= 8 && width.is_power_of_two());
    let ty = ty.display(ir);
    require(
        ir,
        op,
        holds,
        format_args!("unsupported type '{ty}' for atomic access"),
    )
}

/// What a load or a store says about its access.
struct Access {
    ty: Type,
    ordering: AtomicOrdering,
    alignment: Option<i64>,
    has_scope: bool,
}

impl Access {
    fn verify(self, ir: &Ir, op: Op, forbidden: AtomicOrdering) -> Result {
        verify::alignment(ir, op, self.alignment)?;
        let ordering = self.ordering;
        if ordering == NotAtomic {
            let message = "expected syncscope to be null for non-atomic access";
            return require(ir, op, !self.has_scope, message);
        }
        verify_atomic_type(ir, op, self.ty)?;
        let holds = ordering != forbidden && ordering != AcqRel;
        require(
            ir,
            op,
            holds,
            format_args!("unsupported ordering '{ordering}'"),
        )?;
        require(
            ir,
            op,
            self.alignment.is_some(),
            "expected alignment for atomic access",
        )
    }
}

impl Verify for LoadOp {
    fn verify(self, ir: &Ir) -> Result {
        let access = Access {
            ty: self.res(ir).ty(ir),
            ordering: self.ordering(ir),
            alignment: self.alignment(ir),
            has_scope: self.syncscope(ir).is_some(),
        };
        access.verify(ir, *self, Release)
    }
}

impl Verify for StoreOp {
    fn verify(self, ir: &Ir) -> Result {
        let access = Access {
            ty: self.value(ir).ty(ir),
            ordering: self.ordering(ir),
            alignment: self.alignment(ir),
            has_scope: self.syncscope(ir).is_some(),
        };
        access.verify(ir, *self, Acquire)
    }
}

fn is_monotonic(ordering: AtomicOrdering) -> bool {
    !matches!(ordering, NotAtomic | Unordered)
}

impl Verify for AtomicRMWOp {
    fn verify(self, ir: &Ir) -> Result {
        use AtomicBinOp::{Fadd, Fmax, Fmaximum, Fmin, Fminimum, Fsub, Xchg};
        let ty = self.val(ir).ty(ir);
        match self.bin_op(ir) {
            Xchg => {}
            Fadd | Fsub | Fmax | Fmin | Fmaximum | Fminimum => {
                let is_float = ty.element_or_self(ir).is_float(ir);
                require(ir, *self, is_float, "expected LLVM IR floating point type")?;
            }
            _ => require(
                ir,
                *self,
                ty.is_integer(ir),
                "expected LLVM IR integer type",
            )?,
        }
        verify_atomic_type(ir, *self, ty)?;
        verify::alignment(ir, *self, self.alignment(ir))?;
        let message = "expected at least 'monotonic' ordering";
        require(ir, *self, is_monotonic(self.ordering(ir)), message)
    }
}

impl Verify for AtomicCmpXchgOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_atomic_type(ir, *self, self.val(ir).ty(ir))?;
        verify::alignment(ir, *self, self.alignment(ir))?;
        let (success, failure) = (self.success_ordering(ir), self.failure_ordering(ir));
        let holds = is_monotonic(success) && is_monotonic(failure);
        require(ir, *self, holds, "ordering must be at least 'monotonic'")?;
        let message = "failure ordering cannot be 'release' or 'acq_rel'";
        require(ir, *self, !matches!(failure, Release | AcqRel), message)
    }
}
