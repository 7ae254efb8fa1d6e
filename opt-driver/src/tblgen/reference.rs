//! Reference pages for the dialects and the passes that a `.td` file declares.

use toy_ir::decl::{Arity, OpFlag, PassAnchor, Presence, ValueDecl};
use toy_tblgen::ods::{Dialect, Enum, Item, Model, Op, Parametric, Pass, ValueGroup};

use toy_driver::tool::markdown::{block, code, prose, table, text};

/// The blocks of a page.
#[derive(Default)]
struct Page(Vec<String>);

/// A page for each dialect that the file declares or adds to.
pub(super) fn dialects(model: &Model) -> String {
    let mut page = Page::default();
    for dialect in &model.dialects {
        let members = dialect
            .types
            .iter()
            .chain(&dialect.attrs)
            .map(|member| &member.item);
        let mut items = members.chain(dialect.ops.iter().map(|op| &op.item));
        if dialect.item.own || items.any(|item| item.own) {
            page.dialect(dialect);
        }
    }
    page.section(
        "Enums",
        model.enums.iter().filter(|it| it.item.own),
        |it| it.decl.name,
        Page::enumeration,
    );
    page.finish()
}

/// A section for each pass.
pub(super) fn passes(model: &Model) -> String {
    let mut passes: Vec<_> = model.passes.iter().filter(|pass| pass.item.own).collect();
    passes.sort_by_key(|pass| pass.decl.argument);
    let mut page = Page::default();
    passes.into_iter().for_each(|pass| page.pass(pass));
    page.finish()
}

impl Page {
    fn finish(self) -> String {
        let blocks: Vec<_> = self
            .0
            .into_iter()
            .filter(|block| !block.is_empty())
            .map(|block| block + "\n")
            .collect();
        blocks.join("\n")
    }

    fn heading(&mut self, depth: usize, title: &str, item: &Item) {
        self.0.push(format!("{} {title}", "#".repeat(depth)));
        self.0.push(text(&item.summary));
        self.0.push(prose(&item.description, depth + 1));
    }

    fn names<'a>(&mut self, label: &str, names: impl IntoIterator<Item = &'a str>) {
        let names: Vec<_> = names.into_iter().map(code).collect();
        if !names.is_empty() {
            self.0.push(format!("{label}: {}", names.join(", ")));
        }
    }

    fn section<T>(
        &mut self,
        title: &str,
        members: impl Iterator<Item = T>,
        name: fn(&T) -> &'static str,
        add: impl Fn(&mut Self, T),
    ) {
        let mut members: Vec<_> = members.collect();
        members.sort_by_key(name);
        if !members.is_empty() {
            self.0.push(format!("## {title}"));
        }
        members.into_iter().for_each(|member| add(self, member));
    }

    fn dialect(&mut self, dialect: &Dialect) {
        self.heading(
            1,
            &format!("The {} dialect", code(dialect.decl.name)),
            &dialect.item,
        );
        self.section("Ops", dialect.ops.iter(), |op| op.decl.name, Self::op);
        for (title, sigil, members) in [
            ("Types", '!', &dialect.types),
            ("Attributes", '#', &dialect.attrs),
        ] {
            self.section(
                title,
                members.iter(),
                |it| it.decl.name,
                |page, it| page.parametric(sigil, it),
            );
        }
    }

    fn op(&mut self, op: &Op) {
        let decl = op.decl;
        self.heading(3, &code(decl.name), &op.item);
        self.names("Record", [&*op.item.record]);
        self.0.extend(
            op.format
                .iter()
                .map(|format| format!("Syntax:\n\n{}", block(&format.text))),
        );
        let properties = decl
            .properties
            .iter()
            .zip(&op.properties)
            .filter(|(_, more)| !more.is_segment_sizes);
        let properties = properties.map(|(property, more)| {
            let kind = format!("{}attribute", optionality(&property.presence));
            row(
                property.name,
                &kind,
                property.constraint.summary,
                &more.summary,
            )
        });
        let regions = decl
            .regions
            .iter()
            .map(|region| row(region.name, "region", region.constraint.summary, ""));
        let successors = decl
            .successors
            .iter()
            .map(|successor| row(successor.name, "successor", "", ""));
        let rows = values("operand", decl.operands, &op.operands)
            .chain(properties)
            .chain(values("result", decl.results, &op.results))
            .chain(regions)
            .chain(successors);
        self.0.push(table(["Name", "Kind", "Description"], rows));
        let flags: Vec<_> = OpFlag::ALL
            .iter()
            .filter(|&&flag| decl.flags.has(flag))
            .map(|flag| format!("{flag:?}"))
            .collect();
        self.names(
            "Traits",
            flags
                .iter()
                .map(String::as_str)
                .chain(decl.traits.iter().copied()),
        );
        self.names(
            "Interfaces",
            decl.interfaces.iter().map(|interface| interface.name),
        );
    }

    fn parametric(&mut self, sigil: char, member: &Parametric) {
        self.heading(
            3,
            &code(&format!("{sigil}{}", member.decl.name)),
            &member.item,
        );
        self.names("Record", [&*member.item.record]);
        self.0.extend(
            member
                .format
                .iter()
                .map(|format| format!("Syntax:\n\n{}", block(&format.text))),
        );
        let rows =
            member
                .decl
                .parameters
                .iter()
                .zip(&member.parameters)
                .map(|(parameter, more)| {
                    let kind = format!("{}parameter", optionality(&parameter.presence));
                    row(
                        parameter.name,
                        &kind,
                        parameter.constraint.summary,
                        &more.summary,
                    )
                });
        self.0.push(table(["Name", "Kind", "Description"], rows));
        self.names("Traits", member.decl.traits.iter().copied());
    }

    fn enumeration(&mut self, enumeration: &Enum) {
        self.heading(3, &code(enumeration.decl.name), &enumeration.item);
        let cases = enumeration.decl.cases.iter();
        self.0.push(table(
            ["Case", "Value"],
            cases.map(|(keyword, value)| [code(keyword), value.to_string()]),
        ));
    }

    fn pass(&mut self, pass: &Pass) {
        let decl = pass.decl;
        self.heading(2, &code(&format!("--{}", decl.argument)), &pass.item);
        self.names("Also called", decl.aliases.iter().copied());
        match decl.anchor {
            PassAnchor::Any => {}
            PassAnchor::Op(name) => self.names("Runs on", [name]),
            PassAnchor::Interface(name) => self.names("Runs on ops with", [name]),
        }
        let options = decl.options.iter().map(|option| {
            [
                code(option.argument),
                optional_code(option.default),
                text(option.summary),
            ]
        });
        self.0
            .push(table(["Option", "Default", "Description"], options));
        let statistics = decl
            .statistics
            .iter()
            .map(|(name, summary)| [code(name), text(summary)]);
        self.0.push(table(["Statistic", "Description"], statistics));
    }
}

fn values(
    noun: &str,
    groups: &[ValueDecl],
    more: &[ValueGroup],
) -> impl Iterator<Item = [String; 3]> {
    groups.iter().zip(more).map(move |(group, more)| {
        let kind = match group.arity {
            Arity::One => noun.to_owned(),
            Arity::Optional => format!("optional {noun}"),
            Arity::Variadic => format!("{noun}s"),
            Arity::Nested(_) => format!("lists of {noun}s"),
        };
        row(group.name, &kind, group.constraint.summary, &more.summary)
    })
}

fn row(name: &str, kind: &str, constraint: &str, summary: &str) -> [String; 3] {
    let mut parts = vec![summary, constraint];
    parts.retain(|part| !part.is_empty());
    parts.dedup();
    [
        optional_code(name),
        kind.to_owned(),
        text(&parts.join(": ")),
    ]
}

fn optional_code(plain: &str) -> String {
    if plain.is_empty() {
        String::new()
    } else {
        code(plain)
    }
}

fn optionality(presence: &Presence) -> &'static str {
    if matches!(presence, Presence::Required) {
        ""
    } else {
        "optional "
    }
}
