//! The Toy language: lexer, parser, AST and IR generation.
