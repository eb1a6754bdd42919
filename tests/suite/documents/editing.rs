//! Edits, undo, copy and paste.

use roverwire::base::{Name, Random, Type, Value};
use roverwire::design::{
    Design, DesignKind, Document, Facing, Part, PinRef, Port, Side, Wire, read_design, read_fragment,
};
use roverwire::workspace::Location;

use super::saving::{INLINE, SECTIONS};
use crate::support::{Dice, sheet};

const NAMES: [&str; 9] = ["a", "b", "wires", "kind", "my part", "größe", "it's \"x\"", "# not = a [comment]", "7"];

fn value(dice: &mut Random) -> Value {
    let texts = ["", "two\nlines", "cr\r\nlf", "quote \" ' \\", "\u{feff}\u{7f}"].map(Value::text);
    dice.pick(&[&texts[..], &[true.into(), 0.1.into(), 1e300.into(), (-3.0).into()]].concat())
}

fn edit(design: &mut Design, dice: &mut Random) {
    let (name, side) = (dice.pick(&NAMES), dice.pick(&Side::BOTH));
    let parts: Vec<Name> = design.sheet.parts.keys().cloned().collect();
    if parts.is_empty() || dice.one_in(8) {
        design.sheet.add_part(name, dice.pick(&[Part::of_kind("log"), Part::of_kind("radar"), Part::of_lsi("chip")]));
        return;
    }
    let (part, other, wires) = (dice.pick(&parts), dice.pick(&parts), design.sheet.wires.len());
    let (sheet, wire) = (&mut design.sheet, dice.below(wires));
    match dice.below(19) {
        0 | 1 => sheet.remove_parts(|each| each == &*part),
        2 => _ = sheet.rename_part(&part, name),
        3 => _ = sheet.parts[&part].set.insert(name.into(), value(dice)),
        4 => sheet.parts[&part].set.clear(),
        5 => sheet.parts[&part].pos = Some([dice.spread(900.0), 40.0]).filter(|_| dice.one_in(2)),
        6 => (sheet.parts[&part].at, sheet.parts[&part].facing) = (Some([1, 2]), dice.pick(&Facing::ALL)),
        7 => sheet.wires.insert(wire, Wire::new(PinRef::new(&part, &"out".into()), PinRef::new(&other, &name.into()))),
        8 => sheet.remove_wires(|index| index == wire),
        9 if wires > 0 => sheet.wires[wire].value = Some(value(dice)).filter(|_| !dice.one_in(3)),
        10 if wires > 0 => sheet.wires[wire].modes = vec![PinRef::new(&part, &name.into()); dice.below(3)],
        11 if wires > 0 => sheet.wires.swap(wire, dice.below(wires)),
        12 => sheet.link(&format!("{part}/plug"), &other),
        13 => _ = sheet.paste(sheet.fragment(&[part, other].into())),
        14 => design.description = value(dice).to_string().into(),
        15 => sheet.wires.clear(),
        _ => {
            let Some(ports) = design.lsi_mut().map(|lsi| lsi.ports_mut(side)) else { return };
            match (ports.get_index(dice.below(ports.len())).map(|(name, _)| name.clone()), dice.below(4)) {
                (Some(port), 0) => design.remove_port(side, &port),
                (Some(port), 1) => _ = design.rename_port(side, &port, name),
                (Some(_), 2) => ports.reverse(),
                _ => {
                    _ = ports
                        .insert(name.into(), Port { default: Some(value(dice)), ..Port::new(dice.pick(&Type::ALL)) })
                }
            }
        }
    }
}

/// Every way that TOML has of writing the same things.
fn texts() -> Vec<(DesignKind, String)> {
    let rovers = [
        INLINE,
        SECTIONS,
        "",
        "wires = [{ from = 'a.x', to = 'b.y' }, { from = 'b.x', to = 'a.y' }] # one line\nparts = { a = { kind = 'not' }, b.kind = 'log' }",
        "parts.a.kind = 'not'\nparts.a.set.a = true\nparts.b = { lsi = 'chip', set.x = 1 }\nwires = []\n",
        "wires = [\n  { from = 'a.x', to = 'a.y' } # first\n  , { from = 'a.z', to = 'a.y' } # last\n]\n[parts.a]\nkind = 'not'\n[parts.a.set]\na = 1\n[parts]\nb = {\n  kind = 'log', # why\n}\n",
        "[[links]]\ninterconnect = 'a/b'\nto = 'c'\n[links.pins]\nx = 'y'\n[parts.c]\nkind = 'log'\n[[links]]\ninterconnect = 'c/b'\nto = 'c'\npins.x = 'z'\n",
        "wires = [3, { from = 4 }]\n[parts]\na = 5\nb = { kind = 'log', set = 3, at = 'x' }\nc = { kind = 'log', lsi = 'x' }\n",
    ];
    let lsis = [
        sheet("in a = number, default = 1; in b = bool; out c = any; n = not; in.b -> n.a; n.out -> out.c"),
        "[inputs.a]\ntype = 'number'\n[outputs.c]\ntype = 'any'\n[inputs.b]\ntype = 'bool'\n[[tests]]\nname = 't'\n[[tests.ticks]]\nin.a = 1\n[tests.ticks.out]\nc = 2\n".into(),
        Location::stock("lsi", "last_team_standing.lsi").unwrap().read_text().unwrap(),
    ];
    let texts = rovers
        .map(|text| (DesignKind::Rover, text.to_owned()))
        .into_iter()
        .chain(lsis.map(|text| (DesignKind::Lsi, text)));
    texts.flat_map(|(kind, text)| [(kind, format!("\u{feff}{}", text.replace('\n', "\r\n"))), (kind, text)]).collect()
}

#[test]
fn random_edits_save_to_text_that_reads_back_the_same_and_undo_to_the_same_bytes() {
    for (seed, (kind, text)) in (0..1100).zip(texts().into_iter().cycle()) {
        let (dice, mut document) = (&mut Random::new(seed), Document::parse(&text, kind, "it").unwrap());
        for _ in 0..12 {
            document.edit(|design| edit(design, dice));
            let saved = document.text();
            let read = read_design(&saved, kind, "it").unwrap_or_else(|error| panic!("seed {seed}: {error}\n{saved}"));
            assert!(read.same_as(document.design()), "seed {seed}:\n{saved}\n{read:?}\n{:?}", document.design());
        }
        let last = document.text();
        while document.can_undo() {
            document.undo();
        }
        assert_eq!(document.text(), text, "seed {seed}");
        while document.can_redo() {
            document.redo();
        }
        assert_eq!(document.text(), last, "seed {seed}");
    }
}

#[test]
fn a_gesture_is_one_step_and_an_edit_that_changes_nothing_is_none() {
    let mut document = Document::parse(INLINE, DesignKind::Rover, "").unwrap();
    document.edit(|design| design.sheet.remove_parts(|_| false));
    assert!(!document.can_undo());
    for x in [1.0, 2.0, 3.0] {
        document.edit_during(7, |design| design.sheet.parts["eye"].pos = Some([x, 0.0]));
    }
    document.undo();
    assert_eq!((document.text().as_str(), document.can_undo()), (INLINE, false));
}

#[test]
fn pasting_twice_keeps_inner_wires_and_adds_no_stray_ones() {
    let wiring = "in x = bool; out y = bool; a = not; a2 = not; c = not
        in.x -> a.a; a.out -> a2.a, priority = 2; a2.out -> c.a; a2.out -> out.y";
    let mut design = read_design(&sheet(wiring), DesignKind::Lsi, "").unwrap();
    let copied = design.sheet.fragment(&["a".into(), "a2".into()].into()).to_text();
    let mut wanted = design.sheet.wires.clone();
    for (first, second) in [("a3.out", "a4.a"), ("a5.out", "a6.a")] {
        design.sheet.paste(read_fragment(&copied).unwrap());
        wanted.push(Wire { priority: 2, ..Wire::new(first, second) });
    }
    assert_eq!((design.sheet.wires, design.sheet.parts.len()), (wanted, 7));
}

#[test]
fn renaming_a_part_renames_every_mention_of_it() {
    let wiring = |name: &str| {
        let statements = "X = turret; gun = laser, on = 'X'; chip = @chip, modes = ['X.on']
            X.aimed -> X.angle, modes = ['X.on']; X/plug => gun; chip/plug => X";
        read_design(&sheet(&statements.replace('X', name)), DesignKind::Rover, "").unwrap().sheet
    };
    let mut renamed = wiring("old");
    for bad in ["gun", "in", "a.b", "a/b", "a:b", " "] {
        assert!(renamed.rename_part("old", bad).is_err(), "{bad}");
    }
    renamed.rename_part("old", "new").unwrap();
    assert_eq!(renamed, wiring("new"));
}
