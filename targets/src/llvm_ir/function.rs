//! Functions and their control flow. Block arguments become phi nodes.
//!
//! A phi node has one value for each predecessor, so every edge after the first from one block to
//! another with arguments goes through a block of its own. Unreachable blocks are left out.

use std::fmt::{self, Display};

use rustc_hash::{FxHashMap, FxHashSet};
use toy_ir::{Block, DominatorTree, Op, Region, Result, Value};
use toy_opdefs::llvm::{BrOp, CondBrOp, FuncOp, ReturnOp, SwitchOp, UnreachableOp};

use super::{Exporter, rounding};

/// The writer of one function's body.
pub(super) struct Body<'e, 'a> {
    pub(super) exporter: &'e mut Exporter<'a>,
    values: FxHashMap<Value, usize>,
    blocks: FxHashMap<Block, usize>,
    /// The edges that enter each block with arguments, and what they pass.
    incoming: FxHashMap<Block, Vec<(Edge, &'a [Value])>>,
    /// The edges that go through a block of their own.
    detours: FxHashSet<Edge>,
}

/// A terminator, and the position of one of its successors.
type Edge = (Op, usize);

/// A block's number, and that of its edge if this is a detour.
struct Label(usize, Option<usize>);

impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "b{}", self.0)?;
        self.1.map_or(Ok(()), |edge| write!(f, ".{edge}"))
    }
}

impl Exporter<'_> {
    pub(super) fn function(&mut self, function: FuncOp) -> Result {
        let ir = self.ir;
        let (ty, is_external) = (function.signature(ir), function.is_external(ir));
        if !is_external && function.sym_name(ir).starts_with("llvm.") {
            return Err(self.error("names that start with 'llvm.' belong to intrinsics"));
        }
        self.out.push_if(!self.out.0.is_empty(), "\n");
        self.out
            .push(if is_external { "declare" } else { "define" });
        self.linkage(
            function.linkage(ir),
            function.dso_local(ir),
            function.visibility(ir),
            is_external,
        )?;
        self.convention(function.c_conv(ir));
        self.parameter_attributes(function.res_attrs(ir), 0)?;
        let (result, inputs) = (self.ty(ty.result(ir))?, ty.inputs(ir));
        write!(self.out, " {result} ");
        self.symbol(function.sym_name_attr(ir))?;
        self.out.push("(");
        for (index, &input) in inputs.iter().enumerate() {
            let input = self.ty(input)?;
            self.out.separate(index);
            self.out.push(&input);
            self.parameter_attributes(function.arg_attrs(ir), index)?;
            if !is_external {
                write!(self.out, " %v{index}");
            }
        }
        if ty.is_variadic(ir) {
            self.out.separate(inputs.len());
            self.out.push("...");
        }
        self.out.push(")");
        self.function_attributes(function)?;
        if !is_external {
            self.function_line(function);
            self.out.push(" {\n");
            Body::write(self, function.body(ir))?;
            self.out.push("}");
        }
        self.out.push("\n");
        Ok(())
    }
}

impl<'e, 'a> Body<'e, 'a> {
    fn write(exporter: &'e mut Exporter<'a>, region: Region) -> Result {
        let ir = exporter.ir;
        let reachable = DominatorTree::new(ir, region);
        let blocks = region.blocks(ir).filter(|&block| reachable.contains(block));
        let mut body = Self {
            exporter,
            values: FxHashMap::default(),
            blocks: FxHashMap::default(),
            incoming: FxHashMap::default(),
            detours: FxHashSet::default(),
        };
        blocks.clone().try_for_each(|block| body.survey(block))?;
        blocks.clone().try_for_each(|block| body.block(block))
    }

    /// Numbers the block and its values, and notes where it leads.
    fn survey(&mut self, block: Block) -> Result {
        let ir = self.exporter.ir;
        self.blocks.insert(block, self.blocks.len());
        let computed = block.ops(ir).filter(|&op| !self.exporter.is_constant(op));
        for value in block
            .arguments(ir)
            .iter()
            .copied()
            .chain(computed.flat_map(|op| op.results(ir)))
        {
            self.values.insert(value, self.values.len());
        }
        let Some(terminator) = block.last_op(ir) else {
            return Ok(());
        };
        let ranges = terminator.successor_operand_ranges(ir);
        for (index, (&successor, range)) in terminator.successors(ir).iter().zip(ranges).enumerate()
        {
            let Some(range) = range else {
                self.exporter.current = terminator;
                return Err(self.exporter.untranslatable());
            };
            if !successor.arguments(ir).is_empty() {
                let edges = self.incoming.entry(successor).or_default();
                if edges
                    .last()
                    .is_some_and(|(earlier, _)| earlier.0 == terminator)
                {
                    self.detours.insert((terminator, index));
                }
                edges.push(((terminator, index), &terminator.operands(ir)[range]));
            }
        }
        Ok(())
    }

    fn block(&mut self, block: Block) -> Result {
        let ir = self.exporter.ir;
        writeln!(self.exporter.out, "{}:", Label(self.blocks[&block], None));
        if let Some(edges) = self.incoming.remove(&block) {
            for (index, &argument) in block.arguments(ir).iter().enumerate() {
                self.phi(argument, index, &edges)?;
            }
        }
        for op in block.ops(ir) {
            self.exporter.begin(op)?;
            if self.exporter.is_constant(op) {
                continue;
            }
            self.exporter.out.push("  ");
            let rounded = op.cast(ir).filter(|&op| rounding::needs_correction(ir, op));
            if let Some(result) = op.results(ir).next() {
                let suffix = if rounded.is_some() { ".near" } else { "" };
                write!(self.exporter.out, "%v{}{suffix} = ", self.values[&result]);
            }
            match op.next(ir) {
                Some(_) => self.instruction(op)?,
                None => self.terminator(op)?,
            }
            if let Some(op) = rounded {
                self.correct_rounding(op, &format!("%v{}", self.values[&op.res(ir)]))?;
            }
            self.exporter.instruction_line(op);
            self.exporter.out.push("\n");
        }
        let terminator = self.exporter.current;
        for (index, successor) in terminator.successors(ir).iter().enumerate() {
            if self.detours.contains(&(terminator, index)) {
                let (from, to) = (
                    self.source((terminator, index)),
                    Label(self.blocks[successor], None),
                );
                writeln!(self.exporter.out, "{from}:\n  br label %{to}");
            }
        }
        Ok(())
    }

    fn phi(&mut self, argument: Value, index: usize, edges: &[(Edge, &[Value])]) -> Result {
        let ir = self.exporter.ir;
        self.exporter.current = edges[0].0.0;
        let ty = self.exporter.ty(argument.ty(ir))?;
        write!(
            self.exporter.out,
            "  %v{} = phi {ty} ",
            self.values[&argument]
        );
        for (position, &(edge, passed)) in edges.iter().enumerate() {
            self.exporter.out.separate(position);
            self.exporter.out.push("[ ");
            self.value(passed[index])?;
            let source = self.source(edge);
            write!(self.exporter.out, ", %{source} ]");
        }
        self.exporter.out.push("\n");
        Ok(())
    }

    /// The block from which the edge's successor is entered.
    fn source(&self, edge: Edge) -> Label {
        let block = edge
            .0
            .block(self.exporter.ir)
            .expect("a terminator is in a block");
        Label(
            self.blocks[&block],
            self.detours.contains(&edge).then_some(edge.1),
        )
    }

    /// Writes `separator`, and the block that the edge's terminator jumps to.
    fn target(&mut self, separator: &str, edge: Edge) {
        let label = if self.detours.contains(&edge) {
            self.source(edge)
        } else {
            Label(
                self.blocks[&edge.0.successors(self.exporter.ir)[edge.1]],
                None,
            )
        };
        write!(self.exporter.out, "{separator}label %{label}");
    }

    fn terminator(&mut self, op: Op) -> Result {
        let ir = self.exporter.ir;
        if op.is::<BrOp>(ir) {
            self.target("br ", (op, 0));
        } else if let Some(branch) = op.cast::<CondBrOp>(ir) {
            self.typed("br ", branch.condition(ir))?;
            self.target(", ", (op, 0));
            self.target(", ", (op, 1));
            self.weights(branch.branch_weights(ir));
        } else if let Some(switch) = op.cast::<SwitchOp>(ir) {
            self.switch(switch)?;
            self.weights(switch.branch_weights(ir));
        } else if let Some(ret) = op.cast::<ReturnOp>(ir) {
            match ret.arg(ir) {
                Some(value) => self.typed("ret ", value)?,
                None => self.exporter.out.push("ret void"),
            }
        } else if op.is::<UnreachableOp>(ir) {
            self.exporter.out.push("unreachable");
        } else {
            return Err(self.exporter.untranslatable());
        }
        Ok(())
    }

    fn weights(&mut self, weights: Option<&[i32]>) {
        if let Some(weights @ [_, ..]) = weights {
            self.exporter.out.push(r#", !prof !{!"branch_weights""#);
            for weight in weights {
                write!(self.exporter.out, ", i32 {weight}");
            }
            self.exporter.out.push("}");
        }
    }

    fn switch(&mut self, switch: SwitchOp) -> Result {
        let ir = self.exporter.ir;
        let ty = self.exporter.ty(switch.value(ir).ty(ir))?;
        self.typed("switch ", switch.value(ir))?;
        self.target(", ", (*switch, 0));
        self.exporter.out.push(" [");
        let mut seen = FxHashSet::default();
        for (index, value) in switch.values(ir).enumerate() {
            write!(self.exporter.out, "\n    {ty} {value}");
            self.target(", ", (*switch, index + 1));
            if let Some(value) = seen.replace(value) {
                return Err(self
                    .exporter
                    .error(format_args!("it has two cases for {value}")));
            }
        }
        self.exporter.out.push("\n  ]");
        Ok(())
    }

    /// Writes a value without its type.
    pub(super) fn value(&mut self, value: Value) -> Result {
        match (self.values.get(&value), value.defining_op(self.exporter.ir)) {
            (Some(number), _) => write!(self.exporter.out, "%v{number}"),
            (None, Some(constant)) => {
                let user = std::mem::replace(&mut self.exporter.current, constant);
                self.exporter.constant_op(constant)?;
                self.exporter.current = user;
            }
            (None, None) => return Err(self.exporter.error("it uses an unreachable value")),
        }
        Ok(())
    }

    /// Writes `before`, and a value with its type.
    pub(super) fn typed(&mut self, before: &str, value: Value) -> Result {
        let ty = self.exporter.ty(value.ty(self.exporter.ir))?;
        write!(self.exporter.out, "{before}{ty} ");
        self.value(value)
    }
}
