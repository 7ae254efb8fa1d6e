//! Dialects, which gather the other declarations.

use toy_decl::{DialectDecl, Hook, NativeDecl};

use super::builder::{Builder, Distinct, Site};
use super::classes::Class;
use super::{Carrier, Dialect, FragmentKind, FragmentSource, Owner, leak, leak_all, leak_text};
use crate::Result;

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
            if name.contains('.') || !is_keyword(name) {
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
                name,
                summary: leak_text(&item.summary),
                ops: &[],
                types: &[],
                attrs: &[],
                patterns: &[],
                materializer,
                traits: self.trait_names(record, Carrier::Dialect)?,
                natives: &[],
            });
            self.indices.insert(record, self.model.dialects.len());
            self.model.dialects.push(Dialect {
                item,
                decl,
                ops: Vec::new(),
                types: Vec::new(),
                attrs: Vec::new(),
                patterns: Vec::new(),
            });
        }
        Ok(())
    }

    /// The ops, types or attributes to build, once their names are known to be distinct.
    pub(super) fn members(&self, carrier: Carrier) -> Result<Vec<Class<'r>>> {
        let classes = self.classes.all(carrier);
        let mut full_names = Distinct::new(carrier.noun());
        let mut rust_names = Distinct::new("class");
        for class in &classes {
            if class.full_name.ends_with('.') || !is_keyword(class.full_name) {
                return Err(class.record.error(format!(
                    "the {} '{}' needs a mnemonic of letters, digits, underscores and dots",
                    carrier.noun(),
                    class.record.name()
                )));
            }
            full_names.add(class.full_name, class.record)?;
            let dialect = class.dialect.string("name");
            rust_names.add(&format!("{dialect}::{}", class.name), class.record)?;
        }
        Ok(classes)
    }

    /// Lists each dialect's members in its descriptor.
    pub(super) fn finish_dialects(&mut self) {
        let mut natives: Vec<NativeDecl> = Vec::new();
        for fragment in self.model.fragments.iter().filter(|it| it.own) {
            if let FragmentSource::Native(name) = fragment.source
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
                ..*dialect.decl
            });
        }
    }
}

/// Whether MLIR text can hold the name without quotes.
fn is_keyword(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "_$.".contains(c))
}
