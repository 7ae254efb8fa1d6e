//! `linalg.pack` and `linalg.unpack`: their rules, and their loops.

use toy_ir::{Builder, DYNAMIC, Ir, Op, OpFoldResult, Result, Shape, Type, Value, Values, Verify};

use super::{PackOp, UnPackOp};
use crate::bufferization::{BufferizableOpInterfaceImpl, Buffers, TensorUse, fill};
use crate::memref::LoadOp;
use crate::rules::plain_error;
use crate::shaped::{Dims, Extents, count_dynamic, distinct_dims, shape_of};
use crate::{arith, scf, tensor};

/// How a packed tensor holds the elements of a plain one.
#[derive(PartialEq)]
pub(super) struct Tiling {
    /// For each outer dimension, the plain dimension whose tiles it counts.
    pub(super) outer: Dims,
    /// For each dimension of a tile, the plain dimension that it lies along.
    pub(super) inner: Dims,
    pub(super) sizes: Extents,
}

impl Tiling {
    /// The tiling of an op whose plain tensor has this rank, or why it has none.
    pub(super) fn of(ir: &Ir, op: Op, rank: usize) -> Result<Self, &'static str> {
        let list = |name| {
            op.attribute(ir, name)
                .and_then(|it| it.as_i64_array(ir))
                .unwrap_or_default()
        };
        let (order, numbers) = (list("outer_dims_perm"), list("static_inner_tiles"));
        let operands = op.operand_group(ir, op.kind(ir).decl().operands.len() - 1);
        let sizes = OpFoldResult::list(numbers, operands);
        if sizes
            .iter()
            .any(|size| size.constant(ir).is_some_and(|size| size <= 0))
        {
            return Err("invalid zero tile factor");
        }
        let inner =
            distinct_dims(list("inner_dims_pos"), rank).ok_or("invalid inner_dims_pos vector")?;
        let outer = distinct_dims(order, rank).ok_or("invalid outer_dims_perm vector")?;
        if ![0, rank].contains(&outer.len()) {
            return Err("outer_dims_perm must be a permutation or empty");
        } else if numbers.len() != inner.len() || count_dynamic(numbers) != operands.len() {
            return Err("tiling factors must equal the number of dimensions to tile");
        }
        Ok(Self {
            outer: if outer.is_empty() {
                (0..rank).collect()
            } else {
                outer
            },
            inner,
            sizes,
        })
    }

    /// The position among the tile's dimensions of a plain one, if that is cut.
    fn cut(&self, dim: usize) -> Option<usize> {
        self.inner.iter().position(|&it| it == dim)
    }
}

fn verify_tiling(ir: &Ir, op: Op, plain: Value, packed: Value, may_pad: bool) -> Result {
    let tiling = Tiling::of(ir, op, shape_of(ir, plain).len())
        .map_err(|message| plain_error(ir, op, message))?;
    verify_types(ir, op, &tiling, [plain.ty(ir), packed.ty(ir)], may_pad)
}

/// Checks that the tiling takes a tensor of the first type to one of the second.
pub(super) fn verify_types(
    ir: &Ir,
    op: Op,
    tiling: &Tiling,
    [plain, packed]: [Type; 2],
    may_pad: bool,
) -> Result {
    let [shape, found] = [plain, packed].map(|ty| ty.shape(ir).unwrap_or_default());
    let fault = |message: String| Err(plain_error(ir, op, message));
    let rank = shape.len() + tiling.inner.len();
    if found.len() != rank {
        return fault(format!(
            "packed rank != (unpacked rank + num tiling factors), got {} != {rank}",
            found.len()
        ));
    }
    let tiles = &found[shape.len()..];
    if tiling
        .sizes
        .iter()
        .zip(tiles)
        .any(|(size, &found)| match size {
            OpFoldResult::Static(size) => *size != found,
            OpFoldResult::Dynamic(_) => found != DYNAMIC && size.constant(ir) != Some(found),
        })
    {
        return fault("mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type".into());
    }
    let count = |&dim: &usize| match tiling.cut(dim).map(|cut| tiles[cut]) {
        Some(tile) if tile <= 0 || shape[dim] == DYNAMIC => DYNAMIC,
        tile => num_integer::div_ceil(shape[dim], tile.unwrap_or(1)),
    };
    let due: Shape = tiling
        .outer
        .iter()
        .map(count)
        .chain(tiles.iter().copied())
        .collect();
    let due = plain.with_shape(ir, &due);
    if !Type::compatible_shapes(ir, &[due, packed])
        || due.element_type(ir) != packed.element_type(ir)
    {
        return fault(format!(
            "expected '{}' for the packed domain value, got '{}'",
            due.display(ir),
            packed.display(ir)
        ));
    }
    let is_partial = |(&dim, size): (&usize, &OpFoldResult)| {
        shape[dim] != DYNAMIC && size.constant(ir).is_some_and(|it| shape[dim] % it != 0)
    };
    if !may_pad && tiling.inner.iter().zip(&tiling.sizes).any(is_partial) {
        return Err(op.error(ir, "invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set"));
    }
    Ok(())
}

impl Verify for PackOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_tiling(
            ir,
            *self,
            self.source(ir),
            self.dest(ir),
            self.padding_value(ir).is_some(),
        )?;
        let due = self.source(ir).ty(ir).element_or_self(ir);
        let found = self.padding_value(ir).map_or(due, |it| it.ty(ir));
        crate::rules::check!(
            ir,
            self,
            found == due,
            "expected padding_value has '{}' but got: '{}'",
            due.display(ir),
            found.display(ir)
        );
        Ok(())
    }
}

impl Verify for UnPackOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_tiling(ir, *self, self.dest(ir), self.source(ir), true)
    }
}

fn tensor_use(ir: &Ir, op: Op, operand: usize) -> TensorUse {
    if operand == 0 {
        TensorUse::read()
    } else {
        TensorUse::destination(op.result_at(ir, 0), false)
    }
}

fn tiling(builder: &mut Builder, op: Op, plain: Value) -> Result<(Tiling, Values)> {
    let tiling = Tiling::of(builder, op, shape_of(builder, plain).len())
        .map_err(|it| op.error(builder, it))?;
    let sizes = tiling
        .sizes
        .iter()
        .map(|&size| arith::index_value(builder, size))
        .collect();
    Ok((tiling, sizes))
}

impl BufferizableOpInterfaceImpl for PackOp {
    fn tensor_use(self, ir: &Ir, operand: usize) -> TensorUse {
        tensor_use(ir, *self, operand)
    }

    fn bufferize(self, builder: &mut Builder, _: &mut Buffers) -> Result<Values> {
        let (source, dest) = (self.source(builder), self.dest(builder));
        let ((tiling, tiles), bounds) = (
            tiling(builder, *self, source)?,
            tensor::sizes(builder, source),
        );
        fill(builder, dest, |builder, at| {
            let (outer, inner) = at.split_at(bounds.len());
            let (mut indices, mut is_inside) =
                (Values::from(outer), arith::integer(builder, Type::I1, 1));
            tiling
                .outer
                .iter()
                .zip(outer)
                .for_each(|(&dim, &index)| indices[dim] = index);
            for ((&dim, &tile), &within) in tiling.inner.iter().zip(&tiles).zip(inner) {
                let start = arith::MulIOp::build(builder, indices[dim], tile);
                indices[dim] = arith::AddIOp::build(builder, start, within);
                let bound = arith::index_value(builder, bounds[dim]);
                let is_below =
                    arith::CmpIOp::build(builder, arith::CmpIPredicate::Slt, indices[dim], bound);
                is_inside = arith::AndIOp::build(builder, is_inside, is_below);
            }
            let load = |builder: &mut Builder| [LoadOp::build(builder, source, &indices)];
            match self.padding_value(builder) {
                Some(padding) => scf::IfOp::create_with(builder, is_inside, load, |_| [padding])
                    .result_at(builder, 0),
                None => load(builder)[0],
            }
        });
        Ok(Values::from_elem(dest, 1))
    }
}

impl BufferizableOpInterfaceImpl for UnPackOp {
    fn tensor_use(self, ir: &Ir, operand: usize) -> TensorUse {
        tensor_use(ir, *self, operand)
    }

    fn bufferize(self, builder: &mut Builder, _: &mut Buffers) -> Result<Values> {
        let (source, dest) = (self.source(builder), self.dest(builder));
        let (tiling, tiles) = tiling(builder, *self, dest)?;
        fill(builder, dest, |builder, at| {
            let count = |&dim: &usize| {
                tiling.cut(dim).map_or(at[dim], |cut| {
                    arith::DivUIOp::build(builder, at[dim], tiles[cut])
                })
            };
            let mut indices: Values = tiling.outer.iter().map(count).collect();
            indices.extend(
                tiling
                    .inner
                    .iter()
                    .zip(&tiles)
                    .map(|(&dim, &tile)| arith::RemUIOp::build(builder, at[dim], tile)),
            );
            LoadOp::build(builder, source, &indices)
        });
        Ok(Values::from_elem(dest, 1))
    }
}
