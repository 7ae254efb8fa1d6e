//! Checks the exercises of the course.
//!
//! An exercise and its solution have the same name and the same directives. The solution passes. The
//! exercise fails with the error that its own text announces, and its chapter links to it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use filecheck_rs::lit::{Outcome, Runner};
use libtest_mimic::{Failed, Trial};
use regex::Regex;

const COURSE: &str = "docs/course";
const ANNOUNCEMENT: &str = "At first it fails with: ";

/// One test for each name that an exercise or a solution among `files` has.
pub(crate) fn trials(runner: &Arc<Runner>, files: &[PathBuf]) -> Vec<Trial> {
    let in_folder = |file: &PathBuf, folder| {
        let name = file.strip_prefix(Path::new(COURSE).join(folder)).ok()?;
        Some(name.to_str()?.to_owned())
    };
    let names: BTreeSet<_> = (files.iter())
        .filter_map(|file| in_folder(file, "exercises").or_else(|| in_folder(file, "solutions")))
        .collect();
    assert!(!names.is_empty(), "{COURSE} has no exercises");
    let trial = |name: String| {
        let runner = runner.clone();
        Trial::test(format!("{COURSE}/exercises/{name}"), move || {
            check(&runner, &name)
        })
    };
    names.into_iter().map(trial).collect()
}

fn check(runner: &Runner, name: &str) -> Result<(), Failed> {
    let course = crate::repository().join(COURSE);
    let exercise = course.join("exercises").join(name);
    let solution = course.join("solutions").join(name);
    let task = read(&exercise)?;

    assert_eq!(
        directives(&task),
        directives(&read(&solution)?),
        "the exercise and its solution must have the same RUN and CHECK lines"
    );
    if !is_linked(&course, name)? {
        return Err(
            "the chapter with its number must link to it, and give the command for it".into(),
        );
    }
    match runner.run_file(&solution) {
        Outcome::Passed => {}
        Outcome::Failed(log) => return Err(format!("the solution fails:\n{log}").into()),
        other => return Err(format!("the solution does not pass: {other:?}").into()),
    }

    let (_, announced) = (task.lines())
        .find_map(|line| line.split_once(ANNOUNCEMENT))
        .ok_or_else(|| format!("the exercise has no line '{ANNOUNCEMENT}...'"))?;
    let Outcome::Failed(log) = runner.run_file(&exercise) else {
        return Err("the exercise must fail until it is solved".into());
    };
    let first_error = log.lines().find_map(|line| line.split_once("error: "));
    if first_error.is_some_and(|(_, message)| message.contains(announced)) {
        Ok(())
    } else {
        Err(format!("the exercise's first error is not '{announced}':\n{log}").into())
    }
}

fn read(file: &Path) -> Result<String, Failed> {
    fs::read_to_string(file).map_err(|error| format!("{}: {error}", file.display()).into())
}

/// The lines that lit or FileCheck may act on, under any prefix and wherever the keyword stands.
fn directives(text: &str) -> Vec<&str> {
    static KEYWORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\b[A-Z][A-Z0-9_-]+(\{LITERAL\})?: ").expect("it is valid"));
    (text.lines())
        .filter(|line| KEYWORD.find_iter(line).any(|it| it.as_str() != "TODO: "))
        .collect()
}

/// Whether the chapter whose number starts `name` links to that exercise, and gives the command for it.
fn is_linked(course: &Path, name: &str) -> Result<bool, Failed> {
    let (number, _) = name.split_once('-').unwrap_or((name, ""));
    for entry in fs::read_dir(course)? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(number) {
            let chapter = read(&entry.path())?;
            return Ok(chapter.contains(&format!("](exercises/{name})"))
                && chapter.contains(&format!("`toy-lit {COURSE}/exercises/{number}-*`")));
        }
    }
    Ok(false)
}
