//! Ops. One is drafted in steps: its parts, its traits, then what follows from both.

mod encoding;
mod parts;
mod relations;
mod segments;
mod traits;

use crate::ods::Text;
use toy_decl::{
    Annotation, Canonicalizer, Check, Effect, Entity, Hook, InterfaceUse, OpDecl, OpFlag, OpFormat,
    OpSyntax, PropertyDecl, ValueDecl, is_bare_identifier,
};

use super::builder::{Builder, Site};
use super::classes::Class;
use super::constant::wrapped;
use super::cpp::Receiver;
use super::foreign::is_for_cpp;
use super::{
    Carrier, FragmentKind, FragmentSource, Op, Owner, Property, ValueGroup, leak, leak_all,
    leak_text,
};
use crate::{Position, Record, Result, ValueKind};

/// An op while it is being built.
struct Draft<'r> {
    record: Record<'r>,
    site: Site,
    /// The descriptor, apart from the lists below.
    decl: OpDecl,
    operands: Vec<(ValueDecl, ValueGroup)>,
    results: Vec<(ValueDecl, ValueGroup)>,
    properties: Vec<(PropertyDecl, Property)>,
    arguments: Vec<Entity>,
    /// The operands, results and properties that have a name.
    entities: Vec<(&'static str, Entity, Receiver)>,
    /// Every name that is taken, and where.
    names: Vec<(&'r str, Position)>,
    traits: Vec<&'r str>,
    interfaces: Vec<(InterfaceUse, usize)>,
    checks: Vec<Check>,
    effects: Vec<Effect>,
    /// Whether the op's Rust type promises to infer the results.
    declares_inference: bool,
}

impl Draft<'_> {
    fn set(&mut self, flag: OpFlag) {
        self.decl.flags = self.decl.flags.with(flag);
    }

    fn has_trait(&self, name: &str) -> bool {
        self.traits.contains(&name)
    }
}

impl<'r> Builder<'r> {
    pub(super) fn add_ops(&mut self) -> Result<()> {
        for class in self.members(Carrier::Op)? {
            let op = self.op(class)?;
            let dialect = self.indices[&class.dialect];
            let ops = &mut self.model.dialects[dialect].ops;
            self.ops.insert(class.record, (dialect, ops.len()));
            ops.push(op);
        }
        Ok(())
    }

    fn op(&mut self, class: Class<'r>) -> Result<Op> {
        let record = class.record;
        let item = self.item(record, class.name);
        let default_dialect = record.code("defaultDialect");
        let mut draft = Draft {
            record,
            site: Site::new(Owner::Op(class.full_name), &item),
            decl: OpDecl {
                summary: leak_text(&item.summary),
                description: leak_text(&item.description),
                default_dialect: default_dialect.map(|name| leak_text(name.text)),
                annotations: annotations(record),
                ..OpDecl::named(class.full_name)
            },
            operands: Vec::new(),
            results: Vec::new(),
            properties: Vec::new(),
            arguments: Vec::new(),
            entities: Vec::new(),
            names: Vec::new(),
            traits: Vec::new(),
            interfaces: Vec::new(),
            checks: Vec::new(),
            effects: Vec::new(),
            declares_inference: false,
        };
        self.note_attached(&draft.site, class);
        self.add_parts(&mut draft)?;
        self.add_op_traits(&mut draft)?;
        draft.add_segment_sizes()?;
        draft.decl.result_types = self.result_types(&draft)?;
        self.add_hooks(&mut draft)?;

        let (mut operand_decls, operands): (Vec<_>, Vec<_>) = draft.operands.into_iter().unzip();
        let (mut result_decls, results): (Vec<_>, Vec<_>) = draft.results.into_iter().unzip();
        toy_decl::Place::assign(&mut operand_decls, draft.decl.operand_segments.is_some());
        toy_decl::Place::assign(&mut result_decls, draft.decl.result_segments.is_some());
        let (property_decls, properties): (Vec<_>, Vec<_>) = draft.properties.into_iter().unzip();
        let (interface_uses, interfaces): (Vec<_>, Vec<_>) = draft.interfaces.into_iter().unzip();
        let mut decl = OpDecl {
            operands: leak_all(operand_decls),
            results: leak_all(result_decls),
            properties: leak_all(property_decls),
            traits: leak_all(draft.traits.into_iter().map(leak_text)),
            interfaces: leak_all(interface_uses),
            checks: leak_all(draft.checks),
            effects: leak_all(draft.effects),
            ..draft.decl
        };
        let (mut format, is_attached) = self.format_of(record);
        if let Some(text) = &format {
            let (site, kept) = (&draft.site, self.model.fragments.len());
            let obstacle = match self.op_format(site, text, &decl, &operands, &results) {
                _ if !is_attached && has_cpp_property(record) => Some("the parser of a property"),
                _ if !is_bare_identifier(class.full_name) => {
                    Some("the format, which cannot spell the name,")
                }
                Ok(compiled) => {
                    let is_exact = self.has_exact_formats(class.dialect, &item)
                        && !super::assembly::may_take_next_result(&decl, &compiled);
                    decl.syntax = OpSyntax::Format(leak(OpFormat {
                        is_exact,
                        ..compiled
                    }));
                    None
                }
                Err((_, true)) if !is_attached && is_for_cpp(class.dialect) => {
                    Some("what gives the types that are not written")
                }
                Err((error, _)) => self
                    .decline_format(class.dialect, is_attached, error)
                    .map(|()| Some("the format"))?,
            };
            if let Some(what) = obstacle {
                self.decline(site, kept, what, "the op has only the generic form");
                format = None;
            }
        }
        Ok(Op {
            item,
            decl: leak(decl),
            arguments: draft.arguments,
            operands,
            results,
            properties,
            interfaces,
            format,
        })
    }

    fn add_hooks(&mut self, draft: &mut Draft<'r>) -> Result<()> {
        use FragmentKind::*;
        let (record, site, decl) = (draft.record, &draft.site, &mut draft.decl);

        let (format, is_attached) = self.format_of(record);
        let mut verifier = |flag, field, kind: FragmentKind, check: fn(_) -> Check, what| {
            let inline = record.code(field).map(FragmentSource::of);
            let inline = inline.map(|source| self.hook(site, kind.clone(), source, what));
            if !record.flag(flag) {
                return inline;
            }
            draft.checks.extend(inline.map(check));
            Some(self.hook(site, kind, FragmentSource::Owner, what))
        };
        decl.verifier = verifier(
            "hasVerifier",
            "verifier",
            Verify,
            Check::Verify,
            "the verifier",
        );
        decl.region_verifier = verifier(
            "hasRegionVerifier",
            "regionVerifier",
            VerifyRegions,
            Check::VerifyRegions,
            "the region verifier",
        );

        let mut hook = |fields, kind, what| self.declared_hook(site, record, fields, kind, what);
        decl.folder = hook((&["hasFolder"], "folder"), Fold, "the folder")?;
        let flags = &["hasCanonicalizer", "hasCanonicalizeMethod"];
        let whole = hook((flags, "canonicalizer"), Canonicalize, "the canonicalizer")?;
        // As in MLIR, a format wins over the flag.
        let flags: &[_] = if format.is_some() {
            &[]
        } else {
            &["hasCustomAssemblyFormat"]
        };
        let custom = hook(
            (flags, "customSyntax"),
            FragmentKind::OpSyntax,
            "the custom syntax",
        )?;
        if let Some(custom) = custom.filter(|_| !is_attached) {
            if format.is_some() {
                let message = format!(
                    "{} has both an 'assemblyFormat' and custom syntax",
                    site.owner
                );
                return Err(record.error(message));
            }
            decl.syntax = self::OpSyntax::Code(custom);
        }
        decl.canonicalizers = self.canonicalizers(site, record, decl.name, whole);
        Ok(())
    }

    /// The op's listed rewrites, and then the hook that stands for all others.
    fn canonicalizers(
        &mut self,
        site: &Site,
        record: Record<'r>,
        op: &str,
        whole: Option<Hook>,
    ) -> &'static [Canonicalizer] {
        let paths = record.values("canonicalizers").into_iter();
        let listed = paths.filter_map(|it| it.as_str()).map(|path| {
            let name = path.rsplit("::").next().unwrap_or(path);
            let text = if path.starts_with("::") {
                path.to_owned()
            } else if path == name {
                format!("op.{name}(builder)")
            } else {
                format!("let op = ::toy_ir::OpView::cast(builder, *op)?; {path}(builder, op)")
            };
            let position = record.position_of("canonicalizers");
            let (source, what) = (
                FragmentSource::Inline(Text { text, position }),
                format!("the canonicalizer '{name}'"),
            );
            (
                name,
                self.hook(site, FragmentKind::Canonicalize, source, &what),
            )
        });
        let all = listed.chain(whole.map(|code| ("canonicalize", code)));
        leak_all(all.map(|(name, code)| Canonicalizer {
            name: leak_text(format!("{op}.{name}")),
            code,
        }))
    }
}

/// Whether one of the op's properties is written in a way that only C++ knows.
fn has_cpp_property(op: Record) -> bool {
    let arguments = op.dag_arguments("arguments", "ins").unwrap_or_default();
    let records = arguments
        .iter()
        .filter_map(|argument| argument.value().as_def());
    let mut layers = records.flat_map(|it| wrapped(it.record("constraint").unwrap_or(it)));
    layers.any(|it| {
        it.is_a("Property")
            && (it.flag("needsCpp")
                || it
                    .code("parser")
                    .or(it.code("convertFromAttribute"))
                    .is_some())
    })
}

/// The `Annotation` records in the op's fields, in lists there, and among its traits.
fn annotations(op: Record) -> &'static [Annotation] {
    let values = op.fields().map(|field| field.value());
    let values = values.flat_map(|value| value.as_list().unwrap_or_else(|| vec![value]));
    let mut seen = rustc_hash::FxHashSet::default();
    let records = values.filter_map(|value| value.as_def());
    let records = records
        .chain(crate::ods::interfaces::all_traits(op))
        .filter(|record| seen.insert(record.id));
    leak_all(
        records
            .filter(|record| record.is_a("Annotation"))
            .map(|record| {
                let (mut strings, mut integers) = (Vec::new(), Vec::new());
                for field in record.fields() {
                    match (field.value().kind(), field.value().as_int()) {
                        (ValueKind::String(text), _) => {
                            strings.push((leak_text(field.name()), leak_text(text)))
                        }
                        (_, Some(value)) => integers.push((leak_text(field.name()), value)),
                        _ => {}
                    }
                }
                let class = record.direct_superclasses().next();
                Annotation {
                    class: leak_text(class.map_or("Annotation", Record::name)),
                    strings: leak_all(strings),
                    integers: leak_all(integers),
                }
            }),
    )
}
