//! Joins predicates, and simplifies the result.

use toy_decl::{AttrClass, Part, Predicate, TypeClass};

use super::{leak, leak_all};

/// The predicate that never holds.
pub(super) const FALSE: Predicate = Predicate::Any(&[]);

/// The conjunction, flattened.
pub(super) fn all(predicates: impl IntoIterator<Item = Predicate>) -> Predicate {
    let mut parts: Vec<Predicate> = Vec::new();
    for predicate in predicates {
        match predicate {
            Predicate::True => {}
            Predicate::Any([]) => return FALSE,
            Predicate::All(inner) => parts.extend(inner),
            Predicate::Part(way, Predicate::True) if parts.iter().any(|p| ensures(p, way)) => {}
            other => parts.push(other),
        }
    }
    match parts[..] {
        [] => Predicate::True,
        [only] => only,
        _ => Predicate::All(leak_all(parts)),
    }
}

/// The disjunction, flattened, with neighbouring ranges merged.
pub(super) fn any(predicates: impl IntoIterator<Item = Predicate>) -> Predicate {
    let mut parts: Vec<Predicate> = Vec::new();
    for predicate in predicates {
        match (parts.last_mut(), predicate) {
            (_, Predicate::True) => return Predicate::True,
            (_, Predicate::Any(inner)) => parts.extend(inner),
            (
                Some(Predicate::InRange(first, start, end)),
                Predicate::InRange(second, low, high),
            ) if *first == second
                && *start <= *end
                && end.checked_add(1) == Some(low)
                && low <= high =>
            {
                *end = high;
            }
            (_, other) => parts.push(other),
        }
    }
    match parts[..] {
        [only] => only,
        _ => Predicate::Any(leak_all(parts)),
    }
}

pub(super) fn not(predicate: Predicate) -> Predicate {
    match predicate {
        Predicate::True => FALSE,
        Predicate::Any([]) => Predicate::True,
        Predicate::Not(inner) => *inner,
        other => Predicate::Not(leak(other)),
    }
}

pub(super) fn part(way: Part, predicate: Predicate) -> Predicate {
    Predicate::Part(way, leak(predicate))
}

/// Whether everything that satisfies the predicate has this part.
fn ensures(predicate: &Predicate, way: Part) -> bool {
    use TypeClass::*;
    match (predicate, way) {
        (Predicate::Any(options), _) => options.iter().all(|option| ensures(option, way)),
        (Predicate::Attr(AttrClass::Type), Part::HeldType) => true,
        (Predicate::Type(class), Part::ElementType) => matches!(
            class,
            Complex
                | Vector
                | ScalableVector
                | RankedTensor
                | UnrankedTensor
                | MemRef
                | UnrankedMemRef
                | Shaped
        ),
        _ => false,
    }
}
