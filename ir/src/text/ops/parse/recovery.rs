//! Reading on after an error, so that an editor knows the names in the rest of the file.
//!
//! An op that cannot be read is skipped token by token. Its names are mentioned, and its regions are
//! parsed as usual. Only the first error is kept, since later ones often follow from it.

use super::OpParser;
use crate::text::lexer::{Lexer, LineStart, Token, TokenKind};
use crate::text::parse::MAX_NESTING;
use crate::text::{Mention, Mentioned};
use crate::{Block, Diagnostic, OpKind, Result};

/// The state of a parser that reads on.
#[derive(Default)]
pub(super) struct Recovery {
    pub(super) first_error: Option<Diagnostic>,
    /// The file has ended within a region. The ops around that region stay unfinished.
    is_cut_off: bool,
}

impl OpParser<'_> {
    /// Fails with `error`, unless the parser reads on.
    #[cold]
    pub(super) fn tolerate(&mut self, error: Diagnostic) -> Result {
        match &mut self.recovery {
            Some(recovery) if !recovery.is_cut_off => {
                recovery.first_error.get_or_insert(error);
                Ok(())
            }
            _ => Err(error),
        }
    }

    /// Whether further errors are dropped, so that no time should go into their notes.
    pub(super) fn has_recovered(&self) -> bool {
        (self.recovery.as_ref()).is_some_and(|it| it.first_error.is_some())
    }

    /// Reads an op onto the end of `block`, or else skips it.
    #[inline(never)]
    pub(super) fn operation_or_skip(&mut self, block: Block) -> Result {
        let (first, mark) = (self.token, self.mention_count());
        let outer = (self.depth, self.current);
        let Err(error) = self.operation(block) else {
            return Ok(());
        };
        if let (TokenKind::End, Some(recovery)) = (first.kind, &mut self.recovery) {
            recovery.is_cut_off = true;
        }
        self.tolerate(error)?;
        (self.depth, self.current) = outer;
        self.skip_operation(first, mark)
    }

    /// [`Parser::top_level_definition`](crate::text::Parser::top_level_definition), which skips a
    /// definition that cannot be read.
    pub(super) fn definition_or_skip(&mut self) -> Result<bool> {
        let (first, mark, depth) = (self.token, self.mention_count(), self.depth);
        self.top_level_definition().or_else(|error| {
            self.tolerate(error)?;
            self.depth = depth;
            self.rewind(first, first.end, mark);
            if first.kind != TokenKind::MetadataBegin {
                self.mention_at(Mentioned::AliasDefinition, first.start..first.end);
            }
            self.skip_statement(first, first.line).map(|()| true)
        })
    }

    /// Skips the line of a block's `label`, after which there were `mark` mentions.
    #[cold]
    pub(super) fn skip_block_header(&mut self, label: Token, mark: usize) {
        self.rewind(label, label.end, mark);
        while self.token.line == label.line && !self.at_end() && !self.is(TokenKind::RightBrace) {
            self.skip_token(Mentioned::SkippedDefinition);
        }
    }

    pub(super) fn mention_count(&self) -> usize {
        self.mentions.as_ref().map_or(0, Vec::len)
    }

    /// Skips the op that starts at `first`. The regions that it has read are not read again.
    #[inline(never)]
    fn skip_operation(&mut self, first: Token, mark: usize) -> Result {
        let mentions: &[Mention] = self.mentions.as_deref().unwrap_or_default();
        let is_kept =
            |it: &Mention| matches!(it.0, Mentioned::OpName(_) | Mentioned::WholeRegion(_));
        let kept = mentions[mark..]
            .iter()
            .rposition(is_kept)
            .map(|it| mark + it);
        let resumption = kept.map(|kept| (mentions[kept].1.end, kept + 1));

        self.rewind(first, first.start, resumption.map_or(mark, |it| it.1));
        let results = self.skip_result_names();
        let line = if let Some((offset, count)) = resumption {
            self.rewind(first, offset, count)
        } else {
            let is_name = self.is(TokenKind::Identifier) || self.is(TokenKind::String);
            let end = if is_name {
                self.token.end
            } else {
                self.token.start
            };
            let unknown = Mentioned::OpName(OpKind::unregistered("unknown"));
            self.parser.mention_at(unknown, self.token.start..end);
            if results.is_empty() && !self.at_region() {
                self.skip_token(Mentioned::SkippedValue);
            } else if results.is_empty() {
                self.region(&[])?;
            }
            first.line
        };
        self.skip_statement(first, line)?;
        for result in results {
            self.mention_at(Mentioned::SkippedDefinition, result.start..result.end);
        }
        self.mention(Mentioned::SkippedOp, first.start);
        Ok(())
    }

    /// Consumes `%a, %b:2 =` if that is next, and returns the names.
    fn skip_result_names(&mut self) -> Vec<Token> {
        use TokenKind::{Colon, Comma, Equal, Integer, Percent};
        let (mut ahead, mut token, mut names) = (self.lexer.clone(), self.token, Vec::new());
        let mut previous = Comma;
        while let (Comma, Percent)
        | (Percent, Colon)
        | (Colon, Integer)
        | (Percent | Integer, Comma) = (previous, token.kind)
        {
            names.extend((token.kind == Percent).then_some(token));
            (previous, token) = (token.kind, ahead.next_token());
        }
        if token.kind != Equal || names.is_empty() {
            return Vec::new();
        }
        self.lexer = ahead;
        self.bump();
        names
    }

    /// Skips to the end of what starts at `first`. The last token that was consumed is on `line`.
    fn skip_statement(&mut self, first: Token, mut line: u32) -> Result {
        let mut open_braces = 0usize;
        while !self.at_end() && (self.token.line <= line || self.continues(first)) {
            line = self.token.line;
            match self.token.kind {
                TokenKind::LeftBrace if self.at_region() => {
                    self.region(&[])?;
                    line = self.lexer.position(self.previous_end).0;
                    continue;
                }
                TokenKind::LeftBrace => open_braces += 1,
                TokenKind::RightBrace if open_braces == 0 => break,
                TokenKind::RightBrace => open_braces -= 1,
                _ => {}
            }
            self.skip_token(Mentioned::SkippedValue);
        }
        Ok(())
    }

    /// Whether the next token, which starts a line, belongs to what starts at `first`.
    fn continues(&self, first: Token) -> bool {
        use TokenKind as Kind;
        let is_indented = self.token.column > first.column;
        let following = self.lexer.clone().next_token();
        match self.token.kind {
            Kind::Caret => false,
            Kind::Percent => is_indented && following.kind != Kind::Equal,
            Kind::Identifier => {
                is_indented && (following.kind == Kind::Equal || !self.spelling().contains(&b'.'))
            }
            Kind::String => is_indented && following.kind != Kind::LeftParen,
            Kind::RightBrace => self.token.column >= first.column,
            Kind::Hash | Kind::Exclamation | Kind::MetadataBegin | Kind::Invalid => is_indented,
            _ => true,
        }
    }

    /// Whether a `{` is next that does not look like the start of a dictionary.
    fn at_region(&self) -> bool {
        use TokenKind::{Comma, Equal, Identifier, LeftBrace, RightBrace, String};
        let mut ahead = self.lexer.clone();
        let next = (ahead.next_token().kind, ahead.next_token().kind);
        let is_dictionary = matches!(next, (Identifier | String, Equal | Comma | RightBrace));
        self.is(LeftBrace) && !is_dictionary && self.depth < MAX_NESTING
    }

    /// Consumes a token, and mentions it if it is a name. That of a value is mentioned as `value`.
    fn skip_token(&mut self, value: Mentioned) {
        let (token, bytes) = (self.token, self.lexer.bytes);
        let before = bytes[..token.start].trim_ascii_end();
        match token.kind {
            TokenKind::Invalid => return self.resume_at(token.start + 1),
            TokenKind::Caret => {
                self.use_label();
                return;
            }
            TokenKind::Symbol => {
                self.optional_symbol_name();
                if before.ends_with(b"::") {
                    self.mention_at(Mentioned::NestedSymbol, 0..0);
                }
                return;
            }
            TokenKind::Percent => self.mention_next(value),
            TokenKind::Hash | TokenKind::Exclamation => {
                let is_result_number = self.spelling()[1].is_ascii_digit();
                let is_of_dialect =
                    self.spelling().contains(&b'.') || self.lexer.at(token.end) == b'<';
                if !is_result_number && !is_of_dialect {
                    self.mention_next(Mentioned::AliasUse);
                }
            }
            _ => {}
        }
        self.bump();
    }

    /// Goes to `offset`, which is not before `token`, and keeps `mentions` of the mentions. Returns
    /// the line of the offset.
    fn rewind(&mut self, token: Token, offset: usize, mentions: usize) -> u32 {
        let line = LineStart {
            offset: token.start + 1 - token.column as usize,
            number: token.line,
        };
        self.lexer = Lexer::new(self.lexer.bytes, line);
        self.lexer.offset = token.start;
        self.lexer.skip_to(offset);
        let line = self.lexer.line_start().number;
        self.bump();
        if let Some(all) = &mut self.mentions {
            all.truncate(mentions);
        }
        line
    }
}
