//! The names of defs that only evaluation tells, such as `I32` for `def I#width` in a `foreach`.

use std::collections::HashMap;
use std::path::Path;

use toy_tblgen::{Options, Origin, Records, Tokens};

use crate::text::Text;

/// The names that each `def` gives, by the number of its file and the offset of its name.
pub(super) type Evaluated = HashMap<(usize, usize), Vec<String>>;

/// `document` is the number of the file whose text is `text`. If that has a mistake, the names are
/// those of what it includes, or failing that, of the built-in library.
pub(super) fn names(
    root: &Path,
    options: &Options,
    tokens: &Tokens,
    (document, text): (usize, &str),
) -> Evaluated {
    let with_document = |text: &str| {
        let path = tokens.files[document].path()?;
        Records::load(root, &options.clone().with_edited(path, text)).ok()
    };
    let only_includes = || {
        let includes = tokens.includes.iter().filter(|it| it.0.0 == document);
        let names = includes.map(|it| &tokens.files[document].text()[it.0.1.clone()]);
        with_document(&String::from_iter(
            names.map(|name| format!("include {name}\n")),
        ))
    };
    let only_library = || {
        let built_in = tokens
            .files
            .iter()
            .filter(|it| it.origin() == Origin::Embedded);
        let text = String::from_iter(built_in.map(|it| format!("include \"{}\"\n", it.name())));
        Records::load_text("", text, options).ok()
    };
    let records = with_document(text)
        .or_else(only_includes)
        .or_else(only_library);

    let files = tokens.files.iter().enumerate();
    let files = files.map(|(number, it)| (it.name(), (number, Text::new(it.text().into(), None))));
    let files: HashMap<_, _> = files.collect();
    let mut evaluated = Evaluated::new();
    for def in records
        .iter()
        .flat_map(Records::defs)
        .filter(|it| !it.is_anonymous())
    {
        let position = def.position();
        if let Some((number, text)) = files.get(position.file().name()) {
            let offset = text.offset_from(0, position.line() as u32, position.column() as u32);
            evaluated
                .entry((*number, offset))
                .or_default()
                .push(def.name().into());
        }
    }
    evaluated
}
