//! A dialect's types and attributes.

use toy_decl::{ParameterDecl, ParameterKind, ParametricDecl, ParametricSyntax, Presence};

use super::builder::{Builder, Site};
use super::classes::Class;
use super::foreign::is_for_cpp;
use super::interfaces::all_traits;
use super::parameters::ANYTHING;
use super::{
    Carrier, Fragment, FragmentKind, Item, Owner, Parameter, Parametric, leak, leak_all, leak_text,
};
use crate::{DagArgument, Record, Result};

impl<'r> Builder<'r> {
    pub(super) fn add_parametrics(&mut self) -> Result<()> {
        for carrier in [Carrier::Type, Carrier::Attr] {
            for class in self.members(carrier)? {
                let parametric = self.parametric(class)?;
                let dialect = &mut self.model.dialects[self.indices[&class.dialect]];
                match carrier {
                    Carrier::Type => dialect.types.push(parametric),
                    _ => dialect.attrs.push(parametric),
                }
            }
        }
        Ok(())
    }

    fn parametric(&mut self, class: Class<'r>) -> Result<Parametric> {
        let record = class.record;
        let item = self.item(record, class.name);
        let owner = match class.carrier {
            Carrier::Type => Owner::Type(class.full_name),
            _ => Owner::Attr(class.full_name),
        };
        let site = Site::new(owner, &item);

        self.note_attached(&site, class);
        let kept = self.model.fragments.len();
        let (format, is_attached) = self.format_of(record);
        let arguments = class
            .parameter_source()
            .dag_arguments("parameters", "ins")?;
        let may_decline =
            !is_attached && (is_for_cpp(class.dialect) || arguments.iter().any(has_cpp_type));
        let (decls, parameters) = match self.parameters(&site, class, &arguments) {
            Err(_) if may_decline => {
                return self.kept_as_text(class, item, (&site, kept), "a parameter");
            }
            parameters => parameters?,
        };
        if self.is_loading() && !is_attached && arguments.iter().any(has_cpp_parser) {
            return self.kept_as_text(class, item, (&site, kept), "the parser of a parameter");
        }
        let custom = (&["hasCustomAssemblyFormat"][..], "customSyntax");
        let custom = if is_attached {
            None
        } else {
            self.declared_hook(
                &site,
                record,
                custom,
                FragmentKind::ParametricSyntax,
                "the custom syntax",
            )?
        };
        if custom.is_some() && format.is_some() {
            return Err(record.error(format!(
                "{} has both an 'assemblyFormat' and custom syntax",
                site.owner
            )));
        }
        if custom.is_none() && format.is_none() && parameters.iter().any(|p| !p.is_self_type) {
            return Err(record.error(format!(
                "{} has parameters but no syntax; add 'let assemblyFormat = \"`<` params `>`\";'",
                site.owner
            )));
        }
        let mut decl = ParametricDecl {
            name: class.full_name,
            summary: leak_text(&item.summary),
            parameters: leak_all(decls),
            self_type: (0..=u8::MAX)
                .zip(&parameters)
                .find_map(|(index, parameter)| parameter.is_self_type.then_some(index)),
            syntax: custom.map_or(ParametricSyntax::Bare, ParametricSyntax::Code),
            is_syntax_exact: format.is_none() || self.has_exact_formats(class.dialect, &item),
            traits: self.trait_names(record, class.carrier)?,
            interfaces: &[],
            verifier: None,
        };
        if let Some(text) = &format {
            match self.parametric_format(&site, text, &decl, &parameters) {
                Ok(syntax) => decl.syntax = syntax,
                Err(error) => {
                    self.decline_format(class.dialect, is_attached, error)?;
                    return self.kept_as_text(class, item, (&site, kept), "the format");
                }
            }
        }
        let is_syntax = |it: &&Fragment| {
            matches!(
                it.kind,
                FragmentKind::ParametricSyntax | FragmentKind::Directive
            )
        };
        let missing = self.model.fragments[kept..]
            .iter()
            .filter(is_syntax)
            .find(|it| it.run.is_none());
        if let Some(missing) = missing.filter(|_| self.is_loading()) {
            let site = Site {
                position: missing.position.clone(),
                ..site.clone()
            };
            let what = missing
                .description
                .rsplit_once(" of ")
                .unwrap_or_default()
                .0
                .to_owned();
            return self.kept_as_text(class, item, (&site, kept), &what);
        }
        self.add_parametric_hooks(&site, record, &mut decl)?;
        Ok(Parametric {
            item,
            decl: leak(decl),
            parameters,
            format,
        })
    }

    fn add_parametric_hooks(
        &mut self,
        site: &Site,
        record: Record<'r>,
        decl: &mut ParametricDecl,
    ) -> Result<()> {
        decl.interfaces = self.interface_uses(site, record)?;
        let verifier = (&["genVerifyDecl"][..], "verifier");
        decl.verifier = self.declared_hook(
            site,
            record,
            verifier,
            FragmentKind::VerifyParameters,
            "the verifier",
        )?;
        for listed in all_traits(record) {
            self.note_cpp_verifier(site, listed);
        }
        Ok(())
    }

    /// The type or attribute with its text for its one parameter, since `what` needs C++.
    fn kept_as_text(
        &mut self,
        class: Class<'r>,
        item: Item,
        (site, kept): (&Site, usize),
        what: &str,
    ) -> Result<Parametric> {
        self.decline(site, kept, what, "it is kept as its text");
        let arguments = class.record.dag_arguments("parameters", "ins")?;
        let is_self_type = |it: &DagArgument| {
            it.value()
                .as_def()
                .is_some_and(|it| it.is_a("AttributeSelfTypeParameter"))
        };
        // C++ may also take an attribute's type for any parameter.
        let is_typed = arguments.iter().any(is_self_type)
            || self
                .trait_names(class.record, class.carrier)?
                .contains(&"TypedAttr");
        let parameter = |name, kind, presence| ParameterDecl {
            name,
            kind,
            presence,
            constraint: ANYTHING,
        };
        let mut decls = vec![parameter("text", ParameterKind::String, Presence::Required)];
        decls.extend(
            is_typed.then(|| parameter("type", ParameterKind::Type, Presence::Default("none"))),
        );
        let parameters = (0..decls.len())
            .map(|index| Parameter {
                is_self_type: index == 1,
                ..Parameter::default()
            })
            .collect();
        let mut decl = ParametricDecl {
            name: class.full_name,
            summary: leak_text(&item.summary),
            parameters: leak_all(decls),
            self_type: is_typed.then_some(1),
            syntax: ParametricSyntax::Text,
            is_syntax_exact: true,
            traits: self.trait_names(class.record, class.carrier)?,
            interfaces: &[],
            verifier: None,
        };
        self.add_parametric_hooks(site, class.record, &mut decl)?;
        Ok(Parametric {
            item,
            decl: leak(decl),
            parameters,
            format: None,
        })
    }
}

fn has_cpp_type(parameter: &DagArgument) -> bool {
    let value = parameter.value();
    let name = value
        .as_str()
        .or(value.as_def().map(|it| it.string("cppType")));
    name.is_some_and(|name| name.contains("::"))
}

fn has_cpp_parser(parameter: &DagArgument) -> bool {
    let record = parameter.value().as_def();
    record.is_some_and(|it| it.code("parser").or(it.code("printer")).is_some())
}
