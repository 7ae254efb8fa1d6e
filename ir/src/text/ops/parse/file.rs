//! A whole file: ops, alias definitions and metadata.

use super::recovery::Recovery;
use super::scopes::ValueScopes;
use super::{CurrentOp, OpParser, WrittenLocation};
use crate::builtin::ModuleOp;
use crate::text::{Mention, Mentioned, Parser};
use crate::{
    Attr, Block, DeclaredOp, Diagnostic, Ir, Location, Op, OpState, Region, Result, Source,
};

/// How a file is read. The default is `mlir-opt`'s.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseOptions {
    /// Take the file's one op as it is, whatever it is, and never put a module around it.
    pub no_implicit_module: bool,
    /// Give values and blocks the [names](crate::Value::name) that the text has for them.
    pub keep_names: bool,
}

/// Reads a file of MLIR text or bytecode. Unless the file is one module, its ops are put into a new one.
///
/// The result is in no block, and has not been verified: see [`crate::verify`]. The deepest nesting
/// that is allowed needs a stack of [`crate::STACK_SIZE`].
///
/// # Errors
///
/// The first fault in the file. What was read up to there stays in the arena, out of reach.
pub fn parse_source(ir: &mut Ir, source: &Source, options: &ParseOptions) -> Result<Op> {
    let mut mentions = options.keep_names.then(Vec::new);
    parse(ir, source, options, &mut mentions, None).map_err(|error| error.within(ir))
}

/// [`parse_source`], and where everything is written that was read before any error.
pub fn parse_with_mentions(
    ir: &mut Ir,
    source: &Source,
    options: &ParseOptions,
) -> (Result<Op>, Vec<Mention>) {
    let mut mentions = Some(Vec::new());
    let result = parse(ir, source, options, &mut mentions, None);
    (result, mentions.unwrap_or_default())
}

/// [`parse_with_mentions`], which reads on after the first error to mention what follows it.
pub fn parse_with_recovery(
    ir: &mut Ir,
    source: &Source,
    options: &ParseOptions,
) -> (Result<Op>, Vec<Mention>) {
    let mut mentions = Some(Vec::new());
    let result = parse(
        ir,
        source,
        options,
        &mut mentions,
        Some(Recovery::default()),
    );
    (result, mentions.unwrap_or_default())
}

fn parse(
    ir: &mut Ir,
    source: &Source,
    options: &ParseOptions,
    mentions: &mut Option<Vec<Mention>>,
    recovery: Option<Recovery>,
) -> Result<Op> {
    let context = ir.context().clone();
    let whole_file = Location::file(Attr::string(&context, source.name()), 0, 0);
    let region = ir.create_region();
    let block = ir.append_block(region);
    if source.is_bytecode() {
        crate::bytecode::read(ir, source, block)?;
    } else {
        let values = ValueScopes::new(ir.create_block());
        let current = CurrentOp {
            name: "",
            location: whole_file,
            default_dialect: ModuleOp::op_kind().dialect(),
        };
        let mut parser = OpParser::new(Parser::new(&context, source), ir, values, current);
        (parser.mentions, parser.recovery) = (mentions.take(), recovery);
        let result = parser.file(block);
        *mentions = parser.mentions.take();
        let first_error = parser.recovery.and_then(|it| it.first_error);
        first_error.map_or(result, Err)?;
    }
    for (what, range) in mentions.iter().flatten().filter(|_| options.keep_names) {
        let name =
            || str::from_utf8(&source.bytes()[range.start + 1..range.end]).unwrap_or_default();
        match *what {
            Mentioned::ValueDefinition(value, _) => ir.set_name(value, name()),
            Mentioned::LabelDefinition(block) => ir.set_label(block, name()),
            _ => {}
        }
    }

    let only = block.first_op(ir).filter(|op| op.next(ir).is_none());
    if let Some(op) =
        only.filter(|op| options.no_implicit_module || op.kind(ir) == ModuleOp::op_kind())
    {
        ir.detach_op(op);
        ir.erase_block(block);
        return Ok(op);
    }
    if options.no_implicit_module {
        let count = block.ops(ir).count();
        let message = format!("source must contain a single top-level operation, found: {count}");
        return Err(Diagnostic::error(whole_file, message));
    }
    Ok(module_around(ir, region, whole_file))
}

fn module_around(ir: &mut Ir, body: Region, location: Location) -> Op {
    let mut state = OpState::new(ModuleOp::op_kind(), location);
    state.regions.push(body);
    ir.create_op(&state)
}

impl OpParser<'_> {
    fn file(&mut self, block: Block) -> Result {
        let (outer, mut threshold) = (self.open_scope(), self.threshold());
        while !self.at_end() {
            let start = self.token.start;
            if self.definition_or_skip()? {
                self.mention(Mentioned::WholeDefinition, start);
            } else {
                self.operations(block, &mut threshold)?;
            }
        }
        if self.has_recovered() {
            return Ok(());
        }
        self.finish_values()?;
        let external = self.take_external_resources();
        self.ir.external_resources.extend(external);
        for (alias, target) in std::mem::take(&mut self.deferred) {
            if let Some(target) = target {
                let location = self.resolve_location(alias)?;
                self.locate(target, WrittenLocation::Known(location));
            }
        }
        self.close_scope(outer)
    }
}
