//! Checks what a page says of other files: where its links lead, and where its excerpts come from.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;

use libtest_mimic::{Failed, Trial};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// What is wrong in a page, each with the offset at which it stands.
type Faults = Vec<(usize, String)>;

/// A check of the text of the page at a path.
type Check = fn(&Path, &str) -> Faults;

/// One test of the links of all `pages`, one of their excerpts, and one of the checks themselves.
pub(crate) fn trials(pages: &[&Path]) -> Vec<Trial> {
    let trial = |name: &str, check: Check| {
        let pages: Vec<_> = pages.iter().map(|page| page.to_path_buf()).collect();
        Trial::test(name, move || {
            let mut report = String::new();
            for page in pages {
                let path = crate::repository().join(&page);
                let text = fs::read_to_string(&path)?;
                for (offset, fault) in check(&path, &text) {
                    let line = text[..offset].matches('\n').count() + 1;
                    report += &format!("{}:{line}: {fault}\n", page.display());
                }
            }
            if report.is_empty() {
                Ok(())
            } else {
                Err(report.into())
            }
        })
    };
    vec![
        trial("references/links", broken_links),
        trial("references/excerpts", stale_excerpts),
        Trial::test("references/faults-are-found", faults_are_found),
    ]
}

fn parse(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_TABLES)
}

fn broken_links(page: &Path, text: &str) -> Faults {
    let mut faults = Faults::new();
    for (event, place) in parse(text).into_offset_iter() {
        let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else {
            continue;
        };
        // An address with a scheme leads out of the repository.
        if dest_url.contains(':') {
            continue;
        }
        let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
        let target = match file {
            "" => page.to_owned(),
            _ => page.with_file_name(file),
        };
        let has_anchor =
            || fs::read_to_string(&target).is_ok_and(|it| anchors(&it).contains(anchor));
        if !target.exists() || !(anchor.is_empty() || has_anchor()) {
            faults.push((place.start, format!("the link '{dest_url}' leads nowhere")));
        }
    }
    faults
}

/// The anchors of a page's headings, as GitHub names them.
fn anchors(text: &str) -> HashSet<String> {
    let mut counts = HashMap::<String, usize>::new();
    let mut anchors = HashSet::new();
    let mut heading = String::new();
    for event in parse(text) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(words) | Event::Code(words) => heading += &words,
            Event::End(TagEnd::Heading(_)) => {
                let mut name = heading.to_lowercase().replace(' ', "-");
                name.retain(|it| it.is_alphanumeric() || "-_".contains(it));
                let earlier = counts.entry(name.clone()).or_default();
                anchors.insert(match *earlier {
                    0 => name,
                    count => format!("{name}-{count}"),
                });
                *earlier += 1;
            }
            _ => {}
        }
    }
    anchors
}

fn stale_excerpts(_: &Path, text: &str) -> Faults {
    let mut faults = Faults::new();
    let mut events = parse(text).into_offset_iter().peekable();
    while let Some((event, place)) = events.next() {
        let Event::End(TagEnd::HtmlBlock) = event else {
            continue;
        };
        let comment = text[place.clone()].trim().strip_prefix("<!-- from:");
        let Some(file) = comment.and_then(|it| it.strip_suffix("-->")).map(str::trim) else {
            continue;
        };
        let mut excerpt = String::new();
        events.next_if(|(event, _)| matches!(event, Event::Start(Tag::CodeBlock(_))));
        while let Some((Event::Text(code), _)) = events.next_if(|it| matches!(it.0, Event::Text(_)))
        {
            excerpt += &code;
        }
        let fault = match fs::read_to_string(crate::repository().join(file)) {
            _ if excerpt.trim().is_empty() => "no block of code follows this comment".to_owned(),
            Ok(source) if stands_in(&excerpt, &source) => continue,
            Ok(_) => format!("this block does not stand in '{file}'"),
            Err(error) => format!("cannot read '{file}': {error}"),
        };
        faults.push((place.start, fault));
    }
    faults
}

/// White space does not count, and `// ...` stands for any text.
fn stands_in(excerpt: &str, source: &str) -> bool {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let source = squeezed(source);
    let mut pieces = excerpt.split("// ...").map(squeezed);
    let rest = pieces.try_fold(source.as_str(), |rest, piece| {
        Some(rest.split_once(&piece)?.1)
    });
    rest.is_some()
}

fn faults_are_found() -> Result<(), Failed> {
    let page = crate::repository().join("docs/testing.md");
    let count = |check: Check, text: &str| check(&page, text).len();
    let sound = "[a](../LICENSE) [b](#run-lines) [c](../README.md#licence) `[d](code.md)`";
    assert_eq!(count(broken_links, sound), 0);
    assert_eq!(
        count(broken_links, "[a](LICENSE) [b](#no) [c](../README.md#no)"),
        3
    );

    let quoting = |file, code| {
        let text = format!("<!-- from: {file} -->\n```\n{code}\n```\n");
        count(stale_excerpts, &text)
    };
    assert_eq!(
        quoting("LICENSE", "Apache\nLicense\n// ...\nDefinitions"),
        0
    );
    assert_eq!(quoting("LICENSE", "END OF TERMS\n// ...\nDefinitions"), 1);
    assert_eq!(quoting("LICENSE", ""), 1);
    assert_eq!(quoting("no-such-file", "Apache"), 1);
    Ok(())
}
