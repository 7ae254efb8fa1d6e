//! What a loaded file declares to no effect.

use std::collections::{HashMap, HashSet};
use std::fmt;

use toy_ir::decl::PassBody;
use toy_ir::{Context, closest_name, lint};
use toy_tblgen::Position;
use toy_tblgen::ods::{Dialect, Fragment, FragmentKind, Item, Model, Owner, Pass, Pattern};

/// Something in a loaded file that will have no effect. It displays with its place.
#[derive(Clone, Debug)]
pub struct LoadWarning {
    pub(crate) position: Position,
    pub(crate) message: String,
    /// The dialect and its place, if this is code of it that cannot run rather than a mistake.
    skipped_in: Option<(&'static str, Position)>,
}

impl fmt::Display for LoadWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: warning: {}", self.position, self.message)
    }
}

impl LoadWarning {
    /// The warnings, with those of each dialect about code that cannot run counted in one.
    pub(crate) fn summarize(warnings: Vec<Self>) -> Vec<Self> {
        let dialect = |warning: &Self| warning.skipped_in.as_ref().map(|it| it.0);
        let mut counts = HashMap::<_, usize>::new();
        for name in warnings.iter().filter_map(dialect) {
            *counts.entry(name).or_default() += 1;
        }
        let counted = |warning: Self| {
            let Some((name, position)) = warning.skipped_in.clone() else {
                return Some(warning);
            };
            match counts.remove(name)? {
                1 => Some(warning),
                count => Some(Self {
                    position,
                    message: format!(
                        "{count} parts of the dialect '{name}' need code that cannot run here; --list-skipped names them"
                    ),
                    skipped_in: None,
                }),
            }
        };
        warnings.into_iter().filter_map(counted).collect()
    }
}

/// The warnings about `model`, given the context without it and with it.
pub(super) fn find(model: &Model, before: &Context, after: &Context) -> Vec<LoadWarning> {
    // A constant may name a dialect that a later file declares.
    let mut after = after.clone();
    after.allow_unregistered(true);
    let fragments = model.fragments.iter();
    let mut warnings: Vec<_> = fragments
        .filter_map(|it| cannot_run(before, model, it))
        .collect();
    warnings.extend(model.mistakes.iter().filter_map(|error| {
        let message = format!("{}; the format is not used", error.message());
        Some(LoadWarning {
            position: error.position()?.clone(),
            message,
            skipped_in: None,
        })
    }));
    let mut mistakes = Vec::new();
    let mut warn = |item: &Item, dialect: Option<&Dialect>, verdict: Result<(), String>| {
        let skipped_in = dialect
            .filter(|it| it.is_for_cpp)
            .map(|it| (it.decl.name, it.item.position.clone()));
        let position = item.position.clone();
        warnings.extend(verdict.err().map(|message| LoadWarning {
            position,
            message,
            skipped_in,
        }));
    };
    for dialect in &model.dialects {
        let ops = dialect
            .ops
            .iter()
            .map(|it| (Owner::Op(it.decl.name), &it.item, lint::op(&after, it.decl)));
        let types = dialect
            .types
            .iter()
            .map(|it| (Owner::Type(it.decl.name), it));
        let attrs = dialect
            .attrs
            .iter()
            .map(|it| (Owner::Attr(it.decl.name), it));
        let parametrics = types
            .chain(attrs)
            .map(|(owner, it)| (owner, &it.item, lint::parametric(&after, it.decl)));
        for (owner, item, verdict) in ops.chain(parametrics) {
            if !is_known(before, model, &owner) {
                warn(item, Some(dialect), verdict);
            } else if item.own {
                warn(
                    item,
                    Some(dialect),
                    Err(format!(
                        "{owner} is already registered; this declaration is not used"
                    )),
                );
            }
        }
    }
    for (owner, position) in model
        .attached
        .iter()
        .filter(|(owner, _)| is_known(before, model, owner))
    {
        let message = format!(
            "{owner} is already registered, so this format is not used; load this file in the place of the one that declares it"
        );
        mistakes.push(LoadWarning {
            position: position.clone(),
            message,
            skipped_in: None,
        });
    }
    let patterns = model.dialects.iter().flat_map(|dialect| &dialect.patterns);
    for pattern in patterns.chain(&model.patterns) {
        warn(
            &pattern.item,
            None,
            check_set(pattern).and_then(|()| lint::pattern(&after, &pattern.decl)),
        );
    }
    let is_lost = |pass: &&Pass| pass.item.own && matches!(pass.decl.body, PassBody::Code);
    for pass in model.passes.iter().filter(is_lost) {
        let name = pass.decl.argument;
        warn(
            &pass.item,
            None,
            Err(format!(
                "the pass '{name}' is left out, since its body is code; a GreedyPass, a ConversionPass or a LoweringPass needs none"
            )),
        );
    }
    warnings.append(&mut mistakes);
    let mut seen = HashSet::new();
    warnings.retain(|warning| seen.insert(warning.to_string()));
    warnings
}

/// Any pass may ask for any set, so only a near miss of the usual one is known to be a mistake.
fn check_set(pattern: &Pattern) -> Result<(), String> {
    let set = pattern.decl.set;
    match closest_name(set, ["canonicalize"]) {
        Some(usual) if usual != set => Err(format!(
            "no pass applies the set '{set}'; did you mean '{usual}'?"
        )),
        _ => Ok(()),
    }
}

/// Whether `context` already has the declaration, and so will not use the loaded one.
fn is_known(context: &Context, model: &Model, owner: &Owner) -> bool {
    match *owner {
        Owner::Op(name) if context.op_kind(name).is_none() => false,
        Owner::Op(name) => {
            let dialects = model.dialects.iter();
            let mut ops = dialects.flat_map(|dialect| &dialect.ops);
            !ops.any(|op| op.decl.name == name && super::is_free(context, op))
        }
        Owner::Type(name) => context.type_decl(name).is_some(),
        Owner::Attr(name) => context.attr_decl(name).is_some(),
        Owner::Dialect(name) => context.has_dialect(name),
        Owner::Pattern(_) => false,
    }
}

fn cannot_run(context: &Context, model: &Model, fragment: &Fragment) -> Option<LoadWarning> {
    let is_foreign_pattern = matches!(fragment.owner, Owner::Pattern(_)) && !fragment.own;
    if fragment.run.is_some() || is_foreign_pattern || is_known(context, model, &fragment.owner) {
        return None;
    }
    let consequence = match fragment.kind {
        _ if let Some(consequence) = fragment.consequence => consequence,
        FragmentKind::InterfaceMethods(index) if model.interfaces[index].methods.is_empty() => {
            return None;
        }
        _ if matches!(fragment.owner, Owner::Pattern(_)) => "the pattern is not applied",
        FragmentKind::InterfaceMethods(index) if defaults_suffice(model, fragment, index) => {
            "the interface's defaults are used"
        }
        FragmentKind::InterfaceMethods(_) => "passes cannot ask it anything",
        FragmentKind::OpSyntax | FragmentKind::Directive => "the op has only the generic form",
        FragmentKind::Infer | FragmentKind::TypeTransform => {
            "the types are neither inferred nor checked"
        }
        _ => "it is skipped",
    };
    let is_owner = |dialect: &&Dialect| match fragment.owner {
        Owner::Op(name) | Owner::Type(name) | Owner::Attr(name) | Owner::Dialect(name) => {
            name.split('.').next() == Some(dialect.decl.name)
        }
        Owner::Pattern(_) => dialect
            .patterns
            .iter()
            .any(|it| it.item.position.file().name() == fragment.position.file().name()),
    };
    let dialect = model.dialects.iter().find(is_owner);
    Some(LoadWarning {
        skipped_in: dialect.map(|it| (it.decl.name, it.item.position.clone())),
        position: fragment.position.clone(),
        message: format!(
            "{} cannot run in a loaded dialect; {consequence}",
            fragment.description
        ),
    })
}

fn defaults_suffice(model: &Model, fragment: &Fragment, interface: usize) -> bool {
    let ops = model.dialects.iter().flat_map(|dialect| &dialect.ops);
    let owners = ops.filter(|op| fragment.owner == Owner::Op(op.decl.name));
    let mut used = owners.flat_map(|op| op.decl.interfaces);
    used.any(|it| it.name == model.interfaces[interface].name && it.defaults_suffice)
}
