//! The ops that pick cross-sections of a tensor, and those that cut it into tiles.

use super::builder::Builder;
use super::value::{Dims, Kind, Type, Value, dims, list, typed, types};

impl Builder {
    /// Chooses some cross-sections of a shape: their dimension, their indices, those as an operand and its type, and
    /// the shape that they have together.
    fn sections(&mut self, shape: Dims) -> (usize, Dims, [String; 2], Dims) {
        let dim = self.random.usize(..shape.len());
        let count = self.random.usize(1..=shape[dim].min(3));
        let (picked, id) = (self.distinct(count, shape[dim]), self.id());
        let (literal, ty) = (
            list(picked.iter().map(|it| format!("[{it}]"))),
            format!("tensor<{count}x1xindex>"),
        );
        self.line(format!(
            "%picked{id} = arith.constant dense<[{literal}]> : {ty}"
        ));
        (
            dim,
            picked,
            [format!("%picked{id}"), ty],
            dims(&[count]).join(&shape.with(dim, 1)),
        )
    }

    pub(super) fn gather(&mut self, source: Value) -> Value {
        let source = self.cast(source, source.known());
        let (dim, picked, [indices, indices_type], shape) = self.sections(source.shape);
        let ty = Kind::Tensor.of(&shape);
        let text = format!(
            "tensor.gather {source}[{indices}] gather_dims([{dim}]) : ({}, {indices_type}) -> {ty}",
            source.ty
        );
        let result = self.op(ty, text, move |state, at| {
            state.at(source, &dims(&at[1..]).with(dim, picked[at[0]]))
        });
        self.print(result);
        result
    }

    pub(super) fn scatter(&mut self, dest: Value) -> Value {
        let (dim, picked, [indices, indices_type], shape) = self.sections(dest.shape);
        let source = self.tensor_like(Kind::Tensor.of(&shape));
        let text = format!(
            "tensor.scatter {source} into {dest}[{indices}] scatter_dims([{dim}]) unique : ({}, {indices_type}) -> {}",
            types(&[source, dest]),
            dest.ty
        );
        self.update(dest, text, move |state| {
            shape
                .positions()
                .map(|at| {
                    (
                        dims(&at[1..]).with(dim, picked[at[0]]),
                        state.at(source, &at),
                    )
                })
                .collect()
        })
    }

    fn tiling(&mut self, shape: Dims) -> Tiling {
        let (rank, count) = (shape.len(), self.random.usize(1..=shape.len()));
        Tiling {
            shape,
            order: self.distinct(rank, rank),
            tiled: self.distinct(count, rank),
            tiles: (0..count).map(|_| self.random.usize(1..=3)).collect(),
        }
    }

    pub(super) fn pack(&mut self, source: Value) -> Value {
        let (tiling, padding) = (self.tiling(source.shape), self.scalar());
        let dest = self.tensor_like(tiling.packed());
        let text = format!(
            "linalg.pack {source} padding_value({}) {} into {dest} : {} -> {}",
            typed(&[padding]),
            tiling.text(),
            source.ty,
            dest.ty
        );
        let result = self.op(dest.ty, text, move |state, at| {
            let origin = source.shape.positions().find(|&it| tiling.place(it) == at);
            origin.map_or(state.at(padding, &[]), |origin| state.at(source, &origin))
        });
        self.print(result);
        result
    }

    pub(super) fn unpack(&mut self, dest: Value) -> Value {
        let tiling = self.tiling(dest.shape);
        let source = self.tensor_like(tiling.packed());
        let text = format!(
            "linalg.unpack {source} {} into {dest} : {} -> {}",
            tiling.text(),
            source.ty,
            dest.ty
        );
        self.op(dest.ty, text, move |state, at| {
            state.at(source, &tiling.place(at))
        })
    }
}

/// How `linalg.pack` lays a shape out.
#[derive(Clone, Copy)]
struct Tiling {
    shape: Dims,
    order: Dims,
    tiled: Dims,
    tiles: Dims,
}

impl Tiling {
    fn text(self) -> String {
        format!(
            "outer_dims_perm = {} inner_dims_pos = {} inner_tiles = {}",
            self.order, self.tiled, self.tiles
        )
    }

    fn place(self, mut at: Dims) -> Dims {
        let mut inner = self.tiles;
        for (index, &dim) in self.tiled.iter().enumerate() {
            (at[dim], inner[index]) = (at[dim] / inner[index], at[dim] % inner[index]);
        }
        at.select(&self.order).join(&inner)
    }

    fn packed(self) -> Type {
        let mut outer = self.shape;
        for (&dim, &tile) in self.tiled.iter().zip(&*self.tiles) {
            outer[dim] = outer[dim].div_ceil(tile);
        }
        Kind::Tensor.of(&outer.select(&self.order).join(&self.tiles))
    }
}
