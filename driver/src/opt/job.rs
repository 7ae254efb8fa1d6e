//! One run of an `-opt` tool: each part of the input is read, transformed and written.

use std::io::Write;

use toy_ir::bytecode::Bytecode;
use toy_ir::text::{ParseOptions, print_op};
use toy_ir::{Context, Diagnostic, Ir, Op, Source};
use toy_rewrite::{PassManager, Pipeline, Report};

use super::options::Options;
use super::round_trip;
use crate::tool::{self, Failure, Input, Outcome, Output, Phase, Progress, Reproducer, Watch};

pub(super) struct Job<'a> {
    pub(super) name: &'a str,
    pub(super) options: &'a Options,
    pub(super) context: &'a Context,
    pub(super) manager: &'a PassManager<'a>,
    pub(super) watch: &'a Watch<'a>,
    pub(super) pipeline: &'a Pipeline,
    pub(super) input: &'a Input,
}

impl Job<'_> {
    /// A part that fails does not stop the others, but it keeps an output file from being replaced.
    pub(super) fn run(&self) -> Outcome {
        let (input, flags) = (self.input, &self.options.parts);
        let parts = flags.split(input, self.context);
        if self.options.emit_bytecode && parts.len() > 1 {
            return Err(tool::fail(
                "a file of bytecode holds one part, and the input has several",
            ));
        }
        let mut output = Output::open(self.options.output())?;
        let mut verdict = Ok(());
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                output.write(|writer| writeln!(writer, "{}", self.options.output_split_marker))?;
            }
            let mut ir = Ir::new(self.context);
            match flags.judge(input, self.context, part, |tell| {
                self.transform(&mut ir, part, tell)
            }) {
                Ok(Some(op)) => self.print(&ir, op, &mut output)?,
                Ok(None) => {}
                Err(Failure) => verdict = Err(Failure),
            }
            if index + 1 == parts.len() {
                // Freeing the IR piece by piece would only delay the exit.
                std::mem::forget(ir);
            }
        }
        verdict.and_then(|()| output.finish())
    }

    fn transform(
        &self,
        ir: &mut Ir,
        part: &Source,
        tell: &mut dyn FnMut(Diagnostic),
    ) -> Outcome<Op> {
        self.watch.reach(Progress::Opened(self.context, part));
        let mut options = ParseOptions::default();
        options.no_implicit_module = self.options.no_implicit_module;
        options.keep_names = self.options.keep_names;
        let read = || self.input.parse_part(ir, part, &options, tell);
        let op = self.watch.time(Phase::Parser, read)?;
        self.watch.reach(Progress::Read(ir, op));
        self.check_round_trip(ir, op, tell)?;
        if !self.pipeline.is_empty() {
            self.run_passes(ir, op, part, tell)?;
            self.check_round_trip(ir, op, tell)?;
        }
        self.watch.reach(Progress::Transformed);
        Ok(op)
    }

    fn check_round_trip(&self, ir: &Ir, op: Op, tell: &mut dyn FnMut(Diagnostic)) -> Outcome {
        if self.options.verify_roundtrip
            && let Err(error) = round_trip::verify(ir, op)
        {
            tell(error);
            return Err(Failure);
        }
        Ok(())
    }

    fn run_passes(
        &self,
        ir: &mut Ir,
        op: Op,
        part: &Source,
        tell: &mut dyn FnMut(Diagnostic),
    ) -> Outcome {
        let reports = &mut |report| match report {
            Report::Diagnostic(diagnostic) => tell(diagnostic),
            Report::Text(text) => tool::to_stderr(&text),
            _ => {}
        };
        let reproducer = Reproducer {
            pipeline: self.pipeline,
            input: part,
            language: tool::Language::Mlir,
            path: self.options.reproducer.as_deref(),
        };
        let succeeded = reproducer.guard(
            || {
                let mut words = self.options.reading_command(self.name);
                words.push(format!("--pass-pipeline={}", self.pipeline));
                words
            },
            || self.manager.run_reporting(self.pipeline, ir, op, reports),
        );
        if succeeded { Ok(()) } else { Err(Failure) }
    }

    fn print(&self, ir: &Ir, op: Op, output: &mut Output) -> Outcome {
        self.watch.time(Phase::Output, || {
            if self.options.emit_bytecode {
                let bytecode = self.input.check(ir, Bytecode::new(ir, op))?;
                return output.write(|writer| bytecode.write(writer));
            }
            output.write(|writer| {
                print_op(ir, op, &self.options.print_options(), writer)?;
                writeln!(writer)
            })
        })
    }
}
