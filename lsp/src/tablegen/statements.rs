//! Follows TableGen's statements and records. What does not fit is passed over, and nothing recurses.

use lsp_types::CompletionItemKind as Kind;
use toy_tblgen::Tokens;

use super::binder::{Binder, Namespace};

const TYPES: [&str; 7] = ["bit", "bits", "code", "dag", "int", "list", "string"];

/// The statement or the block that a `let`, `foreach`, `if`, `defset` or `multiclass` governs.
#[derive(Default)]
struct Scope {
    /// How many locals there are outside it.
    locals: usize,
    has_braces: bool,
    is_in_multiclass: bool,
    /// The names after `let`, until a record turns up that has such fields.
    assigned: Vec<usize>,
}

impl Binder<'_> {
    pub(super) fn statements(&mut self) {
        let mut scopes: Vec<Scope> = Vec::new();
        while !self.next().is_empty() {
            let (start, keyword) = (self.at, self.next());
            let mut scope = Scope {
                locals: self.locals.len(),
                is_in_multiclass: scopes.last().is_some_and(|it| it.is_in_multiclass),
                ..Scope::default()
            };
            self.at += 1;
            if self.header_of_scope(start, &mut scope) {
                scope.has_braces = self.eat("{");
                scopes.push(scope);
                continue;
            }
            match keyword {
                "class" | "def" | "defm" => {
                    let record = self.record_statement(start, scope.is_in_multiclass);
                    for scope in &mut scopes {
                        let fields = Namespace::FieldsOf(Some(record));
                        scope.assigned.retain(|&name| {
                            self.find(self.text(name), fields).is_none()
                                || self.refer(name, fields).is_none()
                        });
                    }
                }
                "defvar" => self.variable(start, scopes.is_empty()),
                "deftype" => self.type_definition(start),
                "assert" | "dump" => self.value(&[]),
                "}" => {
                    while let Some(scope) = scopes.pop() {
                        if self.close(scope) {
                            break;
                        }
                    }
                }
                _ => {
                    self.offer_keywords(start, Tokens::STATEMENT_KEYWORDS);
                    self.offer_keywords(start, &["include"]);
                    continue;
                }
            }
            self.eat(";");
            while self.next() != "else"
                && let Some(scope) = scopes.pop_if(|it| !it.has_braces)
            {
                self.close(scope);
            }
        }
        scopes.into_iter().for_each(|scope| _ = self.close(scope));
    }

    /// Returns whether the scope had braces.
    fn close(&mut self, scope: Scope) -> bool {
        self.locals.truncate(scope.locals);
        for name in scope.assigned {
            self.refer(name, Namespace::Fields);
        }
        scope.has_braces
    }

    /// Reads on if the token `start` opens a scope, and says whether it does.
    fn header_of_scope(&mut self, start: usize, scope: &mut Scope) -> bool {
        match self.text(start) {
            "let" => {
                while let Some(name) = self.name() {
                    scope.assigned.push(name);
                    self.value(&[",", "in"]);
                    self.eat(",");
                }
                self.eat("in");
            }
            "foreach" => {
                self.variable(start, false);
                self.eat("in");
            }
            "if" => {
                self.value(&["then"]);
                self.eat("then");
            }
            "defset" => {
                self.ty();
                if let Some(name) = self.name() {
                    let set = self.declare(start, name, Kind::VARIABLE, None);
                    self.globals.insert(self.text(name), set);
                }
                self.eat("=");
            }
            "multiclass" => {
                self.record_header(start, false);
                (self.record, scope.is_in_multiclass) = (None, true);
            }
            "else" | "{" => self.at -= usize::from(self.text(start) == "{"),
            _ => return false,
        }
        true
    }

    fn record_statement(&mut self, start: usize, is_in_multiclass: bool) -> usize {
        let locals = self.locals.len();
        let record = self.record_header(start, is_in_multiclass);
        if self.eat("{") {
            while !self.eat("}") && self.body_item(record) {}
        }
        self.locals.truncate(locals);
        self.record = None;
        record
    }

    /// The name, the template parameters and the superclasses.
    fn record_header(&mut self, start: usize, is_in_multiclass: bool) -> usize {
        let is_class = self.text(start).ends_with("class");
        let name = if self.text(self.at + 1) == "#" {
            None
        } else {
            self.name()
        };
        let kind = if is_class {
            Kind::CLASS
        } else {
            Kind::CONSTANT
        };
        let record = self.declare(
            start,
            name.unwrap_or(start),
            kind,
            Some(self.declarations.len()),
        );
        match name.map(|name| self.text(name)) {
            Some(name) if is_class => _ = self.classes.insert(name, record),
            Some(name) if !is_in_multiclass => _ = self.globals.insert(name, record),
            Some(_) => {}
            None => self.value(&[":", "{"]),
        }
        self.add_evaluated_names(start + 1, record);
        self.record = Some(record);
        if self.eat("<") {
            loop {
                if let Some((name, parameter)) =
                    self.typed_name(Kind::TYPE_PARAMETER, &[",", ">", "{"])
                {
                    self.locals.push((self.text(name), parameter));
                    let name = self.text(name);
                    self.declarations[record].parameters.insert(name, parameter);
                }
                if !self.eat(",") {
                    break;
                }
            }
            self.eat(">");
        }
        while self.eat(":") || self.eat(",") {
            let parent = self.find(self.next(), Namespace::Classes);
            self.instance();
            self.declarations[record].parents.extend(parent);
        }
        self.declarations[record].header.end = self.at;
        record
    }

    /// Returns false at the end of the file, or at a statement that cannot be in a body.
    fn body_item(&mut self, record: usize) -> bool {
        let start = self.at;
        match self.next() {
            "let" if self.is_at_let_statement() => return false,
            "let" => {
                self.at += 1;
                if let Some(name) = self.name() {
                    self.refer(name, Namespace::FieldsOf(Some(record)));
                }
                self.value(&[]);
            }
            "defvar" => {
                self.at += 1;
                self.variable(start, false);
            }
            "assert" | "dump" => {
                self.at += 1;
                self.value(&[]);
            }
            word if word.is_empty() || Tokens::STATEMENT_KEYWORDS.contains(&word) => return false,
            _ => {
                self.offer_keywords(start, &["assert", "defvar", "let"]);
                self.eat("field");
                if let Some((name, field)) = self.typed_name(Kind::FIELD, &[]) {
                    let name = self.text(name);
                    self.declarations[record].fields.insert(name, field);
                    self.fields.entry(name).or_insert(field);
                }
                self.at = self.at.max(start + 1);
            }
        }
        true
    }

    /// Whether the `let` that is next has an `in`, which shows that the body before it lacks its `}`.
    fn is_at_let_statement(&self) -> bool {
        let words = (self.at + 1..).filter(|&it| self.text(it - 1) != "$");
        let mut words = words.map(|it| self.text(it));
        words.find(|it| matches!(*it, "" | ";" | "in" | "let" | "foreach")) == Some("in")
    }

    /// `type name = value`. Returns the numbers of the name's token and of the declaration.
    fn typed_name(&mut self, kind: Kind, ends: &[&str]) -> Option<(usize, usize)> {
        let (start, class) = (self.at, self.ty());
        let name = self.name()?;
        let declaration = self.declare(start, name, kind, class);
        if self.next() == "=" {
            self.value(ends);
        }
        self.declarations[declaration].header.end = self.at;
        Some((name, declaration))
    }

    /// `name = value`, after the keyword at `start`.
    fn variable(&mut self, start: usize, is_global: bool) {
        let name = self.name();
        self.eat("=");
        let (first, meant) = (self.at, self.find(self.next(), Namespace::Values));
        self.value(&["in"]);
        let Some(name) = name else { return };
        let is_record = self.at == first + 1 || self.text(self.at - 1) == ">";
        let record = meant
            .filter(|_| is_record)
            .and_then(|it| self.declarations[it].record);
        let variable = self.declare(start, name, Kind::VARIABLE, record);
        self.declarations[variable].header.end = self.at;
        if is_global {
            self.globals.insert(self.text(name), variable);
        } else {
            self.locals.push((self.text(name), variable));
        }
    }

    fn type_definition(&mut self, start: usize) {
        let Some(name) = self.name() else { return };
        self.eat("=");
        let class = self.ty();
        let ty = self.declare(start, name, Kind::CLASS, class);
        self.declarations[ty].header.end = self.at;
        self.classes.insert(self.text(name), ty);
    }

    /// Reads a type, and returns the class that it is.
    fn ty(&mut self) -> Option<usize> {
        let mut lists = 0;
        while self.eat("list") && self.eat("<") {
            lists += 1;
        }
        let mut class = None;
        if let Some(name) = self.name() {
            self.offer_keywords(name, &TYPES);
            class = self.refer(name, Namespace::Classes);
        } else if self.eat("bits") && self.eat("<") {
            self.value(&[">"]);
            self.eat(">");
        } else if TYPES.contains(&self.next()) {
            self.at += 1;
        }
        for _ in 0..lists {
            self.eat(">");
        }
        self.declarations[class.filter(|_| lists == 0)?].record
    }
}
