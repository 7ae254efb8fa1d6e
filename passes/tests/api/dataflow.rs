use toy_ir::{Attr, Ir, Op, Value};
use toy_opdefs::{arith, func, memref};
use toy_passes::dataflow::*;

use crate::{all, read};

/// Whether a value may depend on memory, or on code that is not known.
struct FromMemory;

impl SparseAnalysis for FromMemory {
    type Fact = bool;

    fn unknown(&self, _: &Ir, _: Value) -> bool {
        true
    }

    fn transfer(&self, ir: &Ir, op: Op, _: Value, facts: &SparseFacts<bool>) -> bool {
        !op.is_effect_free(ir)
            || op
                .operands(ir)
                .iter()
                .any(|&it| facts.get(it) == Some(&true))
    }
}

#[test]
fn facts_go_forward_through_calls_and_the_regions_that_can_run() {
    let (ir, module) = &read(
        "func.func private @external() -> i32
         func.func private @same(%x: i32) -> i32 { return %x : i32 }
         func.func @f(%m: memref<i32>, %c: i1) -> (i32, i32, i32, i32) {
           %one = arith.constant 1 : i32
           %false = arith.constant false
           %loaded = memref.load %m[] : memref<i32>
           %0 = scf.if %false -> i32 { scf.yield %loaded : i32 } else { scf.yield %one : i32 }
           %1 = scf.if %c -> i32 { scf.yield %loaded : i32 } else { scf.yield %one : i32 }
           %2 = call @same(%0) : (i32) -> i32
           %3 = call @external() : () -> i32
           return %0, %1, %2, %3 : i32, i32, i32, i32 }",
    );
    let facts = solve_sparse(ir, *module, &FromMemory);
    let returned = all::<func::ReturnOp>(ir, *module)[1].operands(ir);
    let found = Vec::from_iter(returned.iter().map(|&it| *facts.get(it).unwrap()));
    assert_eq!(found, [false, true, false, true]);
}

/// Whether a value may bear on what is stored.
struct ToMemory;

impl SparseAnalysis for ToMemory {
    type Fact = bool;
    const DIRECTION: Direction = Direction::Backward;

    fn unknown(&self, _: &Ir, _: Value) -> bool {
        true
    }

    fn transfer(&self, ir: &Ir, op: Op, _: Value, facts: &SparseFacts<bool>) -> bool {
        op.is::<memref::StoreOp>(ir) || op.results(ir).any(|it| facts.get(it) == Some(&true))
    }
}

#[test]
fn facts_go_backward_round_loops() {
    let (ir, module) = &read(
        "func.func @f(%a: i32, %b: i32, %c: i32, %d: i32, %m: memref<i32>) -> i32 {
           %r:3 = affine.for %i = 0 to 9 iter_args(%x = %a, %y = %b, %z = %c) -> (i32, i32, i32) {
             %sum = arith.addi %z, %z : i32
             affine.yield %y, %y, %sum : i32, i32, i32 }
           memref.store %r#0, %m[] : memref<i32>
           return %d : i32 }",
    );
    let facts = solve_sparse(ir, *module, &ToMemory);
    let entry = all::<func::FuncOp>(ir, *module)[0]
        .region_at(ir, 0)
        .entry(ir)
        .unwrap();
    let found = [0, 1, 2, 3].map(|it| facts.get(entry.argument(ir, it)) == Some(&true));
    assert_eq!(found, [true, true, false, true]);
}

/// Whether the nearest access to memory, before a point or after it, may be anything but a load.
struct MayNotLoad<const FORWARD: bool>;

impl<const FORWARD: bool> DenseAnalysis for MayNotLoad<FORWARD> {
    type Fact = bool;
    const DIRECTION: Direction = if FORWARD {
        Direction::Forward
    } else {
        Direction::Backward
    };

    fn unknown(&self) -> bool {
        true
    }

    fn transfer(&self, ir: &Ir, op: Op, fact: &mut bool) {
        if !op.is_effect_free(ir) {
            *fact = !op.is::<memref::LoadOp>(ir);
        }
    }
}

#[test]
fn dense_facts_go_either_way() {
    let (ir, module) = &read(
        "func.func private @external()
         func.func private @load(%m: memref<i32>) { %0 = memref.load %m[] : memref<i32> return }
         func.func @f(%m: memref<i32>, %c: i1, %x: i32) {
           %0 = arith.addi %x, %x : i32
           call @load(%m) : (memref<i32>) -> ()
           %1 = arith.addi %x, %x : i32
           scf.if %c { memref.store %x, %m[] : memref<i32> }
           %2 = arith.addi %x, %x : i32
           %loaded = memref.load %m[] : memref<i32>
           %3 = arith.addi %x, %x : i32
           call @external() : () -> ()
           %4 = arith.addi %x, %x : i32
           return }",
    );
    let marks = all::<arith::AddIOp>(ir, *module);
    let forward = solve_dense(ir, *module, &MayNotLoad::<true>);
    let found = Vec::from_iter(marks.iter().map(|&it| *forward.before(*it).unwrap()));
    assert_eq!(found, [true, false, true, false, true]);
    let backward = solve_dense(ir, *module, &MayNotLoad::<false>);
    let found = Vec::from_iter(marks.iter().map(|&it| *backward.after(*it).unwrap()));
    assert_eq!(found, [false, true, false, true, true]);
}

/// Each rule is checked against the op's folder, for every pair of values in random ranges.
#[test]
fn ranges_hold_all_that_an_op_can_give() {
    let binary = "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui andi ori xori shli shrsi \
                  shrui maxsi maxui minsi minui";
    let mut ops = Vec::from_iter(binary.split(' ').map(|name| format!("{name} %a, %b : i4")));
    let predicates = "eq ne slt sle sgt sge ult ule ugt uge".split(' ');
    ops.extend(predicates.map(|it| format!("cmpi {it}, %a, %b : i4")));
    let casts = [
        ("extsi", "i6"),
        ("extui", "i6"),
        ("trunci", "i2"),
        ("index_cast", "index"),
        ("index_castui", "index"),
    ];
    ops.extend(casts.map(|(name, to)| format!("{name} %a : i4 to {to}")));
    let random = &mut fastrand::Rng::with_seed(1);
    for text in ops {
        let (ir, module) = &mut read(&format!(
            "func.func @f(%a: i4, %b: i4) {{ %0 = arith.{text} return }}"
        ));
        let op = all::<InferIntRangeInterface>(ir, *module)[0];
        for _ in 0..150 {
            let spans = [(); 2].map(|()| (random.i64(-8..8), random.i64(0..16) >> random.u32(..4)));
            let ranges = spans
                .map(|(low, more)| Some(IntRange::wrapping(4, [low.into(), (low + more).into()])));
            let (range, equal) = (
                op.result_range(ir, &ranges, 0),
                op.equal_operand(ir, &ranges),
            );
            let [left, right] = spans.map(|(low, more)| low..=low + more);
            for operands in left.flat_map(|a| right.clone().map(move |b| [a, b])) {
                let operands =
                    operands.map(|it| Attr::integer(ir, toy_ir::Type::integer(ir, 4), it));
                let result = evaluate(ir, *op, operands);
                let context = format!("{text} on {ranges:?} gives {range:?}");
                assert!(
                    equal.is_none_or(|it| result == Some(operands[it])),
                    "{context}"
                );
                // Where the result is not defined, a range could only be wrong.
                let Some(range) = range else { continue };
                let result = result.expect(&context).as_int(ir).unwrap();
                let readings = [
                    i128::from(result.to_i64().unwrap()),
                    result.to_u64().unwrap().into(),
                ];
                for ([low, high], value) in
                    [range.signed(), range.unsigned()].into_iter().zip(readings)
                {
                    assert!(low <= value && value <= high, "{context}");
                }
            }
        }
    }
}

fn evaluate(ir: &mut Ir, op: Op, operands: [Attr; 2]) -> Option<Attr> {
    let mut state = toy_ir::OpState::like(ir, op);
    let builder = &mut toy_ir::Builder::before(ir, op);
    for (operand, constant) in state.operands.iter_mut().zip(operands) {
        *operand = arith::constant(builder, constant);
    }
    let result = builder.create(state).result_at(builder, 0);
    let result = builder.folded(result);
    result.constant(ir)
}
