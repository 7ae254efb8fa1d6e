//! Translates one function of the `llvm` dialect to Cranelift's IR.
//!
//! Blocks are visited down the dominator tree, so each value is met before its uses.

mod adapter;
mod atomic;
mod call;
mod control;
mod float;
mod float_casts;
mod integer;
mod lanes;
mod loops;
mod masked;
mod memory;
mod packed;
mod values;
mod vector;
mod words;

use cranelift_codegen::ir::{self as clif, InstBuilder, SourceLoc, StackSlot, TrapCode};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_module::{DataId, FuncId};
use rustc_hash::FxHashMap;
use toy_ir::{Block, Diagnostic, DominatorTree, Ir, Location, Op, OpKind, Region, Result, Value};
use toy_opdefs::llvm;

use super::layout::Scalar;
use super::program::{Body, Program};
use super::support;
use masked::Access;
pub(crate) use values::Leaf;
use values::Leaves;

pub(crate) const UNREACHABLE: TrapCode = TrapCode::unwrap_user(1);

struct Translator<'a, 'ir> {
    ir: &'ir Ir,
    program: &'a mut Program<'ir>,
    builder: FunctionBuilder<'a>,
    body: Body,
    /// The op being translated, at which errors point.
    op: Op,
    /// The number of ops on the way from the entry to here, through dominators only.
    clock: u32,
    rules: FxHashMap<OpKind, Rule>,
    blocks: FxHashMap<Block, control::Destination>,
    values: FxHashMap<Value, Leaves>,
    /// For each large value, how many of its uses are yet to be translated.
    uses_left: FxHashMap<Value, usize>,
    /// Which lane of its vectors the op is being translated for, as if they were scalars.
    lane: usize,
    spills: FxHashMap<clif::Value, StackSlot>,
    loops: loops::Loops,
    functions: FxHashMap<FuncId, clif::FuncRef>,
    data: FxHashMap<DataId, clif::GlobalValue>,
    signatures: FxHashMap<clif::Signature, clif::SigRef>,
    /// Where the result goes, if it is not returned in registers.
    result_address: Option<Leaf>,
    /// The top of the second stack on entry, if the function allocates there.
    stack_mark: Option<Leaf>,
    /// The flags of the loads and stores that are being emitted.
    access: clif::MemFlagsData,
    /// The locations of the ops that may trap, or of all if the settings ask for lines.
    locations: Vec<Location>,
}

/// How the ops of one kind are translated.
#[derive(Clone, Copy)]
enum Rule {
    Own(fn(&mut Translator) -> Result),
    /// As the LLVM instruction or intrinsic that the op's declaration names.
    Counterpart(&'static str),
}

/// Fills `function`, which has its signature. Its source locations index the list that is returned.
pub(super) fn body(
    program: &mut Program,
    body: Body,
    function: &mut clif::Function,
    scratch: &mut FunctionBuilderContext,
) -> Result<Vec<Location>> {
    let (ir, target) = (program.ir, program.linker.code().target_config());
    let mut translator = Translator {
        ir,
        program,
        builder: FunctionBuilder::new(function, scratch),
        body,
        op: body.op(),
        clock: 0,
        rules: FxHashMap::default(),
        blocks: FxHashMap::default(),
        values: FxHashMap::default(),
        uses_left: FxHashMap::default(),
        lane: 0,
        spills: FxHashMap::default(),
        loops: loops::Loops::default(),
        functions: FxHashMap::default(),
        data: FxHashMap::default(),
        signatures: FxHashMap::default(),
        result_address: match body {
            Body::Initializer(_, address) => Some(address),
            _ => None,
        },
        stack_mark: None,
        access: memory::ACCESS,
        locations: Vec::new(),
    };
    match body {
        Body::FromRust(function) => translator.adapt_from_rust(function)?,
        Body::ToRust(function, host) => translator.adapt_to_rust(function, host)?,
        _ => translator.region(body.op().region_at(ir, 0))?,
    }
    translator.builder.seal_all_blocks();
    translator.builder.finalize(target);
    Ok(translator.locations)
}

pub(super) fn unsupported(ir: &Ir, op: Op) -> Diagnostic {
    if op.kind(ir).dialect() == toy_opdefs::llvm::dialect().name() {
        op.error(ir, "is not supported by the native back end")
    } else {
        op.error(
            ir,
            "cannot be run: it must first be lowered to the llvm dialect",
        )
    }
}

pub(super) fn unsupported_value(ir: &Ir, op: Op) -> Diagnostic {
    op.error(
        ir,
        "has a kind of value that the native back end does not support",
    )
}

impl<'a> Translator<'a, '_> {
    fn region(&mut self, region: Region) -> Result {
        let ir = self.ir;
        // For each block above the present one, the last that it dominates and its final clock.
        let mut dominators: Vec<(usize, u32)> = Vec::new();
        let tree = DominatorTree::new(ir, region);
        self.loops = loops::Loops::new(ir, &tree);
        for (index, (block, dominated)) in tree.pre_order().enumerate() {
            while dominators.pop_if(|&mut (last, _)| last < index).is_some() {}
            self.clock = dominators.last().map_or(0, |&(_, clock)| clock);
            if block.is_entry(ir) {
                self.enter_function(block)?;
                self.mark_stack(region)?;
            } else {
                self.enter_block(block)?;
            }
            for op in block.ops(ir) {
                self.op = op;
                self.clock += 1;
                if self.program.settings.lines {
                    self.locate();
                }
                self.translate()?;
                self.release_operands();
            }
            self.leave_block(block);
            dominators.push((index + dominated, self.clock));
        }
        Ok(())
    }

    fn translate(&mut self) -> Result {
        let (ir, op) = (self.ir, self.op);
        let rule = match self.rules.get(&op.kind(ir)) {
            Some(&rule) => rule,
            None => {
                let rule = rule(ir, op).ok_or_else(|| unsupported(ir, op))?;
                *self.rules.entry(op.kind(ir)).or_insert(rule)
            }
        };
        match rule {
            Rule::Own(translate) => translate(self),
            Rule::Counterpart(name) => self.counterpart(name),
        }
    }

    fn counterpart(&mut self, name: &str) -> Result {
        if let Some(word) = name.strip_prefix("llvm.vector.reduce.") {
            self.reduce(vector::scalar_operation(word))
        } else if let Some(word) = name.strip_prefix("llvm.vp.") {
            self.predicated(word)
        } else {
            self.operation(name, self.op.operands(self.ir))
        }
    }

    /// Translates an op on scalars or lane by lane, by the type of its first input.
    fn operation(&mut self, name: &str, inputs: &[Value]) -> Result {
        let Some(&first) = inputs.first() else {
            return Err(unsupported(self.ir, self.op));
        };
        let scalar = self.scalar(first)?;
        self.lanewise(name, inputs, |this| match scalar {
            Scalar::Integer(width) => this.integer_operation(name, width, inputs),
            Scalar::Float(kind) => this.float_operation(name, kind, inputs),
        })
    }

    fn binary(
        &mut self,
        name: &str,
        scalar: Scalar,
        lhs: clif::Value,
        rhs: clif::Value,
    ) -> Result<clif::Value> {
        match scalar {
            Scalar::Integer(width) => self.integer_binary(name, width, lhs, rhs),
            Scalar::Float(kind) => self.float_function(name, kind, &[lhs, rhs]),
        }
    }

    /// Applies a rule for scalars to each lane of the op, which may be the instruction `name`.
    fn each_lane<T: Copy>(
        &mut self,
        name: &str,
        op: T,
        rule: fn(&mut Self, T) -> Result,
    ) -> Result {
        self.lanewise(name, self.op.operands(self.ir), |this| rule(this, op))
    }

    fn ins(&mut self) -> impl InstBuilder<'_> + use<'_, 'a> {
        self.builder.ins()
    }

    /// Gives the instructions that follow the present op's location.
    fn locate(&mut self) {
        self.builder
            .set_srcloc(SourceLoc::new(self.locations.len() as u32));
        self.locations.push(self.op.location(self.ir));
    }

    /// Emits instructions whose traps are reported at the present op.
    fn trapping<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        if self.program.settings.lines {
            return emit(self);
        }
        self.locate();
        let emitted = emit(self);
        self.builder.set_srcloc(SourceLoc::default());
        emitted
    }
}

fn rule(ir: &Ir, op: Op) -> Option<Rule> {
    macro_rules! own_rules {
        ($($($kind:ident)|+ => |$translator:pat_param, $op:pat_param| $translate:expr,)*) => {$($(
            if op.is::<llvm::$kind>(ir) {
                return Some(Rule::Own(|translator| {
                    let $op = translator.op.cast::<llvm::$kind>(translator.ir).expect("of this kind");
                    let $translator = translator;
                    $translate
                }));
            }
        )+)*};
    }
    own_rules! {
        ConstantOp => |to, op| to.constant(op),
        ZeroOp | UndefOp | PoisonOp => |to, _| to.blank(),
        ExtractValueOp => |to, op| to.extract_value(op),
        InsertValueOp => |to, op| to.insert_value(op),
        SelectOp => |to, op| to.select(op),
        FreezeOp | AddrSpaceCastOp => |to, _| to.forward(),
        BitcastOp => |to, _| to.bitcast(),
        ICmpOp => |to, op| to.each_lane("icmp", op, Translator::compare_integers),
        FCmpOp => |to, op| to.each_lane("fcmp", op, Translator::compare_floats),
        IsFPClass => |to, op| to.each_lane("", op, Translator::classify),
        ConstrainedFPTruncIntr => |to, op| to.each_lane("", op, Translator::truncate_rounding),
        AddressOfOp => |to, op| to.address_of(op),
        AllocaOp => |to, op| to.alloca(op),
        GEPOp => |to, op| to.each_lane("", op, Translator::element_address),
        LoadOp => |to, op| to.load(op),
        StoreOp => |to, op| to.store(op),
        MemcpyOp | MemmoveOp => |to, _| to.fill_memory(support::MEMMOVE),
        MemsetOp => |to, _| to.fill_memory(support::MEMSET),
        StackSaveOp => |to, _| to.stack_save(),
        StackRestoreOp => |to, _| to.stack_restore(),
        AssumeOp | Prefetch => |_, _| Ok(()),
        AtomicRMWOp => |to, op| to.atomic_update(op),
        AtomicCmpXchgOp => |to, op| to.compare_exchange(op),
        ExtractElementOp => |to, op| to.extract_element(op),
        InsertElementOp => |to, op| to.insert_element(op),
        ShuffleVectorOp => |to, op| to.shuffle(op),
        VectorExtract => |to, op| to.extract_part(op),
        VectorInsert => |to, op| to.insert_part(op),
        VectorInterleave2 => |to, _| to.interleave(),
        VectorDeinterleave2 => |to, _| to.deinterleave(),
        MatrixTransposeOp => |to, op| to.transpose(op),
        MatrixMultiplyOp => |to, op| to.multiply_matrices(op),
        StepVectorOp => |to, _| to.step_vector(),
        GetActiveLaneMaskOp => |to, _| to.active_lane_mask(),
        VScale => |to, op| Err(op.error(to.ir, "cannot be run: the native back end does not support scalable vectors")),
        MaskedLoadOp | VPLoadOp => |to, _| to.masked_load(Access::Whole),
        MaskedGather => |to, _| to.masked_load(Access::Scattered),
        MaskedExpandLoad => |to, _| to.masked_load(Access::Compressed),
        VPStridedLoadOp => |to, _| to.masked_load(Access::Strided),
        MaskedStoreOp | VPStoreOp => |to, _| to.masked_store(Access::Whole),
        MaskedScatter => |to, _| to.masked_store(Access::Scattered),
        MaskedCompressStore => |to, _| to.masked_store(Access::Compressed),
        VPStridedStoreOp => |to, _| to.masked_store(Access::Strided),
        CallOp => |to, op| to.call(op),
        ReturnOp => |to, _| to.leave_function(),
        BrOp => |to, _| to.jump(),
        CondBrOp => |to, _| to.branch(),
        SwitchOp => |to, op| to.switch(op),
        UnreachableOp => |to, _| to.unreachable(),
    }
    let kind = op.kind(ir);
    let counterpart = kind
        .annotation("Instruction")
        .or(kind.annotation("Intrinsic"))?;
    counterpart.string("name").map(Rule::Counterpart)
}
