//! Checks every shape in a program before anything is optimized away, and leaves the IR as it was.
//!
//! Each function is followed once for each list of argument shapes that it is called with. Its
//! values take on their shapes for that time, so the ops' own inference and verifiers do the work.

use rustc_hash::{FxHashMap, FxHashSet};
use toy_ir::builtin::ModuleOp;
use toy_ir::interfaces::{CallOpInterface, ShapeInference};
use toy_ir::{Attr, Block, Ir, Op, OpFlag, Result, Type, Value};
use toy_opdefs::toy::{FuncOp, StructAccessOp, StructCreateOp};

/// How many of the calls that led to an error get a note.
const CALLS_SHOWN: usize = 8;

/// What is known of a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Known {
    Tensor(Type),
    /// An array with an entry for each field: a tensor's value or its type, or another such array.
    Struct(Attr),
}

pub(crate) fn check(ir: &mut Ir, module: ModuleOp) -> Result {
    let mut checker = Checker::default();
    for body in bodies(ir, module) {
        if body.arguments(ir).is_empty() {
            checker.follow(ir, body, Vec::new())?;
        }
    }
    Ok(())
}

/// Every shape that each value takes. A mistake only leaves unknown what depends on it.
pub(crate) fn observe(ir: &mut Ir, module: ModuleOp) -> FxHashMap<Value, Vec<Known>> {
    let mut checker = Checker {
        observed: Some(Vec::new()),
        ..Checker::default()
    };
    let mut bodies = bodies(ir, module);
    bodies.sort_by_key(|body| !body.arguments(ir).is_empty());
    for body in bodies {
        let arguments = body.arguments(ir).iter().map(|it| Known::Tensor(it.ty(ir)));
        _ = checker.follow(ir, body, arguments.collect());
    }
    let (mut seen, mut shapes) = (FxHashSet::default(), FxHashMap::<_, Vec<Known>>::default());
    for (value, known) in checker.observed.unwrap_or_default() {
        let all = shapes.entry(value).or_default();
        // What is known in part only stands in for want of something better.
        if (all.is_empty() || known.is_complete(ir)) && seen.insert((value, known)) {
            all.pop_if(|last| !last.is_complete(ir));
            all.push(known);
        }
    }
    shapes
}

fn bodies(ir: &Ir, module: ModuleOp) -> Vec<Block> {
    let ops = module.region_at(ir, 0).ops(ir);
    ops.filter_map(|op| op.cast::<FuncOp>(ir)?.body(ir).entry(ir))
        .collect()
}

impl Known {
    /// `tensor<2xf64>`, or for a struct, that of each field in braces.
    pub(crate) fn describe(self, ir: &Ir) -> String {
        match self {
            Self::Tensor(ty) if !ty.is_tensor(ir) => "{...}".into(),
            Self::Tensor(ty) => ty.display(ir).to_string(),
            Self::Struct(_) => {
                let fields = Vec::from_iter(self.fields(ir).map(|it| it.describe(ir)));
                format!("{{{}}}", fields.join(", "))
            }
        }
    }

    fn is_complete(self, ir: &Ir) -> bool {
        match self {
            Self::Tensor(ty) => ty.shape(ir).is_some(),
            Self::Struct(_) => self.fields(ir).all(|it| it.is_complete(ir)),
        }
    }

    fn fields(self, ir: &Ir) -> impl Iterator<Item = Self> {
        let fields = match self {
            Self::Tensor(_) => None,
            Self::Struct(fields) => fields.as_array(ir),
        };
        fields.into_iter().flatten().map(|&it| constant(ir, it))
    }
}

#[derive(Default)]
struct Checker {
    results: FxHashMap<(Block, Vec<Known>), Option<Known>>,
    structs: FxHashMap<Value, Attr>,
    /// What each value has been. Mistakes are passed over if this is wanted.
    observed: Option<Vec<(Value, Known)>>,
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
        for op in ops {
            let before = op.results(ir).next().map(|value| (value, value.ty(ir)));
            match self.step(ir, op) {
                Err(_) if self.observed.is_some() => {
                    before
                        .into_iter()
                        .for_each(|(value, ty)| ir.set_type(value, ty));
                }
                outcome => outcome?,
            }
        }
        let result = body
            .terminator(ir)
            .and_then(|exit| exit.operands(ir).first())
            .map(|&value| self.known(ir, value));
        for (value, ty) in declared {
            let known = self.known(ir, value);
            if let Some(observed) = &mut self.observed {
                observed.push((value, known));
            }
            self.structs.remove(&value);
            ir.set_type(value, ty);
        }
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
        } else if self.observed.is_some()
            && op
                .operands(ir)
                .iter()
                .any(|it| it.ty(ir).shape(ir).is_none())
        {
            None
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
