//! What an editor wants to know of a program, whatever mistakes it has.
//!
//! Each stage leaves out the statements that it cannot handle, so the others still get their shapes.

use std::collections::HashMap;

use toy_ir::{Attr, Ir, Source};

use crate::ast::{Item, Position};
use crate::generate::{Origins, generate};
use crate::lexer::Lexer;
use crate::names::{Inferred, Names};
use crate::spellings::Spellings;
use crate::{Mistakes, parser, shapes};

/// How many functions and structs may be left out before the search for shapes is given up.
const MAX_ITEMS_DROPPED: usize = 16;

/// The names in a program, and their shapes.
#[derive(Debug, Default)]
pub struct Survey<'a> {
    /// The declarations and their uses.
    pub names: Names<'a>,
    /// The types that a value takes, by the position of a variable's declaration, of a field after
    /// a `.`, or of a call. There is one for each way in which its function is called.
    pub shapes: HashMap<Position, Vec<String>>,
}

impl<'a> Survey<'a> {
    /// The names make offers for the one that holds the character at `cursor`.
    pub fn new(ir: &mut Ir, source: &'a Source, cursor: Option<Position>) -> Self {
        let Ok(spellings) = Spellings::new(ir) else {
            return Self::default();
        };
        let file = Attr::string(ir, source.name());
        let lexer = Lexer::new(source, file, &spellings);
        let mut items = parser::parse(lexer.clone(), Mistakes::Skip).unwrap_or_default();
        let (mut shapes, mut inferred) = (HashMap::new(), Inferred::default());
        for _ in 0..MAX_ITEMS_DROPPED {
            let mut origins = Origins::new(Mistakes::Skip);
            match generate(ir, &items, file, &spellings, &mut origins) {
                Ok(module) => {
                    let seen = shapes::observe(ir, module);
                    for (position, value, structure) in origins.values {
                        let name = structure.and_then(|it| struct_name(&items, it));
                        inferred.extend(name.map(|name| (position, name)));
                        let prefix = name.map_or(String::new(), |name| format!("{name} "));
                        let all = seen.get(&value).into_iter().flatten();
                        let all = all.map(|known| prefix.clone() + &known.describe(ir));
                        shapes.insert(position, all.collect());
                    }
                    break;
                }
                Err(error) => {
                    let place = error.location().file_position(ir);
                    let place = place.map(|(_, line, column)| Position { line, column });
                    let Some(guilty) = items.iter().rposition(|it| Some(it.position()) <= place)
                    else {
                        break;
                    };
                    items.remove(guilty);
                }
            }
        }
        let names = Names::bind(lexer, &spellings, &inferred, cursor);
        Self { names, shapes }
    }
}

/// The name of the struct that starts at `position`.
fn struct_name<'a>(items: &[Item<'a>], position: Position) -> Option<&'a str> {
    match &items[items.binary_search_by_key(&position, Item::position).ok()?] {
        Item::Struct(it) => Some(it.name.text),
        Item::Function(_) => None,
    }
}
