//! What a loaded file declares to no effect.

use std::collections::HashSet;
use std::fmt;

use toy_ir::decl::PassBody;
use toy_ir::{Context, OpFlag, closest_name, lint};
use toy_tblgen::Position;
use toy_tblgen::ods::{Fragment, FragmentKind, Item, Model, Owner, Pass, Pattern};

/// Something in a loaded file that will have no effect. It displays with its place.
#[derive(Clone, Debug)]
pub struct LoadWarning {
    pub(crate) position: Position,
    pub(crate) message: String,
}

impl fmt::Display for LoadWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: warning: {}", self.position, self.message)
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
    let mut warn = |item: &Item, verdict: Result<(), String>| {
        let position = item.position.clone();
        warnings.extend(
            verdict
                .err()
                .map(|message| LoadWarning { position, message }),
        );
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
            if !is_known(before, &owner) {
                warn(item, verdict);
            } else if item.own {
                warn(
                    item,
                    Err(format!(
                        "{owner} is already registered; this declaration is not used"
                    )),
                );
            }
        }
    }
    let patterns = model.dialects.iter().flat_map(|dialect| &dialect.patterns);
    for pattern in patterns.chain(&model.patterns) {
        warn(
            &pattern.item,
            check_set(pattern).and_then(|()| lint::pattern(&after, &pattern.decl)),
        );
    }
    let is_lost = |pass: &&Pass| pass.item.own && matches!(pass.decl.body, PassBody::Code);
    for pass in model.passes.iter().filter(is_lost) {
        let name = pass.decl.argument;
        warn(
            &pass.item,
            Err(format!(
                "the pass '{name}' is left out, since its body is code; a GreedyPass, a ConversionPass or a LoweringPass needs none"
            )),
        );
    }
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
fn is_known(context: &Context, owner: &Owner) -> bool {
    match *owner {
        Owner::Op(name) => context
            .op_kind(name)
            .is_some_and(|known| !known.has(OpFlag::Overridable)),
        Owner::Type(name) => context.type_decl(name).is_some(),
        Owner::Attr(name) => context.attr_decl(name).is_some(),
        Owner::Dialect(name) => context.has_dialect(name),
        Owner::Pattern(_) => false,
    }
}

fn cannot_run(context: &Context, model: &Model, fragment: &Fragment) -> Option<LoadWarning> {
    let is_foreign_pattern = matches!(fragment.owner, Owner::Pattern(_)) && !fragment.own;
    if fragment.run.is_some() || is_foreign_pattern || is_known(context, &fragment.owner) {
        return None;
    }
    let consequence = match fragment.kind {
        FragmentKind::InterfaceMethods(index) if model.interfaces[index].methods.is_empty() => {
            return None;
        }
        _ if matches!(fragment.owner, Owner::Pattern(_)) => "the pattern is not applied",
        FragmentKind::InterfaceMethods(index) if defaults_suffice(model, fragment, index) => {
            "the interface's defaults are used"
        }
        FragmentKind::InterfaceMethods(_) => "passes cannot ask it anything",
        FragmentKind::OpSyntax | FragmentKind::Directive
            if matches!(fragment.owner, Owner::Op(_)) =>
        {
            "the op has only the generic form"
        }
        FragmentKind::ParametricSyntax | FragmentKind::Directive => "its parameters cannot be read",
        FragmentKind::Infer | FragmentKind::TypeTransform => {
            "the types are neither inferred nor checked"
        }
        _ => "it is skipped",
    };
    Some(LoadWarning {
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
