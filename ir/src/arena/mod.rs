//! The arena that holds ops, blocks, regions and values, and the 32-bit handles into it.
//!
//! Invariants:
//! - Ops in a block, blocks in a region, and the uses of a value or block are intrusive lists, so
//!   inserting, moving and erasing take constant time and an ordinary op allocates nothing.
//! - An erased handle is not reused before [`Ir::reclaim`], so [`Op::is_live`] can be asked of a
//!   worklist entry. Debug builds never reuse one, and panic when one is read through.
//! - Every change goes through a method of [`Ir`], which keeps the order numbers, the symbol index
//!   and the journal in step.
//! - Nothing here recurses over the nesting of regions.

mod append;
mod block;
mod clone;
mod create;
mod edit;
mod erase;
mod layout;
mod names;
mod op;
mod pool;
mod region;
mod signature;
mod uses;
mod value;
mod walk;

use std::num::NonZeroU32;
use std::ops::Deref;
use std::sync::{Mutex, OnceLock};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use append::Shift;
pub use clone::Mapping;
pub use create::OpState;
pub use layout::InsertPoint;
use pool::{Pool, Span};
pub(crate) use signature::Signature;
use uses::UseLists;
pub use value::{Definition, Results, Use, Values};
pub use walk::Walk;

use crate::evaluate::Scratch;
use crate::text::parse::ExternalResources;
use crate::{Attr, Context, Location, OpKind, Type};

/// A body of IR. It dereferences to its [`Context`], so `ty.shape(ir)` works.
pub struct Ir {
    context: Context,
    /// Where the context has the `OpInfo` of each kind.
    infos: crate::KindCache<u32>,
    ops: Pool<OpData>,
    blocks: Pool<BlockData>,
    regions: Pool<RegionData>,
    values: Pool<ValueData>,
    operands: UseLists<Value>,
    successors: UseLists<Block>,
    properties: Pool<Option<Attr>>,
    region_lists: Pool<Region>,
    /// The ops in each block that bear each symbol name; more than one only in invalid IR.
    symbols: FxHashMap<(Block, Attr), SmallVec<[Op; 2]>>,
    /// See [`Ir::lend_symbols`].
    lent_symbols: Option<(Block, Block)>,
    names: Option<Box<names::Names>>,
    erased: erase::Erased,
    journal: Option<Vec<Change>>,
    /// What the files that were read hold for other tools. It is printed again with the IR.
    pub(crate) external_resources: Vec<ExternalResources>,
    revision: u64,
    trace: Option<String>,
    /// Where an `Evaluator` works, and how many such arenas this one lies within.
    pub(crate) scratch: OnceLock<Mutex<Box<Scratch>>>,
    pub(crate) evaluation_depth: u8,
}

/// An entry of the journal from which rewrite drivers learn what a pattern did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Change {
    /// The op was put into a block, newly made or moved.
    Inserted(Op),
    /// The op's operands, successors, attributes or result types changed.
    Modified(Op),
    /// The op was erased.
    Erased(Op),
    /// The value lost a use.
    Released(Value),
}

impl Ir {
    /// An empty arena.
    pub fn new(context: &Context) -> Self {
        Self {
            context: context.clone(),
            infos: Default::default(),
            ops: Pool::default(),
            blocks: Pool::default(),
            regions: Pool::default(),
            values: Pool::default(),
            operands: UseLists::default(),
            successors: UseLists::default(),
            properties: Pool::default(),
            region_lists: Pool::default(),
            symbols: FxHashMap::default(),
            lent_symbols: None,
            names: None,
            erased: erase::Erased::default(),
            journal: None,
            external_resources: Vec::new(),
            revision: 0,
            trace: None,
            scratch: OnceLock::new(),
            evaluation_depth: 0,
        }
    }

    /// The lines that conversions have written for `--trace-patterns`; `None` unless those are wanted.
    #[doc(hidden)]
    #[inline]
    pub fn trace(&mut self) -> &mut Option<String> {
        &mut self.trace
    }

    /// Empties the arena but keeps its memory. Every handle into it becomes invalid.
    #[doc(hidden)]
    pub fn clear(&mut self) {
        self.ops.clear();
        self.blocks.clear();
        self.regions.clear();
        self.values.clear();
        self.operands.clear();
        self.successors.clear();
        self.properties.clear();
        self.region_lists.clear();
        self.symbols.clear();
        (self.lent_symbols, self.names) = (None, None);
        self.erased.clear();
        self.journal = None;
        self.external_resources.clear();
    }

    /// The context of its types and attributes. Clone it to keep a borrow across changes to the IR.
    #[inline]
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// Runs `job` with the journal switched on; it reads the journal with [`Ir::take_changes`].
    /// A journal that was already on is set aside meanwhile and misses those changes.
    #[doc(hidden)]
    pub fn with_journal<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.journal.replace(Vec::new());
        let result = job(self);
        self.journal = outer;
        result
    }

    /// Replaces the contents of `changes` with what has happened since the last call.
    #[doc(hidden)]
    pub fn take_changes(&mut self, changes: &mut Vec<Change>) {
        changes.clear();
        if let Some(journal) = &mut self.journal {
            std::mem::swap(journal, changes);
        }
    }

    /// A number that grows with every change to the IR. If it is as it was, so is the IR.
    #[doc(hidden)]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    fn record(&mut self, change: Change) {
        self.revision += 1;
        if let Some(journal) = &mut self.journal {
            journal.push(change);
        }
    }

    /// Lets a look-up in `block` that finds nothing go on in `lender`.
    #[doc(hidden)]
    pub fn lend_symbols(&mut self, lender: Block, block: Block) {
        self.lent_symbols = Some((lender, block));
    }

    /// The ops in `block` that define the symbol `name`, in the order in which they got there.
    pub(crate) fn symbols_named(&self, block: Block, name: Attr) -> &[Op] {
        let lender = self.lent_symbols.filter(|&(_, borrower)| borrower == block);
        let own = self.symbols.get(&(block, name));
        own.or_else(|| self.symbols.get(&(lender?.0, name)))
            .map_or(&[], |ops| ops)
    }
}

impl Deref for Ir {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        &self.context
    }
}

macro_rules! handles {
    ($($(#[$doc:meta])+ $handle:ident: $data:ident in $pool:ident;)*) => {$(
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $handle(NonZeroU32);

        impl $handle {
            #[inline]
            fn at(index: u32) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index))
            }

            /// A small number that no other live handle of this type has, for side tables. Output
            /// must not depend on it.
            #[inline]
            pub fn id(self) -> usize {
                self.0.get() as usize - 1
            }

            /// Whether it has not been erased. The answer holds until [`Ir::reclaim`].
            #[inline]
            pub fn is_live(self, ir: &Ir) -> bool {
                ir.$pool.items[self.id()].live
            }

            #[inline]
            #[track_caller]
            fn data(self, ir: &Ir) -> &$data {
                debug_assert!(self.is_live(ir), "{self:?} was erased");
                &ir.$pool.items[self.id()]
            }

            #[inline]
            #[track_caller]
            fn data_mut(self, ir: &mut Ir) -> &mut $data {
                debug_assert!(self.is_live(ir), "{self:?} was erased");
                ir.revision += 1;
                &mut ir.$pool.items[self.id()]
            }
        }
    )*};
}

handles! {
    /// An operation.
    Op: OpData in ops;
    /// A list of ops with arguments.
    Block: BlockData in blocks;
    /// A list of blocks, owned by an op.
    Region: RegionData in regions;
    /// An op's result or a block's argument.
    Value: ValueData in values;
}

struct OpData {
    kind: OpKind,
    /// The index of the kind's `OpInfo` in the arena's context.
    info: u32,
    /// Grows along the block, with gaps.
    order: u64,
    location: Location,
    parent: Option<Block>,
    previous: Option<Op>,
    next: Option<Op>,
    operands: Span,
    results: Span,
    successors: Span,
    regions: Span,
    /// The start of as many slots as the kind declares properties.
    properties: u32,
    /// The dictionary of discardable attributes.
    attributes: Attr,
    live: bool,
}

#[derive(Default)]
struct BlockData {
    parent: Option<Region>,
    previous: Option<Block>,
    next: Option<Block>,
    first: Option<Op>,
    last: Option<Op>,
    first_use: uses::Head,
    arguments: Values,
    argument_locations: SmallVec<[Location; 1]>,
    live: bool,
}

#[derive(Default)]
struct RegionData {
    parent: Option<Op>,
    /// The region after it in its op.
    next: Option<Region>,
    first: Option<Block>,
    last: Option<Block>,
    live: bool,
}

struct ValueData {
    ty: Type,
    first_use: uses::Head,
    /// The number of the op or, for an argument, of the block.
    owner: NonZeroU32,
    is_argument: bool,
    live: bool,
}
