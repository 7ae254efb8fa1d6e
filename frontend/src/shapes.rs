//! Checks every shape in a program before anything is optimized away, and leaves the IR as it was.
//!
//! Each function is followed once for each list of argument shapes that it is called with. Its
//! values take on their shapes for that time, so the ops' own inference and verifiers do the work.

use rustc_hash::FxHashMap;
use toy_ir::builtin::ModuleOp;
use toy_ir::interfaces::{CallOpInterface, ShapeInference};
use toy_ir::{Attr, Block, Ir, Op, OpFlag, Result, Type, Value};
use toy_opdefs::toy::{FuncOp, StructAccessOp, StructCreateOp};

/// How many of the calls that led to an error get a note.
const CALLS_SHOWN: usize = 8;

/// What is known of a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Known {
    Tensor(Type),
    /// An array with an entry for each field: a tensor's value or its type, or another such array.
    Struct(Attr),
}

pub(crate) fn check(ir: &mut Ir, module: ModuleOp) -> Result {
    let functions = module
        .region_at(ir, 0)
        .ops(ir)
        .filter_map(|op| op.cast::<FuncOp>(ir)?.body(ir).entry(ir));
    let roots: Vec<Block> = functions
        .filter(|body| body.arguments(ir).is_empty())
        .collect();
    let mut checker = Checker::default();
    roots
        .into_iter()
        .try_for_each(|body| checker.follow(ir, body, Vec::new()).map(drop))
}

#[derive(Default)]
struct Checker {
    results: FxHashMap<(Block, Vec<Known>), Option<Known>>,
    structs: FxHashMap<Value, Attr>,
}

impl Checker {
    /// What the function with this body returns for these arguments.
    fn follow(&mut self, ir: &mut Ir, body: Block, arguments: Vec<Known>) -> Result<Option<Known>> {
        let key = (body, arguments);
        if let Some(&result) = self.results.get(&key) {
            return Ok(result);
        }
        let ops: Vec<Op> = body.ops(ir).collect();
        let values = body
            .arguments(ir)
            .iter()
            .copied()
            .chain(ops.iter().flat_map(|op| op.results(ir)));
        let declared: Vec<(Value, Type)> = values.map(|value| (value, value.ty(ir))).collect();
        for (&(argument, _), &known) in declared.iter().zip(&key.1) {
            self.learn(ir, argument, known);
        }
        ops.iter().try_for_each(|&op| self.step(ir, op))?;
        let result = body
            .terminator(ir)
            .and_then(|exit| exit.operands(ir).first())
            .map(|&value| self.known(ir, value));
        declared
            .into_iter()
            .for_each(|(value, ty)| ir.set_type(value, ty));
        self.results.insert(key, result);
        Ok(result)
    }

    fn step(&mut self, ir: &mut Ir, op: Op) -> Result {
        let result = if let Some(call) = op.cast::<CallOpInterface>(ir) {
            self.call(ir, call)?
        } else if let Some(access) = op.cast::<StructAccessOp>(ir) {
            let fields = self
                .structs
                .get(&access.input(ir))
                .and_then(|value| value.as_array(ir));
            fields
                .and_then(|fields| fields.get(access.index(ir) as usize))
                .map(|&field| constant(ir, field))
        } else if let Some(create) = op.cast::<StructCreateOp>(ir) {
            let entry = |&field: &Value| match self.known(ir, field) {
                Known::Tensor(ty) => Attr::of_type(ir, ty),
                Known::Struct(fields) => fields,
            };
            Some(Known::Struct(Attr::array(
                ir,
                &Vec::from_iter(create.fields(ir).iter().map(entry)),
            )))
        } else if let Some(value) = op.results(ir).next().and_then(|result| result.constant(ir)) {
            Some(constant(ir, value))
        } else if !op.has(ir, OpFlag::Terminator) {
            if let Some(inference) = op.cast::<ShapeInference>(ir) {
                op.results(ir)
                    .zip(inference.infer_shapes(ir)?)
                    .for_each(|(result, ty)| ir.set_type(result, ty));
            }
            return toy_ir::verify(ir, op);
        } else {
            None
        };
        op.results(ir)
            .zip(result)
            .for_each(|(value, known)| self.learn(ir, value, known));
        Ok(())
    }

    fn call(&mut self, ir: &mut Ir, call: CallOpInterface) -> Result<Option<Known>> {
        let Some(body) = call
            .resolve(ir)
            .and_then(|callee| callee.callable_region(ir)?.entry(ir))
        else {
            return Ok(None);
        };
        let arguments = call
            .operands(ir)
            .iter()
            .map(|&argument| self.known(ir, argument))
            .collect();
        self.follow(ir, body, arguments).map_err(|error| {
            if error.notes().len() < CALLS_SHOWN {
                error.with_note(call.location(ir), "called from")
            } else {
                error
            }
        })
    }

    fn known(&self, ir: &Ir, value: Value) -> Known {
        self.structs
            .get(&value)
            .map_or(Known::Tensor(value.ty(ir)), |&fields| Known::Struct(fields))
    }

    fn learn(&mut self, ir: &mut Ir, value: Value, known: Known) {
        match known {
            Known::Tensor(ty) => ir.set_type(value, ty),
            Known::Struct(fields) => _ = self.structs.insert(value, fields),
        }
    }
}

fn constant(ir: &Ir, value: Attr) -> Known {
    value
        .as_type(ir)
        .or(value.ty(ir))
        .map_or(Known::Struct(value), Known::Tensor)
}
