//! The `--dump-json` form of `llvm-tblgen`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value as Json, json};

use crate::limits::on_deep_stack;
use crate::output::sorted;
use crate::store::{Kind, Store, Term};
use crate::{Record, Records};

impl Records {
    /// Writes all defs as one line of JSON, as `llvm-tblgen --dump-json` does.
    pub fn write_json(&self, out: &mut (dyn Write + Send)) -> io::Result<()> {
        on_deep_stack(|| self.dump_json(out))?
    }

    fn dump_json(&self, out: &mut dyn Write) -> io::Result<()> {
        // An object has one entry for a name, so a def that a user's def hides is left out.
        let defs = sorted(self.defs().filter(|&def| self.def(def.name()) == Some(def)));
        let mut instances: BTreeMap<_, _> = self
            .classes()
            .map(|class| (class.name(), Vec::new()))
            .collect();
        for def in &defs {
            for &class in &def.data().body.ancestors {
                instances
                    .entry(self.store.record_name(class))
                    .or_default()
                    .push(def.name());
            }
        }
        out.write_all(b"{\"!instanceof\":")?;
        serde_json::to_writer(&mut *out, &instances)?;
        out.write_all(b",\"!tablegen_json_version\":1")?;
        // One def at a time, so that the whole tree is never in memory.
        for def in defs {
            out.write_all(b",")?;
            serde_json::to_writer(&mut *out, def.name())?;
            out.write_all(b":")?;
            serde_json::to_writer(&mut *out, &def_json(def))?;
        }
        out.write_all(b"}\n")
    }
}

fn def_json(def: Record<'_>) -> BTreeMap<&str, Json> {
    let (store, data) = (def.store, def.data());
    let fields = &data.body.fields;
    let lenient = fields
        .iter()
        .filter(|field| field.lenient)
        .map(|field| store.names.text(field.name));
    let locs = data.locs.iter().map(|&loc| {
        let position = store.sources.position(loc);
        let file = Path::new(position.file().name())
            .file_name()
            .unwrap_or_default();
        format!("{}:{}", file.display(), position.line())
    });
    let about = [
        ("!anonymous", def.is_anonymous().into()),
        ("!fields", lenient.collect()),
        ("!locs", locs.collect()),
        ("!name", def.name().into()),
        (
            "!superclasses",
            data.body
                .ancestors
                .iter()
                .map(|&class| store.record_name(class))
                .collect(),
        ),
    ];
    let values = fields
        .iter()
        .map(|field| (store.names.text(field.name), term_json(store, &field.value)));
    about.into_iter().chain(values).collect()
}

fn term_json(store: &Store, term: &Term) -> Json {
    let name = |name| Json::from(store.names.text(name));
    let mut object = match term.kind() {
        Kind::Unset => return Json::Null,
        Kind::Bit(bit) => return u8::from(*bit).into(),
        Kind::Int(value) => return (*value).into(),
        Kind::Text(text) => return (*text.text).into(),
        Kind::Bits(terms) | Kind::List(terms, _) => {
            return terms.iter().map(|term| term_json(store, term)).collect();
        }
        Kind::Def(def) => json!({ "def": store.record_name(*def), "kind": "def" }),
        Kind::Variable(variable, _) => json!({ "kind": "var", "var": name(*variable) }),
        Kind::BitOf(bits, index) if let Kind::Variable(variable, _) = bits.kind() => {
            json!({ "index": index, "kind": "varbit", "var": name(*variable) })
        }
        Kind::Dag(dag) => {
            let mut object = json!({ "kind": "dag" });
            let arguments = dag.arguments.iter();
            object["args"] = arguments
                .map(|a| vec![term_json(store, &a.value), a.name.map(name).into()])
                .collect();
            object["operator"] = term_json(store, &dag.operator.value);
            if let Some(operator_name) = dag.operator.name {
                object["name"] = name(operator_name);
            }
            object
        }
        _ => json!({ "kind": "complex" }),
    };
    object["printable"] = store.show(term).to_string().into();
    object
}
