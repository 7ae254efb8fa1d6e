//! From tensors to buffers.
//!
//! `liveness` finds where each tensor is read, `in_place` decides from that which writes need a new buffer, and
//! `rewrite` builds the ops on memrefs. `deallocation` then frees what they allocate. Each takes one sweep over a function.

mod deallocation;
mod empty;
mod flow;
mod in_place;
mod liveness;
mod rewrite;
mod roles;

use std::sync::Arc;

use rayon::prelude::*;
use toy_ir::interfaces::CallableOpInterface;
use toy_ir::{Diagnostic, Ir, Op, Result};
use toy_opdefs::bufferization::Buffers;

use crate::analysis::CallGraph;
use crate::{Pass, PassRun, Registry};
use deallocation::Exempt;
use roles::{Role, Roles};

toy_ir::include_td!("src/bufferization/Passes.td");

/// So many functions are analyzed before they are rewritten, and fewer than so many are not worth a thread.
const MAX_BATCH: usize = 128;
const PARALLEL_BATCH: usize = 16;

pub(crate) fn register(registry: &mut Registry) {
    registry
        .register::<OneShotBufferize>()
        .register::<BufferDeallocationPipeline>()
        .register::<ConvertBufferizationToMemRef>()
        .register::<EmptyTensorToAllocTensor>()
        .register::<EliminateEmptyTensors>()
        .register::<LowerTensors>();
}

/// The layouts of the memrefs that stand for tensors whose buffers are made elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Layouts {
    /// Any strides, but a function's result has the layout of what it returns.
    Inferred,
    /// Row-major. A buffer that may have another layout is copied.
    Identity,
    /// Any strides.
    FullyDynamic,
}

impl Layouts {
    fn named(name: &str) -> Result<Self, String> {
        match name {
            "infer-layout-map" => Ok(Self::Inferred),
            "identity-layout-map" => Ok(Self::Identity),
            "fully-dynamic-layout-map" => Ok(Self::FullyDynamic),
            _ => Err(format!(
                "'{name}' is not infer-layout-map, identity-layout-map or fully-dynamic-layout-map"
            )),
        }
    }
}

impl Pass for OneShotBufferize {
    fn run(&self, ir: &mut Ir, module: Op, run: &mut PassRun) -> Result {
        let fault = |message: String| Diagnostic::error(module.location(ir), message);
        if self.buffer_alignment != 0 && !self.buffer_alignment.is_power_of_two() {
            return Err(fault(
                "'buffer-alignment' must be 0 or a power of two".into(),
            ));
        }
        let roles = Roles {
            boundary_layouts: Layouts::named(&self.function_boundary_type_conversion)
                .map_err(fault)?,
            unknown_layouts: Layouts::named(&self.unknown_type_conversion).map_err(fault)?,
            writes_public_arguments: true,
            ..Roles::new(self)
        };
        bufferize(ir, module, run, roles)
    }
}

/// Bufferizes each function before its callers, and then whatever is in none.
fn bufferize(ir: &mut Ir, module: Op, run: &mut PassRun, mut roles: Roles) -> Result {
    if let Some(obstacle) = roles.obstacle(ir, module) {
        return Err(obstacle);
    }
    let graph = run.analysis::<CallGraph>(ir, module);
    let mut buffers = Buffers::new(roles.options.buffer_alignment.into());
    let functions = graph
        .callees_first()
        .iter()
        .filter_map(|op| op.cast::<CallableOpInterface>(ir));
    for function in Vec::from_iter(functions) {
        rewrite::convert_signature(ir, function, &roles);
    }
    for batch in batches(graph).into_iter().chain([&[module][..]]) {
        let jobs = Vec::from_iter(batch.iter().map(|&scope| (scope, roles.clone())));
        let analyze = |(scope, roles)| (in_place::analyze(ir, scope, &roles), roles);
        let analyzed: Vec<_> = if batch.len() >= PARALLEL_BATCH && ir.is_threaded() {
            ir.in_parallel(|| jobs.into_par_iter().map(analyze).collect())
        } else {
            jobs.into_iter().map(analyze).collect()
        };
        let mut summaries = Vec::new();
        for (&scope, (analysis, roles)) in batch.iter().zip(analyzed) {
            let (decisions, summary) = analysis?;
            let may_infer = scope != module && !graph.is_recursive(scope);
            rewrite::rewrite(ir, scope, &roles, &decisions, &mut buffers, may_infer)?;
            summaries.extend(summary.map(|summary| (scope, summary)));
        }
        Arc::make_mut(&mut roles.summaries).extend(summaries);
    }
    Ok(())
}

/// The functions, callees first, in runs that can be analyzed side by side: none calls an earlier one of its run.
fn batches(graph: &CallGraph) -> Vec<&[Op]> {
    let (mut rest, mut batches) = (graph.callees_first(), Vec::new());
    while !rest.is_empty() {
        let is_free = |&at: &usize| !graph.callees(rest[at]).any(|it| rest[..at].contains(&it));
        let length = (0..rest.len().min(MAX_BATCH)).take_while(is_free).count();
        batches.extend(rest.split_off(..length));
    }
    batches
}

impl Pass for BufferDeallocationPipeline {
    fn run(&self, ir: &mut Ir, module: Op, run: &mut PassRun) -> Result {
        deallocation::lower_ops(ir, module)?;
        let graph = run.analysis::<CallGraph>(ir, module);
        deallocation::free_buffers(ir, graph.callees_first(), None)
    }
}

impl Pass for ConvertBufferizationToMemRef {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassRun) -> Result {
        deallocation::lower_ops(ir, op)
    }
}

impl Pass for LowerTensors {
    fn run(&self, ir: &mut Ir, module: Op, run: &mut PassRun) -> Result {
        if ir.may_have_ops_of("bufferization") {
            deallocation::lower_ops(ir, module)?;
        }
        if !module.walk(ir).any(|op| roles::has_tensors(ir, op)) {
            return Ok(());
        }
        let options = OneShotBufferize {
            bufferize_function_boundaries: true,
            buffer_alignment: 0,
            ..OneShotBufferize::default()
        };
        let roles = Roles::new(&options);
        // A dialect that keeps its tensors to itself may have a way down of its own.
        let needs_buffers = |op: Op| {
            ir.dialect(op.kind(ir).dialect())
                .is_some_and(|dialect| dialect.has_trait("Bufferized"))
        };
        let is_foreign = |op: Op| {
            roles::has_tensors(ir, op)
                && matches!(roles.role(ir, op), Role::Unknown)
                && op.cast::<CallableOpInterface>(ir).is_none()
                && !crate::linalg::is_elementwise(ir, op)
        };
        if module.walk(ir).any(is_foreign) && !module.walk(ir).any(needs_buffers) {
            return Ok(());
        }
        crate::linalg::convert_elementwise(ir, module);
        let exempt = Exempt::of(ir, module);
        bufferize(ir, module, run, roles)?;
        let graph = run.analysis::<CallGraph>(ir, module);
        deallocation::free_buffers(ir, graph.callees_first(), Some(&exempt))?;
        if module.walk(ir).any(|op| roles::has_tensors(ir, op)) {
            Ok(())
        } else {
            run.run_lowerings(ir, module)
        }
    }
}
