//! What a replay's file holds, and what is said of one that is damaged.

use roverwire::game::{Entrant, Game, Replay};

use crate::support::{Folder, assert_mentions};

#[test]
fn a_replay_stands_alone_and_prints_what_run_printed() {
    let folder = Folder::new();
    folder.write("components/own.toml", "[hardware.zapper]\nbehaviour = 'laser'\ntitle = ''\nhelp = ''\ncells = [1, 1]\nmass = 1\ncost = 1\nnumbers = { range = 30, damage = 9, reload = 0.3 }");
    folder.lsi("lsi/often.lsi", "out now = trigger; beat = clock; beat.tick -> out.now");
    folder.rover("zap.rover", "gun = zapper; often = @often; often.now -> gun.fire");
    for scenario in ["duel", "campaign_4", "tic_tac_toe"] {
        let ran = folder
            .run(&format!("run {scenario} --rover zap.rover --seed 18446744073709551615 --ticks 200 --replay a.replay"))
            .exits(0);
        let elsewhere = Folder::new();
        elsewhere.write("a.replay", folder.read("a.replay"));
        assert_eq!(elsewhere.run("replay a.replay").exits(0).out, ran.out);
        assert!(!folder.read("a.replay").contains(folder.root().to_str().unwrap()));
    }
    assert_mentions(folder.run("run duel --replay zap.rover").exits(1).err, &["named as a design"]);
}

#[test]
fn a_replay_that_is_damaged_or_is_of_a_later_format_says_so() {
    let folder = Folder::new();
    folder.run("run duel --rover hunter --rover brawler --replay a.replay").exits(0);
    let whole = folder.read("a.replay");
    let cases = [
        (
            whole.replace("\"inputs\":[]", "\"inputs\":[[70,{\"kill\":{\"rover\":0}}]]"),
            1,
            "diverges from the saved match between ticks 60 and 71",
        ),
        (whole.replace("\"seed\":1,", "\"seed\":2,"), 1, "between ticks 0 and 30\n  help: its file has been changed"),
        (whole.replace("\"format\":2", "\"format\":3"), 1, "update Roverwire"),
        (whole.replace("\"scenario\":0", "\"scenario\":999"), 1, "a file that it doesn't hold"),
        (whole[..whole.len() / 2].to_owned(), 1, "not a whole replay"),
    ];
    for (text, status, message) in cases {
        folder.write("b.replay", text);
        assert_mentions(folder.run("replay b.replay").exits(status).err, &[message]);
    }
}

#[test]
fn a_replay_holds_the_designs_that_played_whatever_their_files_say_by_then() {
    let folder = Folder::new();
    folder.rover("it.rover", "motor = engine, set = { throttle = 0.3 }");
    let mut game =
        Game::new(folder.setup(&folder.location("yard.scenario"), &[Entrant::one(folder.location("it.rover"))]), 1)
            .unwrap();
    game.keep_replay();
    game.run_until(75);
    folder.rover("it.rover", "");
    let replay = Replay::of(&game).unwrap();
    let mut again = replay.open().unwrap();
    again.run_until(replay.ticks);
    assert_eq!((replay.divergence(&again), again.state_hash()), (None, game.state_hash()));
}

#[test]
fn a_replay_holds_only_the_hardware_that_its_match_named_and_no_comments() {
    let folder = Folder::new();
    let plate = |name: &str| {
        format!(
            "[hardware.{name}]\nbehaviour = 'armour'\ntitle = ''\nhelp = ''\ncells = [1, 1]\nmass = 1\ncost = 1\nnumbers = {{ health = 9 }}\n"
        )
    };
    folder
        .write("components/my_secrets.toml", format!("# A remark.\n{}{}", plate("worn_plate"), plate("hidden_plate")));
    folder.rover("it.rover", "plate = worn_plate");
    folder.run("run duel --rover it.rover --ticks 40 --replay a.replay").exits(0);
    let replay = folder.read("a.replay");
    assert_mentions(&replay, &["hardware.worn_plate", "chassis.treaded_large"]);
    for private in ["hidden_plate", "A remark", "my_secrets", "hardware.constructor"] {
        assert!(!replay.contains(private), "{private}");
    }
    Folder::new().run(&format!("replay {}", folder.path("a.replay").display())).exits(0);
}
