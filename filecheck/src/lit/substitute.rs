//! Expands `%s` and its kind in a command, and refuses what looks like a substitution but is none.

use std::path::Path;

use super::command::{Command, quote};

/// How long a command may grow, counting the names that were replaced on the way.
const MAX_LENGTH: usize = 1 << 20;
/// How deeply substitutions may expand into one another.
const MAX_DEPTH: usize = 100;
const UNKNOWN: &str = "unknown substitution";

/// The substitutions of one test: the built-in ones, then the suite's, then its own.
pub(super) struct Substitutions {
    entries: Vec<Entry>,
    /// How many of them are not from `DEFINE:` lines.
    given: usize,
}

struct Entry {
    name: String,
    value: String,
    /// Whether the value is one word, to be quoted as its place needs, rather than shell text.
    is_word: bool,
}

/// The name that the error `message` calls an unknown substitution, if it does.
pub(super) fn unknown_in(message: &str) -> Option<&str> {
    let (name, _) = message.strip_prefix(UNKNOWN)?.split_once(';')?;
    Some(name.trim())
}

/// The `%{name}` at the start of `text`.
pub(super) fn braced_name(text: &str) -> Option<&str> {
    let inner = text.strip_prefix("%{")?;
    let length = inner.find(|it: char| !it.is_ascii_alphanumeric() && !"-_:".contains(it))?;
    let is_name = inner.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_');
    (is_name && inner[length..].starts_with('}')).then(|| &text[..length + 3])
}

impl Substitutions {
    /// For the file `test` of `folder`, whose temporary files go in `scratch`. All are absolute.
    pub(super) fn new(
        test: &Path,
        folder: &Path,
        scratch: &Path,
        llvm_prefix: Option<&Path>,
        suite: &[(String, String)],
    ) -> Self {
        let mut entries = Vec::new();
        let mut add = |name: &str, value: &str, is_word| {
            entries.push(Entry {
                name: name.to_owned(),
                value: value.to_owned(),
                is_word,
            })
        };
        let name = test.file_name().unwrap_or_default().to_string_lossy();
        let real_scratch = scratch.canonicalize().unwrap_or(scratch.to_owned());
        let temporary = real_scratch.join(format!("{name}.tmp"));
        for (letter, path) in [('s', test), ('S', folder), ('p', folder), ('t', &temporary)] {
            let real = path.canonicalize().unwrap_or(path.to_owned());
            let (path, real) = (&*path.to_string_lossy(), &*real.to_string_lossy());
            let for_sed = path.replace('@', r"\@").replace('&', r"\&");
            for (form, value) in [
                ("%?", path),
                ("%/?", path),
                ("%:?", path.trim_start_matches('/')),
                ("%{?:real}", real),
                ("%{/?:real}", real),
                ("%{/?:regex_replacement}", &for_sed),
            ] {
                add(&form.replace('?', &letter.to_string()), value, true);
            }
        }
        for (name, value) in [
            ("%T", &*real_scratch.to_string_lossy()),
            ("%/et", &temporary.to_string_lossy()),
            ("%basename_t", &name),
            ("%{s:basename}", &name),
            ("%{t:stem}", &name),
            ("%{pathsep}", ":"),
            ("%{fs-sep}", "/"),
            ("%{fs-src-root}", "/"),
            ("%{fs-tmp-root}", "/"),
        ] {
            add(name, value, true);
        }
        if let Some(prefix) = llvm_prefix {
            add("%llvm_prefix", &prefix.to_string_lossy(), true);
        }
        for (name, value) in suite.iter().filter(|(name, _)| !name.is_empty()) {
            add(name, value, false);
        }
        let given = entries.len();
        Self { entries, given }
    }

    pub(super) fn define(&mut self, name: &str, value: &str) -> Result<(), String> {
        if self.entries.iter().any(|entry| entry.name.contains(name)) {
            return Err(format!("'{name}' is already defined; use 'REDEFINE:'"));
        }
        self.entries.push(Entry {
            name: name.to_owned(),
            value: value.to_owned(),
            is_word: false,
        });
        Ok(())
    }

    pub(super) fn redefine(&mut self, name: &str, value: &str) -> Result<(), String> {
        let entry = self.entries.iter_mut().rfind(|entry| entry.name == name);
        let entry = entry.ok_or_else(|| format!("'{name}' is not defined; use 'DEFINE:'"))?;
        (entry.value, entry.is_word) = (value.to_owned(), false);
        Ok(())
    }

    pub(super) fn apply(&self, command: &str) -> Result<String, String> {
        let mut expansion = Expansion {
            substitutions: self,
            command: Command::default(),
            open: Vec::new(),
            files: Vec::new(),
            room: MAX_LENGTH + command.len(),
        };
        expansion.expand(command)?;
        // The shell overlooks a failure within `$( )`.
        let checks = expansion.files.iter().map(|it| format!(" && test -r {it}"));
        Ok(expansion.command.text.trim().to_owned() + &checks.collect::<String>())
    }
}

struct Expansion<'a> {
    substitutions: &'a Substitutions,
    command: Command,
    /// The entries whose values are being expanded, outermost first.
    open: Vec<usize>,
    /// The files that `%{readfile:}` names, as shell words.
    files: Vec<String>,
    room: usize,
}

impl Expansion<'_> {
    fn expand(&mut self, mut rest: &str) -> Result<(), String> {
        if self.open.len() > MAX_DEPTH {
            return Err(format!("substitutions nest more than {MAX_DEPTH} deep"));
        }
        while let Some(first) = rest.chars().next() {
            let length = if rest.starts_with("%%") {
                self.command.push("%");
                2
            } else if let Some(index) = self.find(rest) {
                self.substitute(index, rest)?
            } else if let Some(path) = rest.strip_prefix("%{readfile:") {
                rest.len() - self.read_file(path)?.len()
            } else if let Some(name) = self.unknown_name(rest) {
                return Err(self.unknown(name));
            } else {
                self.command.push(&rest[..first.len_utf8()]);
                first.len_utf8()
            };
            let room = self.room.checked_sub(length);
            self.room = room.ok_or("the command is too long once it is expanded")?;
            rest = &rest[length..];
        }
        Ok(())
    }

    /// The entry that `text` starts with. As in lit, a definition can use only earlier ones. The
    /// suite's can use any other of the suite's, and come before the built-in ones.
    fn find(&self, text: &str) -> Option<usize> {
        let Substitutions { entries, given } = self.substitutions;
        let visible = self.open.last().map_or(entries.len(), |it| *it.max(given));
        (0..visible)
            .filter(|index| text.starts_with(&entries[*index].name) && !self.open.contains(index))
            .max_by_key(|&index| (!entries[index].is_word, entries[index].name.len()))
    }

    /// Replaces the name at the start of `text`, and returns its length.
    fn substitute(&mut self, index: usize, text: &str) -> Result<usize, String> {
        let entry = &self.substitutions.entries[index];
        if entry.is_word {
            // `%shlibext` is not `%s`, but `%t1` and `%t_out` are customary names for files.
            let suffix = leading_word(&text[entry.name.len()..]);
            let is_file = entry.name.ends_with('t') && !suffix.starts_with(char::is_alphabetic);
            if !(suffix.is_empty() || is_file || entry.name.ends_with('}')) {
                return Err(self.unknown(&text[..entry.name.len() + suffix.len()]));
            }
            self.command.push_unquoted(&quote(&entry.value));
        } else {
            self.open.push(index);
            self.expand(&entry.value)?;
            self.open.pop();
        }
        Ok(entry.name.len())
    }

    /// Expands `%{readfile:PATH}`, given the text after the colon, and returns what follows it.
    fn read_file<'t>(&mut self, text: &'t str) -> Result<&'t str, String> {
        let mut end = 0;
        while !text[end..].starts_with('}') {
            let next = text[end..].chars().next();
            let next = next.ok_or("'%{readfile:' has no closing '}'")?;
            end += braced_name(&text[end..]).map_or(next.len_utf8(), str::len);
        }
        let outer = std::mem::take(&mut self.command);
        self.expand(&text[..end])?;
        let path = std::mem::replace(&mut self.command, outer).text;
        self.command.push_unquoted(&format!("\"$(cat {path})\""));
        self.files.push(path);
        Ok(&text[end + 1..])
    }

    /// The name at the start of `text`, if it can only be meant as a substitution. MLIR's values and
    /// printf's formats start with `%` too: `%0`, `%arg0` and `%d` are left alone, and so is any data.
    fn unknown_name<'t>(&self, text: &'t str) -> Option<&'t str> {
        let word = leading_word(text.strip_prefix('%')?);
        let is_name = word.len() > 1 && !word.contains(|it: char| it.is_ascii_digit());
        if text.starts_with("%(line") {
            text.split_inclusive(')').next()
        } else if is_name && !self.command.takes_data() {
            Some(&text[..=word.len()])
        } else {
            braced_name(text)
        }
    }

    fn unknown(&self, name: &str) -> String {
        let entries = &self.substitutions.entries;
        if entries.iter().any(|entry| entry.name == name) {
            format!("'{name}' is used by a definition that does not come after its own")
        } else {
            format!("{UNKNOWN} '{name}'; write '%%' for a percent sign")
        }
    }
}

fn leading_word(text: &str) -> &str {
    let end = text.find(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    &text[..end.unwrap_or(text.len())]
}
