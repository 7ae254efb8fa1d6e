//! From text to a syntax tree.

use toy_ir::{Attr, Context, Diagnostic, Location, Result, Source};

/// How deep brackets may nest, and how many elements an array may have.
const MAX_DEPTH: u32 = 100;
const MAX_SIZE: i64 = 1 << 16;

pub struct Located<T>(pub Location, pub T);
pub type Statements = Vec<Located<Statement>>;
pub type Expression = Located<Term>;

/// A variable, or an element of an array.
pub struct Place(pub String, pub Option<Box<Expression>>);

pub enum Term {
    Number(i64),
    Place(Place),
    Call(String, Vec<Expression>),
    /// An operand, and each operator that follows with its right side.
    Chain(Box<Expression>, Vec<Located<(Vec<u8>, Expression)>>),
}

pub enum Statement {
    Function(String, Vec<String>, Statements, Expression),
    Let(String, Expression),
    /// An array of this size, which starts with these bytes and goes on with zeros.
    Array(String, i64, Vec<u8>),
    Assign(Place, Expression),
    If(Expression, Statements, Statements),
    While(Expression, Statements),
    Print(Expression),
    Write(String),
}

pub fn parse(context: &Context, source: &Source) -> Result<Located<Statements>> {
    let (text, file) = (source.bytes(), Attr::string(context, source.name()));
    let line_starts =
        Vec::from_iter((0..=text.len()).filter(|&at| at == 0 || text[at - 1] == b'\n'));
    let locate = |at: usize| {
        let line = line_starts.partition_point(|&start| start <= at);
        Location::file(file, line as u32, (at - line_starts[line - 1] + 1) as u32)
    };
    imp::program(text, &locate).map_err(|error| {
        let message = format!("expected {}", error.expected);
        Diagnostic::error(locate(error.location), message)
    })
}

// Each token takes the spaces after it. `depth` counts the brackets that are open.
peg::parser!(grammar imp(locate: &dyn Fn(usize) -> Location) for [u8] {
    use Statement::*;

    pub rule program() -> Located<Statements> = _ all:located(<located(<function() / statement(0)>)*>) { all }

    rule function() -> Statement = "fn" end() name:name() "(" _ parameters:name() ** ("," _) ")" _
        "{" _ body:located(<statement(1)>)* "return" end() result:expression(1) ";" _ "}" _
        { Function(name, parameters, body, result) }

    rule block(depth: u32) -> Statements = "{" _ body:located(<statement(depth + 1)>)* "}" _ { body }

    rule statement(depth: u32) -> Statement
        = "if" end() test:expression(depth) then:block(depth) other:("else" end() it:block(depth) { it })?
          { If(test, then, other.unwrap_or_default()) }
        / "while" end() test:expression(depth) body:block(depth) { While(test, body) }
        / "let" end() name:name() "=" _ "[" _ size:size() "]" _ ";" _ { Array(name, size, Vec::new()) }
        / "let" end() name:name() "=" _ text:string() ";" _ { Array(name, text.len() as i64, text) }
        / "let" end() name:name() "=" _ value:expression(depth) ";" _ { Let(name, value) }
        / "print" end() value:expression(depth) ";" _ { Print(value) }
        / "write" end() name:name() ";" _ { Write(name) }
        / place:place(depth) "=" _ value:expression(depth) ";" _ { Assign(place, value) }

    rule expression(depth: u32) -> Expression = shallow(depth) it:chain(<sum(depth)>, <"==" / "!=" / "<" / ">">) { it }
    rule sum(depth: u32) -> Expression = chain(<product(depth)>, <"+" / "-">)
    rule product(depth: u32) -> Expression = chain(<located(<term(depth)>)>, <"*" / "/">)

    rule chain(operand: rule<Expression>, operator: rule<()>) -> Expression = first:operand()
        rest:located(<sign:$(operator()) _ right:operand() { (sign.to_vec(), right) }>)*
        { Located(first.0, Term::Chain(Box::new(first), rest)) }

    rule term(depth: u32) -> Term
        = number:number() { Term::Number(number) }
        / name:name() "(" _ arguments:expression(depth + 1) ** ("," _) ")" _ { Term::Call(name, arguments) }
        / place:place(depth) { Term::Place(place) }
        / "(" _ inner:expression(depth + 1) ")" _ { inner.1 }

    rule place(depth: u32) -> Place
        = name:name() at:("[" _ at:expression(depth + 1) "]" _ { Box::new(at) })? { Place(name, at) }

    rule name() -> String
        = quiet!{ !(keyword() end()) it:$([b'a'..=b'z' | b'A'..=b'Z'] letter()*) _ { it.escape_ascii().to_string() } }
        / expected!("a name")
    rule number() -> i64
        = quiet!{ it:$([b'0'..=b'9']+) end() {? it.escape_ascii().to_string().parse().or(Err("")) } }
        / expected!("a number of 64 bits")
    rule size() -> i64 = it:number() {? (it <= MAX_SIZE).then_some(it).ok_or("a smaller size") }
    rule string() -> Vec<u8> = "\"" text:quiet!{ [^ b'"' | b'\n']* } "\"" _ { text }

    rule keyword() = "else" / "fn" / "if" / "let" / "print" / "return" / "while" / "write"
    rule letter() = [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_']
    rule end() = !letter() _
    rule _ = quiet!{ ([b' ' | b'\t' | b'\r' | b'\n'] / "//" [^ b'\n']*)* }

    rule shallow(depth: u32) = {? (depth <= MAX_DEPTH).then_some(()).ok_or("less nesting") }
    rule located<T>(item: rule<T>) -> Located<T> = at:position!() it:item() { Located(locate(at), it) }
});
