//! Checks that an op has the parts that it declares, and that each satisfies its constraint.

use crate::constraint::{Subject, accepts};
use crate::decl::{Arity, OpDecl, Place, Presence, ValueDecl};
use crate::{Diagnostic, Ir, Op, OpFlag, Result, Value};

pub(super) fn verify(ir: &Ir, op: Op) -> Result {
    verify_links(ir, op)?;
    if op.has(ir, OpFlag::Unregistered) {
        return Ok(());
    }
    let decl = op.kind(ir).decl();
    verify_shape(ir, op, decl)?;
    verify_properties(ir, op, decl)?;
    let length_of = |group| op.operand_range(ir, group).len();
    let operands = op.operands(ir).iter().copied();
    verify_values(ir, op, "operand", decl.operands, operands, length_of)?;
    let length_of = |group| op.result_group(ir, group).len();
    verify_values(ir, op, "result", decl.results, op.results(ir), length_of)?;
    verify_regions(ir, op, decl)
}

/// The part of [`verify`] that the op's signature does not settle.
pub(super) fn verify_beyond_signature(ir: &Ir, op: Op) -> Result {
    verify_links(ir, op)?;
    verify_single_blocks(ir, op)?;
    verify_regions(ir, op, op.kind(ir).decl())
}

pub(super) fn verify_links(ir: &Ir, op: Op) -> Result {
    let is_unlinked = |value: &Value| {
        !value.is_live(ir) || value.region(ir).is_none() && value.block(ir) != op.block(ir)
    };
    if op.operands(ir).iter().any(is_unlinked) {
        return Err(Diagnostic::error(
            op.location(ir),
            "operation's operand is unlinked",
        ));
    }
    if op.successors(ir).iter().any(|block| !block.is_live(ir)) {
        return Err(op.error(ir, "branches to a block that was erased"));
    }
    Ok(())
}

/// Checks how many of everything the op has.
fn verify_shape(ir: &Ir, op: Op, decl: &OpDecl) -> Result {
    verify_counts(ir, op, decl)?;
    verify_single_blocks(ir, op)?;
    let (operands, results) = (op.operands(ir), op.results(ir));
    verify_segments(
        ir,
        op,
        decl.operand_segments,
        "operand",
        decl.operands.len(),
        operands.len(),
    )?;
    verify_segments(
        ir,
        op,
        decl.result_segments,
        "result",
        decl.results.len(),
        results.len(),
    )
}

/// How many of something an op has, beside how many it declares.
struct Count {
    actual: usize,
    fixed: usize,
    has_more: bool,
}

impl Count {
    #[inline]
    fn new<T>(actual: usize, declared: &[T], varies: impl Fn(&T) -> bool) -> Self {
        let fixed = declared.iter().filter(|item| !varies(item)).count();
        Self {
            actual,
            fixed,
            has_more: fixed < declared.len(),
        }
    }

    #[inline]
    fn is_wrong(&self) -> bool {
        self.actual < self.fixed || !self.has_more && self.actual > self.fixed
    }
}

fn verify_counts(ir: &Ir, op: Op, decl: &OpDecl) -> Result {
    let varies = |group: &ValueDecl| group.arity != Arity::One;
    let regions = Count::new(op.regions(ir).len(), decl.regions, |region| region.variadic);
    let results = Count::new(op.results(ir).len(), decl.results, varies);
    let successors = Count::new(op.successors(ir).len(), decl.successors, |successor| {
        successor.variadic
    });
    let operands = Count::new(op.operands(ir).len(), decl.operands, varies);
    let owned = |count: Count, noun: &str| match count {
        Count {
            has_more: true,
            fixed,
            ..
        } => format!("expected {fixed} or more {noun}s"),
        Count { fixed: 0, .. } => format!("requires zero {noun}s"),
        Count { fixed: 1, .. } => format!("requires one {noun}"),
        Count { fixed, .. } => format!("expected {fixed} {noun}s"),
    };
    let message = if regions.is_wrong() {
        owned(regions, "region")
    } else if results.is_wrong() {
        owned(results, "result")
    } else if successors.is_wrong() {
        let Count {
            actual,
            fixed,
            has_more,
        } = successors;
        let (least, plural) = (
            if has_more { "at least " } else { "" },
            if fixed == 1 && !has_more { "" } else { "s" },
        );
        format!("requires {least}{fixed} successor{plural} but found {actual}")
    } else if operands.is_wrong() {
        match operands {
            Count {
                has_more: true,
                fixed,
                actual,
            } => format!("expected {fixed} or more operands, but found {actual}"),
            Count { fixed: 0, .. } => "requires zero operands".to_owned(),
            Count { fixed: 1, .. } => "requires a single operand".to_owned(),
            Count { fixed, actual, .. } => format!("expected {fixed} operands, but found {actual}"),
        }
    } else {
        return Ok(());
    };
    Err(op.error(ir, message))
}

fn verify_single_blocks(ir: &Ir, op: Op) -> Result {
    if !op.has(ir, OpFlag::SingleBlock) {
        return Ok(());
    }
    for (index, region) in op
        .regions(ir)
        .iter()
        .enumerate()
        .filter(|(_, region)| !region.is_empty(ir))
    {
        let Some(block) = region.only_block(ir) else {
            return Err(op.error(
                ir,
                format_args!("expects region #{index} to have 0 or 1 blocks"),
            ));
        };
        if block.is_empty(ir) && !op.has(ir, OpFlag::NoTerminator) {
            return Err(op.error(ir, "expects a non-empty block"));
        }
    }
    Ok(())
}

#[inline(always)]
fn verify_segments(
    ir: &Ir,
    op: Op,
    property: Option<u8>,
    noun: &str,
    groups: usize,
    count: usize,
) -> Result {
    property.map_or(Ok(()), |index| {
        verify_sizes(ir, op, index, noun, groups, count)
    })
}

fn verify_sizes(ir: &Ir, op: Op, index: u8, noun: &str, groups: usize, count: usize) -> Result {
    let name = op.kind(ir).decl().properties[usize::from(index)].name;
    let sizes = match op.property(ir, index.into()) {
        Some(sizes) => sizes.as_i32_array(ir).ok_or_else(|| {
            op.error(
                ir,
                format_args!("requires dense i32 array attribute '{name}'"),
            )
        })?,
        // In MLIR the sizes are always there, and start out as zeros.
        None => &[],
    };
    let total: i64 = sizes.iter().copied().map(i64::from).sum();
    let message = if !sizes.is_empty() && sizes.len() != groups {
        format!(
            "'{name}' attribute for specifying {noun} segments must have {groups} elements, but got {}",
            sizes.len()
        )
    } else if sizes.iter().any(|&size| size < 0) {
        format!("'{name}' attribute cannot have negative elements")
    } else if total != count as i64 {
        format!(
            "{noun} count ({count}) does not match with the total size ({total}) specified in attribute '{name}'"
        )
    } else {
        return Ok(());
    };
    Err(op.error(ir, message))
}

fn verify_properties(ir: &Ir, op: Op, decl: &OpDecl) -> Result {
    // MLIR reports the missing property that comes first in the alphabet, before any wrong one.
    let (mut missing, mut wrong) = (None::<&str>, None);
    for (index, (property, value)) in decl.properties.iter().zip(op.properties(ir)).enumerate() {
        let index = Some(index as u8);
        match *value {
            _ if index == decl.operand_segments || index == decl.result_segments => {}
            None if matches!(property.presence, Presence::Required) => {
                missing = Some(missing.map_or(property.name, |name| name.min(property.name)));
            }
            Some(attr) if !accepts(ir, &property.constraint.predicate, Subject::Attr(attr)) => {
                wrong.get_or_insert((property.name, property.constraint.summary));
            }
            _ => {}
        }
    }
    match (missing, wrong) {
        (Some(name), _) => Err(op.error(ir, format_args!("requires attribute '{name}'"))),
        (_, Some((name, summary))) => Err(op.error(
            ir,
            format_args!("attribute '{name}' failed to satisfy constraint: {summary}"),
        )),
        _ => Ok(()),
    }
}

fn verify_values(
    ir: &Ir,
    op: Op,
    noun: &str,
    groups: &[ValueDecl],
    mut values: impl Iterator<Item = Value>,
    length_of: impl Fn(usize) -> usize,
) -> Result {
    let mut start = 0;
    for (index, group) in groups.iter().enumerate() {
        let length = match group.place {
            Place::Leading | Place::Trailing => 1,
            _ => verify_length(ir, op, noun, group, start, length_of(index))?,
        };
        for (position, value) in (start..start + length).zip(&mut values) {
            if !accepts(ir, &group.constraint.predicate, Subject::Type(value.ty(ir))) {
                return Err(wrong_type(ir, op, noun, position, group, value));
            }
        }
        start += length;
    }
    match values.next() {
        Some(_) => Err(op.error(
            ir,
            format_args!("has {noun}s that do not divide evenly among its groups"),
        )),
        None => Ok(()),
    }
}

/// Returns `length`, if the group may have that many values.
fn verify_length(
    ir: &Ir,
    op: Op,
    noun: &str,
    group: &ValueDecl,
    start: usize,
    length: usize,
) -> Result<usize> {
    let allowed = match group.arity {
        Arity::One if length != 1 => "1",
        Arity::Optional if length > 1 => "0 or 1",
        Arity::Nested(property) => {
            return verify_nested_sizes(ir, op, group, property, length).map(|()| length);
        }
        _ => return Ok(length),
    };
    let message = format_args!(
        "{noun} group starting at #{start} requires {allowed} element, but found {length}"
    );
    Err(op.error(ir, message))
}

#[cold]
fn wrong_type(
    ir: &Ir,
    op: Op,
    noun: &str,
    position: usize,
    group: &ValueDecl,
    value: Value,
) -> Diagnostic {
    let (summary, ty) = (group.constraint.summary, value.ty(ir).display(ir));
    let message = format_args!("{noun} #{position} must be {summary}, but got '{ty}'");
    op.error(ir, message)
}

fn verify_nested_sizes(ir: &Ir, op: Op, group: &ValueDecl, property: u8, count: usize) -> Result {
    let sizes = op
        .property(ir, property.into())
        .and_then(|sizes| sizes.as_i32_array(ir));
    verify_sizes(
        ir,
        op,
        property,
        group.name,
        sizes.map_or(0, <[i32]>::len),
        count,
    )
}

fn verify_regions(ir: &Ir, op: Op, decl: &OpDecl) -> Result {
    for (index, &region) in op.regions(ir).iter().enumerate() {
        let declared = &decl.regions[index.min(decl.regions.len() - 1)];
        if !accepts(
            ir,
            &declared.constraint.predicate,
            Subject::Region(ir, region),
        ) {
            let name = if declared.name.is_empty() {
                String::new()
            } else {
                format!("('{}') ", declared.name)
            };
            let summary = declared.constraint.summary;
            return Err(op.error(
                ir,
                format_args!("region #{index} {name}failed to verify constraint: {summary}"),
            ));
        }
    }
    Ok(())
}
