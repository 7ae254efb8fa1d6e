//! Seeded random tests of the arena's order numbers and of the dominator tree.

use toy_ir::{Block, Context, DominatorTree, InsertPoint, Ir, Location, Op, OpKind, OpState};

fn op(ir: &mut Ir, successors: &[Block]) -> Op {
    let mut state = OpState::new(OpKind::unregistered("demo.op"), Location::UNKNOWN);
    state.successors = successors.into();
    ir.create_op(&state)
}

#[test]
fn order_follows_position_however_ops_are_inserted() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut ir = Ir::new(&Context::new());
    let block = ir.create_block();
    let mut expected: Vec<Op> = Vec::new();
    let mut position = 0;
    for _ in 0..4000 {
        // Long runs at one place use up the gaps there.
        if random.u8(..100) == 0 {
            position = random.usize(..=expected.len());
        }
        let new = op(&mut ir, &[]);
        ir.move_op(
            new,
            expected
                .get(position)
                .map_or(InsertPoint::End(block), |&next| InsertPoint::Before(next)),
        );
        expected.insert(position, new);
        position += usize::from(random.u8(..4) == 0);
        let around = &expected[position.saturating_sub(3)..expected.len().min(position + 3)];
        assert!(around.is_sorted_by(|a, b| a.is_before(&ir, *b)));
    }
    assert_eq!(block.ops(&ir).collect::<Vec<_>>(), expected);
    assert!(expected.is_sorted_by(|a, b| a.is_before(&ir, *b)));
}

fn reaches(ir: &Ir, entry: Block, target: Block, avoiding: Option<Block>) -> bool {
    let (mut seen, mut pending) = (Vec::from_iter(avoiding), vec![entry]);
    while let Some(block) = pending.pop() {
        if !seen.contains(&block) {
            if block == target {
                return true;
            }
            seen.push(block);
            pending.extend(block.successors(ir));
        }
    }
    false
}

#[test]
fn a_block_dominates_what_cannot_be_reached_without_it() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let mut ir = Ir::new(&Context::new());
        let region = ir.create_region();
        let blocks: Vec<Block> = (0..random.usize(2..14))
            .map(|_| ir.append_block(region))
            .collect();
        for &block in &blocks {
            let targets: Vec<Block> = (0..random.usize(1..4))
                .map(|_| blocks[random.usize(1..blocks.len())])
                .collect();
            let branch = op(&mut ir, &targets);
            ir.move_op(branch, InsertPoint::End(block));
        }
        let tree = DominatorTree::new(&ir, region);
        for &second in &blocks {
            assert_eq!(tree.contains(second), reaches(&ir, blocks[0], second, None));
            for &first in &blocks {
                assert_eq!(
                    tree.dominates(first, second),
                    !reaches(&ir, blocks[0], second, Some(first))
                );
            }
        }
    }
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "was erased")]
fn a_stale_handle_is_caught() {
    let mut ir = Ir::new(&Context::new());
    let stale = op(&mut ir, &[]);
    ir.erase_op(stale);
    ir.reclaim();
    op(&mut ir, &[]);
    stale.name(&ir);
}
