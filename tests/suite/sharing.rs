//! Bundles, and `diff`.

use std::path::Path;

use roverwire::sharing::{Bundle, Import, OnClash};
use serde_json::json;

use crate::support::{Folder, YARD, assert_mentions, sheet};

const PLAY: &str = "--rover dummy --ticks 60 --json";
const HARDWARE: &str = "[hardware.plate]\nbehaviour = 'armour'\ntitle = 'Plate'\nhelp = ''\ncells = [1, 1]\nmass = 1.0
    cost = 1\nnumbers = { health = 77.0 }\n";

fn chip(folder: &Folder, name: &str, inner: &str) {
    folder.lsi(&format!("lsi/{name}.lsi"), &format!("in x = number; out y = number; {inner}"));
}

fn scaling(folder: &Folder, name: &str, factor: f64) {
    chip(folder, name, &format!("m = multiply, set = {{ b = {factor} }}; in.x -> m.a; m.out -> out.y"));
}

/// A rover whose two LSIs share a third, with hardware and a skin of its own.
fn maker() -> Folder {
    let folder = Folder::new();
    scaling(&folder, "tip", 0.5);
    for side in ["left", "right"] {
        chip(&folder, side, "inner = @tip; in.x -> inner.x; inner.y -> out.y");
    }
    let wiring = "one = constant, set = { value = 1 }; a = @left; b = @right; motor = engine; steer = @steer_to
        shell = plate; one.out -> a.x; a.y -> b.x; b.y -> motor.throttle";
    let head = "format = 1\nchassis = 'treaded_large'\ntexture = 'spots' # my own\n";
    folder.write("rovers/gem.rover", format!("{head}{}", sheet(wiring)));
    folder.write("components/mine.toml", format!("{HARDWARE}{}", HARDWARE.replace("plate", "secret")));
    picture(&folder, "textures/spots.png", 200);
    folder
}

fn picture(folder: &Folder, file: &str, shade: u8) {
    folder.write(file, "");
    image::GrayImage::from_pixel(4, 4, [shade].into()).save(folder.path(file)).unwrap();
}

fn send(from: &Folder, designs: &str, to: &Folder) {
    from.run(&format!("export {designs} --output it.bundle --force")).exits(0);
    to.write("it.bundle", from.read("it.bundle"));
}

/// Where the rovers end up, and how healthy they are.
fn outcome(folder: &Folder, arguments: &str) -> Vec<serde_json::Value> {
    let result = folder.run(&format!("run {arguments}")).json();
    result["rovers"].as_array().unwrap().iter().map(|rover| json!([rover["x"], rover["z"], rover["health"]])).collect()
}

fn files_under(folder: &Path) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let each = |path: std::path::PathBuf| match std::fs::read(&path) {
        Ok(bytes) => vec![(path, bytes)],
        Err(_) => files_under(&path),
    };
    let mut files: Vec<_> = paths.flat_map(each).collect();
    files.sort();
    files
}

#[test]
fn a_bundle_with_a_diamond_of_nested_lsis_runs_in_an_empty_workspace() {
    let (maker, friend) = (maker(), Folder::new());
    send(&maker, "gem", &friend);
    assert!(!friend.read("it.bundle").contains("secret"), "hardware that the rover doesn't use was given away");
    assert_mentions(friend.run("import it.bundle").exits(0).out, &["added the LSI `tip`", "6 files written"]);
    let play = format!("yard.scenario --rover gem {PLAY}");
    assert_eq!(outcome(&friend, &play), outcome(&maker, &play));
    assert_eq!(friend.read("rovers/gem.rover"), maker.read("rovers/gem.rover"));
    assert!(friend.path("textures/spots.png").exists() && !friend.path("lsi/steer_to.lsi").exists());
    assert_eq!(friend.run("import it.bundle").exits(0).out, "0 files written\n");
}

fn rival() -> Folder {
    let folder = Folder::new();
    scaling(&folder, "tip", -1.0);
    folder.rover("rovers/gem.rover", "");
    folder.write("components/own.toml", HARDWARE.replace("77", "5"));
    picture(&folder, "textures/spots.png", 10);
    folder
}

#[test]
fn a_clash_is_asked_about_and_either_answer_leaves_every_file_as_it_was() {
    let maker = maker();
    let wanted = outcome(&maker, &format!("yard.scenario --rover gem {PLAY}"));
    for answer in ["keep-both", "use-mine"] {
        let friend = rival();
        send(&maker, "gem", &friend);
        let before = files_under(friend.root());
        let refusal = friend.run("import it.bundle").exits(1).err;
        assert_mentions(refusal, &["LSI `tip`", "rover `gem`", "hardware `plate`", "texture `spots`", "--on-clash"]);
        assert!(files_under(friend.root()) == before);

        let command = format!("import it.bundle --on-clash {answer}");
        let said = friend.run(&command).exits(0).out;
        let after = files_under(friend.root());
        assert!(before.iter().all(|file| after.contains(file)));
        if answer == "keep-both" {
            assert_eq!(outcome(&friend, &format!("yard.scenario --rover gem_2 {PLAY}")), wanted);
            assert_mentions(friend.read("rovers/gem_2.rover"), &["spots_2", "plate_2", "# my own"]);
        } else {
            assert_mentions(said, &["kept your own rover `gem`", "added the LSI `left`"]);
            assert!(!friend.path("rovers/gem_2.rover").exists() && friend.read("lsi/left.lsi").contains("\"tip\""));
        }
        friend.run(&command).exits(0);
        assert!(files_under(friend.root()) == after, "a second import added more copies");
    }
}

#[test]
fn a_scenario_brings_its_rovers_its_ground_and_the_mission_before_it_and_they_clash_with_nothing() {
    let (maker, friend) = (maker(), rival());
    maker.write("scenarios/first.scenario", YARD);
    let ground =
        "[20.0, 20.0], ground = { heights = 'hill', range = [0.0, 2.0], layers = [{ texture = 'hill', tile = 2.0 }] }";
    let hilly = YARD.replace("[20.0, 20.0]", ground);
    maker.write("scenarios/second.scenario", format!("{hilly}follows = 'first'\nopponents = [{{ rover = 'gem' }}]"));
    picture(&maker, "scenarios/second/hill.png", 128);
    friend.write("scenarios/first.scenario", YARD.replace("20.0", "30.0"));
    send(&maker, "second", &friend);
    let said = friend.run("import it.bundle --on-clash keep-both").exits(0).out;
    assert!(said.contains("the scenario `first` as `first_2`") && !said.contains("LSI"), "{said}");
    assert_mentions(friend.read("scenarios/second.scenario"), &["first_2"]);
    assert_eq!(outcome(&friend, &format!("second {PLAY}")), outcome(&maker, &format!("second {PLAY}")));
    assert_eq!(friend.run("import it.bundle").exits(0).out, "0 files written\n");
}

#[test]
fn no_name_in_a_bundle_reaches_outside_the_workspace() {
    let outer = Folder::new();
    let rover = |name: &str| format!("chassis = 'hover_small'\nparts.chip.lsi = {}", json!(name));
    let outside = outer.path("escaped").to_str().unwrap().to_owned();
    for name in ["../../escaped", "..\\..\\escaped", &outside, "..", ".hidden", "C:escaped", "nul", "a\nb", "end."] {
        let user = json!({ "name": "it.rover", "text": rover(name), "uses": { format!("lsi/{name}.lsi"): 1 } });
        let mut bundles = vec![json!([user, { "name": "chip.lsi", "text": "version = 1" }])];
        // A folder in a design's own name is dropped, so only the other names are refused there.
        bundles.extend((!name.contains('/')).then(|| json!([{ "name": format!("{name}.scenario"), "text": YARD }])));
        for files in bundles {
            outer.write("it.bundle", json!({ "format": 1, "designs": [0], "files": files }).to_string());
            let before = files_under(outer.root());
            let inner = Folder::new();
            let ran = inner.run(&format!("import {}", outer.path("it.bundle").display())).exits(1);
            assert_mentions(ran.err, &["can't name a file"]);
            assert!(files_under(outer.root()) == before && files_under(inner.root()).len() == 2);
        }
    }
    outer.lsi("secret.lsi", "");
    outer.write("scenarios/...scenario", format!("{YARD}parts.chip.lsi = 'secret'"));
    assert_mentions(outer.run("check scenarios/...scenario").exits(1).err, &["no LSI named `secret`"]);
}

#[test]
fn a_bad_bundle_says_what_is_wrong_and_writes_nothing() {
    let (maker, friend) = (maker(), Folder::new());
    send(&maker, "gem", &friend);
    let whole = friend.read("it.bundle");
    let ring = json!({ "name": "ring.lsi", "text": "parts.a.lsi = 'ring'", "uses": { "lsi/ring.lsi": 0 } });
    for (text, cause) in [
        (whole[..whole.len() / 2].to_owned(), "not a whole bundle"),
        (whole.replacen("\"format\":1", "\"format\":2", 1), "format 2"),
        (whole.replacen("\"designs\"", "\"Designs\"", 1), "unknown field `Designs`"),
        (whole.replace("armour", "amour"), "no behaviour called `amour`"),
        (whole.replace("lsi/tip.lsi", "lsi/top.lsi"), "no LSI named `tip`"),
        (json!({ "format": 1, "designs": [0], "files": [ring] }).to_string(), "contains itself"),
    ] {
        friend.write("it.bundle", text);
        assert_mentions(friend.run("import it.bundle").exits(1).err, &[cause]);
        assert_eq!(files_under(friend.root()).len(), 3);
    }
    // The last file can't be written, so the others are taken back.
    friend.write("it.bundle", whole);
    friend.write("rovers", "not a folder");
    assert_mentions(friend.run("import it.bundle").exits(1).err, &["can't be saved"]);
    assert_eq!(files_under(friend.root()).len(), 4);
}

#[test]
fn export_names_what_is_missing_and_replaces_no_file_unasked() {
    let maker = maker();
    maker.write("gem.bundle", "precious");
    assert_mentions(maker.run("export gem").exits(1).err, &["gem.bundle", "--force"]);
    assert_eq!(maker.read("gem.bundle"), "precious");
    std::fs::remove_file(maker.path("lsi/tip.lsi")).unwrap();
    assert_mentions(maker.run("export gem --force").exits(1).err, &["no LSI named `tip`"]);
}

#[test]
fn diff_speaks_of_parts_wires_links_and_the_insides_of_lsis() {
    let folder = Folder::new();
    scaling(&folder, "tip", 0.5);
    scaling(&folder, "tip_2", 2.0);
    let common = "gun = laser; beat = clock; beat.tick -> gun.fire";
    folder.rover(
        "a.rover",
        &format!(
            "{common}; eye = sonar, set = {{ range = 3 }}; old = not; idle = and; c = @tip
        eye.seen -> old.a; old.out -> gun.fire; eye.distance -> c.x; eye.found -> idle.a; eye.lost -> idle.a"
        ),
    );
    folder.rover_on(
        "treaded_medium",
        "b.rover",
        "eye = sonar, set = { range = 4.0 }, pos = [9, 9]; new = not
        idle = and; c = @tip_2; spare = timer; gun = laser; eye.seen -> new.a, priority = 2; new.out -> gun.fire
        eye.distance -> c.x; eye.lost -> idle.a; eye.found -> idle.a; spare.done -> gun.fire, delayed = true",
    );
    let wanted = r#"~ part old is now called new
~ chassis was "treaded_large", and is "treaded_medium"
- part beat (clock)
~ part eye: range was 3.0, and is 4.0
~ part c: lsi was "tip", and is "tip_2"
+ part spare (timer)
- wire beat.tick -> gun.fire
~ wire eye.seen -> new.a: priority is set to 2
~ wire eye.found -> idle.a: now comes after the wire from eye.lost
+ wire spare.done -> gun.fire, delayed = true
~ part c: its LSI differs inside

in the LSI tip_2:
~ part m: b was 0.5, and is 2.0
"#;
    assert_eq!(folder.run("diff a.rover b.rover").exits(0).out, wanted);
    folder.write("c.rover", format!("# tidied\n{}", folder.read("a.rover")));
    folder.run("layout c.rover").exits(0);
    assert_eq!(folder.run("diff a.rover c.rover").exits(0).out, "no difference\n");
    assert_mentions(folder.run("diff a.rover yard.scenario").exits(1).err, &["a .rover file is needed"]);
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_mentions(Folder::new().run(&format!("completions {shell}")).exits(0).out, &["tournament", "on-clash"]);
    }
}

#[test]
fn an_lsi_beside_the_rovers_that_would_hide_the_bundles_is_a_clash() {
    let (maker, friend) = (maker(), Folder::new());
    friend.lsi("rovers/steer_to.lsi", "in bearing = number");
    send(&maker, "gem", &friend);
    assert_mentions(friend.run("import it.bundle").exits(1).err, &["the LSI `steer_to`"]);
    friend.run("import it.bundle --on-clash keep-both").exits(0);
    assert_mentions(friend.read("rovers/gem.rover"), &["steer_to_2"]);
}

#[test]
fn a_chassis_of_ones_own_takes_its_texture_along() {
    let (maker, friend) = (Folder::new(), Folder::new());
    maker.write("components/own.toml", include_str!("../formats/1/components/own.toml").replace("\"hull\"", "'wood'"));
    maker.rover_on("barrow", "rovers/cart.rover", "");
    picture(&maker, "textures/wood.png", 90);
    picture(&friend, "textures/wood.png", 10);
    send(&maker, "cart", &friend);
    friend.run("import it.bundle --on-clash keep-both").exits(0);
    assert_eq!(&*friend.catalog().chassis("barrow").unwrap().texture, "wood_2");
    let bytes = |folder: &Folder, file: &str| std::fs::read(folder.path(file)).unwrap();
    assert_eq!(bytes(&friend, "textures/wood_2.png"), bytes(&maker, "textures/wood.png"));
}

#[test]
fn export_refuses_what_import_would() {
    let maker = Folder::new();
    maker.lsi("x.lsi", "inner = @y");
    maker.lsi("y.lsi", "inner = @x");
    maker.rover("ring.rover", "chip = @x");
    maker.rover(".hidden.rover", "");
    maker.write("painted.rover", "chassis = 'hover_small'\ntexture = 'torn'");
    maker.write("textures/torn.png", "no image");
    for (file, cause) in
        [("ring.rover", "contains itself"), (".hidden.rover", "can't name a file"), ("painted.rover", "can't be read")]
    {
        assert_mentions(maker.run(&format!("export {file} -o it.bundle")).exits(1).err, &[cause]);
        assert!(!maker.path("it.bundle").exists());
    }
}

#[test]
fn namesakes_within_a_bundle_are_no_clash_and_each_rover_keeps_its_own() {
    let (maker, friend) = (Folder::new(), Folder::new());
    for (name, throttle) in [("ahead", 1), ("back", -1)] {
        maker.lsi(
            &format!("{name}/core.lsi"),
            &format!("out y = number; c = constant, set.value = {throttle}; c.out -> out.y"),
        );
        maker.rover(&format!("{name}/{name}.rover"), "chip = @core; motor = engine; chip.y -> motor.throttle");
    }
    send(&maker, "ahead/ahead.rover back/back.rover", &friend);
    assert_mentions(friend.run("import it.bundle").exits(0).out, &["`core` as `core_2`"]);
    for name in ["ahead", "back"] {
        let wanted = outcome(&maker, &format!("yard.scenario --rover {name}/{name}.rover {PLAY}"));
        assert_eq!(outcome(&friend, &format!("yard.scenario --rover {name} {PLAY}")), wanted);
    }
}

#[test]
fn a_rover_that_gets_another_name_keeps_its_old_one_for_constructors() {
    let (maker, friend) = (Folder::new(), Folder::new());
    maker.rover("rovers/drone.rover", "gun = laser");
    send(&maker, "drone", &friend);
    friend.run("import it.bundle --on-clash keep-both").exits(0);
    assert_eq!(friend.open("rovers/drone_2.rover").design().rover().unwrap().was, ["drone".into()]);
    let line_up = "--rover builder,team=a --rover drone_2,team=a,count=0 --rover dummy";
    let result = friend.run(&format!("run proving_ground {line_up} --ticks 900 --json")).json();
    assert!(result["teams"][0]["built"].as_u64().unwrap() > 0, "{result}");
}

#[test]
fn a_stock_texture_that_gives_the_heights_travels_too() {
    let (maker, friend) = (Folder::new(), Folder::new());
    maker.write(
        "scenarios/hill.scenario",
        YARD.replace("20.0]", "20.0], ground = { heights = 'rock', range = [0, 2] }"),
    );
    picture(&friend, "textures/rock.png", 0);
    send(&maker, "hill", &friend);
    friend.run("import it.bundle").exits(0);
    assert_eq!(outcome(&friend, &format!("hill {PLAY}")), outcome(&maker, &format!("hill {PLAY}")));
}

#[test]
fn an_import_that_was_killed_is_finished_by_the_next_and_one_that_fails_leaves_no_folder() {
    let (maker, friend) = (Folder::new(), Folder::new());
    maker.write("raid.scenario", format!("{YARD}starter = 'dog'\nsolution = 'zebra'"));
    maker.rover("raid/dog.rover", "");
    maker.rover("raid/zebra.rover", "gun = laser");
    send(&maker, "raid.scenario", &friend);

    let bundle = Bundle::read(&friend.location("it.bundle")).unwrap();
    let import = Import::plan(&bundle, &friend.library(), OnClash::KeepBoth).unwrap();
    friend.write("scenarios/raid.scenario", "written meanwhile");
    assert!(import.carry_out().is_err() && !friend.path("scenarios/raid").exists());
    assert_eq!(friend.read("scenarios/raid.scenario"), "written meanwhile");
    std::fs::remove_file(friend.path("scenarios/raid.scenario")).unwrap();

    friend.rover("scenarios/raid/dog.rover", "eye = sonar");
    assert_mentions(friend.run("import it.bundle").exits(1).err, &["the scenario `raid`"]);
    friend.rover("scenarios/raid/dog.rover", "");
    friend.run("import it.bundle").exits(0);
    friend.run("run raid --solution --ticks 1").exits(0);
}

#[test]
fn diff_looks_inside_an_instance_that_was_renamed() {
    let folder = Folder::new();
    for (age, name, value) in [("old", "first", 1), ("new", "second", 2)] {
        folder.lsi(&format!("{age}/core.lsi"), &format!("c = constant, set.value = {value}"));
        folder.rover(&format!("{age}/it.rover"), &format!("{name} = @core"));
    }
    let said = folder.run("diff old/it.rover new/it.rover").exits(0).out;
    assert_mentions(said, &["first is now called second", "second: its LSI differs", "was 1.0, and is 2.0"]);
}

#[test]
fn diff_tells_of_moved_hardware_new_parts_values_errors_and_a_scenarios_other_files() {
    let folder = Folder::new();
    let diff = |old: &str, new: &str| {
        folder.rover("old.rover", old);
        folder.rover("new.rover", new);
        folder.run("diff old.rover new.rover").exits(0).out
    };
    assert_mentions(
        diff("gun = laser; eye = sonar", "gun = laser; sight = sonar"),
        &["part sight: was mounted at [0, 0]"],
    );
    assert_mentions(diff("", "eye = sonar, set.range = 3"), &["+ part eye (sonar), set = { range = 3.0 }"]);
    assert_mentions(diff("eye = sonar", "eye = sonar, sett.range = 3"), &["+ error: a part has no key `sett`"]);

    let hilly = YARD.replace("20.0]", "20.0], ground = { heights = 'hill', range = [0, 2] }");
    for (age, shade) in [("old", 1), ("new", 2)] {
        folder.write(&format!("{age}.scenario"), format!("{hilly}opponents = [{{ rover = 'foe' }}]"));
        folder.rover(&format!("{age}/foe.rover"), &format!("eye = sonar, set.range = {shade}"));
        picture(&folder, &format!("{age}/hill.png"), shade);
    }
    let said = folder.run("diff old.scenario new.scenario").exits(0).out;
    assert_mentions(said, &["image hill: its pixels differ", "in the rover foe:", "range was 1.0, and is 2.0"]);
}
