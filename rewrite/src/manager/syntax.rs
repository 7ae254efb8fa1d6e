//! MLIR's textual pipelines: `builtin.module(inline, func.func(canonicalize{top-down=false}))`.

use std::fmt;

use toy_ir::decl::{PassAnchor, abridged};
use toy_ir::{Context, Missing, MissingKind, OpFlag, OpKind, closest_name};

use super::pipeline::{ANY, MODULE};
use super::{Pass, Pipeline, Registry};

/// How deeply pipelines may nest.
const MAX_DEPTH: usize = 1000;

/// A mistake in the text of a pipeline.
#[derive(Clone, Debug)]
pub struct PipelineError {
    message: String,
    offset: usize,
    missing: Option<Missing>,
}

impl PipelineError {
    /// The byte of the text at which the mistake is.
    pub fn offset(&self) -> usize {
        self.offset
    }

    #[doc(hidden)]
    pub fn missing(&self) -> Option<&Missing> {
        self.missing.as_ref()
    }

    fn new(offset: usize, message: impl fmt::Display) -> Self {
        Self {
            message: abridged(&message.to_string()),
            offset,
            missing: None,
        }
    }

    /// Adds that MLIR has what is `missing`, or else the candidate that `name` is a misspelling of.
    fn explain<'a>(
        mut self,
        missing: Option<Missing>,
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        if let Some(note) = missing.as_ref().and_then(Missing::note) {
            self.message += &format!("; {note}");
        } else if let Some(closest) = closest_name(name, candidates) {
            self.message += &format!("; did you mean '{closest}'?");
        }
        self.missing = missing;
        self
    }
}

impl fmt::Display for PipelineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for PipelineError {}

type Result<T = ()> = std::result::Result<T, PipelineError>;

impl Pipeline {
    /// Reads a pipeline. It is either wrapped in its anchor, as in MLIR, or a bare list for a
    /// module, in which each pass is nested as its declaration asks.
    pub fn parse(text: &str, registry: &Registry, context: &Context) -> Result<Self> {
        let mut outer = Self::parse_list(MODULE, text, registry, context)?;
        match outer.items.pop() {
            Some(super::pipeline::Item::Nested(only))
                if outer.is_empty() && text.trim_start().starts_with(&only.anchor) =>
            {
                Ok(only)
            }
            last => {
                outer.items.extend(last);
                Ok(outer)
            }
        }
    }

    /// Reads a bare list of passes and nested pipelines, for the ops called `anchor`.
    pub fn parse_list(
        anchor: &str,
        text: &str,
        registry: &Registry,
        context: &Context,
    ) -> Result<Self> {
        let mut reader = Reader {
            text,
            offset: 0,
            registry,
            context,
        };
        let mut pipeline = Self::new(anchor);
        reader.list(&mut pipeline, 0)?;
        match reader.peek() {
            None => Ok(pipeline),
            Some(')') => Err(reader.error("encountered extra closing ')' creating unbalanced parentheses while parsing pipeline")),
            Some(_) => Err(reader.error("expected ',' after parsing pipeline")),
        }
    }
}

impl Registry {
    /// The pass with this name, set up by `options` in the form `name=value name=value`.
    pub fn create_with_options(&self, name: &str, options: &str) -> Result<Box<dyn Pass>> {
        self.create_at(name, 0, options, 0)
    }

    fn create_at(
        &self,
        name: &str,
        offset: usize,
        options: &str,
        options_offset: usize,
    ) -> Result<Box<dyn Pass>> {
        let mut pass = self.create(name).ok_or_else(|| {
            PipelineError::new(
                offset,
                format_args!("'{name}' does not refer to a registered pass or pass pipeline"),
            )
            .explain(
                Some(Missing::new(MissingKind::Pass, name)),
                name,
                self.names(),
            )
        })?;
        let mut rest = options.trim_start();
        while !rest.is_empty() {
            let offset = options_offset + options.len() - rest.len();
            let (option, after) =
                rest.split_at(end_of_item(rest, char::is_whitespace).unwrap_or(rest.len()));
            let (key, value) = option
                .split_once('=')
                .map_or((option, "true"), |(key, value)| (key, unquote(value)));
            let known = pass.decl().options.iter().map(|option| option.argument);
            if !known.clone().any(|known| known == key) {
                return Err(PipelineError::new(
                    offset,
                    format_args!("no such option {key} in pass '{name}'"),
                )
                .explain(Some(Missing::option(name, key)), key, known));
            }
            pass.set_option(key, value).map_err(|why| {
                PipelineError::new(
                    offset,
                    format_args!("invalid value for option '{key}' of pass '{name}': {why}"),
                )
            })?;
            rest = after.trim_start();
        }
        pass.check_options().map_err(|why| {
            PipelineError::new(options_offset, format_args!("in pass '{name}', {why}"))
        })?;
        Ok(pass)
    }
}

struct Reader<'a> {
    text: &'a str,
    offset: usize,
    registry: &'a Registry,
    context: &'a Context,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn peek(&mut self) -> Option<char> {
        self.offset = self.text.len() - self.rest().trim_start().len();
        self.rest().chars().next()
    }

    fn eat(&mut self, expected: char) -> bool {
        let found = self.peek() == Some(expected);
        self.offset += usize::from(found);
        found
    }

    fn error(&self, message: impl fmt::Display) -> PipelineError {
        PipelineError::new(self.offset, message)
    }

    fn list(&mut self, pipeline: &mut Pipeline, depth: usize) -> Result {
        if depth > MAX_DEPTH {
            return Err(self.error(format_args!(
                "pipelines nest at most {MAX_DEPTH} deep; this one goes deeper at column {}",
                self.offset
            )));
        }
        if matches!(self.peek(), None | Some(')')) {
            return Ok(());
        }
        loop {
            self.item(pipeline, depth)?;
            if !self.eat(',') {
                return Ok(());
            }
        }
    }

    fn item(&mut self, pipeline: &mut Pipeline, depth: usize) -> Result {
        self.peek();
        let (start, rest) = (self.offset, self.rest());
        let name = &rest[..rest
            .find(|c: char| c.is_whitespace() || ",(){}".contains(c))
            .unwrap_or(rest.len())];
        if name.is_empty() {
            return Err(self.error("expected the name of a pass or of an op"));
        }
        self.offset += name.len();
        if self.eat('(') {
            self.check_anchor(name, start)?;
            self.list(pipeline.nest(name), depth + 1)?;
            return match self.peek() {
                _ if self.eat(')') => Ok(()),
                None => {
                    Err(self.error("encountered unbalanced parentheses while parsing pipeline"))
                }
                Some(_) => Err(self.error("expected ',' after parsing pipeline")),
            };
        }
        let mut options = ("", self.offset);
        if self.eat('{') {
            let end = end_of_item(self.rest(), |c| c == '}')
                .ok_or_else(|| self.error("missing closing '}' while processing pass options"))?;
            options = (&self.rest()[..end], self.offset);
            self.offset += end + 1;
        }
        let pass = self.registry.create_at(name, start, options.0, options.1)?;
        if depth == 0 {
            pipeline.add_boxed(pass);
            return Ok(());
        }
        let anchor = self.context.op_kind(&pipeline.anchor);
        let restriction = match pass.decl().anchor {
            PassAnchor::Op(wanted) if anchor.is_some_and(|kind| kind.name() != wanted) => wanted,
            PassAnchor::Interface(wanted) if anchor.is_some_and(|kind| !kind.has_trait(wanted)) => {
                wanted
            }
            _ => {
                pipeline.push(pass);
                return Ok(());
            }
        };
        let (pass, anchor) = (pass.decl().name, &pipeline.anchor);
        Err(PipelineError::new(
            start,
            format_args!(
                "Can't add pass '{pass}' restricted to '{restriction}' on a PassManager intended to run on '{anchor}', did you intend to nest?"
            ),
        ))
    }

    fn check_anchor(&self, name: &str, offset: usize) -> Result {
        let is_isolated = |kind: &OpKind| kind.has(OpFlag::IsolatedFromAbove);
        match self.context.op_kind(name) {
            _ if name == ANY => Ok(()),
            Some(kind) if is_isolated(&kind) => Ok(()),
            Some(_) => Err(PipelineError::new(
                offset,
                format_args!("cannot run a pipeline on '{name}', which is not 'IsolatedFromAbove'"),
            )),
            None if self.registry.create(name).is_some() => Err(PipelineError::new(
                offset,
                format_args!("'{name}' is a pass, not an op; its options go between braces"),
            )),
            None => {
                let anchors = self
                    .context
                    .op_kinds()
                    .filter(is_isolated)
                    .map(OpKind::name);
                let missing = (name.split_once('.'))
                    .filter(|(dialect, _)| !self.context.has_dialect(dialect))
                    .map(|(dialect, _)| Missing::new(MissingKind::Dialect, dialect));
                Err(PipelineError::new(
                    offset,
                    format_args!("'{name}' does not refer to a registered op"),
                )
                .explain(missing, name, anchors.chain([ANY])))
            }
        }
    }
}

/// The first character that `is_end` accepts outside quotes and braces.
fn end_of_item(text: &str, is_end: impl Fn(char) -> bool) -> Option<usize> {
    let (mut depth, mut quote) = (0usize, None);
    text.char_indices().find_map(|(offset, character)| {
        match (quote, character) {
            (Some(open), _) => quote = quote.filter(|_| open != character),
            (None, _) if depth == 0 && is_end(character) => return Some(offset),
            (None, '"' | '\'') => quote = Some(character),
            (None, '{') => depth += 1,
            (None, '}') => depth = depth.saturating_sub(1),
            (None, _) => {}
        }
        None
    })
}

fn unquote(value: &str) -> &str {
    let inside = |(open, close)| value.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('{', '}')]
        .into_iter()
        .find_map(inside)
        .unwrap_or(value)
}
