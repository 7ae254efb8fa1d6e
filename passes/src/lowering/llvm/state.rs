//! What the patterns of one run share: its options, and the strings that it has put in globals.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use toy_ir::{Attr, Block, Builder, Op, OpFlag, Result, Type, Value};
use toy_opdefs::llvm::{self, AddressOfOp, ArrayType, GlobalOp, Linkage};

use super::Options;
use crate::Converter;

/// A pattern's view of a conversion to `llvm`.
pub type LlvmConverter<'a> = Converter<'a, State>;

/// What lowerings to `llvm` remember during one run.
#[derive(Debug, Default)]
pub struct State {
    pub(crate) options: Options,
    /// The modules in which a memref crosses a call as a bare pointer.
    pub(super) bare_modules: FxHashSet<Op>,
    /// The name of the global that holds each string, in each module.
    strings: FxHashMap<(Op, Attr), Attr>,
    /// Where the search for an unused name goes on.
    counter: usize,
    /// Whether other shares of the module are lowered apart, and must give a string the same name.
    is_share: bool,
    /// The element-wise ops and constants that are to stay as they are.
    spared: FxHashSet<Op>,
}

impl State {
    pub(super) fn new(options: Options) -> Self {
        Self {
            options,
            ..Self::default()
        }
    }

    pub(crate) fn of_share() -> Self {
        Self {
            is_share: true,
            ..Self::default()
        }
    }

    /// Whether something was met that changes how every function of its module is lowered.
    pub(crate) fn concerns_whole_module(&self) -> bool {
        !self.bare_modules.is_empty()
    }

    pub(crate) fn sparing(ops: impl Iterator<Item = Op>) -> Self {
        Self {
            spared: ops.collect(),
            ..Self::default()
        }
    }

    pub(crate) fn spares(&self, op: Op) -> bool {
        self.spared.contains(&op)
    }

    /// The address of `text` and a zero byte. They are in a global whose name starts with `name`.
    pub fn string(&mut self, builder: &mut Builder, name: &str, text: &[u8]) -> Result<Value> {
        let (module, body) = module_around(builder)?;
        let value = Attr::string(builder, [text, &[0]].concat());
        let name = *self.strings.entry((module, value)).or_insert_with(|| {
            // Shares that are lowered apart must not give two texts one name, so the name takes in a hash of the text.
            // One with a dot needs none: such a name is used only by our own helpers, for one text.
            let digest = (self.is_share && !name.contains('.'))
                .then(|| format!("{name}_{:x}", FxBuildHasher.hash_one(text)));
            let name = digest.as_deref().unwrap_or(name);
            let name = module.unused_symbol_name(builder, name, &mut self.counter);
            let ty = ArrayType::new(builder, Type::I8, text.len() as u64 + 1).into();
            let builder = &mut builder.at_start(body);
            GlobalOp::create(builder, ty, name, Linkage::Internal)
                .with_constant(builder, true)
                .with_value(builder, value);
            name
        });
        Ok(AddressOfOp::build(builder, llvm::pointer(builder), name))
    }
}

/// The innermost symbol table around the builder, and its block.
pub(crate) fn module_around(builder: &Builder) -> Result<(Op, Block)> {
    let parent = builder
        .point()
        .and_then(|point| point.block(builder).parent(builder));
    std::iter::successors(parent, |op| op.parent(builder))
        .find(|op| op.has(builder, OpFlag::SymbolTable))
        .and_then(|module| Some((module, module.regions(builder).first()?.entry(builder)?)))
        .ok_or_else(|| builder.error("it is not inside a module"))
}
