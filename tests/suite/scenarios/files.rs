//! Mistakes in a scenario's file.

use crate::support::{Folder, assert_mentions};

#[test]
fn a_broken_scenario_gets_its_line_and_its_cause_and_the_others_still_list() {
    let plan = |row: &str| format!("[[arena.buildings]]\nplan = '''\n+-+\n{row}\n+-+\n'''");
    let cases = [
        (
            "arena.zones = [\n{ name = 'a', at = [0, 0], size = [1, 1] },\n{ name = 'a', at = [0, 0], size = [1, 1] }]",
            4,
            "two zones are named `a`",
        ),
        ("arena.blocks = [{ at = [0, 0], size = [1, 1], top = 1, colour = 'puce' }]", 2, "`puce` is no colour"),
        ("starts = [\n{ at = [0, 0] },\n{ at = [99, 0] }]", 4, "a start's x must be from -10 to 10"),
        ("opponents = [\n{ rover = 'sentri' }]", 3, "did you mean `sentry`?"),
        ("opponents = [{ rover = 'sentry', zone = 'lab' }]", 2, "no zone named `lab`"),
        ("\nsolution = 5", 3, "a rover's name, or a list"),
        ("allowed = ['lazer']", 2, "did you mean `laser`?"),
        ("follows = 'broken'", 2, "in a ring"),
        ("arena.ground = { heights = 'mars', range = [0, 1] }", 2, "no image named `mars`"),
        ("arena.ground = { heights = '../x', range = [0, 1] }", 2, "no folder"),
        (&plan("|x|"), 5, "'x', in column 2 of the plan, is on a tile"),
        (&plan("* |"), 5, "is on an edge"),
        ("[parts]\ngate = { kind = 'door', set = { door = 'Z' } }", 3, "names the door `Z`"),
        ("[[lesson]]\nsay = 'Hello'\nuntil = { scren = 'match' }", 4, "unknown key `scren`"),
    ];
    let folder = Folder::new();
    for (keys, line, cause) in cases {
        folder.write("scenarios/broken.scenario", format!("arena.size = [20, 20]\n{keys}\n"));
        for command in ["check broken", "run broken --rover sentry"] {
            assert_mentions(folder.run(command).exits(1).err, &[&format!("broken.scenario:{line}:"), cause]);
        }
        assert_mentions(folder.run("scenarios").exits(0).out, &["duel", "herding"]);
    }
}

#[test]
fn a_plan_reads_the_same_indented_or_with_other_line_ends_and_a_room_has_all_its_tiles() {
    let room = "+-+-+-+-+-+\n".to_owned() + &["|a a a a a|\n"; 5].join("+ + + + + +\n") + "+-+-+-+-+-+\n";
    let folder = Folder::new();
    let terrain = |plan: &str| {
        folder.write(
            "it.scenario",
            format!("arena.size = [20, 20]\n[[arena.buildings]]\ntiles.a = {{}}\nplan = '''\n{plan}'''"),
        );
        folder.game("it.scenario", &["dummy.rover"]).state().world.terrain().clone()
    };
    let plain = terrain(&room);
    assert_eq!(plain.blocks().len(), 4);
    let tiles = (-2..=2).flat_map(|x| (-2..=2).map(move |y| glam::ivec2(x, y).as_vec2() * 2.0));
    assert_eq!(tiles.filter(|&middle| plain.is_open(middle, 0.85)).count(), 25);
    let typed: String = room.lines().map(|line| format!("    {line}  \r\n")).collect();
    assert_eq!(terrain(&typed).blocks(), plain.blocks());
}
