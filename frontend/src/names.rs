//! Binds the names in a program to their declarations.
//!
//! It works from the tokens rather than from the syntax tree, so a mistake hides no name.

use rustc_hash::FxHashMap;
use toy_ir::OpKind;

use crate::ast::Position;
use crate::lexer::{KEYWORDS, Lexer, Token};
use crate::spellings::Spellings;

/// What a program declares, and where it uses that.
#[derive(Debug, Default)]
pub struct Names<'a> {
    /// The keywords and builtins, and what the program declares.
    pub entities: Vec<Entity<'a>>,
    /// Each use, with the number of its entity.
    pub uses: Vec<(Position, usize)>,
    /// The entities that could stand in place of the name at the cursor.
    pub offers: Vec<usize>,
}

/// Something that has a name.
#[derive(Debug)]
pub struct Entity<'a> {
    /// Its name.
    pub name: &'a str,
    /// What it is.
    pub kind: EntityKind,
    /// Where the program declares it.
    pub position: Option<Position>,
    /// The struct that its declaration names.
    pub annotation: Option<&'a str>,
}

/// What an [`Entity`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum EntityKind {
    Keyword,
    Builtin(OpKind),
    Function,
    Struct,
    Field,
    Variable,
}

/// The struct that the variable, field or call at a position gives, where the generator has found it.
pub(crate) type Inferred<'a> = FxHashMap<Position, &'a str>;

type Table<'a> = FxHashMap<&'a str, usize>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Outside,
    Fields,
    Parameters,
    Body,
}

#[derive(Default)]
struct Binder<'a> {
    names: Names<'a>,
    tokens: Vec<(Token<'a>, Position)>,
    cursor: Option<Position>,
    keywords: Table<'a>,
    /// With the builtins.
    functions: Table<'a>,
    structs: Table<'a>,
    /// By the names of their structs.
    fields: FxHashMap<&'a str, Table<'a>>,
    /// Those of the present function so far.
    variables: Table<'a>,
}

impl<'a> Names<'a> {
    pub(crate) fn bind(
        mut lexer: Lexer<'a, '_>,
        spellings: &Spellings,
        inferred: &Inferred<'a>,
        cursor: Option<Position>,
    ) -> Self {
        let tokens = std::iter::repeat_with(|| lexer.next_token());
        let mut binder = Binder {
            tokens: tokens.take_while(|it| it.0 != Token::End).collect(),
            cursor,
            ..Binder::default()
        };
        for keyword in KEYWORDS {
            let entity = binder.add(keyword, EntityKind::Keyword, None);
            binder.keywords.insert(keyword, entity);
        }
        for builtin in spellings.builtins() {
            let entity = binder.add(builtin.symbol, EntityKind::Builtin(builtin.kind), None);
            binder.functions.insert(builtin.symbol, entity);
        }
        binder.declare_items();
        binder.bind_uses(inferred);
        binder.names
    }
}

impl<'a> Binder<'a> {
    /// Declares functions, structs and fields, which can be used before their declarations.
    fn declare_items(&mut self) {
        let mut open_struct = None;
        for index in 0..self.tokens.len() {
            match (self.before(index), self.token(index)) {
                (Token::Keyword("def"), Token::Name(name)) => {
                    let entity = self.add(name, EntityKind::Function, Some(index));
                    self.functions.insert(name, entity);
                }
                (Token::Keyword("struct"), Token::Name(name)) => {
                    let entity = self.add(name, EntityKind::Struct, Some(index));
                    self.structs.insert(name, entity);
                    open_struct = Some(name);
                }
                (_, Token::Keyword("def" | "struct") | Token::Punctuation(b'}')) => {
                    open_struct = None;
                }
                (_, Token::Name(name)) if self.is_declared(index) => {
                    if let Some(owner) = open_struct {
                        let entity = self.add(name, EntityKind::Field, Some(index));
                        self.fields.entry(owner).or_default().insert(name, entity);
                    }
                }
                _ => {}
            }
        }
    }

    fn bind_uses(&mut self, inferred: &Inferred<'a>) {
        let mut place = Place::Outside;
        // The struct that the last operand gives, and for each open call, that of its result.
        let (mut operand, mut calls) = (None, Vec::new());
        for index in 0..self.tokens.len() {
            let (token, position) = self.tokens[index];
            match (token, place) {
                (Token::Keyword("def"), _) => {
                    (place, self.variables) = (Place::Parameters, Table::default());
                }
                (Token::Keyword("struct"), _) => place = Place::Fields,
                (Token::Punctuation(b'}'), Place::Fields) => place = Place::Outside,
                (Token::Punctuation(b')' | b'{'), Place::Parameters) => place = Place::Body,
                (Token::Punctuation(b'('), Place::Body) => {
                    calls.push(matches!(self.before(index), Token::Name(_)).then_some(operand));
                }
                (Token::Punctuation(b')'), _) => operand = calls.pop().flatten().unwrap_or(operand),
                (Token::Punctuation(b'.'), _) => {}
                (Token::Name(name), _) => {
                    let entity = self.bind(name, index, place, operand);
                    operand = entity.and_then(|entity| {
                        let Entity {
                            position: declared,
                            annotation,
                            ..
                        } = self.names.entities[entity];
                        let found = inferred.get(&position).or(inferred.get(&declared?));
                        annotation.or(found.copied())
                    });
                }
                _ => operand = None,
            }
        }
    }

    /// Declares the name at `index`, or records its use.
    fn bind(
        &mut self,
        name: &'a str,
        index: usize,
        place: Place,
        operand: Option<&'a str>,
    ) -> Option<usize> {
        let (before, after) = (self.before(index), self.token(index + 1));
        let position = self.tokens[index].1;
        let is_parameter = place == Place::Parameters && !matches!(after, Token::Name(_));
        let is_at_cursor = self.cursor.is_some_and(|cursor| {
            let columns = position.column..position.column + name.len() as u32;
            cursor.line == position.line && columns.contains(&cursor.column)
        });
        if matches!(before, Token::Keyword("def" | "struct")) {
            return None;
        }
        if is_parameter || self.is_declared(index) {
            if is_at_cursor && !self.is_declared(index) {
                self.names.offers.extend(self.structs.values());
            }
            if place == Place::Fields {
                return None;
            }
            let entity = self.add(name, EntityKind::Variable, Some(index));
            self.variables.insert(name, entity);
            return Some(entity);
        }
        let starts_statement = matches!(before, Token::Punctuation(b';' | b'{' | b'}'));
        let tables = match place {
            _ if before.is(b'.') => vec![self.fields.get(operand?)?],
            Place::Outside => vec![&self.keywords],
            Place::Fields => vec![&self.structs, &self.keywords],
            _ if self.is_declared(index + 1) => vec![&self.structs],
            _ if after.is(b'(') => vec![&self.functions, &self.variables],
            _ if starts_statement => {
                vec![
                    &self.variables,
                    &self.functions,
                    &self.structs,
                    &self.keywords,
                ]
            }
            _ => vec![&self.variables, &self.functions],
        };
        if is_at_cursor {
            // A variable cannot be used in its own declaration.
            let earlier = self.tokens[..index].iter().rev();
            let statement = earlier.take_while(|it| it.1.line == position.line && !it.0.is(b';'));
            let assigned = statement
                .skip_while(|it| !it.0.is(b'='))
                .nth(1)
                .map(|it| it.1);
            let entities = &self.names.entities;
            let is_ready = |&&it: &&usize| assigned.is_none() || entities[it].position != assigned;
            let offers = tables.iter().flat_map(|table| table.values());
            self.names.offers.extend(offers.filter(is_ready));
        }
        let entity = *tables.iter().find_map(|table| table.get(name))?;
        self.names.uses.push((position, entity));
        Some(entity)
    }

    /// Whether the token at `index` is the name in `var name` or `Struct name`.
    fn is_declared(&self, index: usize) -> bool {
        match (self.before(index), self.token(index)) {
            (Token::Keyword("var"), Token::Name(_)) => true,
            (Token::Name(_), Token::Name(_)) => {
                matches!(
                    self.token(index + 1),
                    Token::Punctuation(b'=' | b';' | b',' | b')')
                )
            }
            _ => false,
        }
    }

    /// Adds an entity, which the token at `index` declares.
    fn add(&mut self, name: &'a str, kind: EntityKind, index: Option<usize>) -> usize {
        let annotation = match index.map(|index| self.before(index)) {
            Some(Token::Name(annotation)) => Some(annotation),
            _ => None,
        };
        self.names.entities.push(Entity {
            name,
            kind,
            position: index.map(|index| self.tokens[index].1),
            annotation,
        });
        self.names.entities.len() - 1
    }

    fn token(&self, index: usize) -> Token<'a> {
        self.tokens.get(index).map_or(Token::End, |it| it.0)
    }

    fn before(&self, index: usize) -> Token<'a> {
        self.token(index.wrapping_sub(1))
    }
}
