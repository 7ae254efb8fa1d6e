use toy_ir::OpFoldResult::{Dynamic, Static};
use toy_ir::interfaces::RegionSuccessor::{Parent, Region};
use toy_ir::interfaces::*;
use toy_ir::{Attr, Type};
use toy_opdefs::scf;

use crate::{all, read};

#[test]
fn constants_choose_the_successor_of_a_branch() {
    let (ir, module) = &read(
        "func.func @f(%c: i1, %n: i8) {
           cf.cond_br %c, ^a, ^b
         ^a: cf.switch %n : i8, [default: ^b, 4: ^c, -1: ^a]
         ^b: cf.br ^c
         ^c: return }",
    );
    let branches = all::<BranchOpInterface>(ir, *module);
    let taken = |index: usize, constant| branches[index].successor_for_operands(ir, &[constant]);
    let truths = [Some(Attr::TRUE), Some(Attr::FALSE), None];
    assert_eq!(truths.map(|it| taken(0, it)), [Some(0), Some(1), None]);
    let flags = [4, -1, 9].map(|flag| Some(Attr::integer(ir, Type::I8, flag)));
    assert_eq!(flags.map(|it| taken(1, it)), [Some(1), Some(2), Some(0)]);
    assert_eq!(taken(2, None), Some(0));
}

#[test]
fn constants_choose_the_next_region() {
    let (ir, module) = &read(
        "func.func @f(%c: i1, %n: index) {
           scf.if %c { }
           scf.index_switch %n case 3 { scf.yield } default { scf.yield }
           scf.while : () -> () { scf.condition(%c) } do { scf.yield }
           return }",
    );
    let ops = all::<RegionBranchOpInterface>(ir, *module);
    let region = |op: usize, index| Region(ops[op].region_at(ir, index));
    let entered = |op: usize, constant| ops[op].entry_successor_regions(ir, &[constant]).to_vec();
    assert_eq!(entered(0, Some(Attr::TRUE)), [region(0, 0)]);
    assert_eq!(entered(0, Some(Attr::FALSE)), [Parent]);
    assert_eq!(entered(0, None), [region(0, 0), Parent]);
    assert_eq!(entered(1, Some(Attr::index(ir, 3))), [region(1, 1)]);
    assert_eq!(entered(1, Some(Attr::index(ir, 4))), [region(1, 0)]);

    let test = all::<scf::ConditionOp>(ir, *module)[0];
    let test = test.cast::<RegionBranchTerminatorOpInterface>(ir).unwrap();
    let next = |constant| test.successor_regions(ir, &[constant]).to_vec();
    assert_eq!(next(Some(Attr::TRUE)), [region(2, 1)]);
    assert_eq!(next(Some(Attr::FALSE)), [Parent]);
    assert_eq!(next(None), [Parent, region(2, 1)]);
}

#[test]
fn loops_tell_their_bounds_and_carried_values() {
    let (ir, module) = &read(
        "func.func @f(%n: index, %x: f32, %y: f32) {
           %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 { scf.yield %y : f32 }
           %1 = affine.for %i = 2 to %n step 3 iter_args(%a = %x) -> f32 { affine.yield %y : f32 }
           scf.forall (%i, %j) in (%n, 8) { }
           affine.for %i = 0 to affine_map<()[s0] -> (s0 + 1)>()[%n] { }
           return }",
    );
    let loops = all::<LoopLikeOpInterface>(ir, *module);
    let &[n, x, y] = loops[0].block(ir).unwrap().arguments(ir) else {
        panic!("the function has three arguments")
    };
    let counting = |upper| [Static(0), upper, Static(1)].into();
    let expected = [
        Some(vec![[n; 3].into()]),
        Some(vec![[Static(2), Dynamic(n), Static(3)].into()]),
        Some(vec![counting(Dynamic(n)), counting(Static(8))]),
        None,
    ];
    assert_eq!(
        Vec::from_iter(loops.iter().map(|it| it.bounds(ir))),
        expected
    );
    for counted in &loops[..2] {
        let arguments = counted.region_at(ir, 0).entry(ir).unwrap().arguments(ir);
        assert_eq!(counted.induction_variables(ir), &arguments[..1]);
        assert_eq!(counted.region_iter_args(ir), &arguments[1..]);
        assert_eq!([counted.inits(ir), counted.yielded_values(ir)], [[x], [y]]);
    }
    assert_eq!(loops[2].induction_variables(ir).len(), 2);
}
