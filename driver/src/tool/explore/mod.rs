//! `--explore`: an observer that writes a run of a pipeline as one HTML page.
//!
//! The page is `page.html` with the style, the scripts and the data put in. The scripts show the
//! data as text, never as markup.

mod history;
mod listing;
mod origins;
mod stage;

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::Value as Json;
use toy_ir::text::{PrintOptions, print_op};
use toy_ir::{Context, Diagnostic, Ir, Op, Severity, Source};
use toy_rewrite::{Member, Observer, Outcome, Pipeline, Place, Report, Step};

use super::Output;
use history::History;
use origins::Origins;
use stage::Stage;

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = concat!(
    include_str!("model.js"),
    include_str!("list.js"),
    include_str!("page.js")
);

pub(super) struct Explorer {
    print: PrintOptions,
    /// The stages of a part before anything has run: the input, the passes, and the output.
    plan: Vec<Stage>,
    places: HashMap<Place, usize>,
    parts: Mutex<Vec<Part>>,
}

/// The run on the input, or on one part of a split input.
struct Part {
    name: String,
    /// The text that the page shows. For bytecode, that is the IR as it was read.
    text: Source,
    is_bytecode: bool,
    origins: Origins,
    /// None unless the input could be read.
    history: Option<History>,
    stages: Vec<Stage>,
    /// The stage that is running, or that ran last.
    current: usize,
    /// The number of ops that the running pass was given.
    ops_before: usize,
}

impl Explorer {
    pub(super) fn new(pipeline: &Pipeline, mut print: PrintOptions) -> Self {
        // Without aliases, a function is printed alone as it is in its module.
        (print.local_scope, print.assume_valid) = (true, false);
        let mut explorer = Self {
            print,
            plan: vec![Stage::default()],
            places: HashMap::new(),
            parts: Mutex::default(),
        };
        explorer.add_passes(pipeline, &[]);
        explorer.plan.push(Stage::default());
        explorer
    }

    fn add_passes(&mut self, pipeline: &Pipeline, anchors: &[String]) {
        for member in pipeline.members() {
            match member {
                Member::Pass(pass, place) => {
                    let mut stage = Stage::default();
                    (stage.pass, stage.anchors) = (Some(pass.decl()), anchors.to_vec());
                    self.places.insert(place, self.plan.len());
                    self.plan.push(stage);
                }
                Member::Nested(nested) => {
                    self.add_passes(nested, &[anchors, &[nested.anchor().to_owned()]].concat());
                }
            }
        }
    }

    /// Starts a part, before it is read.
    pub(super) fn open(&self, context: &Context, source: &Source) {
        let is_bytecode = source.is_bytecode();
        self.parts().push(Part {
            name: source.name().to_owned(),
            text: if is_bytecode {
                Source::new("", "")
            } else {
                source.clone()
            },
            is_bytecode,
            origins: Origins::new(context, source),
            history: None,
            stages: self.plan.clone(),
            current: 0,
            ops_before: 0,
        });
    }

    /// Takes the IR that the part was read as.
    pub(super) fn read(&self, ir: &Ir, root: Op) {
        self.with_part(|part| {
            let text = self.text(ir, root);
            if part.is_bytecode {
                part.text = text.clone();
            }
            part.origins.adopt_written(ir, root, &part.text);
            let history = part.history.insert(History::new(root, self.plan.len()));
            history.record(0, ir, root, &text, &mut part.origins);
            part.stages[0].growth = root.walk(ir).count() as isize;
        });
    }

    /// Says that the passes have succeeded, so that later errors are none of theirs.
    pub(super) fn transformed(&self) {
        self.with_part(|part| part.current = self.plan.len() - 1);
    }

    /// Shows a diagnostic, which reads as `text`, with the stage that is running.
    pub(super) fn note(&self, context: &Context, diagnostic: &Diagnostic, text: &str) {
        self.with_part(|part| {
            let stage = &mut part.stages[part.current];
            let origin = part.origins.of(context, diagnostic.location());
            stage.add_message(diagnostic.severity(), text, origin);
        });
    }

    pub(super) fn write(&self, path: &Path) -> super::Outcome {
        let parts = std::mem::take(&mut *self.parts());
        let data = Json::from_iter(parts.into_iter().map(Part::into_json));
        // Only `<` can end a script element or start a comment in it, and JSON has it only in strings.
        let data = data.to_string().replace('<', "\\u003c");
        let page = PAGE
            .replace("/* style */", STYLE)
            .replace("/* script */", SCRIPT);
        let (head, tail) = page.split_once("/* data */").expect("the page has data");
        let mut output = Output::open(path)?;
        output.write(|writer| write!(writer, "{head}{data}{tail}"))?;
        output.finish()
    }

    fn text(&self, ir: &Ir, op: Op) -> Source {
        let mut text = Vec::new();
        print_op(ir, op, &self.print, &mut text).expect("writing to memory succeeds");
        Source::new("", text)
    }

    fn parts(&self) -> MutexGuard<'_, Vec<Part>> {
        self.parts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_part(&self, work: impl FnOnce(&mut Part)) {
        if let Some(part) = self.parts().last_mut() {
            work(part);
        }
    }
}

impl Observer for Explorer {
    fn before(&self, step: Step, _: &mut dyn FnMut(Report)) -> Option<String> {
        let &stage = self.places.get(&step.place)?;
        self.with_part(|part| {
            (part.current, part.ops_before) = (stage, step.op.walk(step.ir).count());
            part.stages[stage].runs += 1;
        });
        None
    }

    fn after(&self, step: Step, outcome: Outcome, _: &mut dyn FnMut(Report)) {
        let Step { ir, op, .. } = step;
        self.with_part(|part| {
            let stage = &mut part.stages[part.current];
            stage.add_trace(ir, outcome.trace, &mut part.origins);
            // What a pass leaves to other passes counts as its own work.
            if !self.places.contains_key(&step.place) {
                let name = step.pass.decl().argument;
                if !stage.inner.contains(&name) {
                    stage.inner.push(name);
                }
                return;
            }
            stage.time += outcome.time;
            let Some(history) = part.history.as_mut().filter(|_| outcome.touched) else {
                return;
            };
            stage.growth += op.walk(ir).count() as isize - part.ops_before as isize;
            let text = self.text(ir, op);
            match history.record(part.current, ir, op, &text, &mut part.origins) {
                Some(changed) => stage.changed |= changed,
                None => {
                    let message = format!(
                        "What this pass did to a '{}' is not shown: the IR around it does not read back.",
                        op.name(ir)
                    );
                    let origin = part.origins.of(ir, op.location(ir));
                    stage.add_message(Severity::Warning, &message, origin);
                }
            }
        });
    }

    /// Ops and values must keep their handles from pass to pass.
    fn needs_surroundings(&self) -> bool {
        true
    }

    fn needs_trace(&self) -> bool {
        true
    }
}

impl Part {
    fn into_json(mut self) -> Json {
        let stages = self.stages.into_iter();
        let stages = stages.map(|stage| stage.into_json(&mut self.origins));
        Json::from_iter([
            ("name", Json::from(self.name)),
            ("isBytecode", self.is_bytecode.into()),
            ("firstLine", self.text.first_line().into()),
            ("source", String::from_utf8_lossy(self.text.bytes()).into()),
            ("stages", stages.collect()),
            ("origins", self.origins.into_json()),
            ("history", self.history.map(History::into_json).into()),
        ])
    }
}
