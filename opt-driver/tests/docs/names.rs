//! Checks that each name in the second column of `docs/cpp-names.md` is declared `pub` in our sources.

use std::collections::HashSet;
use std::path::PathBuf;
use std::{fs, io};

use libtest_mimic::Trial;
use regex::Regex;

const PAGE: &str = "docs/cpp-names.md";
const CRATES: [&str; 5] = ["ir", "macros", "rewrite", "driver", "targets"];

pub(crate) fn trial(files: &[PathBuf]) -> Trial {
    let sources: Vec<_> = (files.iter())
        .filter(|file| file.extension().is_some_and(|extension| extension == "rs"))
        .filter(|file| {
            CRATES
                .iter()
                .any(|it| file.starts_with(format!("{it}/src")))
        })
        .cloned()
        .collect();
    Trial::test("references/cpp-names", move || {
        let declared = public_names(&sources)?;
        assert!(
            declared.contains("Op::operands") && !declared.contains("Value::operands"),
            "a method must count for its own type only"
        );
        let page = fs::read_to_string(crate::repository().join(PAGE))?;
        let listed: Vec<_> = (page.lines())
            .filter_map(|line| line.strip_prefix('|')?.split('|').nth(1))
            .flat_map(|cell| cell.split('`').skip(1).step_by(2))
            .collect();
        assert!(!listed.is_empty(), "{PAGE} lists no names");
        let missing: Vec<_> = (listed.iter())
            .filter(|name| !declared.contains(name.trim_end_matches('!')))
            .collect();
        if missing.is_empty() {
            Ok(())
        } else {
            Err(format!("{PAGE} lists names that do not exist: {missing:?}").into())
        }
    })
}

/// The public items of `sources`, and their methods as `Type::method`.
///
/// This goes by the indentation that rustfmt gives, which is much quicker than parsing.
fn public_names(sources: &[PathBuf]) -> io::Result<HashSet<String>> {
    let regex = |text| Regex::new(text).expect("it is valid");
    let owner_start = regex(r"^(?:impl(?:<[^>]*>)? (\w+)(?:<[^>]*>)? \{|pub trait (\w+))");
    let item = regex(r"^pub (?:struct|enum|trait|type|fn) (\w+)");
    let method = regex(r"^    (pub )?(?:const )?fn (\w+)");

    let mut names = HashSet::new();
    for source in sources {
        let text = fs::read_to_string(crate::repository().join(source))?;
        // The type or trait whose block is open, and whether it is a trait.
        let mut owner = None;
        for line in text.lines() {
            if line.starts_with('}') {
                owner = None;
            } else if line.starts_with(['i', 'p']) {
                names.extend(item.captures(line).map(|it| it[1].to_owned()));
                owner = owner_start.captures(line).and_then(|it| {
                    let name = it.get(1).or(it.get(2))?;
                    Some((name.as_str(), it.get(2).is_some()))
                });
            } else if let Some((owner, is_trait)) = owner
                && let Some(found) = method.captures(line)
                && (is_trait || found.get(1).is_some())
            {
                names.insert(format!("{owner}::{}", &found[2]));
            }
        }
    }
    // A macro declares the handles, so they are known by their methods.
    let owners: Vec<_> = (names.iter())
        .filter_map(|name| Some(name.split_once("::")?.0.to_owned()))
        .collect();
    names.extend(owners);
    Ok(names)
}
