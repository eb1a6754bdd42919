//! A sealed replay shows the match, and nothing of how the rovers think.

use roverwire::game::Replay;

use crate::league::altered;
use crate::support::{Folder, assert_mentions};

#[test]
fn it_prints_the_same_result_and_holds_no_wiring() {
    let folder = Folder::new();
    let secretive =
        altered("hunter", &[("description = \"", "description = \"SECRET "), ("keep = 1.4", "keep = 1.4375")]);
    folder.write("it.rover", secretive.replace("motor", "secret_motor"));
    let mut played = folder.run("run duel --rover it.rover --replay it.replay --sealed --json").json();
    let mut shown = folder.run("replay it.replay --json").json();
    for result in [&mut played, &mut shown] {
        result.as_object_mut().unwrap().remove("sim_seconds");
    }
    assert_eq!(shown, played);
    let text = folder.read("it.replay").to_lowercase();
    for secret in ["secret", "1.4375", "wires", "links", ".lsi", "lsi =", "steer_to", "set ="] {
        assert!(!text.contains(secret), "{secret}");
    }

    let mut game = Replay::read(&folder.location("it.replay")).unwrap().open().unwrap();
    game.run_until(60);
    let rover = &game.state().rovers[0];
    assert!(
        game.is_recording() && rover.hardware_state.poses.iter().all(|pose| (pose.reach, pose.width) == (0.0, 0.0))
    );

    let original =
        roverwire::game::CompiledRover::load(&mut folder.library(), &folder.catalog(), &folder.location("it.rover"));
    let mounts = |rig: &roverwire::world::Rig| {
        rig.mounts
            .iter()
            .map(|own| (own.component.kind.clone(), own.position, own.basis, own.carrier))
            .collect::<Vec<_>>()
    };
    assert_eq!(mounts(&game.setup().builds[0].rig), mounts(&original.unwrap().rig));
    assert_mentions(folder.run("run duel --sealed").exits(2).err, &["--replay"]);
}
