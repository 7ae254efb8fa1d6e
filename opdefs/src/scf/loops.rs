//! The rules of the loops whose iterations run in order.

use smallvec::smallvec;
use toy_ir::interfaces::{
    ConditionallySpeculatableImpl, LoopBounds, LoopLikeOpInterfaceImpl,
    RegionBranchOpInterfaceImpl, RegionBranchTerminatorOpInterfaceImpl, RegionSuccessor,
    RegionSuccessors,
};
use toy_ir::{Attr, Block, Builder, Ir, OpView, Result, Value, Values, Verify};

use super::{ConditionOp, ForOp, WhileOp, YieldOp, block_of, yielded};

impl ForOp {
    /// Makes a loop whose body has its arguments and no ops: the caller ends it with a yield.
    pub fn create_with_body(
        builder: &mut Builder,
        [lower, upper, step]: [Value; 3],
        inits: &[Value],
    ) -> Self {
        let mut types = builder.types_of(inits);
        let op = Self::create(builder, &types, lower, upper, step, inits);
        types.insert(0, lower.ty(builder));
        builder.add_block(op.region(builder), &types);
        op
    }

    /// The block that is repeated. The region must have been filled in.
    pub fn body(self, ir: &Ir) -> Block {
        block_of(ir, self.region(ir))
    }

    /// The counter.
    pub fn induction_variable(self, ir: &Ir) -> Value {
        self.body(ir).argument(ir, 0)
    }

    /// The arguments of the body that are carried from one iteration to the next.
    pub fn iter_args(self, ir: &Ir) -> &[Value] {
        self.body(ir).arguments(ir).get(1..).unwrap_or_default()
    }
}

impl Verify for ForOp {
    fn verify(self, ir: &Ir) -> Result {
        let (inits, carried) = (self.init_args(ir), self.iter_args(ir));
        let results: Values = self.results(ir).collect();
        if inits.len() != results.len() {
            return Err(self.error(
                ir,
                "mismatch in number of loop-carried values and defined values",
            ));
        }
        // A yield of nothing, or some other terminator, is reported by the checks that follow.
        let body = self.body(ir);
        let has_yield = body.last_op(ir).is_some_and(|end| end.is::<YieldOp>(ir));
        let next = if has_yield { yielded(ir, body) } else { &[] };
        let pairs = [
            ("init", inits, "region iter_arg", carried),
            (
                "region iter_arg",
                carried,
                "yielded value",
                if next.is_empty() { carried } else { next },
            ),
            ("region iter_arg", carried, "loop result", &results),
        ];
        for (left, lefts, right, rights) in pairs {
            if lefts.len() != rights.len() {
                let counts = format_args!("{} != {}", lefts.len(), rights.len());
                return Err(self.error(
                    ir,
                    format_args!("different number of {left}s and {right}s: {counts}"),
                ));
            }
            if let Some(index) = lefts
                .iter()
                .zip(rights)
                .position(|(a, b)| a.ty(ir) != b.ty(ir))
            {
                let [a, b] = [lefts, rights].map(|values| values[index].ty(ir).display(ir));
                return Err(self.error(ir, format_args!(
                    "{index}-th {left} and {index}-th {right} have different type: '{a}' != '{b}'"
                )));
            }
        }
        let counter = body.arguments(ir).first().map(|counter| counter.ty(ir));
        if counter != Some(self.lower_bound(ir).ty(ir)) {
            return Err(self.error(
                ir,
                "expected induction variable to be same type as bounds and step",
            ));
        }
        Ok(())
    }
}

impl ConditionallySpeculatableImpl for ForOp {
    /// With any other step the counter could pass the upper bound by wrapping round, for ever.
    fn is_speculatable(self, ir: &Ir) -> bool {
        let step = self.step(ir).constant(ir).and_then(|step| step.as_int(ir));
        step.is_some_and(|step| step.is_one())
    }
}

impl LoopLikeOpInterfaceImpl for ForOp {
    /// Unsigned bounds would be taken for signed ones.
    fn bounds(self, ir: &Ir) -> Option<Vec<LoopBounds>> {
        let bounds = [self.lower_bound(ir), self.upper_bound(ir), self.step(ir)];
        (!self.unsigned_cmp(ir)).then(|| vec![bounds.into()])
    }
}

impl WhileOp {
    /// The block that decides whether to go on. The region must have been filled in.
    pub fn before_block(self, ir: &Ir) -> Block {
        block_of(ir, self.before(ir))
    }

    /// The block that runs when the condition is true. The region must have been filled in.
    pub fn after_block(self, ir: &Ir) -> Block {
        block_of(ir, self.after(ir))
    }

    fn verify_end<T: OpView>(self, ir: &Ir, block: Block, message: &str) -> Result {
        match block.last_op(ir) {
            Some(end) if end.is::<T>(ir) => Ok(()),
            Some(end) => Err(self
                .error(ir, message)
                .with_note(end.location(ir), "terminator here")),
            None => Err(self.error(ir, message)),
        }
    }
}

impl Verify for WhileOp {
    fn verify(self, ir: &Ir) -> Result {
        let message = "expects the 'before' region to terminate with 'scf.condition'";
        self.verify_end::<ConditionOp>(ir, self.before_block(ir), message)?;
        let message = "expects the 'after' region to terminate with 'scf.yield'";
        self.verify_end::<YieldOp>(ir, self.after_block(ir), message)
    }
}

impl RegionBranchOpInterfaceImpl for WhileOp {
    fn successor_regions(self, ir: &Ir, from: RegionSuccessor) -> RegionSuccessors {
        let before = RegionSuccessor::Region(self.before(ir));
        if from == before {
            smallvec![
                RegionSuccessor::Parent,
                RegionSuccessor::Region(self.after(ir))
            ]
        } else {
            smallvec![before]
        }
    }

    fn entry_successor_operands(self, ir: &Ir) -> &[Value] {
        self.inits(ir)
    }
}

impl LoopLikeOpInterfaceImpl for WhileOp {
    fn inits(self, ir: &Ir) -> &[Value] {
        self.op().operands(ir)
    }

    fn region_iter_args(self, ir: &Ir) -> &[Value] {
        self.before_block(ir).arguments(ir)
    }

    fn yielded_values(self, ir: &Ir) -> &[Value] {
        yielded(ir, self.after_block(ir))
    }
}

impl RegionBranchTerminatorOpInterfaceImpl for ConditionOp {
    fn successor_regions(self, ir: &Ir, constants: &[Option<Attr>]) -> RegionSuccessors {
        let condition = constants.first().and_then(|&it| it?.as_bool(ir));
        let after = self
            .parent(ir)
            .and_then(|parent| parent.cast::<WhileOp>(ir));
        let after = after.map(|parent| RegionSuccessor::Region(parent.after(ir)));
        let exit = (condition != Some(true)).then_some(RegionSuccessor::Parent);
        exit.into_iter()
            .chain(after.filter(|_| condition != Some(false)))
            .collect()
    }

    fn forwarded_operands(self, ir: &Ir) -> &[Value] {
        self.args(ir)
    }
}
