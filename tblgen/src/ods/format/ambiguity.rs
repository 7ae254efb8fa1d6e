//! Refuses op formats in which one element would swallow the text of the next.

use toy_decl::{Argument, Predicate, PropertyKind};

use super::bindings::Bindings;
use super::syntax::{Clause, Kind, Node};
use super::{FormatError, Result};

pub(super) fn check(bindings: &Bindings, nodes: &[Node]) -> Result {
    check_sequence(bindings, nodes, &[])
}

/// Checks `nodes`, after which any of `followers` may come.
fn check_sequence(bindings: &Bindings, nodes: &[Node], followers: &[&Node]) -> Result {
    for (index, node) in nodes.iter().enumerate() {
        let next = starters(&nodes[index + 1..], followers);
        match &node.kind {
            Kind::Optional(group) => {
                check_sequence(bindings, &group.then, &next)?;
                check_sequence(bindings, &group.otherwise, &next)?;
            }
            Kind::Clauses(clauses) => {
                check_keywords(clauses, &next)?;
                for clause in clauses {
                    check_sequence(bindings, &clause.nodes, &next)?;
                }
            }
            _ => next
                .iter()
                .try_for_each(|next| check_pair(bindings, node, next))?,
        }
    }
    Ok(())
}

/// The elements whose text can come first in `nodes`, which `followers` follow.
fn starters<'n, 'a>(nodes: &'n [Node<'a>], followers: &[&'n Node<'a>]) -> Vec<&'n Node<'a>> {
    let mut found = Vec::new();
    for node in nodes {
        match &node.kind {
            Kind::Whitespace(_) | Kind::Directive("attr-dict" | "attr-dict-with-keyword", _) => {}
            Kind::Optional(group) => {
                found.push(group.first());
                if !group.otherwise.is_empty() {
                    found.extend(starters(&group.otherwise, &[]));
                    return found;
                }
            }
            Kind::Clauses(_) => found.push(node),
            _ => {
                found.push(node);
                return found;
            }
        }
    }
    found.extend(followers);
    found
}

fn check_pair(bindings: &Bindings, node: &Node, next: &Node) -> Result {
    if let Kind::Directive("attr-dict", _) = node.kind
        && let Ok(region @ Argument::Regions(_)) = bindings.resolve(next)
    {
        let region = bindings.describe(region);
        return Err(node
            .error(format!(
                "the format is ambiguous: 'attr-dict' would take the '{{' of {region}"
            ))
            .with_help("write 'attr-dict-with-keyword', or put 'attr-dict' after the region"));
    }
    if let Kind::Literal(":") = next.kind
        && let Ok(Argument::Property(index)) = bindings.resolve(node)
        && let property = &bindings.decl.properties[usize::from(index)]
        && let (PropertyKind::Attr, Predicate::True) =
            (property.kind, property.constraint.predicate)
    {
        let name = property.name;
        return Err(next
            .error(format!("the format is ambiguous: attribute '{name}' would take this `:` for the start of its type"))
            .with_help("put another literal between them, or give the attribute a fixed type"));
    }
    Ok(())
}

fn check_keywords(clauses: &[Clause], followers: &[&Node]) -> Result {
    let later = followers.iter().flat_map(|node| match &node.kind {
        Kind::Literal(literal) => vec![(*literal, node.offset)],
        Kind::Clauses(clauses) => clauses
            .iter()
            .map(|clause| (clause.keyword, clause.offset))
            .collect(),
        _ => Vec::new(),
    });
    let own = clauses.iter().map(|clause| (clause.keyword, clause.offset));
    for (keyword, offset) in own.chain(later) {
        if clauses
            .iter()
            .any(|clause| clause.keyword == keyword && clause.offset < offset)
        {
            let message = format!(
                "the format is ambiguous: `{keyword}` already starts a clause of the 'oilist'"
            );
            return Err(FormatError::new(offset, message));
        }
    }
    Ok(())
}
