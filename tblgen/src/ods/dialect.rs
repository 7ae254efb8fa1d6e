//! Dialects, which gather the other declarations.

use toy_decl::{Constraint, DialectDecl, Hook, NativeDecl, Predicate, is_bare_identifier};

use super::builder::{Builder, Distinct, Site, names_native};
use super::classes::{Class, is_overridable};
use super::foreign::is_for_cpp;
use super::{
    Additions, Carrier, Dialect, FragmentKind, FragmentSource, Item, Owner, Subject, cpp, leak,
    leak_all, leak_text,
};
use crate::{Error, Record, Result, Value};

/// The flags by which a dialect asks for C++ that nothing here stands for.
const CPP_HOOKS: [(&str, &str); 4] = [
    ("hasCanonicalizer", "the canonicalizer"),
    ("hasOperationAttrVerify", "the attribute verifier"),
    ("hasRegionArgAttrVerify", "the argument attribute verifier"),
    ("hasRegionResultAttrVerify", "the result attribute verifier"),
];

impl<'r> Builder<'r> {
    /// Adds each dialect, as yet without members.
    pub(super) fn add_dialects(&mut self) -> Result<()> {
        let mut names = Distinct::new("dialect");
        for record in self.classes.dialects().to_vec() {
            let name = leak_text(record.string("name"));
            if name.contains('.') || !is_bare_identifier(name) {
                let message = "a dialect needs a 'name' of letters, digits and underscores";
                return Err(record.error_in("name", message));
            }
            names.add(name, record)?;
            let item = self.item(record, &record.name().replace('_', ""));
            let site = Site::new(Owner::Dialect(name), &item);
            for (flag, what) in CPP_HOOKS {
                if record.flag(flag) {
                    self.ignore(&site, what);
                }
            }
            let materializer = self.declared_hook(
                &site,
                record,
                (&["hasConstantMaterializer"], "materializer"),
                FragmentKind::Materialize,
                "the constant materializer",
            )?;
            let decl = leak(DialectDecl {
                summary: leak_text(&item.summary),
                has_other_types: self.has_others(
                    record,
                    Carrier::Type,
                    "useDefaultTypePrinterParser",
                ),
                has_other_attrs: self.has_others(
                    record,
                    Carrier::Attr,
                    "useDefaultAttributePrinterParser",
                ),
                materializer,
                traits: self.trait_names(record, Carrier::Dialect)?,
                interfaces: self.interface_uses(&site, record)?,
                dependencies: self.dependencies(&site, record),
                initializer: self.code_hook(
                    &site,
                    record,
                    "initializer",
                    FragmentKind::Initialize,
                    "the initializer",
                ),
                discardable_attrs: self.discardable_attrs(&site, record)?,
                attribute_verifier: self.code_hook(
                    &site,
                    record,
                    "attributeVerifier",
                    FragmentKind::VerifyAttribute,
                    "the attribute verifier",
                ),
                ..DialectDecl::named(name)
            });
            self.indices.insert(record, self.model.dialects.len());
            self.model.dialects.push(Dialect {
                item,
                decl,
                is_for_cpp: is_for_cpp(record),
                ops: Vec::new(),
                types: Vec::new(),
                attrs: Vec::new(),
                patterns: Vec::new(),
                additions: Additions::default(),
            });
        }
        Ok(())
    }

    /// Whether the dialect's C++ has a parser of its own, or parses what other files declare.
    fn has_others(&self, dialect: Record<'r>, carrier: Carrier, default_parser: &str) -> bool {
        let declares_some = || {
            self.classes
                .all(carrier)
                .iter()
                .any(|class| class.dialect == dialect)
        };
        is_for_cpp(dialect) && !(dialect.flag(default_parser) && declares_some())
    }

    fn code_hook(
        &mut self,
        site: &Site,
        dialect: Record<'r>,
        field: &str,
        kind: FragmentKind,
        what: &str,
    ) -> Option<Hook> {
        let source = FragmentSource::of(dialect.code(field)?);
        Some(self.hook(site, kind, source, what))
    }

    fn dependencies(&mut self, site: &Site, dialect: Record<'r>) -> &'static [Hook] {
        let kind = FragmentKind::Dependency;
        let paths = dialect
            .values("dependentDialects")
            .into_iter()
            .filter_map(Value::as_str);
        let paths = paths.filter(|path| names_native(path, &kind));
        leak_all(paths.map(|path| {
            let source = FragmentSource::Native(leak_text(path));
            self.hook(
                site,
                kind.clone(),
                source,
                &format!("the dependency '{path}'"),
            )
        }))
    }

    /// MLIR's files give a C++ class in the place of a constraint. One that is not known is no limit.
    fn discardable_attrs(
        &mut self,
        site: &Site,
        dialect: Record<'r>,
    ) -> Result<&'static [(&'static str, Constraint)]> {
        let mut declared = Vec::new();
        for argument in dialect.dag_arguments("discardableAttrs", "ins")? {
            let value = argument.value();
            let record = value
                .as_def()
                .filter(|record| record.is_a("AttrConstraint"));
            let (name, constraint) = match (argument.name(), record, value.as_str()) {
                (Some(name), Some(record), _) => {
                    (name, self.constraint(site, record, Subject::Attr)?)
                }
                (Some(name), _, Some(class)) => {
                    let known = cpp::class_predicate(class, &self.classes);
                    let summary = leak_text(cpp::split_path(class).1);
                    let predicate = known.map_or(Predicate::True, |known| known.1);
                    (name, Constraint { summary, predicate })
                }
                _ => {
                    let message = "a discardable attribute is written as 'StrAttr:$name'";
                    return Err(Error::new(argument.position(), message));
                }
            };
            declared.push((
                leak_text(format!("{}.{name}", dialect.string("name"))),
                constraint,
            ));
        }
        Ok(leak_all(declared))
    }

    /// The ops, types or attributes to build, once their names are known to be distinct.
    pub(super) fn members(&self, carrier: Carrier) -> Result<Vec<Class<'r>>> {
        let classes = self.classes.all(carrier);
        let mut full_names = Distinct::new(carrier.noun());
        let mut rust_names = Distinct::new("class");
        for class in &classes {
            if class.full_name.ends_with('.')
                || !is_bare_identifier(&class.full_name.replace('-', "_"))
            {
                return Err(class.record.error(format!(
                    "the {} '{}' needs a mnemonic of letters, digits, underscores, hyphens and dots",
                    carrier.noun(),
                    class.record.describe()
                )));
            }
            full_names.add(class.full_name, class.record)?;
            let dialect = class.dialect.string("name");
            let needs_rust_name = !self.is_loading() || carrier != Carrier::Op;
            if needs_rust_name && !is_overridable(class.record) {
                rust_names.add(&format!("{dialect}::{}", class.name), class.record)?;
            }
        }
        Ok(classes)
    }

    /// The index of the dialect that a pattern, a pass or a lowering is registered with, if it has one.
    /// It is `None` for what belongs to a file that is compiled elsewhere.
    pub(super) fn home(&self, item: &Item) -> Option<Option<usize>> {
        let mut dialects = self.model.dialects.iter();
        if item.own {
            return Some(
                dialects.position(|it| it.item.own || it.ops.iter().any(|op| op.item.own)),
            );
        }
        let folder = |item: &Item| Some(item.position.file().path()?.parent()?.to_owned());
        let own_folder = folder(item).filter(|_| self.is_loading())?;
        dialects
            .position(|it| folder(&it.item).as_ref() == Some(&own_folder))
            .map(Some)
    }

    pub(super) fn additions(&mut self, home: Option<usize>) -> &mut Additions {
        match home {
            Some(index) => &mut self.model.dialects[index].additions,
            None => &mut self.model.additions,
        }
    }

    /// Lists each dialect's members in its descriptor.
    pub(super) fn finish_dialects(&mut self) {
        let mut natives: Vec<NativeDecl> = Vec::new();
        for fragment in self.model.fragments.iter().filter(|it| it.own) {
            if let FragmentSource::Native(name) | FragmentSource::Model(_, name) = fragment.source
                && natives.iter().all(|known| known.name != name)
            {
                let code = Hook {
                    id: fragment.id,
                    run: fragment.run,
                };
                natives.push(NativeDecl { name, code });
            }
        }
        let natives = leak_all(natives);
        for dialect in &mut self.model.dialects {
            dialect.decl = leak(DialectDecl {
                natives,
                ops: leak_all(dialect.ops.iter().map(|op| op.decl)),
                types: leak_all(dialect.types.iter().map(|ty| ty.decl)),
                attrs: leak_all(dialect.attrs.iter().map(|attr| attr.decl)),
                patterns: leak_all(dialect.patterns.iter().map(|pattern| pattern.decl)),
                type_lowerings: leak_all(dialect.additions.type_lowerings.iter().copied()),
                passes: leak_all(dialect.additions.passes.iter().copied()),
                ..*dialect.decl
            });
        }
    }
}
