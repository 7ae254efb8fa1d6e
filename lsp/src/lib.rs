//! The language server: its command line, and the dialects that it knows.
//!
//! `transport` moves messages, `session` keeps the protocol's state, and a `Document` has the text of
//! one file and what the real parsers make of it: for each language an `Index`, from which `requests`
//! answers. Below `session`, positions are byte offsets.

mod completion;
mod document;
mod findings;
mod index;
mod mlir;
mod requests;
mod session;
mod tablegen;
mod text;
mod toy;
mod transport;
mod uri;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use toy_ir::{Context, Dialect};

use toy_driver::tool::{self, DialectFlags};

/// A language server for `.mlir`, `.toy` and `.td` files, which knows the project's dialects and any
/// that are added.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     toy_lsp::LanguageServer::new("my-lsp").main()
/// }
/// ```
#[derive(Debug)]
pub struct LanguageServer {
    name: &'static str,
    dialects: Vec<Dialect>,
}

/// A language server for .mlir, .toy and .td files. An editor starts it, and speaks to it over
/// standard input and output.
#[derive(Parser)]
#[command(version, args_override_self = true)]
struct Options {
    /// Changes nothing, but some editors pass it
    #[arg(long, hide = true)]
    stdio: bool,
    /// Check one .td file for the server that started this one
    #[arg(long, hide = true)]
    check_tablegen: bool,
    #[command(flatten)]
    dialects: DialectFlags,
    /// Accept ops, types and attributes of unknown dialects
    #[arg(help_heading = "Dialects", long)]
    allow_unregistered_dialect: bool,
}

/// What files are read with.
struct Workspace {
    options: Options,
    compiled: Vec<Dialect>,
    /// The compiled dialects, and then the loaded ones.
    dialects: Vec<Dialect>,
    library: tablegen::Library,
}

impl LanguageServer {
    /// A server that calls itself `name`.
    pub fn new(name: &'static str) -> Self {
        let mut context = Context::new();
        toy_opdefs::register_all(&mut context);
        let dialects = context.dialects().collect();
        Self { name, dialects }
    }

    /// Adds a dialect.
    #[must_use]
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.dialects.push(dialect);
        self
    }

    /// Serves the editor on standard input and output, with the process's command line.
    pub fn main(self) -> ExitCode {
        tool::run(|| {
            let command = Options::command().name(self.name);
            let workspace = Workspace {
                options: tool::parse_options_from(command, tool::arguments())?,
                compiled: self.dialects.clone(),
                dialects: self.dialects,
                library: Default::default(),
            };
            if workspace.options.check_tablegen {
                tablegen::answer_once(&workspace)
            } else {
                session::serve(self.name, workspace)
            }
        })
    }
}

impl Workspace {
    /// A new context. One never forgets a type or an attribute, so each reading of a file has its own.
    fn context(&self) -> Context {
        let mut context = context_with(&self.dialects);
        context.allow_unregistered(self.options.allow_unregistered_dialect);
        context
    }

    /// Reads the files of `--load-dialect`. After a mistake, the dialects stay as they were.
    fn load_dialects(&mut self) -> toy_tblgen::Result<()> {
        let mut context = context_with(&self.compiled);
        self.options.dialects.try_load(&loader(), &mut context)?;
        self.dialects = context.dialects().collect();
        Ok(())
    }
}

fn context_with(dialects: &[Dialect]) -> Context {
    let mut context = Context::new();
    for &dialect in dialects {
        context.register(dialect);
    }
    context
}

/// A loader whose files can include those of the project's dialects.
fn loader() -> toy_driver::Loader {
    toy_driver::Loader::new().td_files(toy_opdefs::TD_FILES)
}
