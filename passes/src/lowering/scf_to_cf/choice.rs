//! The ops that run one of their regions, once.

use toy_ir::{Block, Builder, Int, Op, Region, Result, Type, Values};
use toy_opdefs::{arith, cf, scf};

use super::blocks::{branch_instead, replace_with_arguments, splice};

pub(super) fn lower_if(builder: &mut Builder, op: scf::IfOp) -> Result {
    // As in MLIR, a negated condition swaps the regions first.
    Op::fold(*op, builder);
    let (head, mut join) = builder.split_block_at(*op);
    // The results get a block of their own only because MLIR gives them one.
    if !op.results(builder).is_empty() {
        let rest = std::mem::replace(&mut join, builder.create_block());
        let region = rest.region(builder).expect("the op is in a region");
        builder.move_block(join, region, Some(rest));
        cf::BranchOp::create(&mut builder.at_end(join), &[], rest);
    }
    let [yes, no] = [op.then_region(builder), op.else_region(builder)]
        .map(|region| splice_arm(builder, region, join));
    let condition = op.condition(builder);
    cf::CondBranchOp::create(&mut builder.at_end(head), condition, &[], &[], yes, no);
    replace_with_arguments(builder, *op, join);
    Ok(())
}

pub(super) fn lower_index_switch(builder: &mut Builder, op: scf::IndexSwitchOp) -> Result {
    let (head, join) = builder.split_block_at(*op);
    let (values, regions) = (
        op.cases(builder).to_vec(),
        op.case_regions(builder).to_vec(),
    );
    let default = op.default_region(builder);
    let mut target = |region| (splice_arm(builder, region, join), Values::new());
    let values = values.into_iter().map(|value| Int::from_i64(64, value));
    let cases: Vec<_> = values.zip(regions.into_iter().map(&mut target)).collect();
    let default = target(default);
    // MLIR narrows the index to 32 bits, and so takes 2^32 + 1 for the case 1.
    let index = op.arg(builder);
    let flag = arith::IndexCastOp::build(&mut builder.at_end(head), Type::I64, index);
    cf::SwitchOp::create_with_cases(&mut builder.at_end(head), flag, &default, &cases);
    replace_with_arguments(builder, *op, join);
    Ok(())
}

pub(super) fn lower_execute_region(builder: &mut Builder, op: scf::ExecuteRegionOp) -> Result {
    op.replace_with_branches(builder);
    Ok(())
}

/// Puts a region before `join`, to which it then yields, and returns the block where it starts.
fn splice_arm(builder: &mut Builder, region: Region, join: Block) -> Block {
    if region.is_empty(builder) {
        return join;
    }
    let (first, end) = splice(builder, region, join);
    branch_instead(builder, end, join);
    first
}
