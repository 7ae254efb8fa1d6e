//! From text to a syntax tree.

use toy_ir::{Attr, Context, Diagnostic, Location, Result, Source};

/// How deep expressions and blocks may nest, and how many elements an array may have.
const MAX_DEPTH: usize = 100;
const MAX_SIZE: i64 = 1 << 16;

/// The binary operators, from those that bind least.
const LEVELS: [&[&str]; 3] = [&["==", "!=", "<", ">"], &["+", "-"], &["*", "/"]];
const KEYWORDS: [&str; 8] = [
    "else", "fn", "if", "let", "print", "return", "while", "write",
];

pub struct Located<T>(pub Location, pub T);
pub type Block = Vec<Located<Statement>>;
pub type Expression = Box<Located<Term>>;

pub enum Term {
    Number(i64),
    /// A variable, or an element of an array.
    Place(String, Option<Expression>),
    Call(String, Vec<Expression>),
    Binary(&'static str, Expression, Expression),
}

pub enum Statement {
    Function(String, Vec<String>, Block, Expression),
    Let(String, Expression),
    /// An array of this size, which starts with these bytes and goes on with zeros.
    Array(String, i64, Vec<u8>),
    Assign(String, Option<Expression>, Expression),
    If(Expression, Block, Block),
    While(Expression, Block),
    Print(Expression),
    Write(String),
}

struct Parser<'a> {
    rest: &'a [u8],
    file: Attr,
    line: u32,
    column: u32,
    depth: usize,
}

pub fn parse(context: &Context, source: &Source) -> Result<Block> {
    let (rest, file) = (source.bytes(), Attr::string(context, source.name()));
    let mut parser = Parser {
        rest,
        file,
        line: 1,
        column: 1,
        depth: 0,
    };
    let mut program = Vec::new();
    while !parser.peek().is_empty() {
        program.push(parser.statement()?);
    }
    Ok(program)
}

impl<'a> Parser<'a> {
    fn take(&mut self, length: usize) -> &'a [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        for &byte in taken {
            self.line += u32::from(byte == b'\n');
            self.column = if byte == b'\n' { 1 } else { self.column + 1 };
        }
        taken
    }

    fn span(&self, holds: impl Fn(&u8) -> bool) -> usize {
        self.rest.iter().take_while(|byte| holds(byte)).count()
    }

    /// Skips spaces and comments, and returns the next token.
    fn peek(&mut self) -> &'a [u8] {
        let length = loop {
            match self.rest {
                [b'/', b'/', ..] => self.take(self.span(|&byte| byte != b'\n')),
                [space, ..] if space.is_ascii_whitespace() => self.take(1),
                [b'=' | b'!', b'=', ..] => break 2,
                [] => break 0,
                _ => {
                    break self
                        .span(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
                        .max(1);
                }
            };
        };
        &self.rest[..length]
    }

    fn here(&mut self) -> Location {
        self.peek();
        Location::file(self.file, self.line, self.column)
    }

    fn expected(&mut self, what: &str) -> Diagnostic {
        Diagnostic::error(self.here(), format!("expected {what}"))
    }

    fn eat(&mut self, token: &str) -> bool {
        let is_next = self.peek() == token.as_bytes();
        self.take(if is_next { token.len() } else { 0 });
        is_next
    }

    fn expect(&mut self, token: &str) -> Result {
        self.eat(token)
            .then_some(())
            .ok_or_else(|| self.expected(&format!("'{token}'")))
    }

    fn name(&mut self) -> Result<String> {
        let name = String::from_utf8_lossy(self.peek()).into_owned();
        if !name.starts_with(|first: char| first.is_ascii_alphabetic())
            || KEYWORDS.contains(&&*name)
        {
            return Err(self.expected("a name"));
        }
        self.take(name.len());
        Ok(name)
    }

    fn number(&mut self) -> Result<i64> {
        let token = self.peek();
        let number = String::from_utf8_lossy(token).parse();
        let number = number.map_err(|_| self.expected("a number of 64 bits"))?;
        self.take(token.len());
        Ok(number)
    }

    fn deeper(&mut self) -> Result {
        self.depth += 1;
        (self.depth <= MAX_DEPTH)
            .then_some(())
            .ok_or_else(|| self.expected("less nesting"))
    }

    /// The items after an opening parenthesis.
    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(")") {
            if !items.is_empty() {
                self.expect(",")?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn block(&mut self, end: &str) -> Result<Block> {
        self.expect("{")?;
        self.deeper()?;
        let mut block = Vec::new();
        while !self.eat(end) {
            block.push(self.statement()?);
        }
        self.depth -= 1;
        Ok(block)
    }

    fn statement(&mut self) -> Result<Located<Statement>> {
        let location = self.here();
        let statement = if self.depth == 0 && self.eat("fn") {
            let name = self.name()?;
            self.expect("(")?;
            let (parameters, body) = (self.list(Self::name)?, self.block("return")?);
            let result = self.expression(0)?;
            self.expect(";")?;
            self.expect("}")?;
            Statement::Function(name, parameters, body, result)
        } else if self.eat("if") {
            let (condition, then) = (self.expression(0)?, self.block("}")?);
            let otherwise = if self.eat("else") {
                self.block("}")?
            } else {
                Vec::new()
            };
            Statement::If(condition, then, otherwise)
        } else if self.eat("while") {
            Statement::While(self.expression(0)?, self.block("}")?)
        } else {
            let statement = self.simple_statement()?;
            self.expect(";")?;
            statement
        };
        Ok(Located(location, statement))
    }

    fn simple_statement(&mut self) -> Result<Statement> {
        if self.eat("print") {
            return Ok(Statement::Print(self.expression(0)?));
        } else if self.eat("write") {
            return Ok(Statement::Write(self.name()?));
        } else if !self.eat("let") {
            let (name, at) = (self.name()?, self.subscript()?);
            self.expect("=")?;
            return Ok(Statement::Assign(name, at, self.expression(0)?));
        }
        let name = self.name()?;
        self.expect("=")?;
        let location = self.here();
        let (size, text, end) = if self.eat("[") {
            (self.number()?, Vec::new(), "]")
        } else if self.eat("\"") {
            let text = self.take(self.span(|byte| !b"\"\n".contains(byte)));
            (text.len() as i64, text.to_vec(), "\"")
        } else {
            return Ok(Statement::Let(name, self.expression(0)?));
        };
        self.expect(end)?;
        if size > MAX_SIZE {
            return Err(Diagnostic::error(
                location,
                format!("an array has at most {MAX_SIZE} elements"),
            ));
        }
        Ok(Statement::Array(name, size, text))
    }

    fn subscript(&mut self) -> Result<Option<Expression>> {
        if !self.eat("[") {
            return Ok(None);
        }
        let at = self.expression(0)?;
        self.expect("]").map(|()| Some(at))
    }

    fn expression(&mut self, level: usize) -> Result<Expression> {
        let Some(operators) = LEVELS.get(level) else {
            self.deeper()?;
            return self.term().inspect(|_| self.depth -= 1);
        };
        let (depth, mut left) = (self.depth, self.expression(level + 1)?);
        while let (location, Some(operator)) =
            (self.here(), operators.iter().find(|it| self.eat(it)))
        {
            self.deeper()?;
            let term = Term::Binary(operator, left, self.expression(level + 1)?);
            left = Box::new(Located(location, term));
        }
        self.depth = depth;
        Ok(left)
    }

    fn term(&mut self) -> Result<Expression> {
        let location = self.here();
        let term = if self.eat("(") {
            let inner = self.expression(0)?;
            return self.expect(")").map(|()| inner);
        } else if self.peek().first().is_some_and(u8::is_ascii_digit) {
            Term::Number(self.number()?)
        } else {
            let name = self.name()?;
            if self.eat("(") {
                Term::Call(name, self.list(|parser| parser.expression(0))?)
            } else {
                Term::Place(name, self.subscript()?)
            }
        };
        Ok(Box::new(Located(location, term)))
    }
}
