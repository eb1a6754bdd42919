//! Slips at the command line lose nothing, and fool no script.

use std::process::{Command, Stdio};

use crate::support::{Folder, YARD, assert_mentions};

#[test]
fn no_output_replaces_a_design_or_another_output() {
    let folder = Folder::new();
    let design = folder.read("dummy.rover");
    assert_mentions(folder.run("export dummy.rover -o dummy.rover --force").exits(1).err, &["named as a design"]);
    assert_mentions(folder.run("run duel --ticks 1 --log it --replay ./it").exits(1).err, &["named twice"]);
    assert_mentions(folder.run("merge it --csv it").exits(1).err, &["named twice"]);
    assert_eq!((folder.read("dummy.rover"), folder.path("it").exists()), (design, false));
}

#[test]
fn a_win_is_printed_and_recorded_though_its_replay_cannot_be_saved() {
    let folder = Folder::new();
    folder.write("mine.rover", include_str!("../../../scenarios/duel/solution.rover"));
    let ran =
        folder.run("run duel --rover mine.rover --opponents easy --progress --replay dummy.rover/it.replay").exits(1);
    assert_mentions(ran.out + &ran.err, &["Completed", "can't be saved"]);
    assert_mentions(folder.read("progress.toml"), &["completed.duel.easy"]);
}

#[test]
fn a_command_that_changes_a_design_keeps_what_it_held() {
    let folder = Folder::new();
    folder.rover("it.rover", "go = startup; say = log; go.start -> say.in");
    let before = folder.read("it.rover");
    folder.run("layout it.rover").exits(0);
    let versions = folder.library().workspace.versions(&folder.location("it.rover"));
    assert_eq!(versions.iter().map(|version| version.location.read_text().unwrap()).collect::<Vec<_>>(), [before]);
}

#[test]
fn a_failed_check_fails_though_nobody_reads_it() {
    let folder = Folder::new();
    folder.rover("bad.rover", "gun = lazer");
    folder.write("bad.lsi", "[[tests]]\nname = 'it'\nticks = [{ out = { none = 1 } }]");
    for arguments in [["check", "dummy.rover", "bad.rover"], ["test", "patrol", "bad.lsi"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_roverwire"));
        command.current_dir(folder.root()).args(["--workspace", "."]).args(arguments);
        assert_eq!(command.stdout(writer).stderr(Stdio::null()).status().unwrap().code(), Some(1));
    }
}

#[test]
fn check_finds_a_scenarios_broken_rovers_and_what_the_editor_warns_of() {
    let folder = Folder::new();
    folder.rover("bad.rover", "gun = lazer");
    folder.write("it.scenario", format!("{YARD}opponents = [{{ rover = 'bad' }}]"));
    assert_mentions(folder.run("check it.scenario").exits(1).err, &["bad.rover:", "`lazer`", "can't be won"]);
}

#[test]
fn a_players_text_cannot_act_on_the_terminal() {
    let folder = Folder::new();
    folder.write("scenarios/it.scenario", format!("{YARD}description = \"\\u001b[2J\\nforged\""));
    folder.write("it.rover", "chassis = \"\\u001b[2J\\nforged\"");
    for printed in [folder.run("scenarios").out, folder.run("check it.rover").err] {
        assert!(printed.contains(" [2J forged") && !printed.contains('\u{1b}'), "{printed}");
    }
}

#[test]
fn an_extension_in_capitals_is_named_as_the_cause_where_case_counts() {
    let folder = Folder::new();
    folder.write("scenarios/Big.SCENARIO", YARD);
    let ran = folder.run("run Big --rover dummy --ticks 1");
    if !folder.path("scenarios/Big.scenario").exists() {
        assert_mentions(ran.exits(1).err, &["Big.SCENARIO", "letter case"]);
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_that_is_written_to_stays_a_pipe() {
    let folder = Folder::new();
    assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    let replay = std::thread::scope(|scope| {
        let reader = scope.spawn(|| folder.read("pipe"));
        folder.run("run duel --ticks 1 --replay pipe").exits(0);
        assert!(!folder.path("pipe").is_file());
        reader.join().unwrap()
    });
    assert!(roverwire::game::Replay::parse(&replay).is_ok());
}
