//! The body of an op's loops, which its `Elementwise` pattern gives, and folding by it.

use toy_ir::{
    Attr, Builder, Diagnostic, Evaluator, Folded, Ir, Match, Op, Pattern, Result, Type, Value,
    Values,
};

use super::LoopNest;

/// The set of the `Elementwise` patterns.
pub const ELEMENTWISE_SET: &str = "toy-elementwise";
/// The most iterations that folding one op may take.
const MAX_FOLDED: i64 = 1024;

/// An `Elementwise` pattern that has matched an op.
#[derive(Clone, Debug)]
pub struct LoopBody {
    found: Match,
    operands: Values,
    /// Whether each of the op's groups is one operand.
    has_plain_operands: bool,
}

impl LoopBody {
    /// The body that `pattern` gives `op`, or why it gives none.
    pub fn of(ir: &Ir, op: Op, pattern: Pattern) -> Result<Self> {
        let refusal = |reason| Diagnostic::error(op.location(ir), reason);
        let mut found = pattern
            .try_match(ir, op)
            .ok_or_else(|| refusal("no Elementwise pattern matches it"))?;
        let (operands, mut is_flat) = (Values::from(op.operands(ir)), true);
        found.map_values(|value| {
            is_flat &= operands.contains(&value) || value.defining_op(ir) == Some(op);
            value
        });
        if !is_flat {
            return Err(refusal(
                "its Elementwise pattern matches more than the one op",
            ));
        }
        let has_plain_operands = toy_ir::decl::Place::are_single(op.kind(ir).decl().operands);
        Ok(Self {
            found,
            operands,
            has_plain_operands,
        })
    }

    /// Builds an element of the result from one of each operand. Without an element `so_far`, the
    /// op's result can serve only to give a type.
    pub fn build(
        &self,
        builder: &mut Builder,
        elements: &[Value],
        so_far: Option<Value>,
    ) -> Result<Value> {
        let mut found = self.found.clone();
        found.map_values(
            |value| match self.operands.iter().position(|&it| it == value) {
                Some(position) => elements[position],
                None => so_far.or(elements.first().copied()).unwrap_or(value),
            },
        );
        for (index, &element) in elements
            .iter()
            .enumerate()
            .rev()
            .filter(|_| self.has_plain_operands)
        {
            found.map_operand(index, element);
        }
        match found.build(builder)?[..] {
            [element] if element.ty(builder) == Type::F64 => Ok(element),
            _ => Err(Diagnostic::error(
                builder.location(),
                "its Elementwise pattern must give one 'f64'",
            )),
        }
    }
}

/// The folder of an op that has `FoldsByLowering`: it runs the loops on constant operands.
pub fn fold_elements(ir: &mut Ir, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    let ir = &*ir;
    let is_ranked = |operand: &Value| operand.ty(ir).has_static_shape(ir);
    let inputs = constants
        .iter()
        .map(|constant| (*constant)?.as_dense(ir))
        .collect::<Option<Vec<_>>>()?;
    (!inputs.is_empty() && op.operands(ir).iter().all(is_ranked)).then_some(())?;
    let nest = LoopNest::of(ir, op).ok()?;
    let count = |sizes: &[i64]| {
        Type::tensor(ir, sizes, Type::F64)
            .element_count(ir)
            .filter(|&it| it <= MAX_FOLDED)
    };
    let body = ir
        .patterns(ELEMENTWISE_SET)
        .find_map(|pattern| LoopBody::of(ir, op, pattern).ok())?;
    let start = Attr::float(ir, Type::F64, nest.start.unwrap_or_default());
    let mut output = vec![start; count(&nest.result_shape())? as usize];
    let (mut evaluator, mut indices) = (Evaluator::within(ir)?, nest.bounds.clone());
    for mut rest in 0..count(&nest.bounds)? {
        for (index, bound) in indices.iter_mut().zip(&nest.bounds).rev() {
            (*index, rest) = (rest % bound, rest / bound);
        }
        let position = |subscripts: &[usize]| {
            subscripts
                .iter()
                .fold(0, |at, &it| at * nest.bounds[it] + indices[it]) as usize
        };
        let elements = inputs
            .iter()
            .zip(&nest.operands)
            .map(|(input, it)| input.get(ir, position(it)));
        let element = &mut output[position(&nest.result)];
        let arguments: Vec<Attr> = elements.chain([Some(*element)]).collect::<Option<_>>()?;
        *element = evaluator.call(&arguments, |builder, values| {
            let (&so_far, elements) = values.split_last()?;
            Some(Values::from_elem(
                body.build(builder, elements, nest.start.map(|_| so_far))
                    .ok()?,
                1,
            ))
        })?[0];
    }
    Attr::dense_attrs(
        ir,
        Type::tensor(ir, &nest.result_shape(), Type::F64),
        output,
    )
    .map(Folded::Constant)
}
