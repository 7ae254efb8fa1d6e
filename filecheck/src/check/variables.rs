//! The names, kinds and values of variables, and their definitions on the command line.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::numeric::{Block, Format};
use crate::source::{Source, eat, eat_while};

/// What is known of each variable while the check file is read.
pub(super) type Declarations = FxHashMap<String, Declaration>;

#[derive(Clone, Copy)]
pub(super) enum Declaration {
    Text,
    /// `line` is where it was last defined.
    Number {
        format: Format,
        line: Option<usize>,
    },
}

/// The variables that have values at some point of the matching.
#[derive(Clone, Debug, Default)]
pub(super) struct Values {
    pub(super) texts: FxHashMap<String, Vec<u8>>,
    pub(super) numbers: FxHashMap<String, BigInt>,
}

impl Values {
    pub(super) fn forget_locals(&mut self) {
        self.texts.retain(|name, _| name.starts_with('$'));
        self.numbers.retain(|name, _| name.starts_with('$'));
    }
}

/// Takes a name from the front of `text`, with its `$` (global) or `@` (built in).
pub(super) fn eat_name(text: &mut &[u8]) -> Result<String, String> {
    let sigil = ["$", "@"]
        .into_iter()
        .find(|sigil| eat(text, sigil))
        .unwrap_or("");
    match text.first() {
        None => Err("empty variable name".into()),
        Some(byte) if !byte.is_ascii_alphabetic() && *byte != b'_' => {
            Err("invalid variable name".into())
        }
        _ => Ok(format!(
            "{sigil}{}",
            eat_while(text, |byte| byte.is_ascii_alphanumeric() || byte == b'_')
        )),
    }
}

pub(super) fn declare_text(declared: &mut Declarations, name: &str) -> Result<(), String> {
    match declared.insert(name.to_owned(), Declaration::Text) {
        Some(Declaration::Number { .. }) => Err(format!(
            "numeric variable with name '{name}' already exists"
        )),
        _ => Ok(()),
    }
}

/// Evaluates the `-D` flags, in order.
pub(super) fn predefine(definitions: &[String]) -> Result<(Declarations, Values), String> {
    let (mut declared, mut values) = Default::default();
    for definition in definitions {
        define(definition, &mut declared, &mut values).map_err(|message| {
            Source::new("command line", format!("-D{definition}").as_bytes(), false)
                .diagnostic(2, "error", &message)
        })?;
    }
    Ok((declared, values))
}

fn define(
    definition: &str,
    declared: &mut Declarations,
    values: &mut Values,
) -> Result<(), String> {
    let (target, value) = definition
        .split_once('=')
        .ok_or("missing equal sign in global definition")?;
    if let Some(target) = target.strip_prefix('#') {
        let block = Block::parse(format!("{target}:{value}").as_bytes(), None, declared)?;
        let (Some(name), Some(expression)) = (block.defines, block.expression) else {
            return Err("missing expression in numeric variable definition".into());
        };
        values.numbers.insert(name, expression.evaluate(values)?);
    } else {
        let name = eat_name(&mut target.as_bytes())?;
        if name != target || name.starts_with('@') {
            return Err(format!(
                "invalid name in string variable definition '{target}'"
            ));
        }
        declare_text(declared, &name)?;
        values.texts.insert(name, value.into());
    }
    Ok(())
}
