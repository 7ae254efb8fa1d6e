//! Running ops on constants at compile time.
//!
//! An op means what its declared lowering does or, if it has none, what its folder says. The work is
//! done in an arena of its own, so the IR at hand never changes. A value whose type is lowered is known
//! as the array of its parts.

mod flow;
mod lowering;

use std::sync::{MutexGuard, PoisonError};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(crate) use lowering::{fold_by_lowering, lowering_products};

use crate::builtin::UnrealizedConversionCastOp;
use crate::decl::{
    Constraint, LOWERING_SET, OpDecl, OpFlags, Predicate, Presence, PropertyDecl, PropertyKind,
};
use crate::pattern::TypesOfSet;
use crate::signatures::RewriteFn;
use crate::{
    Attr, Block, Builder, Folded, InsertPoint, Ir, Location, Op, OpFlag, OpKind, OpState, Retyping,
    Type, Types, Value, Values,
};

/// How many ops one evaluator runs before it gives up.
const FUEL: usize = 10_000;
/// How many evaluations may be under way, each for a pattern that the last one applies.
const MAX_DEPTH: u8 = 4;

/// The op that holds a known value for a folder to see.
static KNOWN: OpDecl = OpDecl {
    flags: OpFlags(0)
        .with(OpFlag::ConstantLike)
        .with(OpFlag::Unregistered),
    properties: &[PropertyDecl {
        name: "value",
        presence: Presence::Optional,
        constraint: Constraint {
            summary: "",
            predicate: Predicate::True,
        },
        kind: PropertyKind::Attr,
        encoding: crate::decl::Encoding::Attribute,
    }],
    ..OpDecl::named("builtin.known")
};

type Attrs = SmallVec<[Attr; 4]>;

/// What an arena keeps from one evaluation to the next, so that one allocates nothing.
pub(crate) struct Scratch {
    ir: Ir,
    known: FxHashMap<Value, Attr>,
}

/// Runs ops on constants. It gives up on whatever has an effect, does not fold, or takes too long.
pub struct Evaluator<'a> {
    scratch: MutexGuard<'a, Box<Scratch>>,
    fuel: usize,
}

crate::debug_by_name!(Evaluator<'_>);

impl<'a> Evaluator<'a> {
    /// An evaluator for the dialects of `ir`, unless evaluations already nest too deeply.
    pub fn within(ir: &'a Ir) -> Option<Self> {
        if ir.evaluation_depth == MAX_DEPTH {
            return None;
        }
        let scratch = ir.scratch.get_or_init(|| {
            let mut inner = Ir::new(ir);
            inner.evaluation_depth = ir.evaluation_depth + 1;
            Box::new(Scratch {
                ir: inner,
                known: FxHashMap::default(),
            })
            .into()
        });
        let scratch = scratch.lock().unwrap_or_else(PoisonError::into_inner);
        Some(Self {
            scratch,
            fuel: FUEL,
        })
    }

    /// The constants that `build` computes from `arguments`, for each of which it gets a value.
    pub fn call(
        &mut self,
        arguments: &[Attr],
        build: impl FnOnce(&mut Builder, &[Value]) -> Option<Values>,
    ) -> Option<Attrs> {
        self.scratch.ir.clear();
        self.scratch.known.clear();
        let block = self.new_block();
        let mut values = Values::new();
        for &argument in arguments {
            let value = self.stand_in(argument, argument.ty(&self.scratch.ir)?);
            let ir = &mut self.scratch.ir;
            ir.move_op(value.defining_op(ir)?, InsertPoint::End(block));
            values.push(value);
        }
        let results = build(
            &mut Builder::new(&mut self.scratch.ir).at_end(block),
            &values,
        )?;
        self.run_to(block, &results)
    }

    fn new_block(&mut self) -> Block {
        let region = self.scratch.ir.create_region();
        self.scratch.ir.append_block(region)
    }

    /// A new value that is known to be `attr`. The parts of a value are not its attribute, so
    /// folders do not see them.
    fn stand_in(&mut self, attr: Attr, ty: Type) -> Value {
        let Scratch { ir, known } = &mut **self.scratch;
        let mut state = OpState::new(OpKind::new(&KNOWN), Location::UNKNOWN);
        state.properties[0] = (attr.ty(ir) == Some(ty)).then_some(attr);
        state.result_types.push(ty);
        let value = ir.create_op(&state).result_at(ir, 0);
        known.insert(value, attr);
        value
    }

    fn values_of(&self, values: &[Value]) -> Option<Attrs> {
        values
            .iter()
            .map(|value| self.scratch.known.get(value).copied())
            .collect()
    }

    /// Runs `block`, and gives what `results` then are, whatever has replaced them.
    fn run_to(&mut self, block: Block, results: &[Value]) -> Option<Attrs> {
        let end = *UnrealizedConversionCastOp::create(
            &mut Builder::new(&mut self.scratch.ir).at_end(block),
            &[],
            results,
        );
        self.run_block(block)?;
        self.values_of(end.operands(&self.scratch.ir))
    }

    /// Runs all but the last op of `block`, and returns that.
    fn run_block(&mut self, block: Block) -> Option<Op> {
        let mut done: Option<Op> = None;
        loop {
            let ir = &self.scratch.ir;
            let op = done.map_or(block.first_op(ir), |done| done.next(ir))?;
            if op.next(ir).is_none() {
                return Some(op);
            }
            self.fuel = self.fuel.checked_sub(1)?;
            if !self.lower(op)? {
                let results = self.run(op)?;
                let Scratch { ir, known } = &mut **self.scratch;
                (results.len() == op.results(ir).len()).then_some(())?;
                known.extend(op.results(ir).zip(results));
                done = Some(op);
            }
        }
    }

    /// Replaces `op` by its lowering, and says whether it has one.
    fn lower(&mut self, op: Op) -> Option<bool> {
        let ir = &mut self.scratch.ir;
        let mut lowerings = op
            .patterns(ir)
            .iter()
            .filter(|pattern| pattern.is_lowering());
        let Some((set, found)) = lowerings.find_map(|it| Some((it.set(), it.try_match(ir, op)?)))
        else {
            return Some(false);
        };
        let (builder, types) = (&mut Builder::before(ir, op), &mut TypesOfSet(set));
        let mut values = found.build_lowered(builder, types).ok()?;
        for (value, ty) in values.iter_mut().zip(op.result_types(builder)) {
            if value.ty(builder) != ty {
                *value = types.cast(builder, &[*value], &[ty])[0];
            }
        }
        builder.replace_op(op, values);
        Some(true)
    }

    fn run(&mut self, op: Op) -> Option<Attrs> {
        let ir = &self.scratch.ir;
        let operands = self.values_of(op.operands(ir))?;
        if op.is::<UnrealizedConversionCastOp>(ir) {
            cast(ir, op, &operands)
        } else if op.has(ir, OpFlag::ConstantLike) {
            let result = op.result_at(ir, 0);
            Some(Attrs::from_elem(
                result
                    .constant(ir)
                    .filter(|it| it.ty(ir) == Some(result.ty(ir)))?,
                1,
            ))
        } else if op.regions(ir).is_empty() {
            self.fold(op, &operands)
        } else {
            self.follow_flow(op, &operands)
        }
    }

    /// Folds a copy of `op` whose operands are constants, or else canonicalizes it.
    fn fold(&mut self, op: Op, operands: &[Attr]) -> Option<Attrs> {
        let mut state = OpState::like(&self.scratch.ir, op);
        for (operand, &attr) in state.operands.iter_mut().zip(operands) {
            // A value that is constant already needs no stand-in.
            if operand.constant(&self.scratch.ir) != Some(attr) {
                *operand = self.stand_in(attr, operand.ty(&self.scratch.ir));
            }
        }
        let copy = self.scratch.ir.create_op(&state);
        let folded = loop {
            match copy.fold_itself(&mut self.scratch.ir) {
                Some(Folded::InPlace) => self.fuel = self.fuel.checked_sub(1)?,
                Some(Folded::Each(results)) => break SmallVec::<[Folded; 2]>::from_iter(results),
                Some(only) => break SmallVec::from_iter([only]),
                None => return self.canonicalize(copy),
            }
        };
        let Scratch { ir, known } = &**self.scratch;
        let result = |(folded, &ty): (Folded, &Type)| match folded {
            Folded::Constant(attr) if attr.ty(ir) == Some(ty) => Some(attr),
            Folded::Value(value) if value.ty(ir) == ty => known.get(&value).copied(),
            _ => None,
        };
        folded
            .into_iter()
            .zip(&state.result_types)
            .map(result)
            .collect()
    }

    fn canonicalize(&mut self, op: Op) -> Option<Attrs> {
        // Rewrites that lead to each other come back here, so each takes a share that bounds the stack.
        self.fuel = self.fuel.checked_sub(FUEL / 200)?;
        let block = self.new_block();
        let builder = &mut Builder::new(&mut self.scratch.ir);
        builder.at_end(block).insert(op);
        let results: Values = op.results(builder).collect();
        let end = *UnrealizedConversionCastOp::create(&mut builder.at_end(block), &[], &results);
        let builder = &mut Builder::before(builder, op);
        let mut patterns = op
            .patterns(builder)
            .to_vec()
            .into_iter()
            .filter(|it| it.set() == "canonicalize");
        let mut rewrites = op
            .kind(builder)
            .decl()
            .canonicalizers
            .iter()
            .filter_map(|it| it.code.get::<RewriteFn>());
        let is_rewritten = patterns.any(|pattern| pattern.apply(builder, op).unwrap_or(false))
            || rewrites.any(|rewrite| rewrite(builder, op).is_some());
        is_rewritten.then_some(())?;
        self.run_block(block)?;
        self.values_of(end.operands(&self.scratch.ir))
    }
}

/// The parts of `ty` on its dialect's way down.
fn part_types(ir: &Ir, ty: Type) -> Option<Types> {
    ir.lowered_type(ty, |set| set.starts_with(LOWERING_SET))
}

/// Runs a cast between a value and its parts.
fn cast(ir: &Ir, op: Op, operands: &[Attr]) -> Option<Attrs> {
    match (&op.operand_types(ir)[..], &op.result_types(ir)[..]) {
        (&[whole], parts) if part_types(ir, whole).as_deref() == Some(parts) => {
            Some(operands[0].as_array(ir)?.into())
        }
        (parts, &[whole]) if part_types(ir, whole).as_deref() == Some(parts) => {
            Some(Attrs::from_elem(Attr::array(ir, operands), 1))
        }
        _ => None,
    }
}
