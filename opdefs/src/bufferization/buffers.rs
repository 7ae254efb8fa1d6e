//! Makes the buffers that bufferization needs.

use rustc_hash::FxHashMap;
use toy_ir::{Attr, Builder, Context, DYNAMIC, InsertPoint, Op, OpFoldResult, Result, Type, Value};

use crate::memref::{self, AllocOp, AllocaOp, CopyOp, GetGlobalOp, GlobalOp};
use crate::{arith, scf, tensor};

/// The memref type, with the row-major layout, that has the shape and the elements of a tensor type.
pub fn buffer_type(context: &Context, tensor: Type) -> Type {
    let (element, space) = (
        tensor.element_or_self(context),
        tensor.memory_space(context),
    );
    match tensor.shape(context) {
        Some(shape) => Type::memref_with(context, shape, element, None, space),
        None => Type::unranked_memref(context, element, space),
    }
}

/// Allocates and copies buffers, and keeps one global for each constant.
#[derive(Debug, Default)]
pub struct Buffers {
    alignment: Option<i64>,
    /// The name of the global for a constant in a symbol table.
    globals: FxHashMap<(Op, Attr), Attr>,
    suffix: usize,
}

impl Buffers {
    /// The buffers will be aligned to so many bytes, if that is not 0.
    pub fn new(alignment: i64) -> Self {
        Self {
            alignment: (alignment != 0).then_some(alignment),
            ..Self::default()
        }
    }

    /// A new buffer for a ranked tensor or memref of type `like`. It takes a size for each `?` in the shape.
    pub fn allocate(&self, builder: &mut Builder, like: Type, dynamic_sizes: &[Value]) -> Value {
        let op = AllocOp::create(builder, buffer_type(builder, like), dynamic_sizes, &[]);
        self.align(builder, *op);
        op.result_at(builder, 0)
    }

    /// The same, given every size.
    pub fn allocate_sized(
        &self,
        builder: &mut Builder,
        like: Type,
        sizes: &[OpFoldResult],
    ) -> Value {
        let shape = toy_ir::Shape::from(like.shape(builder).unwrap_or_default());
        let dynamic = sizes
            .iter()
            .zip(shape)
            .filter(|(_, known)| *known == DYNAMIC);
        let dynamic: toy_ir::Values = dynamic
            .map(|(&size, _)| arith::index_value(builder, size))
            .collect();
        self.allocate(builder, like, &dynamic)
    }

    /// A new buffer, with the row-major layout, of the shape of `buffer`.
    pub fn allocate_like(&self, builder: &mut Builder, buffer: Value) -> Value {
        let ty = buffer.ty(builder);
        if ty.rank(builder).is_some() {
            let sizes = tensor::sizes(builder, buffer);
            return self.allocate_sized(builder, ty, &sizes);
        }
        if let Some(cast) = buffer.defined_by::<memref::CastOp>(builder) {
            let ranked = self.allocate_like(builder, cast.source(builder));
            return memref::cast_to(builder, ty, ranked);
        }
        let [zero, one] = [0, 1].map(|number| arith::index(builder, number));
        let rank = memref::RankOp::build(builder, buffer);
        let shape = AllocaOp::build(
            builder,
            Type::memref(builder, &[DYNAMIC], Type::INDEX),
            &[rank],
            &[],
        );
        let count =
            scf::ForOp::create_with(builder, [zero, rank, one], &[one], |builder, dim, count| {
                let size = memref::DimOp::build(builder, buffer, dim);
                memref::StoreOp::create(builder, size, shape, &[dim]);
                [arith::MulIOp::build(builder, count[0], size)]
            });
        let flat = Type::memref_with(
            builder,
            &[DYNAMIC],
            ty.element_or_self(builder),
            None,
            ty.memory_space(builder),
        );
        let flat = self.allocate(builder, flat, &[count.result_at(builder, 0)]);
        memref::ReshapeOp::build(builder, ty, flat, shape)
    }

    /// A new buffer, with the row-major layout, that has the elements of `buffer`.
    pub fn duplicate(&self, builder: &mut Builder, buffer: Value) -> Value {
        let copy = self.allocate_like(builder, buffer);
        CopyOp::create(builder, buffer, copy);
        copy
    }

    /// The buffer as a memref of type `ty`, which takes a copy if its layout may be another.
    pub fn convert(&self, builder: &mut Builder, mut buffer: Value, ty: Type) -> Result<Value> {
        let from = buffer.ty(builder);
        if !memref::can_forget(builder, from, ty) {
            let (sizes, plain) = (tensor::sizes(builder, buffer), buffer_type(builder, ty));
            if ty.rank(builder).is_none()
                || from.rank(builder).is_none()
                || !memref::can_forget(builder, plain, ty)
            {
                let (from, to) = (from.display(builder), ty.display(builder));
                return Err(toy_ir::Diagnostic::error(
                    builder.location(),
                    format_args!("cannot make a '{to}' of a '{from}'"),
                ));
            }
            let copy = self.allocate_sized(builder, plain, &sizes);
            CopyOp::create(builder, buffer, copy);
            buffer = copy;
        }
        Ok(memref::cast_to(builder, ty, buffer))
    }

    /// A buffer that holds the elements attribute `value` of a constant `op`, and that must not be changed.
    pub fn constant(&mut self, builder: &mut Builder, op: Op, value: Attr) -> Result<Value> {
        let ty = buffer_type(builder, op.result_at(builder, 0).ty(builder));
        if !ty.has_static_shape(builder) {
            return Err(op.error(builder, "needs a static shape for its global"));
        }
        let table = op
            .nearest_symbol_table(builder)
            .and_then(|table| Some((table, table.regions(builder).first()?.entry(builder)?)));
        let (table, body) =
            table.ok_or_else(|| op.error(builder, "needs a module for its global"))?;
        let name = match self.globals.get(&(table, value)) {
            Some(&name) => name,
            None => {
                let sizes: Vec<_> = ty
                    .shape(builder)
                    .unwrap_or_default()
                    .iter()
                    .map(i64::to_string)
                    .collect();
                let stem = format!(
                    "__constant_{}x{}",
                    sizes.join("x"),
                    ty.element_or_self(builder).display(builder)
                );
                let name = table.unused_symbol_name(builder, &stem, &mut self.suffix);
                let point = InsertPoint::start(builder, body);
                let builder = &mut builder.at(point);
                let global = GlobalOp::create(builder, name, ty)
                    .with_initial_value(builder, value)
                    .with_constant(builder, true);
                builder.set_visibility(*global, toy_ir::Visibility::Private);
                self.align(builder, *global);
                *self.globals.entry((table, value)).or_insert(name)
            }
        };
        Ok(GetGlobalOp::build(builder, ty, name))
    }

    fn align(&self, builder: &mut Builder, op: Op) {
        let alignment = self
            .alignment
            .map(|bytes| Attr::integer(builder, Type::I64, bytes));
        builder.set_attribute(op, "alignment", alignment);
    }
}
