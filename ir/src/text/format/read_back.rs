//! Whether an op's format reads back what it would print. If not, the op takes the generic form.
//!
//! A format can be ambiguous for some ops only: where an optional part is absent and the next looks
//! like it, or where a type that is not written differs from the one that is inferred. So the op is
//! printed without the insides of its regions, read again, and compared. The answer is kept for all
//! ops that the format cannot tell apart.

use std::mem::Discriminant;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::print::{can_print, is_implied_terminator};
use super::shared::is_shared;
use crate::decl::{OpFormat, OpSyntax, Presence, PropertyKind, ResultTypes};
use crate::text::{OpParser, OpPrinter};
use crate::{Attr, AttrKind, Child, Ir, Op, OpFlag, OpKind, Region, Type, Types};

/// All about an op that can decide whether it reads back.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Case {
    kind: OpKind,
    /// For each operand, the first position of its value.
    operands: SmallVec<[usize; 4]>,
    /// Those of the operands, then those of the results.
    types: Types,
    properties: SmallVec<[Option<Likeness>; 4]>,
    has_attributes: bool,
    regions: SmallVec<[Outline; 1]>,
    successors: usize,
    /// The token after the op, and what else it may turn out to be.
    followers: [&'static str; 2],
}

/// What matters about an attribute. Ops with a million different numbers need not be tried each.
#[derive(PartialEq, Eq, Hash)]
enum Likeness {
    Exactly(Attr),
    Literal(Discriminant<AttrKind>, Option<Type>),
}

/// What the text around a region's ops tells.
#[derive(PartialEq, Eq, Hash)]
pub(in crate::text) enum Outline {
    NoBlock,
    /// The types of the entry block's arguments, and what the block holds.
    Entry(Types, Contents),
}

#[derive(PartialEq, Eq, Hash)]
pub(in crate::text) enum Contents {
    Nothing,
    ImpliedTerminator,
    Ops,
}

impl Outline {
    pub(in crate::text) fn of(ir: &Ir, region: Region) -> Self {
        let (Some(entry), Some(owner)) = (region.entry(ir), region.parent(ir)) else {
            return Self::NoBlock;
        };
        let contents = match entry.first_op(ir) {
            _ if region.only_block(ir).is_none() => Contents::Ops,
            None => Contents::Nothing,
            Some(op) if is_implied_terminator(ir, owner.kind(ir).decl(), op) => {
                Contents::ImpliedTerminator
            }
            Some(_) => Contents::Ops,
        };
        Self::Entry(entry.argument_types(ir), contents)
    }
}

/// Whether the op that `printer` is about to write reads back in `format`.
#[inline]
pub(in crate::text) fn reads_back(printer: &OpPrinter, format: &'static OpFormat, op: Op) -> bool {
    format.is_exact && !has_compatible_types(printer.ir(), op) || check(printer, format, op)
}

/// Whether a trait that lets the format write one type for all allows them to differ here.
#[inline]
fn has_compatible_types(ir: &Ir, op: Op) -> bool {
    let mut types = op
        .results(ir)
        .chain(op.operands(ir).iter().copied())
        .map(|it| it.ty(ir));
    op.has(ir, OpFlag::SameOperandsAndResultType)
        && types
            .next()
            .is_some_and(|first| !first.is_constant() && types.any(|ty| ty != first))
}

#[inline(never)]
fn check(printer: &OpPrinter, format: &'static OpFormat, op: Op) -> bool {
    let ir = printer.ir();
    // Rust in a format may look beyond the op. Whoever wrote it answers for the syntax.
    let infers = matches!(op.kind(ir).decl().result_types, ResultTypes::Code(_));
    if format.infers_results && infers || !format.directives.iter().all(|it| is_shared(it)) {
        return true;
    }
    let case = Case::of(printer, format, op);
    ir.read_back().ops.get_or_insert(case, |case| {
        let text = OpPrinter::outline(ir, format, op, &case.operands);
        let precedes = |follower| comes_back(ir, op, case, &text, follower);
        let [first, second] = case.followers;
        precedes(first) && (second == first || precedes(second))
    })
}

fn comes_back(ir: &Ir, op: Op, case: &Case, text: &[u8], follower: &str) -> bool {
    let scratch = &mut Ir::new(ir);
    let Some((copy, has_identities)) = OpParser::outline(scratch, case.kind, text, follower) else {
        return false;
    };
    // A distinct attribute or a resource is another one each time that it is read.
    let is_same = |a: Child, b: Child| {
        a == b || has_identities && a.nesting(ir).has_nameable && b.nesting(ir).has_nameable
    };
    let is_same_attr = |a: Option<Attr>, b: Option<Attr>| match a.zip(b) {
        Some((a, b)) => is_same(Child::Attr(a), Child::Attr(b)),
        None => a == b,
    };
    let positions = copy.operands(scratch).iter().map(|it| it.index(scratch));
    let (results, copied) = (op.result_types(ir), copy.result_types(scratch));
    let outlines = copy
        .regions(scratch)
        .iter()
        .map(|&it| Outline::of(scratch, it));
    positions.eq(case.operands.iter().copied())
        && results.len() == copied.len()
        && (results.iter().zip(&copied)).all(|(&a, &b)| is_same(Child::Type(a), Child::Type(b)))
        && (0..case.properties.len()).all(|index| {
            is_same_attr(
                op.property_or_default(ir, index),
                copy.property_or_default(scratch, index),
            )
        })
        && is_same_attr(
            Some(op.attribute_dictionary(ir)),
            Some(copy.attribute_dictionary(scratch)),
        )
        && outlines.collect::<Vec<_>>() == case.regions[..]
        && copy.successors(scratch).len() == case.successors
}

impl Case {
    fn of(printer: &OpPrinter, format: &OpFormat, op: Op) -> Self {
        let ir = printer.ir();
        let mut firsts = FxHashMap::default();
        let operands = op.operands(ir).iter().enumerate();
        let properties = op.properties(ir).iter().enumerate();
        Self {
            kind: op.kind(ir),
            operands: operands
                .map(|(position, value)| *firsts.entry(value).or_insert(position))
                .collect(),
            types: op
                .operand_types(ir)
                .into_iter()
                .chain(op.result_types(ir))
                .collect(),
            properties: properties
                .map(|(index, attr)| Some(likeness(ir, format, op, index, (*attr)?)))
                .collect(),
            has_attributes: !op.attributes(ir).is_empty(),
            regions: op
                .regions(ir)
                .iter()
                .map(|&it| Outline::of(ir, it))
                .collect(),
            successors: op.successors(ir).len(),
            followers: followers(printer, op),
        }
    }
}

fn likeness(ir: &Ir, format: &OpFormat, op: Op, index: usize, attr: Attr) -> Likeness {
    let property = &op.kind(ir).decl().properties[index];
    let is_default = matches!(property.presence,
        Presence::Default(text) | Presence::OptionalDefault(text) if ir.literal(text) == Some(attr));
    let is_literal = match attr.kind(ir) {
        AttrKind::Integer { value, .. } => value.width() > 1 && !value.is_negative(),
        AttrKind::Float { .. } => attr.as_f64(ir).is_some_and(|it| it.is_finite() && it > 0.0),
        AttrKind::SymbolRef(names) => names.len() == 1,
        AttrKind::String { .. } | AttrKind::Dense(_) => true,
        _ => false,
    };
    let has_own_spelling =
        matches!(property.kind, PropertyKind::IntegerEnum(..)) || !format.directives.is_empty();
    if is_literal && !is_default && !has_own_spelling {
        Likeness::Literal(std::mem::discriminant(attr.kind(ir)), attr.ty(ir))
    } else {
        Likeness::Exactly(attr)
    }
}

fn followers(printer: &OpPrinter, op: Op) -> [&'static str; 2] {
    const GENERIC: &str = "\"next\"";
    let ir = printer.ir();
    let only = match op.next(ir) {
        _ if printer.options.debug_info => "loc(unknown)",
        None if op.block(ir).is_some_and(|block| block.next(ir).is_some()) => "^next",
        None => "}",
        Some(next) if !next.results(ir).is_empty() => "%next",
        Some(next) => {
            let (decl, name) = (next.kind(ir).decl(), printer.short_name(next.name(ir)));
            match decl.syntax {
                OpSyntax::Code(hook) if hook.run.is_some() => name,
                OpSyntax::Format(format) if format.is_exact => name,
                OpSyntax::Format(format) if can_print(decl, format) => return [name, GENERIC],
                _ => GENERIC,
            }
        }
    };
    [only; 2]
}
