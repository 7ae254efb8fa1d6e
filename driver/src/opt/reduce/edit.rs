//! The ways to make IR smaller, for ops of any dialect.
//!
//! An edit does what is likely to keep the IR valid, and the verifier has the last word. One edit in a
//! batch may erase the site of a later one, which is then passed over.

use toy_ir::decl::{Arity, Presence};
use toy_ir::{Attr, InsertPoint, Ir, NamedAttr, Op, OpFlag, Value, Visibility};

use super::queries::{SymbolUsers, blocks_of, may_be_terminator};
use super::substitutes::{Prefer, Substitutes};
use super::{blocks, signatures};

#[derive(Clone, Copy)]
pub(super) enum Edit {
    /// Erases an op that is nested this deep. Other values take the place of its results.
    Erase {
        depth: usize,
    },
    /// Erases any op, and makes its results arguments of the function.
    Abstract,
    /// Replaces an op with the ops of one of its regions.
    Unwrap,
    /// Empties a region. That makes a function a declaration.
    ClearRegion,
    /// Makes a branch go to one of its successors alone.
    ChooseSuccessor,
    /// Joins a block with the only one that it branches to.
    MergeBlocks,
    EraseUnreachableBlocks,
    DropResult,
    DropFunctionResult,
    DropArgument,
    DropOperand,
    DropAttribute,
    DropProperty,
}

/// An op, and the number of its region, successor, result or the like that an edit is about.
pub(super) type Site = (Op, usize);

impl Edit {
    /// The edits to try, in order, once no more ops can simply be erased.
    pub(super) const FINER: [Self; 12] = [
        Self::ChooseSuccessor,
        Self::EraseUnreachableBlocks,
        Self::MergeBlocks,
        Self::Unwrap,
        Self::DropFunctionResult,
        Self::DropResult,
        Self::DropOperand,
        Self::ClearRegion,
        Self::Abstract,
        Self::DropArgument,
        Self::DropAttribute,
        Self::DropProperty,
    ];

    pub(super) fn sites(self, ir: &Ir, root: Op) -> Vec<Site> {
        let ops = match self {
            Self::Erase { depth } => ops_at(ir, root, depth),
            _ => root.walk(ir).collect(),
        };
        let sites_of = |op| self.numbers(ir, op).into_iter().map(move |it| (op, it));
        ops.into_iter().flat_map(sites_of).collect()
    }

    fn numbers(self, ir: &Ir, op: Op) -> Vec<usize> {
        let those =
            |count, test: &dyn Fn(usize) -> bool| (0..count).filter(|&it| test(it)).collect();
        let once = |holds: bool| those(holds.into(), &|_| true);
        let (regions, successors) = (op.regions(ir), op.successors(ir).len());
        let is_inner = op.parent(ir).is_some();
        let is_free = is_inner && !op.has(ir, OpFlag::Terminator) && successors == 0;
        match self {
            Self::Erase { .. } => once(is_free && !may_be_terminator(ir, op)),
            Self::Abstract => once(is_free),
            Self::Unwrap => those(regions.len(), &|it| {
                is_free && regions[it].only_block(ir).is_some() && !signatures::is_function(ir, op)
            }),
            Self::ClearRegion => those(regions.len(), &|it| is_inner && !regions[it].is_empty(ir)),
            Self::ChooseSuccessor => those(successors, &|_| successors > 1),
            Self::MergeBlocks => once(blocks::mergeable_successor(ir, op).is_some()),
            Self::EraseUnreachableBlocks => {
                those(regions.len(), &|it| regions[it].blocks(ir).count() > 1)
            }
            Self::DropResult => those(op.results(ir).len(), &|it| {
                let results = op.kind(ir).decl().results;
                let may_vary = op.has(ir, OpFlag::Unregistered)
                    || results
                        .iter()
                        .any(|group| !matches!(group.arity, Arity::One));
                is_free && may_vary && !op.result_at(ir, it).is_used(ir)
            }),
            Self::DropFunctionResult => {
                let signature = signatures::signature(ir, op);
                those(signature.map_or(0, |(_, results)| results.len()), &|_| true)
            }
            Self::DropArgument => those(signatures::arguments(ir, op).len(), &|_| true),
            Self::DropOperand => those(op.operands(ir).len(), &|it| {
                op.has(ir, OpFlag::Unregistered) || signatures::variable_group(ir, op, it).is_some()
            }),
            Self::DropAttribute => those(op.attributes(ir).len(), &|_| true),
            Self::DropProperty => those(op.properties(ir).len(), &|it| {
                let presence = &op.kind(ir).decl().properties[it].presence;
                op.property(ir, it).is_some()
                    && matches!(presence, Presence::Optional | Presence::OptionalDefault(_))
            }),
        }
    }

    pub(super) fn apply(self, ir: &mut Ir, root: Op, sites: &[Site]) {
        let users = &symbol_users(ir, root);
        let prefer = match self {
            Self::Abstract => Prefer::NewArgument,
            _ => Prefer::ExistingValue,
        };
        let substitutes = Substitutes { users, prefer };
        // Ops go first to last, so that what replaces one can replace its users too. Parts of an op go
        // last to first, so that the others keep their numbers.
        let mut sites = sites.to_vec();
        if !matches!(self, Self::Erase { .. } | Self::Abstract) {
            sites.reverse();
        }
        for (op, number) in sites {
            if !op.is_live(ir) {
                continue;
            }
            match self {
                Self::Erase { .. } | Self::Abstract => erase(ir, op, substitutes),
                Self::Unwrap => unwrap(ir, op, number, substitutes),
                Self::ClearRegion => clear_region(ir, op, number),
                Self::ChooseSuccessor => blocks::choose_successor(ir, op, number),
                Self::MergeBlocks => blocks::merge(ir, op),
                Self::EraseUnreachableBlocks => {
                    blocks::erase_unreachable(ir, op.region_at(ir, number));
                }
                Self::DropResult => signatures::drop_result(ir, op, number),
                Self::DropFunctionResult => signatures::drop_function_result(ir, op, number, users),
                Self::DropArgument => signatures::drop_argument(ir, op, number, users),
                Self::DropOperand => signatures::drop_operand(ir, op, number),
                Self::DropAttribute => {
                    let mut entries: Vec<NamedAttr> = op.attributes(ir).into();
                    entries.remove(number);
                    ir.set_attribute_dictionary(op, Attr::dictionary(ir, entries));
                }
                Self::DropProperty => ir.set_property(op, number, None),
            }
        }
        if matches!(self, Self::ChooseSuccessor) {
            let regions = root.post_order(ir).into_iter();
            let regions: Vec<_> = regions.flat_map(|op| op.regions(ir).to_vec()).collect();
            for region in regions {
                blocks::erase_unreachable(ir, region);
            }
        }
    }
}

/// The ops that lie within `depth` others, counting `root`.
pub(super) fn ops_at(ir: &Ir, root: Op, depth: usize) -> Vec<Op> {
    (0..depth).fold(vec![root], |outer, _| {
        let blocks = outer.into_iter().flat_map(|op| blocks_of(ir, op));
        blocks.flat_map(|block| block.ops(ir)).collect()
    })
}

fn symbol_users(ir: &Ir, root: Op) -> SymbolUsers {
    let mut users = SymbolUsers::new();
    for op in root.walk(ir) {
        op.for_each_symbol_ref(ir, |reference| {
            if let Some(symbol) = op.resolve_symbol(ir, reference) {
                users.entry(symbol).or_default().push(op);
            }
        });
    }
    users
}

/// The ops that refer to a symbol go with it.
fn erase(ir: &mut Ir, op: Op, substitutes: Substitutes) {
    let users = substitutes.users.get(&op).into_iter().flatten();
    for &doomed in users.chain([&op]) {
        if doomed.is_live(ir) && doomed.parent(ir).is_some() {
            replace(ir, doomed, &[], substitutes);
        }
    }
}

/// Erases `op`. Each of `values` replaces the result with its number, if it fits.
fn replace(ir: &mut Ir, op: Op, values: &[Value], substitutes: Substitutes) {
    for (index, result) in op.results(ir).enumerate() {
        if result.is_used(ir) {
            let ty = result.ty(ir);
            let given = values.get(index).copied().filter(|it| it.ty(ir) == ty);
            let value = given.unwrap_or_else(|| substitutes.before(ir, op, ty));
            ir.replace_all_uses(result, value);
        }
    }
    ir.erase_op(op);
}

fn unwrap(ir: &mut Ir, op: Op, region: usize, substitutes: Substitutes) {
    let Some(block) = op.region_at(ir, region).only_block(ir) else {
        return;
    };
    for argument in block.arguments(ir).to_vec() {
        if argument.is_used(ir) {
            let value = substitutes.before(ir, op, argument.ty(ir));
            ir.replace_all_uses(argument, value);
        }
    }
    let mut yielded = Vec::new();
    for inner in block.ops(ir).collect::<Vec<_>>() {
        // An unregistered op that yields nothing stays, since the failure may be about it.
        let is_yield = inner.has(ir, OpFlag::Terminator)
            || may_be_terminator(ir, inner)
                && inner.results(ir).is_empty()
                && !op.results(ir).is_empty();
        if is_yield {
            yielded = inner.operands(ir).to_vec();
        } else {
            ir.move_op(inner, InsertPoint::Before(op));
        }
    }
    replace(ir, op, &yielded, substitutes);
}

fn clear_region(ir: &mut Ir, op: Op, region: usize) {
    ir.clear_region(op.region_at(ir, region));
    if signatures::is_function(ir, op) && !op.has(ir, OpFlag::Unregistered) {
        ir.set_visibility(op, Visibility::Private);
    }
}
