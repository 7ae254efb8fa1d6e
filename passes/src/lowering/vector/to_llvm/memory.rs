//! Lowers the accesses to memory, a row at a time.

use toy_ir::{Builder, DeclaredOp, Op, OpFoldResult, Result, Type, Value, Values};
use toy_opdefs::llvm;
use toy_opdefs::vector::{
    CompressStoreOp, ExpandLoadOp, GatherOp, LoadOp, MaskedLoadOp, MaskedStoreOp, ScatterOp,
    StoreOp, TypeCastOp,
};

use super::build::{add, create};
use crate::Conversion;
use crate::lowering::elementwise::result_type;
use crate::lowering::llvm::{LlvmConverter, MemRefDescriptor, State};
use crate::lowering::memref::address;
use crate::lowering::vector::build::{element, one};
use crate::lowering::vector::rows::{by_rows, has_several_rows, parts};

pub(super) fn populate(conversion: &mut Conversion<State>) {
    /// `lower` gets the access and the converted vector operands, and gives the row that is read.
    fn access<T: DeclaredOp + 'static>(
        conversion: &mut Conversion<State>,
        lower: fn(&mut Builder, &Access, &[Value]) -> Option<Value>,
    ) {
        conversion.add(move |builder, converter, op: T| {
            super::build::check(builder, op.op())?;
            if has_several_rows(builder, op.op()) {
                let values = by_rows(builder, op.op())?;
                builder.replace_op(op.op(), values);
                return Ok(());
            }
            let (access, vectors) = Access::new(builder, converter, op.op())?;
            let row = lower(builder, &access, &vectors).map(|row| access.narrow(builder, row));
            converter.replace(builder, op.op(), row);
            Ok(())
        });
    }
    access::<LoadOp>(conversion, |builder, it, _| {
        let load = llvm::LoadOp::create(builder, it.stored, it.address)
            .with_alignment(builder, it.alignment);
        Some(
            load.with_nontemporal(builder, it.is_nontemporal)
                .result_at(builder, 0),
        )
    });
    access::<StoreOp>(conversion, |builder, it, vectors| {
        let row = it.widen(builder, vectors[0]);
        llvm::StoreOp::create(builder, row, it.address)
            .with_alignment(builder, it.alignment)
            .with_nontemporal(builder, it.is_nontemporal);
        None
    });
    access::<MaskedLoadOp>(conversion, |builder, it, vectors| {
        let others = it.widen(builder, vectors[1]);
        Some(llvm::MaskedLoadOp::build(
            builder,
            it.stored,
            it.address,
            vectors[0],
            Some(others),
            it.alignment,
        ))
    });
    access::<MaskedStoreOp>(conversion, |builder, it, vectors| {
        let row = it.widen(builder, vectors[1]);
        llvm::MaskedStoreOp::create(builder, row, it.address, vectors[0], it.alignment);
        None
    });
    access::<ExpandLoadOp>(conversion, |builder, it, vectors| {
        let others = it.widen(builder, vectors[1]);
        Some(create(
            builder,
            llvm::MaskedExpandLoad::op_kind(),
            it.stored,
            &[it.address, vectors[0], others],
        ))
    });
    access::<CompressStoreOp>(conversion, |builder, it, vectors| {
        let row = it.widen(builder, vectors[1]);
        llvm::MaskedCompressStore::create(builder, row, it.address, vectors[0]);
        None
    });
    access::<GatherOp>(conversion, |builder, it, vectors| {
        let (places, others) = (
            it.places(builder, vectors[0]),
            it.widen(builder, vectors[2]),
        );
        Some(llvm::MaskedGather::build(
            builder,
            it.stored,
            places,
            vectors[1],
            Some(others),
            it.alignment,
        ))
    });
    access::<ScatterOp>(conversion, |builder, it, vectors| {
        let (places, row) = (
            it.places(builder, vectors[0]),
            it.widen(builder, vectors[2]),
        );
        llvm::MaskedScatter::create(builder, row, places, vectors[1], it.alignment);
        None
    });
    add(conversion, type_cast);
}

struct Access {
    address: Value,
    /// The type of the row, and the one that it has in memory, where each element fills whole bytes.
    row: Type,
    stored: Type,
    alignment: i64,
    is_nontemporal: bool,
}

impl Access {
    fn new(builder: &mut Builder, converter: &mut LlvmConverter, op: Op) -> Result<(Self, Values)> {
        let (base, vector) = parts(builder, op);
        let (memref, row) = (
            op.operand(builder, base),
            converter.convert_type(builder, vector.ty(builder))?,
        );
        let (strides, _) = memref
            .ty(builder)
            .strides_and_offset(builder)
            .unwrap_or_default();
        let is_whole = element(builder, memref).is_vector(builder);
        if strides.last().is_some_and(|&stride| stride != 1)
            && !op.is::<LoadOp>(builder)
            && !op.is::<StoreOp>(builder)
        {
            return Err(builder.error("the last stride of its memref is not 1"));
        }
        let scalar = converter.convert_type(builder, element(builder, vector))?;
        let bits = scalar
            .bit_width(builder)
            .unwrap_or(64)
            .next_power_of_two()
            .max(8);
        let is_narrow = !is_whole && scalar.is_integer(builder);
        let stored = if is_narrow {
            row.with_element_type(builder, Type::integer(builder, bits))
        } else {
            row
        };
        let operands = Values::from(converter.operands());
        let vectors = op
            .operands(builder)
            .iter()
            .zip(&operands)
            .filter(|it| it.0.ty(builder).is_vector(builder))
            .map(|it| *it.1)
            .collect();
        let address = address(
            builder,
            converter,
            memref,
            &operands[base + 1..][..strides.len()],
        )?;
        let alignment = op
            .attribute(builder, "alignment")
            .and_then(|it| it.as_i64(builder))
            .unwrap_or(i64::from(bits / 8).min(8));
        let is_nontemporal = op.attribute(builder, "nontemporal") == Some(toy_ir::Attr::TRUE);
        Ok((
            Self {
                address,
                row,
                stored,
                alignment,
                is_nontemporal,
            },
            vectors,
        ))
    }

    fn widen(&self, builder: &mut Builder, row: Value) -> Value {
        if self.row == self.stored {
            row
        } else {
            llvm::ZExtOp::build(builder, self.stored, row)
        }
    }

    fn narrow(&self, builder: &mut Builder, stored: Value) -> Value {
        if self.row == self.stored {
            stored
        } else {
            llvm::TruncOp::build(builder, self.row, stored)
        }
    }

    /// The addresses of the elements that lie so far from the first.
    fn places(&self, builder: &mut Builder, offsets: Value) -> Value {
        let element = self.stored.element_or_self(builder);
        let places = llvm::element_pointer(
            builder,
            self.address,
            element,
            &[OpFoldResult::Dynamic(offsets)],
        )
        .res(builder);
        let ty = self
            .row
            .with_element_type(builder, self.address.ty(builder));
        builder.set_type(places, ty);
        places
    }
}

fn type_cast(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: TypeCastOp,
) -> Result<Values> {
    let (ty, result) = (
        result_type(builder, converter, *op)?,
        op.result(builder).ty(builder),
    );
    let is_packed = |memref: Value| {
        let row = element(builder, memref);
        let bits = row
            .element_or_self(builder)
            .bit_width(builder)
            .unwrap_or(64);
        row.shape(builder)
            .and_then(<[i64]>::last)
            .is_none_or(|&lanes| {
                (lanes as u64).is_power_of_two() && bits.is_power_of_two() && bits >= 8
            })
    };
    if !is_packed(op.memref(builder)) || !is_packed(op.result(builder)) {
        return Err(builder
            .error("LLVM pads such vectors in memory, so the elements would be in other places"));
    }
    let source = MemRefDescriptor(converter.adaptor(builder, op).memref());
    let start = [
        source.allocated(builder),
        source.aligned(builder),
        llvm::index(builder, 0),
    ];
    let (sizes, strides) = (
        result.shape(builder).unwrap_or_default().to_vec(),
        result.strides_and_offset(builder).unwrap_or_default().0,
    );
    let [sizes, strides] = [&sizes[..], &strides].map(|numbers| {
        numbers
            .iter()
            .map(|&it| llvm::index(builder, it))
            .collect::<Values>()
    });
    one(MemRefDescriptor::new(builder, ty, start, &sizes, &strides).0)
}
