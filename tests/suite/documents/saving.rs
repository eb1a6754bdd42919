//! A save touches only what changed.

use roverwire::design::{Design, DesignKind, Document, Part, Wire};

/// With an unknown key and an unknown kind.
pub const INLINE: &str = r#"# A rover.
format = 1
name   = 'Odd'   # spaced by hand
chassis = "treaded_large"
colour = "red"

wires = [
  # Shooting.
  { from = "eye.seen", to = "gun.fire" },   # at anything
  {from="beat.tick",to="say.in",value=1},
  { from = "beat.tick", to = "gizmo.spin", glow = true },
]

[parts]
# Sensors first.
eye = { kind = "radar", set = { range = 5 } }   # short
gun = {kind="laser"}
beat = { kind = "clock", shade = 3 }
say = { kind = "log" }
gizmo = { kind = "from_the_future" }
# The end.
"#;

pub const SECTIONS: &str = r#"# A rover.
format = 1
name   = 'Odd'   # spaced by hand
chassis = "treaded_large"
colour = "red"

# Shooting.
[[wires]]
from = "eye.seen"   # at anything
to = "gun.fire"

[[wires]]
from="beat.tick"
to="say.in"
value=1

[[wires]]
from = "beat.tick"
to = "gizmo.spin"
glow = true

# Sensors first.
[parts.eye]
kind = "radar"   # short
set.range = 5

[parts.gun]
kind="laser"

[parts.beat]
kind = "clock"
shade = 3

[parts.say]
kind = "log"

[parts.gizmo]
kind = "from_the_future"
# The end.
"#;

/// The lines that `change` takes out and puts in. They are the same with CRLF and a byte-order mark.
#[track_caller]
fn changed_lines(text: &str, change: impl Fn(&mut Design)) -> [Vec<String>; 2] {
    let saved = |text: &str| {
        let mut document = Document::parse(text, DesignKind::Rover, "").unwrap();
        document.edit(&change);
        let saved = document.text();
        assert_eq!(Document::parse(&saved, DesignKind::Rover, "").unwrap().design(), document.design());
        saved
    };
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let after = saved(text);
    assert_eq!(saved(&windows(text)), windows(&after));

    let [old, new] = [text, &after].map(|text| text.lines().filter(|line| !line.is_empty()).collect::<Vec<_>>());
    // A longest common subsequence, so that a line that only moved shows too.
    let mut common = vec![vec![0; new.len() + 1]; old.len() + 1];
    for (i, j) in (0..old.len()).rev().flat_map(|i| (0..new.len()).rev().map(move |j| (i, j))) {
        common[i][j] = if old[i] == new[j] { common[i + 1][j + 1] + 1 } else { common[i + 1][j].max(common[i][j + 1]) };
    }
    let (mut i, mut j, mut changes) = (0, 0, [Vec::new(), Vec::new()]);
    while i < old.len() || j < new.len() {
        if old.get(i) == new.get(j) {
            (i, j) = (i + 1, j + 1);
        } else if j == new.len() || (i < old.len() && common[i + 1][j] >= common[i][j + 1]) {
            changes[0].push(old[i].to_owned());
            i += 1;
        } else {
            changes[1].push(new[j].to_owned());
            j += 1;
        }
    }
    changes
}

#[track_caller]
fn swaps(text: &str, change: impl Fn(&mut Design), out: &[&str], into: &[&str]) {
    assert_eq!(changed_lines(text, change), [out, into]);
}

#[test]
fn an_unchanged_file_saves_to_the_same_bytes() {
    let mixed = INLINE.replacen('\n', "\r\n", 3);
    for text in [INLINE, SECTIONS, &mixed, INLINE.trim_end(), ""] {
        let mut document = Document::parse(text, DesignKind::Rover, "").unwrap();
        document.edit(|design| design.sheet.add_part("brief", Part::of_kind("not")));
        document.edit(|design| design.sheet.remove_parts(|name| name == "brief"));
        assert_eq!(document.text(), text);
    }
}

#[test]
fn changing_a_setting_rewrites_one_line_and_keeps_its_comment() {
    let change = |design: &mut Design| _ = design.sheet.parts["eye"].set.insert("range".into(), 7.5.into());
    let line = r#"eye = { kind = "radar", set = { range = 5 } }   # short"#;
    swaps(INLINE, change, &[line], &[&line.replace('5', "7.5")]);
    swaps(SECTIONS, change, &["set.range = 5"], &["set.range = 7.5"]);
}

#[test]
fn changing_an_item_keeps_its_unknown_keys() {
    let change = |design: &mut Design| {
        design.sheet.wires[2].delayed = true;
        design.sheet.parts["beat"].pos = Some([10.0, 20.0]);
    };
    let out =
        [r#"  { from = "beat.tick", to = "gizmo.spin", glow = true },"#, r#"beat = { kind = "clock", shade = 3 }"#];
    let into = [out[0].replace(" }", ", delayed = true }"), out[1].replace(" }", ", pos = [10, 20] }")];
    swaps(INLINE, change, &out, &[&into[0], &into[1]]);
    swaps(SECTIONS, change, &[], &["delayed = true", "pos = [10, 20]"]);
}

#[test]
fn adding_a_part_and_a_wire_only_adds_lines() {
    let change = |design: &mut Design| {
        design.sheet.add_part("my not", Part::of_kind("not"));
        design.sheet.wires.push(Wire::new("eye.seen", "my not.a"));
    };
    let part = r#""my not" = { kind = "not" }"#;
    swaps(INLINE, change, &[], &[r#"  { from = "eye.seen", to = "my not.a" },"#, part]);
    swaps(SECTIONS, change, &[], &["[[wires]]", r#"from = "eye.seen""#, r#"to = "my not.a""#, "[parts]", part]);
}

#[test]
fn a_renamed_part_keeps_its_place_its_comments_and_its_unknown_keys() {
    let change = |design: &mut Design| design.sheet.rename_part("eye", "dish").unwrap();
    for (text, count) in [(INLINE, 2), (SECTIONS, 2)] {
        let [out, into] = changed_lines(text, change);
        assert_eq!((out.len(), into), (count, out.iter().map(|line| line.replace("eye", "dish")).collect()));
    }
}

#[test]
fn removing_a_part_takes_its_lines_and_leaves_the_comments_above_them() {
    let change = |design: &mut Design| design.sheet.remove_parts(|name| name == "eye");
    let [out, into] = changed_lines(INLINE, change);
    assert_eq!((out, into), (INLINE.lines().filter(|line| line.contains("eye")).map(String::from).collect(), vec![]));
    let [out, into] = changed_lines(SECTIONS, change);
    assert_eq!((out.len(), into), (6, vec![]), "{out:?}");
}

#[test]
fn ports_are_saved_in_their_new_order_however_they_were_written() {
    for text in [
        "[inputs]\na = { type = 'any' }\nb = { type = 'any' }\n",
        "[inputs.a]\ntype = 'any'\n[inputs.b]\ntype = 'any'\n",
        "inputs = { a = { type = 'any' }, b.type = 'any' }\n",
    ] {
        let mut document = Document::parse(text, DesignKind::Lsi, "").unwrap();
        document.edit(|design| design.lsi_mut().unwrap().inputs.reverse());
        let saved = Document::parse(&document.text(), DesignKind::Lsi, "").unwrap();
        assert!(saved.design().same_as(document.design()), "{}", document.text());
    }
}

#[test]
fn a_new_design_is_written_with_one_wire_and_one_part_a_line() {
    let mut document = Document::new(Design::new_rover("New", "hover_small"));
    document.edit(|design| {
        ["clock", "log"].into_iter().for_each(|kind| _ = design.sheet.add_part(kind, Part::of_kind(kind)));
        design.sheet.wires = vec![Wire::new("clock.tick", "log.in"); 2];
    });
    let wire = "  { from = \"clock.tick\", to = \"log.in\" },\n";
    let parts = "[parts]\nclock = { kind = \"clock\" }\nlog = { kind = \"log\" }\n";
    let head = "format = 1\nname = \"New\"\nchassis = \"hover_small\"\n";
    assert_eq!(document.text(), format!("{head}\nwires = [\n{wire}{wire}]\n\n{parts}"));
}

fn saved_after(text: &str, change: impl FnOnce(&mut Design)) -> String {
    let mut document = Document::parse(text, DesignKind::Rover, "it").unwrap();
    document.edit(change);
    let saved = document.text();
    assert_eq!(
        Document::parse(&saved, DesignKind::Rover, "it").unwrap().design().sheet.wires.len(),
        document.design().sheet.wires.len()
    );
    saved
}

#[test]
fn comments_in_a_nested_list_outlast_a_change_to_it() {
    let text = "[parts]\na.kind = 'not'\nb.kind = 'not'\n[[frames]]\ntitle = 'Both'\nparts = [\n  # First.\n  'a', # stays\n  'b',\n]\n";
    let saved = saved_after(text, |design| design.sheet.remove_parts(|name| name == "b"));
    assert!(saved.ends_with("parts = [\n  # First.\n  'a', # stays\n]\n"), "{saved}");
}

#[test]
fn a_section_of_the_wrong_shape_is_kept_as_a_comment_when_an_edit_needs_its_place() {
    let add_wire = |design: &mut Design| design.sheet.wires.push(Wire::new("a.out", "b.in"));
    for text in ["# Mine.\n[wires]\nfrom = 'c.out'\n", "wires = { from = 'c.out' }\n"] {
        let saved = saved_after(text, add_wire);
        assert!(saved.lines().any(|line| line.starts_with('#') && line.contains("from = 'c.out'")), "{saved}");
    }
    let add_part = |design: &mut Design| _ = design.sheet.add_part("a", Part::of_kind("not"));
    let saved = saved_after("[[parts]]\nkind = 'laser'\n", add_part);
    assert!(saved.contains("# [[parts]]\n# kind = 'laser'") && saved.contains("\"not\""), "{saved}");
}

#[test]
fn line_ends_are_no_part_of_a_text_of_many_lines() {
    let text = "description = \"\"\"\nOne.\nTwo.\"\"\"\n";
    let read = |text: &str| Document::parse(text, DesignKind::Rover, "it").unwrap().design().clone();
    assert!(read(text).same_as(&read(&text.replace('\n', "\r\n"))));
}
