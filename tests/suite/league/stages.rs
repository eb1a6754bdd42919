//! Scenarios whose matches take a moment, for medals and the ladder. Each is a list of paths and texts.

use crate::support::sheet;

pub type Files = Vec<(&'static str, String)>;

fn rover(name: &str, statements: &str) -> String {
    format!("format = 1\nname = {name:?}\nchassis = \"treaded_medium\"\n{}", sheet(statements))
}

/// A challenge that the seed alone decides, in its first tick, with this chance of a win.
pub fn lottery(chance: f64) -> Files {
    let keys = "format = 1
name = \"Lottery\"
challenge = true
budget = 400
par = { cost = 300, parts = 1, seconds = 2 }
starter = \"plain\"
starts = [{ at = [-3, 0] }, { at = [3, 0] }]
arena = { size = [20, 20] }
";
    let referee = sheet(&format!(
        "start = startup; dice = random; test = compare, set = {{ b = {chance} }}
        win = win, set = {{ team = \"player\" }}; lose = lose
        start.start -> dice.roll; dice.out -> test.a; test.less -> win.now; test.greater -> lose.now"
    ));
    vec![
        ("scenarios/lottery.scenario", format!("{keys}{referee}")),
        ("rovers/plain.rover", rover("Plain", "a = startup; b = startup")),
        ("rovers/lean.rover", rover("Lean", "motor = engine")),
        ("rovers/dear.rover", rover("Dear", "a = laser; b = laser; c = laser")),
    ]
}

/// Two seconds face to face. Three rivals have no, one and two lasers, and the seed may turn a rover off its aim.
pub fn pit() -> Files {
    let keys = "format = 1
name = \"Pit\"
budget = 600
starts = [{ at = [-3, 0], turn = 5 }, { at = [3, 0], heading = 180, turn = 5 }]
opponents = [{ rover = \"post\" }]
rivals = [
  { rover = \"post\", says = \"I stay put.\", lesson = \"Fire at it.\" },
  { rover = \"single\", says = \"One is enough.\", lesson = \"Bring more.\" },
  { rover = \"double\" },
]
arena = { size = [20, 20] }
";
    let armed = |name: &str, lasers: usize| {
        let laser = |index| format!("gun{index} = laser; start.start -> gun{index}.fire;");
        rover(name, &format!("start = startup; {}", (0..lasers).map(laser).collect::<String>()))
    };
    vec![
        ("scenarios/pit.scenario", keys.to_owned() + &sheet("rules = @last_team_standing, set = { seconds = 2 }")),
        ("rovers/post.rover", rover("Post", "")),
        ("rovers/single.rover", armed("Single", 1)),
        ("rovers/double.rover", armed("Double", 2)),
        ("rovers/triple.rover", armed("Triple", 3)),
    ]
}
