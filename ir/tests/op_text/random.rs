//! Random IR is the same after it was printed and read again.

use std::collections::HashMap;

use fastrand::Rng;
use toy_ir::builtin::ModuleOp;
use toy_ir::text::{PrintOptions, print_op};
use toy_ir::{
    Attr, Block, Builder, Ir, Location, Op, OpKind, OpState, OpView, Region, Type, Value,
};

use crate::{context, parse_in};

const TYPES: [&str; 5] = [
    "i1",
    "index",
    "(f32) -> i8",
    "!other.t<1>",
    "memref<2xf16, affine_map<(d) -> (d + 3)>>",
];
const ATTRS: [&str; 5] = [
    "unit",
    "-1.5 : f32",
    "\"a\\0A\"",
    "[@a::@b]",
    "affine_map<(d) -> (d * 2)>",
];
const LABELS: [&str; 5] = ["x", "x_0", "arg0", "7 up", ""];

struct Generator {
    rng: Rng,
    /// The values that may be used at this point.
    visible: Vec<Value>,
}

impl Generator {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    fn types(&mut self, ir: &Ir) -> Vec<Type> {
        (0..self.rng.usize(..4))
            .map(|_| Type::parse(ir, self.pick(&TYPES)).unwrap())
            .collect()
    }

    fn op(&mut self, ir: &mut Ir, block: Block, depth: u32, successors: &[Block]) {
        let location = Location::file(Attr::string(ir, "f"), self.rng.u32(1..9), 1);
        let types = self.types(ir);
        let mut state = OpState::new(OpKind::unregistered("other.op"), location);
        if successors.is_empty() && !types.is_empty() && self.rng.bool() {
            state = OpState::new(ir.op_kind("demo.named").unwrap(), location);
            state.set_attribute(ir, "label", Attr::string(ir, self.pick(&LABELS)));
        } else {
            state.properties[0] = self
                .rng
                .bool()
                .then(|| Attr::parse(ir, self.pick(&ATTRS)).unwrap());
            state.operands.extend(
                (0..self.rng.usize(..3))
                    .filter_map(|_| self.rng.choice(&self.visible))
                    .copied(),
            );
            state.successors.extend_from_slice(successors);
            for _ in 0..self.rng.u32(..=depth) {
                state.regions.push(self.region(ir, depth - 1));
            }
        }
        if self.rng.bool() {
            state.set_attribute(ir, "a key", Attr::parse(ir, self.pick(&ATTRS)).unwrap());
        }
        state.result_types.extend(types);
        let op = Builder::new(ir).at_end(block).create(state);
        self.visible.extend(op.results(ir));
    }

    fn region(&mut self, ir: &mut Ir, depth: u32) -> Region {
        let (region, outer) = (ir.create_region(), self.visible.len());
        let blocks: Vec<_> = (0..self.rng.usize(..4))
            .map(|_| {
                let types = self.types(ir);
                Builder::new(ir).add_block(region, &types)
            })
            .collect();
        for &block in &blocks {
            self.visible.extend(block.arguments(ir));
            for _ in 0..self.rng.usize(..3) {
                self.op(ir, block, depth, &[]);
            }
            if blocks.len() > 1 {
                let successors = [self.pick(&blocks[1..]), self.pick(&blocks[1..])];
                self.op(ir, block, 0, &successors);
            }
            self.visible.truncate(outer);
        }
        region
    }
}

fn random_module(ir: &mut Ir, seed: u64, size: usize) -> Op {
    let module = ModuleOp::empty(ir, Location::UNKNOWN);
    let mut generator = Generator {
        rng: Rng::with_seed(seed),
        visible: Vec::new(),
    };
    for _ in 0..size {
        generator.op(ir, module.body(ir), 2, &[]);
    }
    toy_ir::verify(ir, module.op()).unwrap();
    module.op()
}

fn print(ir: &Ir, op: Op, generic: bool) -> Vec<u8> {
    let (mut options, mut text) = (PrintOptions::default(), Vec::new());
    (options.generic, options.debug_info) = (generic, true);
    print_op(ir, op, &options, &mut text).unwrap();
    text
}

/// Everything about the ops under `root`, with values and blocks numbered as they are met.
fn structure(ir: &Ir, root: Op) -> Vec<String> {
    let (mut values, mut blocks) = (HashMap::new(), HashMap::new());
    let mut value = |value: Value| {
        let next = values.len();
        (
            *values.entry(value).or_insert(next),
            value.ty(ir),
            value.location(ir),
        )
    };
    let mut block = |block: Block| {
        let next = blocks.len();
        *blocks.entry(block).or_insert(next)
    };
    let describe = |op: Op| {
        let regions = op
            .regions(ir)
            .iter()
            .map(|region| region.blocks(ir).collect());
        let regions: Vec<Vec<Block>> = regions.collect();
        let arguments = regions
            .iter()
            .flatten()
            .flat_map(|inner| inner.arguments(ir));
        let used = op
            .operands(ir)
            .iter()
            .chain(arguments)
            .copied()
            .chain(op.results(ir));
        let named = op
            .block(ir)
            .into_iter()
            .chain(op.successors(ir).iter().copied())
            .chain(regions.concat());
        let (used, named): (Vec<_>, Vec<_>) = (
            used.map(&mut value).collect(),
            named.map(&mut block).collect(),
        );
        let sizes: Vec<_> = regions.iter().map(Vec::len).collect();
        format!(
            "{:?}",
            (
                op.name(ir),
                op.location(ir),
                op.properties(ir),
                op.attributes(ir),
                used,
                named,
                sizes
            )
        )
    };
    root.walk(ir).map(describe).collect()
}

#[test]
fn printing_and_reading_is_the_identity() {
    let context = context();
    for seed in 0..60 {
        let ir = &mut Ir::new(&context);
        let module = random_module(ir, seed, 6);
        let (copy_ir, copy) = parse_in(&context, print(ir, module, seed % 2 == 0)).unwrap();
        assert_eq!(
            structure(ir, module),
            structure(&copy_ir, copy),
            "seed {seed}"
        );
    }
}

#[test]
fn threads_do_not_change_the_text() {
    let texts = [true, false].map(|threaded| {
        let ir = &mut Ir::new(context().set_threaded(threaded));
        let module = random_module(ir, 1, 2000);
        assert!(module.walk(ir).count() > 5000);
        [false, true].map(|generic| print(ir, module, generic))
    });
    assert!(texts[0] == texts[1]);
}
