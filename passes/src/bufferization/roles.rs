//! What each op is to bufferization, as its interfaces tell.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use toy_ir::interfaces::{
    CallOpInterface, CallableOpInterface, RegionBranchOpInterface, RegionSuccessor,
    SelectLikeOpInterface,
};
use toy_ir::{Attr, Diagnostic, Ir, Op, OpFlag, Type, Value, Visibility};
use toy_opdefs::bufferization::{BufferizableOpInterface, TensorUse, buffer_type};

use super::flow::{forwarded, is_known_branch};
use super::{Layouts, OneShotBufferize};

#[derive(Clone, Copy)]
pub(super) enum Role {
    Bufferizable(BufferizableOpInterface),
    /// It runs one of its regions once, which gives its results.
    Choice,
    /// Its regions pass values on to each other. Each of those has a buffer to itself.
    Loop(RegionBranchOpInterface),
    /// A terminator whose operands become results of a choice, or of a function.
    Exit,
    /// A terminator that gives its operands' buffers to a loop or to a block.
    Transfer,
    Select,
    Call(CallableOpInterface),
    Unknown,
}

/// What a function does with its tensor arguments, and where its tensor results are.
#[derive(Clone, Default)]
pub(super) struct Summary {
    pub(super) arguments: Vec<TensorUse>,
    /// The arguments and then the results, each as a number that is the same for those that may share a buffer.
    pub(super) classes: Vec<usize>,
    /// Whether the caller may overwrite each result.
    pub(super) is_writable: Vec<bool>,
}

/// The position and the use of each tensor among an op's operands.
pub(super) type Uses = Arc<[(usize, TensorUse)]>;

/// Each function is worked on with a clone of its own.
#[derive(Clone)]
pub(super) struct Roles<'a> {
    pub(super) options: &'a OneShotBufferize,
    /// Whether a function that is public may overwrite its arguments.
    pub(super) writes_public_arguments: bool,
    pub(super) boundary_layouts: Layouts,
    pub(super) unknown_layouts: Layouts,
    pub(super) summaries: Arc<FxHashMap<Op, Summary>>,
    /// What [`Self::uses`] has answered for the ops of the present function, each of which is asked about three times.
    pub(super) known_uses: RefCell<FxHashMap<Op, Uses>>,
}

pub(super) fn is_tensor(ir: &Ir, value: Value) -> bool {
    value.ty(ir).is_tensor(ir)
}

/// Whether the op takes or gives a tensor, or is a function that does.
pub(super) fn has_tensors(ir: &Ir, op: Op) -> bool {
    let in_signature = |function: CallableOpInterface| {
        let (inputs, results) = function.signature(ir);
        inputs.iter().chain(&results).any(|ty| ty.is_tensor(ir))
    };
    op.operands(ir)
        .iter()
        .copied()
        .chain(op.results(ir))
        .any(|value| is_tensor(ir, value))
        || !op.regions(ir).is_empty() && op.cast(ir).is_some_and(in_signature)
}

/// Whether control enters at most one of the op's regions, once, and takes nothing in.
pub(super) fn runs_once(ir: &Ir, op: Op) -> bool {
    let leaves = |flow: RegionBranchOpInterface, region| {
        flow.successor_regions(ir, RegionSuccessor::Region(region))[..] == [RegionSuccessor::Parent]
    };
    super::flow::yields_results(ir, op)
        || op.cast::<RegionBranchOpInterface>(ir).is_some_and(|flow| {
            flow.entry_successor_operands(ir).is_empty()
                && op.regions(ir).iter().all(|&region| leaves(flow, region))
        })
}

/// Whether the op is a terminator whose region holds insertions that happen at once.
pub(super) fn inserts_in_parallel(ir: &Ir, op: Op) -> bool {
    op.kind(ir).has_trait("InParallelOpInterface")
}

pub(super) fn argument_attribute(ir: &Ir, function: Op, index: usize, name: &str) -> Option<Attr> {
    function
        .attribute(ir, "arg_attrs")?
        .as_array(ir)?
        .get(index)?
        .entry(ir, name)
}

impl<'a> Roles<'a> {
    pub(super) fn new(options: &'a OneShotBufferize) -> Self {
        Self {
            options,
            writes_public_arguments: false,
            boundary_layouts: Layouts::Identity,
            unknown_layouts: Layouts::FullyDynamic,
            summaries: Arc::default(),
            known_uses: RefCell::default(),
        }
    }

    fn is_chosen(&self, ir: &Ir, op: Op) -> bool {
        let filter = &self.options.dialect_filter;
        filter.is_empty() || filter.iter().any(|name| name == op.kind(ir).dialect())
    }

    pub(super) fn converts_signature(&self, ir: &Ir, function: Op) -> bool {
        self.options.bufferize_function_boundaries
            && function.is::<CallableOpInterface>(ir)
            && self.is_chosen(ir, function)
    }

    pub(super) fn may_write_argument(&self, ir: &Ir, function: Op, index: usize) -> bool {
        let default =
            self.writes_public_arguments || function.visibility(ir) == Visibility::Private;
        let stated = argument_attribute(ir, function, index, "bufferization.writable")
            .and_then(|it| it.as_bool(ir));
        self.converts_signature(ir, function)
            && stated.unwrap_or(default)
            && !promises_not_to_write(ir, function, index)
    }

    pub(super) fn role(&self, ir: &Ir, op: Op) -> Role {
        if is_known_branch(ir, op) {
            return Role::Transfer;
        }
        if let Some(parent) = op.parent(ir).filter(|_| op.has(ir, OpFlag::Terminator)) {
            return match forwarded(ir, op) {
                Some(_) if self.is_chosen(ir, parent) => {
                    if runs_once(ir, parent) {
                        Role::Exit
                    } else {
                        Role::Transfer
                    }
                }
                None if op.has(ir, OpFlag::ReturnLike) && self.converts_signature(ir, parent) => {
                    Role::Exit
                }
                _ => Role::Unknown,
            };
        }
        if !self.is_chosen(ir, op) {
            Role::Unknown
        } else if let Some(op) = op.cast(ir) {
            Role::Bufferizable(op)
        } else if let Some(flow) = op.cast(ir) {
            if runs_once(ir, op) {
                Role::Choice
            } else {
                Role::Loop(flow)
            }
        } else if op.is::<SelectLikeOpInterface>(ir) && op.operand(ir, 0).ty(ir) == Type::I1 {
            Role::Select
        } else {
            let callee = op
                .cast::<CallOpInterface>(ir)
                .filter(|call| call.call_arguments(ir)[..] == *op.operands(ir));
            callee
                .and_then(|call| call.resolve(ir))
                .filter(|it| self.converts_signature(ir, **it))
                .map_or(Role::Unknown, Role::Call)
        }
    }

    /// What the op does with each of its tensor operands, by position.
    pub(super) fn uses(&self, ir: &Ir, op: Op, role: Role) -> Uses {
        let mut known = self.known_uses.borrow_mut();
        known
            .entry(op)
            .or_insert_with(|| self.find_uses(ir, op, role))
            .clone()
    }

    fn find_uses(&self, ir: &Ir, op: Op, role: Role) -> Uses {
        let mut taken = TensorUse::read();
        taken.writes = true;
        let use_of = |position: usize| match role {
            Role::Bufferizable(op) => op.tensor_use(ir, position),
            Role::Loop(_) | Role::Transfer => taken.clone(),
            Role::Call(callee) => match self.summaries.get(&*callee) {
                Some(summary) => summary.arguments.get(position).unwrap_or(&taken).clone(),
                None if only_reads(ir, callee, position) => TensorUse::read(),
                None => taken.clone(),
            },
            Role::Choice | Role::Exit | Role::Select | Role::Unknown => TensorUse::read(),
        };
        let tensors = op
            .operands(ir)
            .iter()
            .enumerate()
            .filter(|(_, operand)| is_tensor(ir, **operand));
        tensors
            .map(|(position, _)| (position, use_of(position)))
            .collect()
    }

    /// The error for the first op that cannot be bufferized, and may not stay as it is.
    pub(super) fn obstacle(&self, ir: &Ir, module: Op) -> Option<Diagnostic> {
        let may_stay = |op: Op| {
            let is_boundary = op.is::<CallOpInterface>(ir)
                || op.has(ir, OpFlag::ReturnLike)
                    && op
                        .parent(ir)
                        .is_some_and(|it| it.is::<CallableOpInterface>(ir));
            self.options.allow_unknown_ops
                || op.is::<CallableOpInterface>(ir)
                || !self.is_chosen(ir, op)
                || is_boundary && !self.options.bufferize_function_boundaries
        };
        module
            .walk(ir)
            .filter(|&op| has_tensors(ir, op))
            .find_map(|op| {
                let mut types = op.operand_types(ir).into_iter().chain(op.result_types(ir));
                match self.role(ir, op) {
                    Role::Unknown if may_stay(op) => None,
                    Role::Unknown => Some(
                        op.error(ir, "was not bufferized")
                            .with_note(op.location(ir), "it lacks 'BufferizableOpInterface'"),
                    ),
                    Role::Call(_) | Role::Exit | Role::Transfer if !takes_buffers(ir, op) => {
                        Some(op.error(ir, "was not bufferized: it cannot take a memref"))
                    }
                    _ => types.find(|ty| ty.encoding(ir).is_some()).map(|ty| {
                        op.error(
                            ir,
                            format_args!(
                                "was not bufferized: the encoding of '{}' is not understood",
                                ty.display(ir)
                            ),
                        )
                    }),
                }
            })
    }
}

/// Whether the op's declaration allows memrefs in the place of its tensors.
fn takes_buffers(ir: &Ir, op: Op) -> bool {
    let mut types = op.operand_types(ir).into_iter().enumerate();
    types.all(|(index, ty)| !ty.is_tensor(ir) || op.can_take(ir, index, buffer_type(ir, ty)))
}

fn promises_not_to_write(ir: &Ir, function: Op, index: usize) -> bool {
    let access = argument_attribute(ir, function, index, "bufferization.access");
    matches!(access.and_then(|it| it.as_str(ir)), Some("none" | "read"))
}

/// Whether a function that has not been analysed promises not to write an argument. The runtime's printers do not.
fn only_reads(ir: &Ir, function: CallableOpInterface, index: usize) -> bool {
    let name = function
        .symbol_name(ir)
        .and_then(|it| it.as_str(ir))
        .unwrap_or_default();
    promises_not_to_write(ir, *function, index)
        || function.callable_region(ir).is_none() && name.starts_with("printMemref")
}
