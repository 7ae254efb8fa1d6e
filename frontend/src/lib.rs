//! The Toy language: lexer, parser, syntax tree and IR generation.
//!
//! The front end knows no operator and no builtin function by name. It reads them from the
//! `spelling` of the ops that the context has registered.
//!
//! ```
//! use toy_frontend::Program;
//! use toy_ir::{Context, Ir, Source};
//!
//! let mut context = Context::new();
//! context.register(toy_opdefs::toy::dialect());
//! let source = Source::new("flip.toy", "def main() { print(transpose([[1, 2]])); }");
//! let program = Program::parse(&context, &source)?;
//!
//! let mut ir = Ir::new(&context);
//! let module = program.generate(&mut ir)?;
//! assert!(module.display(&ir).to_string().contains("toy.transpose"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ast;
mod calls;
mod dump;
mod generate;
mod habits;
mod lexer;
mod names;
mod parser;
mod shapes;
mod spellings;
mod survey;

use toy_ir::{Attr, Context, Ir, Op, Result, Source};

use generate::Origins;
use lexer::Lexer;
use spellings::Spellings;

#[doc(hidden)]
pub use {
    ast::Position,
    names::{Entity, EntityKind, Names},
    survey::Survey,
};

/// The function at which a program starts.
pub const MAIN: &str = "main";

/// A parsed Toy program.
pub struct Program<'a> {
    source: &'a Source,
    file: Attr,
    items: Vec<ast::Item<'a>>,
    spellings: Spellings,
}

toy_ir::debug_by_name!(Program<'_>);

/// What a stage does about a mistake in a statement or a function.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mistakes {
    Report,
    /// Leaves that part out, as an editor wants.
    Skip,
}

impl<'a> Program<'a> {
    /// Parses `source`. The context must know the `toy` dialect.
    pub fn parse(context: &Context, source: &'a Source) -> Result<Self> {
        let file = Attr::string(context, source.name());
        let spellings = Spellings::new(context).map_err(|clash| {
            toy_ir::Diagnostic::error(toy_ir::Location::file(file, source.first_line(), 1), clash)
        })?;
        let items = parser::parse(Lexer::new(source, file, &spellings), Mistakes::Report)?;
        Ok(Self {
            source,
            file,
            items,
            spellings,
        })
    }

    /// The syntax tree as text, in the format of the compiler of MLIR's tutorial.
    pub fn dump(&self) -> String {
        dump::dump(self.source.name(), &self.items)
    }

    /// Checks the program's names, calls and shapes, and builds a verified module for it.
    pub fn generate(&self, ir: &mut Ir) -> Result<Op> {
        let mut origins = Origins::new(Mistakes::Report);
        let module = generate::generate(ir, &self.items, self.file, &self.spellings, &mut origins)?;
        origins.swap_operator_locations(ir);
        shapes::check(ir, module)?;
        origins.swap_operator_locations(ir);
        toy_ir::verify(ir, *module)?;
        Ok(*module)
    }
}
