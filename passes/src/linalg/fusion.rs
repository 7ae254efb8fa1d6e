//! Moves the computation of a `linalg.generic`'s input into its body.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{Builder, InsertPoint, Ir, Op, Rewritten, Value, Values};
use toy_opdefs::arith;
use toy_opdefs::linalg::{GenericOp, IndexOp, LinalgOp, LoopNest};

/// An op that has so many operands, or so many ops in its body, is fused no further. That keeps chains linear.
const MAX_OPERANDS: usize = 32;
const MAX_BODY: usize = 256;

/// A consumer, with other inputs in the place of one.
struct Fused {
    consumer: LinalgOp,
    position: usize,
    inputs: Values,
    nest: LoopNest,
}

impl Fused {
    /// Fails if the loops would lose their bounds, or the types would contradict each other.
    fn new(
        ir: &Ir,
        consumer: LinalgOp,
        position: usize,
        new: Vec<(Value, AffineMap)>,
    ) -> Option<Self> {
        let (mut nest, mut inputs) = (consumer.loop_nest(ir).ok()?, consumer.inputs(ir).to_vec());
        inputs.splice(position..=position, new.iter().map(|it| it.0));
        nest.maps
            .splice(position..=position, new.into_iter().map(|it| it.1));
        nest.bound_sources()?;
        let operands = [&inputs[..], consumer.inits(ir)].concat();
        let bounds = nest.static_bounds(ir, &operands);
        let agrees = |(map, &operand): (&AffineMap, &Value)| {
            let mut dims = map
                .results()
                .iter()
                .zip(toy_opdefs::shaped::shape_of(ir, operand));
            dims.all(|(index, &size)| {
                index
                    .as_dim()
                    .is_none_or(|dim| [bounds[dim as usize], toy_ir::DYNAMIC].contains(&size))
            })
        };
        nest.maps.iter().zip(&operands).all(agrees).then(|| Self {
            consumer,
            position,
            inputs: inputs.into(),
            nest,
        })
    }

    /// Builds it. `element` gets an element of each new input, and gives that of the old one.
    fn build(
        self,
        builder: &mut Builder,
        element: impl FnOnce(&mut Builder, &[Value]) -> Value,
    ) -> Option<Rewritten> {
        let Self {
            consumer,
            position,
            inputs,
            nest,
        } = self;
        let (inits, body) = (
            Values::from(consumer.inits(builder)),
            consumer.body(builder),
        );
        let (count, end) = (
            inputs.len() + 1 - consumer.inputs(builder).len(),
            body.last_op(builder)?,
        );
        let fused = GenericOp::create_with(builder, &inputs, &inits, &nest, |builder, elements| {
            let computed = element(builder, &elements[position..][..count]);
            let arguments = [
                &elements[..position],
                &[computed],
                &elements[position + count..],
            ]
            .concat();
            inline(builder, body, end, &arguments)
        });
        let attributes = consumer.attribute_dictionary(builder);
        builder.set_attribute_dictionary(*fused, attributes);
        builder.replace_with_op(*consumer, *fused);
        Some(Rewritten)
    }
}

/// Moves the ops of a body to the builder, and returns what its terminator `end` yields.
fn inline(builder: &mut Builder, body: toy_ir::Block, end: Op, arguments: &[Value]) -> Values {
    let point: Option<InsertPoint> = builder.point();
    point
        .into_iter()
        .for_each(|point| builder.inline_block(body, point, arguments));
    let yielded = end.operands(builder).into();
    builder.erase_op(end);
    yielded
}

/// The consumer, if it is on tensors and stands for no function of a library.
fn consumer(ir: &Ir, op: GenericOp) -> Option<LinalgOp> {
    op.cast::<LinalgOp>(ir)
        .filter(|it| it.has_tensor_semantics(ir) && op.library_call(ir).is_none())
}

pub(super) fn absorb_splat(builder: &mut Builder, op: GenericOp) -> Option<Rewritten> {
    let consumer = consumer(builder, op)?;
    let (fused, scalar) =
        consumer
            .inputs(builder)
            .iter()
            .enumerate()
            .find_map(|(position, input)| {
                let scalar = input
                    .constant(builder)?
                    .as_dense(builder)
                    .filter(|_| input.ty(builder).is_tensor(builder))?
                    .splat_value(builder)?;
                let element = input.ty(builder).element_or_self(builder);
                (!element.is_integer(builder) || element.is_signless_integer(builder))
                    .then_some(())?;
                Some((
                    Fused::new(builder, consumer, position, Vec::new())?,
                    Some(scalar).filter(|it| it.ty(builder) == Some(element))?,
                ))
            })?;
    fused.build(builder, |builder, _| arith::constant(builder, scalar))
}

/// For the input at `position`: its producer, that op's counters in terms of the consumer's, and the positions of
/// the operands that it reads.
fn producer(
    ir: &Ir,
    consumer: LinalgOp,
    position: usize,
) -> Option<(LinalgOp, AffineMap, Vec<usize>)> {
    let input = consumer.operand(ir, position);
    let producer = input
        .defined_by::<LinalgOp>(ir)
        .filter(|it| input.has_one_use(ir) && it.results(ir).len() == 1)?;
    let is_small =
        |op: LinalgOp| op.operands(ir).len() < MAX_OPERANDS && op.walk(ir).nth(MAX_BODY).is_none();
    let is_beside = producer.block(ir) == consumer.block(ir) && producer.is_before(ir, *consumer);
    (is_beside && is_small(producer) && is_small(consumer) && producer.is_effect_free(ir))
        .then_some(())?;
    let (own, theirs) = (
        producer.loop_nest(ir).ok().filter(LoopNest::is_parallel)?,
        consumer.loop_nest(ir).ok()?,
    );
    let written = own.maps.last().filter(|map| map.is_permutation())?;
    let mut counters = vec![AffineExpr::constant(0); own.iterators.len()];
    for (dim, index) in written
        .results()
        .iter()
        .zip(theirs.maps[position].results())
    {
        counters[dim.as_dim()? as usize] = index.clone();
    }
    let read =
        (0..own.maps.len()).filter(|&operand| producer.body(ir).argument(ir, operand).is_used(ir));
    Some((
        producer,
        theirs.maps[position].with_results(counters),
        read.collect(),
    ))
}

pub(super) fn absorb_producer(
    builder: &mut Builder,
    op: GenericOp,
    recompute: bool,
) -> Option<Rewritten> {
    let consumer = consumer(builder, op)?;
    let (fused, producer, counters, read) =
        (0..consumer.inputs(builder).len()).find_map(|position| {
            let (producer, counters, read) = producer(builder, consumer, position)?;
            (recompute || counters.is_permutation()).then_some(())?;
            let maps = producer.loop_nest(builder).ok()?.maps;
            let new = read.iter().map(|&operand| {
                Some((
                    producer.operand(builder, operand),
                    maps[operand].compose(&counters)?,
                ))
            });
            Some((
                Fused::new(builder, consumer, position, new.collect::<Option<_>>()?)?,
                producer,
                counters,
                read,
            ))
        })?;
    let (body, mut arguments) = (
        producer.body(builder),
        Values::from(producer.operands(builder)),
    );
    let end = body.last_op(builder)?;
    fused.build(builder, |builder, elements| {
        for index in Vec::from_iter(
            body.ops(builder)
                .filter_map(|op| op.cast::<IndexOp>(builder)),
        ) {
            let all: Values = (0..counters.dim_count())
                .map(|dim| IndexOp::build(builder, i64::from(dim)))
                .collect();
            let value = super::loops::apply(
                builder,
                &counters.results()[index.dim(builder) as usize],
                &all,
            );
            builder.replace_op(*index, [value]);
        }
        read.iter()
            .zip(elements)
            .for_each(|(&operand, &element)| arguments[operand] = element);
        inline(builder, body, end, &arguments)[0]
    });
    builder.erase_op(*producer);
    Some(Rewritten)
}
