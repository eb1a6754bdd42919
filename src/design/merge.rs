//! Writes the difference between two versions of a design into the text of the first.
//!
//! Whatever both versions agree on is not touched, so comments, layout and keys that the reader did
//! not understand all survive.

use std::collections::{HashMap, HashSet};

use toml::{Table, Value as Toml};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Key, RawString, TableLike, TomlError, Value};

use super::Source;
use super::list_matcher::ListMatcher;

const BYTE_ORDER_MARK: &str = "\u{feff}";
const INDENT: &str = "  ";
/// Texts that are written line by line.
const MULTILINE_TEXTS: [&str; 2] = ["briefing", "plan"];
/// Lists that get one line for each item, though their items are not tables.
const COLUMNS: [&str; 2] = ["hints", "waypoints"];
/// Lists whose rows get `[[headers]]`.
const HEADED_LISTS: [&str; 3] = ["tests", "lesson", "buildings"];

/// The text of a table that has no sections.
pub fn fresh(table: &Table) -> String {
    section(table, Level::Inner).to_string()
}

/// `text`, which holds `old`, changed to hold `new`.
pub fn merge(text: &str, old: &Table, new: &Table) -> Result<String, TomlError> {
    let mut document: DocumentMut = Source::with_plain_line_ends(text).parse()?;
    let mut merger = Merger::default();
    merger.table(document.as_table_mut(), old, new, Level::Top);
    for side in ["inputs", "outputs"] {
        let [before, after] = [old, new].map(|design| design.get(side).and_then(Toml::as_table));
        if let (Some(written), Some(before), Some(after)) =
            (document.get_mut(side).and_then(Item::as_table_like_mut), before, after)
            && !before.keys().eq(after.keys())
        {
            put_in_order(written, after);
        }
    }
    let trailing = format!("{}{}", merger.orphaned_comments, raw(Some(document.trailing())));
    document.set_trailing(trailing);

    let mut merged = document.to_string();
    if text.is_empty() {
        merged = merged.trim_start().to_owned();
    }
    if text.contains("\r\n") {
        merged = merged.replace('\n', "\r\n");
    }
    if text.starts_with(BYTE_ORDER_MARK) {
        merged.insert_str(0, BYTE_ORDER_MARK);
    }
    Ok(merged)
}

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Top,
    /// `[parts]`, `[inputs]` or `[outputs]`, whose keys are the player's names, in the player's order.
    Section,
    Arena,
    Inner,
}

impl Level {
    /// That of the table that `key` holds.
    fn within(self, key: &str) -> Self {
        match self {
            Self::Top if key == "arena" => Self::Arena,
            Self::Top => Self::Section,
            _ => Self::Inner,
        }
    }

    fn has_headers(self) -> bool {
        matches!(self, Self::Top | Self::Arena)
    }
}

#[derive(Default)]
struct Merger {
    /// Comment lines that stood above removed items, and have found no later item to stand above.
    orphaned_comments: String,
}

impl Merger {
    fn table(&mut self, target: &mut dyn TableLike, old: &Table, new: &Table, level: Level) {
        let renamed = if level == Level::Section { renames(old, new) } else { HashMap::new() };
        if old.keys().any(|key| !new.contains_key(key)) {
            self.drop_and_rename(target, |key| match renamed.get(key) {
                Some(name) => Some((*name).to_owned()),
                None => (new.contains_key(key) || !old.contains_key(key)).then(|| key.to_owned()),
            });
        }
        let former: HashMap<&str, &str> = renamed.iter().map(|(from, to)| (*to, *from)).collect();
        for (key, value) in new {
            let before = old.get(former.get(key.as_str()).copied().unwrap_or(key));
            match target.get_mut(key) {
                Some(_) if before == Some(value) => {}
                Some(item) => self.item(item, key, before, value, level),
                None if before == Some(value) => {}
                None => insert(target, key, value, level),
            }
        }
    }

    /// Keeps the keys that `name_for` gives a name, in their order and with their comments.
    fn drop_and_rename(&mut self, target: &mut dyn TableLike, name_for: impl Fn(&str) -> Option<String>) {
        let keys: Vec<Key> = target.iter().filter_map(|(key, _)| target.key(key).cloned()).collect();
        let items: Vec<Item> = target.iter_mut().map(|(_, item)| std::mem::take(item)).collect();
        target.clear();
        let mut comments = String::new();
        for (key, mut item) in keys.into_iter().zip(items) {
            let above = raw(key.leaf_decor().prefix()).to_owned();
            let Some(name) = name_for(key.get()) else {
                comments += &comment_lines(&above);
                comments += &all_comments(&item);
                continue;
            };
            let mut key =
                if name == key.get() { key } else { Key::new(name).with_leaf_decor(key.leaf_decor().clone()) };
            if item.is_value() && !comments.is_empty() {
                key.leaf_decor_mut().set_prefix(std::mem::take(&mut comments) + &above);
            } else if let Some(table) = item.as_table_mut() {
                put_above(table, &mut comments);
            }
            target.entry_format(&key).or_insert(item);
        }
        self.orphaned_comments += &comments;
    }

    fn item(&mut self, item: &mut Item, key: &str, old: Option<&Toml>, new: &Toml, level: Level) {
        let nothing = Table::new();
        let old_rows = old.and_then(Toml::as_array).map_or(&[][..], Vec::as_slice);
        match (&mut *item, new) {
            (Item::Value(Value::Array(array)), Toml::Array(rows))
                if array.len() == old_rows.len()
                    && ((level.has_headers() && is_column(key, rows)) || has_comments(array)) =>
            {
                self.array(array, old_rows, rows);
            }
            (Item::ArrayOfTables(tables), Toml::Array(rows)) if tables.len() == old_rows.len() => {
                self.array_of_tables(tables, old_rows, rows);
            }
            (Item::Table(table), Toml::Table(new)) => {
                let level = level.within(key);
                self.table(table, old.and_then(Toml::as_table).unwrap_or(&nothing), new, level);
                if level == Level::Section {
                    let order: HashMap<&str, usize> = new.keys().map(String::as_str).zip(0..).collect();
                    table.sort_values_by(|a, _, b, _| order.get(a.get()).cmp(&order.get(b.get())));
                }
            }
            (Item::Value(value), Toml::String(_)) => {
                let decor = value.decor().clone();
                *value = written(key, new);
                *value.decor_mut() = decor;
            }
            (Item::Value(value), _) if !value.is_inline_table() || !new.is_array() => self.value(value, old, new),
            _ => {
                let replaced = std::mem::replace(item, Item::Value(inline(new)));
                // It was of the wrong shape to be read, so the design has none of it.
                if old.is_none() {
                    self.orphaned_comments += &commented_out(key, replaced);
                }
            }
        }
    }

    fn value(&mut self, value: &mut Value, old: Option<&Toml>, new: &Toml) {
        if let (Value::InlineTable(table), Some(Toml::Table(old)), Toml::Table(new)) = (&mut *value, old, new) {
            let one_line = table
                .iter()
                .all(|(key, _)| !raw(table.key(key).and_then(|key| key.leaf_decor().prefix())).contains('\n'));
            self.table(table, old, new, Level::Inner);
            if one_line {
                table.fmt();
            }
        } else {
            let decor = value.decor().clone();
            *value = inline(new);
            *value.decor_mut() = decor;
        }
    }

    /// The parser files the comment after one row with the next, so rows are taken apart into lines first.
    fn array(&mut self, array: &mut Array, old: &[Toml], new: &[Toml]) {
        let mut values: Vec<Value> = array.iter().cloned().collect();
        let mut gaps: Vec<String> = values.iter().map(|value| raw(value.decor().prefix()).to_owned()).collect();
        let mut closing = raw(Some(array.trailing())).to_owned();
        if !array.trailing_comma()
            && let Some(last) = values.last_mut()
        {
            closing.insert_str(0, raw(last.decor().suffix()));
            last.decor_mut().set_suffix("");
        }
        gaps.push(closing);
        let after = |gap: usize| gaps[gap].split_once('\n').map_or("", |(line_end, _)| line_end);
        let mut above: Vec<String> =
            gaps.iter().map(|gap| gap.split_once('\n').map_or(INDENT, |(_, lines)| lines).to_owned()).collect();
        if !gaps[values.len()].contains('\n') {
            above[values.len()].clear();
        }

        let matches = match_rows(old, new);
        let mut kept = vec![false; old.len()];
        for &row in matches.iter().flatten() {
            kept[row] = true;
        }
        let mut comments = String::new();
        for (row, lines) in above.iter_mut().enumerate() {
            if kept.get(row) == Some(&false) {
                comments += &comment_lines(lines);
            } else {
                lines.insert_str(0, &std::mem::take(&mut comments));
            }
        }

        array.clear();
        let mut line_end = after(0);
        for (row, matched) in new.iter().zip(matches) {
            let mut value = matched.map_or_else(|| inline(row), |index| values[index].clone());
            if let Some(index) = matched.filter(|&index| old[index] != *row) {
                self.value(&mut value, Some(&old[index]), row);
            }
            value.decor_mut().set_prefix(format!("{line_end}\n{}", matched.map_or(INDENT, |index| &above[index])));
            line_end = matched.map_or("", |index| after(index + 1));
            array.push_formatted(value);
        }
        array.set_trailing_comma(true);
        array.set_trailing(format!("{line_end}\n{}", above[old.len()]));
    }

    fn array_of_tables(&mut self, tables: &mut ArrayOfTables, old: &[Toml], new: &[Toml]) {
        let mut positions = tables.iter().map(toml_edit::Table::position).collect::<Vec<_>>().into_iter();
        let mut unused: Vec<_> = std::mem::take(tables).into_iter().map(Some).collect();
        let matches = match_rows(old, new);
        let mut comments = String::new();
        let kept: HashSet<usize> = matches.iter().flatten().copied().collect();
        for (index, table) in unused.iter_mut().flatten().enumerate() {
            if kept.contains(&index) {
                put_above(table, &mut comments);
            } else {
                comments += &all_comments(&Item::Table(std::mem::take(table)));
            }
        }
        self.orphaned_comments += &comments;
        for (row, matched) in new.iter().zip(matches) {
            let nothing = Table::new();
            let mut table = matched.and_then(|index| unused[index].take()).unwrap_or_default();
            let before = matched.and_then(|index| old[index].as_table()).unwrap_or(&nothing);
            self.table(&mut table, before, row.as_table().unwrap_or(&nothing), Level::Inner);
            let position = positions.next().flatten();
            if position != table.position() {
                unplace(&mut table);
                table.set_position(position);
            }
            tables.push(table);
        }
    }
}

/// The order of ports is part of a design. Those with headers of their own can't move freely, so they lose them.
fn put_in_order(section: &mut dyn TableLike, ports: &Table) {
    let is_in_order = section.iter().map(|(name, _)| name).eq(ports.keys().map(String::as_str));
    // Headers go by their own positions, and where the two styles mix there is no telling.
    let headers: Vec<_> =
        section.iter().filter_map(|(_, item)| item.as_table()).map(toml_edit::Table::position).collect();
    if is_in_order && (headers.is_empty() || (headers.len() == ports.len() && headers.is_sorted())) {
        return;
    }
    for (name, port) in ports {
        let (Some(mut key), Some(mut item)) = (section.key(name).cloned(), section.remove(name)) else { continue };
        if item.is_table() {
            key = Key::new(name);
            key.leaf_decor_mut().set_prefix(all_comments(&item));
            item = Item::Value(inline(port));
        }
        section.entry_format(&key).or_insert(item);
    }
}

/// Moves `comments` to above the table's header, if it has one.
fn put_above(table: &mut toml_edit::Table, comments: &mut String) {
    if !comments.is_empty() && !table.is_implicit() && !table.is_dotted() {
        let above = format!("\n{}{}", std::mem::take(comments), raw(table.decor().prefix()).trim_start_matches('\n'));
        table.decor_mut().set_prefix(above);
    }
}

/// A table with no position follows the one before it. One that kept its own could end up under another row.
fn unplace(table: &mut toml_edit::Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => unplace(inner),
            Item::ArrayOfTables(rows) => {
                for row in rows.iter_mut() {
                    unplace(row);
                }
            }
            _ => {}
        }
    }
}

fn section(table: &Table, level: Level) -> toml_edit::Table {
    let mut section = toml_edit::Table::new();
    for (key, value) in table {
        insert(&mut section, key, value, level);
    }
    section
}

fn insert(target: &mut dyn TableLike, key: &str, value: &Toml, level: Level) {
    let item = match value {
        Toml::Table(table) if level.has_headers() => Item::Table(section(table, level.within(key))),
        Toml::Array(rows) if level.has_headers() && HEADED_LISTS.contains(&key) => {
            Item::ArrayOfTables(rows.iter().filter_map(Toml::as_table).map(|row| section(row, Level::Inner)).collect())
        }
        _ => Item::Value(written(key, value)),
    };
    let stands_apart =
        level == Level::Top && item.is_array() && value.as_array().is_some_and(|rows| is_column(key, rows));
    let mut key = Key::new(key);
    if stands_apart {
        key.leaf_decor_mut().set_prefix("\n");
    }
    target.entry_format(&key).or_insert(item);
}

fn is_column(key: &str, rows: &[Toml]) -> bool {
    COLUMNS.contains(&key) || rows.iter().any(Toml::is_table)
}

/// A value as it is written under `key`.
fn written(key: &str, value: &Toml) -> Value {
    let mut written = match value {
        Toml::String(text) if MULTILINE_TEXTS.contains(&key) => text.into(),
        _ => inline(value),
    };
    if COLUMNS.contains(&key)
        && let Some(rows) = written.as_array_mut()
    {
        one_a_line(rows);
    }
    written
}

fn one_a_line(rows: &mut Array) {
    for row in rows.iter_mut() {
        row.decor_mut().set_prefix(format!("\n{INDENT}"));
    }
    rows.set_trailing_comma(true);
    rows.set_trailing("\n");
}

/// A value on one line, except that a list of rows has one row a line.
fn inline(value: &Toml) -> Value {
    fn flat(value: &Toml) -> Value {
        match value {
            Toml::String(text) if text.contains('\n') => escaped(text),
            Toml::String(text) => text.into(),
            Toml::Integer(number) => (*number).into(),
            Toml::Float(number) => (*number).into(),
            Toml::Boolean(flag) => (*flag).into(),
            Toml::Datetime(time) => (*time).into(),
            Toml::Array(items) => items.iter().map(flat).collect::<Array>().into(),
            Toml::Table(table) => table.iter().map(|(key, value)| (key, flat(value))).collect::<InlineTable>().into(),
        }
    }
    let mut value = flat(value);
    if let Some(rows) = value.as_array_mut()
        && rows.iter().any(Value::is_inline_table)
    {
        one_a_line(rows);
    }
    value
}

/// With its line breaks spelled out, so that it stays on one line.
fn escaped(text: &str) -> Value {
    // JSON's escapes are TOML's too, but TOML needs one more.
    let quoted = serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007F");
    quoted.parse().unwrap_or_else(|_| text.into())
}

/// A key that gave its place to a new one was renamed.
fn renames<'a>(old: &'a Table, new: &'a Table) -> HashMap<&'a str, &'a str> {
    let same_kind = |a: &Toml, b: &Toml| ["kind", "lsi"].iter().all(|key| a.get(key) == b.get(key));
    old.iter()
        .zip(new)
        .filter(|((from, a), (to, b))| !new.contains_key(*from) && !old.contains_key(*to) && same_kind(a, b))
        .map(|((from, _), (to, _))| (from.as_str(), to.as_str()))
        .collect()
}

/// For each new row, the old one that it is a version of: an equal one first, then ever looser likenesses.
fn match_rows(old: &[Toml], new: &[Toml]) -> Vec<Option<usize>> {
    const MATCHING_KEYS: [&[&str]; 7] = [&[], &["from", "to"], &["name"], &["from"], &["to"], &["plan"], &["at"]];
    let mut matcher = ListMatcher::new(old, new);
    for keys in MATCHING_KEYS {
        matcher.match_by(|row| match keys {
            [] => Some(format!("{row:?}")),
            keys => keys.iter().map(|key| row.get(key).map(|value| format!("{value:?}"))).collect(),
        });
    }
    let ListMatcher { of_new: mut matches, is_taken: taken, .. } = matcher;
    // What has nothing to be known by, such as a block that was moved, is known by its place in the list.
    for (index, matched) in matches.iter_mut().enumerate().take(old.len()) {
        if matched.is_none() && !taken[index] && ["name", "to"].iter().all(|key| new[index].get(key).is_none()) {
            *matched = Some(index);
        }
    }
    matches
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

fn has_comments(rows: &Array) -> bool {
    let gaps = rows.iter().flat_map(|row| [row.decor().prefix(), row.decor().suffix()]);
    gaps.chain([Some(rows.trailing())]).any(|gap| raw(gap).contains('#'))
}

fn commented_out(key: &str, item: Item) -> String {
    let mut alone = DocumentMut::new();
    alone.insert(key, item);
    alone.to_string().trim().lines().map(|line| format!("# {line}\n")).collect()
}

fn comment_lines(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| line.trim_start().starts_with('#') && line.ends_with('\n')).collect()
}

/// The comment lines above and inside a removed table or list.
fn all_comments(item: &Item) -> String {
    match item {
        Item::Table(table) => {
            let inner = table.iter().map(|(key, item)| {
                comment_lines(raw(table.key(key).and_then(|key| key.leaf_decor().prefix()))) + &all_comments(item)
            });
            comment_lines(raw(table.decor().prefix())) + &inner.collect::<String>()
        }
        Item::ArrayOfTables(tables) => tables.iter().map(|table| all_comments(&Item::Table(table.clone()))).collect(),
        Item::Value(Value::Array(rows)) => {
            let gaps = rows.iter().map(|row| row.decor().prefix()).chain([Some(rows.trailing())]);
            gaps.filter_map(|gap| raw(gap).split_once('\n')).map(|(_, lines)| comment_lines(lines)).collect()
        }
        _ => String::new(),
    }
}
