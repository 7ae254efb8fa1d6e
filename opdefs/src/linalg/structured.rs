//! What all structured ops share: their parts, their effects, the names of their values, and how they bufferize.

use toy_ir::interfaces::{
    ConditionallySpeculatableImpl, MemoryEffectOpInterfaceImpl, OpAsmOpInterfaceImpl,
};
use toy_ir::text::ValueNames;
use toy_ir::{
    Attr, Block, Builder, Effect, EffectKind, Effects, Ir, Region, Result, Types, Value, Values,
};

use super::nest::maps_attr;
use super::{GenericOp, IndexOp, IteratorTypeAttr, LinalgOp, LoopNest, MapOp, ReduceOp, YieldOp};
use crate::bufferization::declared::without_tensor_results;
use crate::bufferization::{BufferizableOpInterfaceImpl, Buffers, TensorUse};

crate::rules::shared_model! {
    /// The model that structured ops have of each interface but [`LinalgOp`].
    pub Structured
}

impl Structured {
    fn inits(self, ir: &Ir) -> &[Value] {
        self.0
            .operand_group(ir, self.0.kind(ir).decl().operands.len() - 1)
    }

    fn input_count(self, ir: &Ir) -> usize {
        self.0.operands(ir).len() - self.inits(ir).len()
    }

    fn uses_element(self, ir: &Ir, operand: usize) -> bool {
        let arguments = self
            .0
            .region_at(ir, 0)
            .entry(ir)
            .map(|body| body.arguments(ir));
        arguments
            .and_then(|all| all.get(operand))
            .is_none_or(|element| element.is_used(ir))
    }
}

impl LinalgOp {
    /// The operands that it only reads.
    pub fn inputs(self, ir: &Ir) -> &[Value] {
        &self.operands(ir)[..Structured(*self).input_count(ir)]
    }

    /// Its `outs`.
    pub fn inits(self, ir: &Ir) -> &[Value] {
        Structured(*self).inits(ir)
    }

    /// The block that takes an element of each operand.
    pub fn body(self, ir: &Ir) -> Block {
        self.region_at(ir, 0)
            .entry(ir)
            .expect("a structured op has a block")
    }

    /// The elements that the body gives.
    pub fn yielded(self, ir: &Ir) -> &[Value] {
        self.body(ir)
            .terminator(ir)
            .map_or(&[], |end| end.operands(ir))
    }

    /// Whether no operand is a tensor.
    pub fn has_buffer_semantics(self, ir: &Ir) -> bool {
        !self
            .operands(ir)
            .iter()
            .any(|operand| operand.ty(ir).is_tensor(ir))
    }

    /// Whether no operand is a memref.
    pub fn has_tensor_semantics(self, ir: &Ir) -> bool {
        !self
            .operands(ir)
            .iter()
            .any(|operand| operand.ty(ir).is_memref(ir))
    }
}

/// The type of what the body takes for each operand.
pub(super) fn element_types(ir: &Ir, operands: &[Value]) -> Types {
    let types = operands.iter().map(|operand| operand.ty(ir));
    types
        .map(|ty| {
            if ty.is_vector(ir) {
                ty
            } else {
                ty.element_or_self(ir)
            }
        })
        .collect()
}

impl GenericOp {
    /// Makes an op with these loops, whose region is still empty.
    pub fn create_for(
        builder: &mut Builder,
        inputs: &[Value],
        inits: &[Value],
        nest: &LoopNest,
    ) -> Self {
        let kinds: Vec<Attr> = nest
            .iterators
            .iter()
            .map(|&kind| *IteratorTypeAttr::new(builder, kind))
            .collect();
        let mut results = builder.types_of(inits);
        results.retain(|ty| ty.is_tensor(builder));
        Self::create(
            builder,
            &results,
            inputs,
            inits,
            maps_attr(builder, &nest.maps),
            Attr::array(builder, &kinds),
        )
    }

    /// Makes an op with these loops. `body` gets an element of each operand, and returns one for each of `inits`.
    pub fn create_with<Yielded: AsRef<[Value]>>(
        builder: &mut Builder,
        inputs: &[Value],
        inits: &[Value],
        nest: &LoopNest,
        body: impl FnOnce(&mut Builder, &[Value]) -> Yielded,
    ) -> Self {
        let op = Self::create_for(builder, inputs, inits, nest);
        let types = element_types(builder, op.operands(builder));
        let block = builder.add_block(op.region(builder), &types);
        let (elements, builder) = (
            Values::from(block.arguments(builder)),
            &mut builder.at_end(block),
        );
        let yielded = body(builder, &elements);
        YieldOp::create(builder, yielded.as_ref());
        op
    }
}

impl MemoryEffectOpInterfaceImpl for Structured {
    fn computed_effects(self, ir: &Ir) -> Option<Effects> {
        let (mut effects, inputs) = (Effects::new(), self.input_count(ir));
        for (position, &operand) in self
            .0
            .operands(ir)
            .iter()
            .enumerate()
            .filter(|it| it.1.ty(ir).is_memref(ir))
        {
            let reads =
                (position < inputs || self.uses_element(ir, position)).then_some(EffectKind::Read);
            let writes = (position >= inputs).then_some(EffectKind::Write);
            effects.extend(
                reads
                    .into_iter()
                    .chain(writes)
                    .map(|kind| Effect::new(kind, Some(operand))),
            );
        }
        Some(effects)
    }
}

impl ConditionallySpeculatableImpl for Structured {
    /// Dynamic sizes may not agree where the op would not have run.
    fn is_speculatable(self, ir: &Ir) -> bool {
        let mut types = self.0.operands(ir).iter().map(|operand| operand.ty(ir));
        types.all(|ty| !ty.is_memref(ir) && (!ty.is_shaped(ir) || ty.has_static_shape(ir)))
    }
}

impl OpAsmOpInterfaceImpl for Structured {
    fn name_results(self, ir: &Ir, names: &mut ValueNames) {
        let name = self
            .0
            .kind(ir)
            .annotation("ResultName")
            .and_then(|it| it.string("name"));
        name.into_iter()
            .zip(self.0.results(ir))
            .for_each(|(name, result)| names.set(result, name));
    }

    fn name_arguments(self, ir: &Ir, region: Region, names: &mut ValueNames) {
        let output = if self.0.is::<MapOp>(ir) || self.0.is::<ReduceOp>(ir) {
            "init"
        } else {
            "out"
        };
        if output == "init" || self.0.is::<GenericOp>(ir) {
            for (position, &argument) in region
                .entry(ir)
                .iter()
                .flat_map(|it| it.arguments(ir))
                .enumerate()
            {
                names.set(
                    argument,
                    if position < self.input_count(ir) {
                        "in"
                    } else {
                        output
                    },
                );
            }
        }
    }
}

impl BufferizableOpInterfaceImpl for Structured {
    fn tensor_use(self, ir: &Ir, operand: usize) -> TensorUse {
        let nest = self
            .0
            .cast::<LinalgOp>(ir)
            .and_then(|op| op.loop_nest(ir).ok());
        let element_map = nest
            .map(|mut nest| nest.maps.swap_remove(operand))
            .filter(|map| map.is_permutation());
        let reads = self.uses_element(ir, operand);
        let mut used = match operand.checked_sub(self.input_count(ir)) {
            // Any other map may leave some elements as they were.
            Some(output) => {
                TensorUse::destination(self.0.result_at(ir, output), reads || element_map.is_none())
            }
            None if reads => TensorUse::read(),
            None => TensorUse::default(),
        };
        used.element_map = element_map;
        used
    }

    fn bufferize(self, builder: &mut Builder, _: &mut Buffers) -> Result<Values> {
        let inits = Values::from(self.inits(builder));
        without_tensor_results(builder, self.0, &inits)
    }
}

impl MemoryEffectOpInterfaceImpl for IndexOp {
    /// Within two structured ops it counts as a read, so that it is not taken for the outer one's counter.
    fn computed_effects(self, ir: &Ir) -> Option<Effects> {
        let is_nested = self
            .parent(ir)
            .and_then(|owner| owner.enclosing::<LinalgOp>(ir))
            .is_some();
        Some(
            is_nested
                .then(|| Effect::new(EffectKind::Read, None))
                .into_iter()
                .collect(),
        )
    }
}
