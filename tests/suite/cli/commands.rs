//! `eval`, `test`, `catalog`, `scenarios` and `layout`.

use serde_json::{Value as Json, json};

use crate::support::{Folder, STOCK, YARD, assert_mentions};

fn tally() -> Folder {
    let folder = Folder::new();
    let wiring = "in add = number; in ask = trigger; out sum = number; out asked = trigger; sum = variable
        in.add -> sum.add; in.ask -> sum.query; sum.out -> out.sum; in.ask -> out.asked";
    folder.lsi("tally.lsi", wiring);
    folder
}

#[test]
fn eval_answers_each_line_with_the_outputs_that_fired_and_converts_inputs_like_writes() {
    let ticks = [
        (json!({ "add": 2 }), json!({ "sum": 2 })),
        (json!({}), json!({})),
        (json!({ "add": "0.5", "ask": true }), json!({ "sum": 2.5, "asked": true })),
        (json!({ "add": "lots", "ask": false }), json!({})),
        (json!({ "add": true, "ask": 0 }), json!({ "sum": 3.5, "asked": true })),
    ];
    let input: String = ticks.iter().map(|(inputs, _)| format!("{inputs}\n")).collect();
    let ran = tally().run_with_input("eval tally.lsi", &input).exits(0);
    let answers: Vec<Json> = ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(answers, ticks.map(|(_, outputs)| outputs));
    assert_mentions(ran.err, &["tick 3", "`add`"]);
}

#[test]
fn eval_stops_at_an_unknown_port_or_a_line_that_is_not_an_object() {
    let folder = tally();
    for (line, cause) in
        [(r#"{"ad": 1}"#, "did you mean `add`?"), ("[1]", "not a JSON object"), ("{", "not a JSON object")]
    {
        let ran = folder.run_with_input("eval tally.lsi", &format!("{{}}\n{line}\n{{}}\n")).exits(1);
        assert_mentions(ran.err, &["stdin:2", cause]);
        assert_eq!(ran.out, "{}\n");
    }
}

#[test]
fn test_runs_each_test_afresh_and_fails_on_a_wrong_a_missing_or_an_extra_output() {
    let folder = tally();
    let lsi = folder.read("tally.lsi");
    let test = |name: &str, row: &str| format!("[[tests]]\nname = '{name}'\nticks = [{{ repeat = 2 }}, {{ {row} }}]\n");
    let good = test("good", "in = { add = 2 }, out = { sum = 2 }");
    folder.write("tally.lsi", format!("{lsi}{good}{good}"));
    assert_mentions(folder.run("test tally.lsi").exits(0).out, &["2 passed, 0 failed"]);
    for (row, cause) in [
        ("in = { add = 2 }, out = { sum = 3 }", "should be 3 but is 2"),
        ("out = { sum = 0 }", "did not fire"),
        ("in = { add = 2 }", "should not fire"),
    ] {
        folder.write("tally.lsi", format!("{lsi}{good}{}", test("bad", row)));
        let ran = folder.run("test tally.lsi").exits(1);
        assert_mentions(ran.out, &["1 passed, 1 failed"]);
        assert_mentions(ran.err, &["`bad`", "tick 2", cause]);
    }
}

#[test]
fn the_catalog_lists_every_kind_with_its_pins() {
    let listed = Folder::new().run("catalog --json").json();
    let listed = listed.as_array().unwrap();
    assert_eq!(
        listed.iter().map(|it| it["kind"].as_str().unwrap()).collect::<Vec<_>>(),
        STOCK.kinds().collect::<Vec<_>>()
    );
    let timer = listed.iter().find(|it| it["kind"] == "timer").unwrap();
    let pins = |side: &str| -> Json {
        timer[side].as_array().unwrap().iter().map(|it| json!([it["name"], it["type"]])).collect()
    };
    assert_eq!(pins("inputs"), json!([["seconds", "number"], ["start", "trigger"], ["stop", "trigger"]]));
    assert_eq!(pins("outputs"), json!([["done", "trigger"]]));
}

#[test]
fn scenarios_are_listed_with_the_players_own_and_a_broken_one_hides_no_other() {
    let folder = Folder::new();
    folder.write("scenarios/mine.scenario", YARD);
    folder.write("scenarios/broken.scenario", "arena = ");
    let ran = folder.run("scenarios --json");
    assert_mentions(&ran.err, &["broken.scenario:1"]);
    let listed = ran.json();
    for (name, has_solution) in [("duel", true), ("sandbox", false), ("mine", false)] {
        let scenario = listed.as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
        assert_eq!(scenario["has_solution"], has_solution);
    }
}

#[test]
fn layout_gives_every_part_a_place_with_signals_running_left_to_right() {
    let folder = Folder::new();
    folder.rover("it.rover", "c = log; b = not; a = clock; a.tick -> b.a; b.out -> c.in");
    folder.run("layout it.rover").exits(0);
    let [a, b, c] = ["a", "b", "c"].map(|name| folder.open("it.rover").design().sheet.parts[name].pos.unwrap()[0]);
    assert!(a < b && b < c);
}

#[test]
fn a_test_compares_every_key_of_a_contact() {
    let folder = Folder::new();
    folder.lsi("it.lsi", "in seen = contacts; out seen = contacts; in.seen -> out.seen");
    let (chip, contact) = (folder.read("it.lsi"), "distance = 5, bearing = 0, relation = 'enemy'");
    for (key, status) in
        [("", 0), (", team = 7", 1), (", kind = 'wall'", 1), (", elevation = 45", 1), (", velocity = [9, 9]", 1)]
    {
        let row = format!("{{ in.seen = [{{ {contact} }}], out.seen = [{{ {contact}{key} }}] }}");
        folder.write("it.lsi", format!("{chip}[[tests]]\nname = 'it'\nticks = [{row}]"));
        assert_mentions(folder.run("test it.lsi").exits(status).out, &[["ok  ", "FAIL"][status as usize]]);
    }
}
