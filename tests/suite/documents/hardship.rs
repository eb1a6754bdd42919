//! A full disk, a folder that can't be written, a kill, and too little memory.

use std::fs::Permissions;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::support::{Folder, Ran, assert_mentions};

const PROGRAM: &str = env!("CARGO_BIN_EXE_roverwire");

fn ran(folder: &Folder, command: &mut Command) -> Ran {
    let output = command.current_dir(folder.root()).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code(), out, err }
}

fn run_after(folder: &Folder, limits: &str, arguments: &str) -> Ran {
    let script = format!("{limits}; exec \"$0\" --workspace . {arguments}");
    ran(folder, Command::new("sh").args(["-c", &script, PROGRAM]))
}

fn untidy() -> (Folder, String) {
    let folder = Folder::new();
    folder.rover("it.rover", &(0..400).map(|index| format!("gate{index} = not\n")).collect::<String>());
    let text = folder.read("it.rover");
    (folder, text)
}

#[test]
fn a_save_that_runs_out_of_room_says_so_and_leaves_the_old_file_and_nothing_else() {
    let (folder, text) = untidy();
    let refused = run_after(&folder, "trap '' XFSZ; ulimit -f 4", "layout it.rover").exits(1);
    assert_mentions(refused.err, &["it.rover", "can't be saved"]);
    let files = ran(&folder, Command::new("find").args([".", "-type", "f"])).exits(0).out;
    assert!(folder.read("it.rover") == text && files.lines().count() == 3, "{files}");
}

#[test]
fn a_kill_in_the_middle_of_a_save_leaves_the_old_file_whole() {
    let (folder, text) = untidy();
    // The system kills a program that writes past this limit.
    assert_eq!(run_after(&folder, "ulimit -c 0; ulimit -f 4", "layout it.rover").status, None);
    assert_eq!(folder.read("it.rover"), text);
    folder.run("layout it.rover").exits(0);
    assert_mentions(folder.read("it.rover"), &["pos = ", "gate399"]);
}

#[test]
fn a_save_into_a_read_only_folder_says_so_and_loses_nothing() {
    const NOBODY: u32 = 65_534;
    let (folder, text) = untidy();
    ran(&folder, Command::new("cp").args([PROGRAM, "roverwire"])).exits(0);
    let allow = |mode| std::fs::set_permissions(folder.root(), Permissions::from_mode(mode)).unwrap();
    let mut command = Command::new(folder.path("roverwire"));
    // No folder is read-only to root.
    if folder.root().metadata().unwrap().uid() == 0 {
        command.uid(NOBODY);
    }
    allow(0o555);
    let ran = ran(&folder, command.args(["--workspace", ".", "layout", "it.rover"]));
    allow(0o700);
    assert_mentions(ran.exits(1).err, &["it.rover", "can't be saved"]);
    assert_eq!(folder.read("it.rover"), text);
}

#[test]
fn input_past_each_limit_is_refused_by_name_under_a_cap_of_2_gb() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("huge.rover")).unwrap().set_len(8 << 30).unwrap();
    folder.write("deep.rover", format!("a = {}", "[".repeat(100_000)));
    folder.rover("formula.rover", &format!("f = expression, set = {{ formula = '{}1' }}", "(".repeat(500)));
    folder.rover("long.rover", &format!("f = expression, set = {{ formula = '{}1' }}", "1+".repeat(100_000)));
    folder.rover("memory.rover", "m = memory, set = { size = 1e9 }");
    let memories = |count| (0..count).map(|index| format!("m{index} = memory, set = {{ size = 65536 }}\n"));
    folder.rover("memories.rover", &memories(300).collect::<String>());
    folder.rover("heavy.rover", &memories(20).collect::<String>());
    for level in 0..40 {
        let inner = if level == 39 { String::new() } else { format!("a = @twice{0}; b = @twice{0}", level + 1) };
        folder.lsi(&format!("twice{level}.lsi"), &inner);
    }
    folder.write("giant.ppm", "P6 60000 60000 255 ");
    let ground = "ground = { heights = 'giant', range = [0.0, 1.0], layers = [{ texture = 'giant', tile = 2.0 }] }";
    folder.write("giant.scenario", format!("arena = {{ size = [20.0, 20.0], {ground} }}"));
    for (arguments, limit) in [
        ("check huge.rover", "64 MB"),
        ("check deep.rover", "recurs"),
        ("check formula.rover", "64 deep"),
        ("check long.rover", "1024 bytes"),
        ("check memory.rover", "65536"),
        ("check memories.rover", "16777216"),
        ("check twice0.lsi", "32"),
        ("check twice12.lsi", "1000000"),
        ("check giant.scenario", "4096 pixels"),
        ("run swarm --rover heavy.rover,count=200", "may take 1024 MB"),
        ("run swarm --rover brawler,count=400000", "400000 rovers"),
    ] {
        assert_mentions(run_after(&folder, "ulimit -v 2097152", arguments).exits(1).err, &[limit]);
    }
}

#[test]
fn a_text_that_doubles_in_every_tick_stops_at_its_limit() {
    let folder = Folder::new();
    let wiring = "beat = clock; twice = splice, set = { a = 'x' }; keep = hold, set = { in = 'x' }; say = log
        beat.tick -> keep.query; keep.out -> twice.a; keep.out -> twice.b; twice.out -> keep.in, delayed = true
        keep.out -> say.in";
    folder.rover("it.rover", wiring);
    let ran = run_after(&folder, "ulimit -v 2097152", "run yard.scenario --rover it.rover --ticks 5000").exits(0);
    assert_mentions(ran.err, &["twice", "over 1024 bytes"]);
}

#[cfg(feature = "gui")]
#[test]
fn with_no_display_the_window_says_so_and_points_to_run() {
    let ran = run_after(&Folder::new(), "unset DISPLAY WAYLAND_DISPLAY WAYLAND_SOCKET", "").exits(1);
    assert_mentions(&ran.err, &["DISPLAY", "roverwire run"]);
    assert!(!ran.err.contains(".rs"), "{}", ran.err);
}

#[test]
fn a_decimal_comma_locale_changes_no_result_and_no_saved_file() {
    let results = ["C", "de_DE.UTF-8"].map(|locale| {
        let (folder, setting) = (Folder::new(), format!("export LC_ALL={locale} LANG={locale}"));
        folder.rover("it.rover", "motor = engine, set = { throttle = 0.75 }");
        run_after(&folder, &setting, "layout it.rover").exits(0);
        let result = run_after(&folder, &setting, "run yard.scenario --rover it.rover --ticks 30 --json").json();
        assert!(result["rovers"][0]["x"].as_f64().unwrap() > -2.9);
        (result["rovers"].clone(), folder.read("it.rover"))
    });
    assert_eq!(results[0], results[1]);
}
