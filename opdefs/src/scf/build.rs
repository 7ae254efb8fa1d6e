//! Builders that take a region's body as a closure, which returns the values to yield.

use toy_ir::{Builder, InsertPoint, Op, OpFoldResult, OpState, Region, Type, Value, Values};

use super::{ConditionOp, ForOp, IfOp, WhileOp, YieldOp};
use crate::arith;

impl ForOp {
    /// Makes a loop. `body` gets the induction variable and the carried values.
    ///
    /// ```
    /// # use toy_ir::{Builder, Context, Ir, Location, builtin::ModuleOp};
    /// # let mut context = Context::new();
    /// # toy_opdefs::register_all(&mut context);
    /// # let ir = &mut Ir::new(&context);
    /// # let module = ModuleOp::empty(ir, Location::UNKNOWN);
    /// # let (body, mut builder) = (module.body(ir), Builder::new(ir));
    /// # let builder = &mut builder.at_end(body);
    /// use toy_opdefs::{arith, scf};
    ///
    /// let [zero, ten, one] = [0, 10, 1].map(|number| arith::index(builder, number));
    /// scf::ForOp::create_with(builder, [zero, ten, one], &[zero], |builder, i, sum| {
    ///     [arith::AddIOp::build(builder, sum[0], i)]
    /// });
    /// toy_ir::verify(builder, *module)?;
    /// # Ok::<(), toy_ir::Diagnostic>(())
    /// ```
    pub fn create_with<Yielded: AsRef<[Value]>>(
        builder: &mut Builder,
        bounds: [Value; 3],
        inits: &[Value],
        body: impl FnOnce(&mut Builder, Value, &[Value]) -> Yielded,
    ) -> Self {
        let op = Self::create_with_body(builder, bounds, inits);
        let (block, carried) = (op.body(builder), Values::from(op.iter_args(builder)));
        let (counter, builder) = (op.induction_variable(builder), &mut builder.at_end(block));
        let yielded = body(builder, counter, &carried);
        YieldOp::create(builder, yielded.as_ref());
        op
    }
}

impl IfOp {
    /// Makes a choice, whose results have the types that `then` yields.
    pub fn create_with<Then: AsRef<[Value]>, Else: AsRef<[Value]>>(
        builder: &mut Builder,
        condition: Value,
        then: impl FnOnce(&mut Builder) -> Then,
        otherwise: impl FnOnce(&mut Builder) -> Else,
    ) -> Self {
        let (first, end) = region(builder, &[], |builder, _| yield_values(builder, then));
        let (second, _) = region(builder, &[], |builder, _| yield_values(builder, otherwise));
        let types = end.operand_types(builder);
        create(builder, &types, &[condition], [first, second])
    }
}

impl WhileOp {
    /// Makes a loop. `before` gets the carried values, and returns the condition and the values that go
    /// to `after` or become the results.
    pub fn create_with<Passed: AsRef<[Value]>, Yielded: AsRef<[Value]>>(
        builder: &mut Builder,
        inits: &[Value],
        before: impl FnOnce(&mut Builder, &[Value]) -> (Value, Passed),
        after: impl FnOnce(&mut Builder, &[Value]) -> Yielded,
    ) -> Self {
        let types = builder.types_of(inits);
        let (first, test) = region(builder, &types, |builder, carried| {
            let (condition, passed) = before(builder, carried);
            *ConditionOp::create(builder, condition, passed.as_ref())
        });
        let types = &test.operand_types(builder)[1..];
        let (second, _) = region(builder, types, |builder, passed| {
            yield_values(builder, |builder| after(builder, passed))
        });
        create(builder, types, inits, [first, second])
    }
}

/// Makes nested loops that count from 0 up to each of `bounds`. `body` gets their induction variables.
pub fn build_loop_nest<T>(
    builder: &mut Builder,
    bounds: &[OpFoldResult],
    body: impl FnOnce(&mut Builder, &[Value]) -> T,
) -> T {
    if bounds.is_empty() {
        return body(builder, &[]);
    }
    let [zero, one] = [0, 1].map(|number| arith::index(builder, number));
    let bounds: Values = bounds
        .iter()
        .map(|&bound| arith::index_value(builder, bound))
        .collect();
    let (outside, mut counters) = (builder.point(), Values::new());
    for bound in bounds {
        let each = ForOp::create_with(builder, [zero, bound, one], &[], |_, _, _| []);
        counters.push(each.induction_variable(builder));
        builder.move_to(InsertPoint::before_terminator(builder, each.body(builder)));
    }
    let built = body(builder, &counters);
    outside.into_iter().for_each(|point| builder.move_to(point));
    built
}

/// Makes a choice with no results and no `else`.
pub fn build_if(builder: &mut Builder, condition: Value, then: impl FnOnce(&mut Builder)) {
    let (first, _) = region(builder, &[], |builder, _| {
        then(builder);
        *YieldOp::create(builder, &[])
    });
    let second = builder.create_region();
    create::<IfOp>(builder, &[], &[condition], [first, second]);
}

fn yield_values<T: AsRef<[Value]>>(
    builder: &mut Builder,
    body: impl FnOnce(&mut Builder) -> T,
) -> Op {
    let values = body(builder);
    *YieldOp::create(builder, values.as_ref())
}

/// A region of one block that `fill` fills, and the terminator that it returns.
fn region(
    builder: &mut Builder,
    types: &[Type],
    fill: impl FnOnce(&mut Builder, &[Value]) -> Op,
) -> (Region, Op) {
    let region = builder.create_region();
    let block = builder.add_block(region, types);
    let arguments = Values::from(block.arguments(builder));
    (region, fill(&mut builder.at_end(block), &arguments))
}

fn create<T: toy_ir::DeclaredOp>(
    builder: &mut Builder,
    results: &[Type],
    operands: &[Value],
    regions: [Region; 2],
) -> T {
    let mut state = OpState::new(T::op_kind(), builder.location());
    (state.result_types, state.operands) = (results.into(), operands.into());
    state.regions.extend(regions);
    builder
        .create(state)
        .cast(builder)
        .expect("the op was made as this kind")
}
