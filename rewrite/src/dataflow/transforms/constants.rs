//! Puts constants in the place of the values that an analysis has found to be constant.
//!
//! Which ops stay, and the order of the constants, are as in MLIR, because people's tests depend on it.

use rustc_hash::FxHashMap;
use toy_ir::{Attr, Block, Builder, InsertPoint, Ir, Op, OpFlag, Type, Value, Values};

/// A constant, and the dialect that can build it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Constant {
    pub(super) value: Attr,
    pub(super) dialect: &'static str,
}

/// Replaces each value within `root` for which `known` has a constant, and erases the ops that this leaves dead.
pub(super) fn replace_constants(
    ir: &mut Ir,
    root: Op,
    known: &dyn Fn(&Ir, Value) -> Option<Constant>,
) {
    let mut replacer = Replacer {
        known,
        built: FxHashMap::default(),
    };
    replacer.visit(ir, root, None);
}

struct Replacer<'a> {
    known: &'a dyn Fn(&Ir, Value) -> Option<Constant>,
    built: FxHashMap<(Block, &'static str, Attr, Type), Value>,
}

impl Replacer<'_> {
    /// Constants go to the start of `home`, the entry block of the nearest region that may be isolated.
    fn visit(&mut self, ir: &mut Ir, owner: Op, home: Option<Block>) {
        let is_boundary =
            owner.has(ir, OpFlag::IsolatedFromAbove) || owner.has(ir, OpFlag::Unregistered);
        for region in owner.regions(ir).to_vec() {
            let Some(home) = home.filter(|_| !is_boundary).or(region.entry(ir)) else {
                continue;
            };
            for block in Vec::from_iter(region.blocks(ir)) {
                for op in Vec::from_iter(block.ops(ir)) {
                    // It would stay beside its copy.
                    if op.has(ir, OpFlag::ConstantLike) && !op.is_removable(ir) {
                        continue;
                    }
                    let results = op.results(ir);
                    let replaced = results
                        .clone()
                        .filter(|&it| self.replace(ir, it, home))
                        .count();
                    if replaced > 0 && replaced == results.len() && op.is_removable(ir) {
                        ir.erase_op(op);
                    } else {
                        self.visit(ir, op, Some(home));
                    }
                }
                for argument in Values::from(block.arguments(ir)) {
                    self.replace(ir, argument, home);
                }
            }
        }
    }

    fn replace(&mut self, ir: &mut Ir, value: Value, home: Block) -> bool {
        let constant = (self.known)(ir, value);
        let built = constant.and_then(|constant| self.build(ir, constant, value.ty(ir), home));
        built
            .inspect(|&built| ir.replace_all_uses(value, built))
            .is_some()
    }

    fn build(&mut self, ir: &mut Ir, constant: Constant, ty: Type, home: Block) -> Option<Value> {
        let key = |dialect| (home, dialect, constant.value, ty);
        if let Some(&built) = self.built.get(&key(constant.dialect)) {
            return Some(built);
        }
        let (dialect, builder) = (ir.dialect(constant.dialect)?, &mut Builder::new(ir));
        builder.move_to(InsertPoint::start(builder, home));
        let op = builder.materialize(dialect, constant.value, ty)?;
        // One dialect may build the constants of another.
        let own = self.built.entry(key(op.kind(builder).dialect()));
        let built = *own.or_insert(op.result_at(builder, 0));
        if built.defining_op(builder) != Some(op) {
            builder.erase_op(op);
        }
        self.built.insert(key(constant.dialect), built);
        Some(built)
    }
}
