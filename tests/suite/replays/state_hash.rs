//! Whatever decides how a match goes on, or how it ended, changes its hash.

use roverwire::base::{LootKind, NodeId};
use roverwire::game::{State, Verdict};
use roverwire::parts::{Keys, Objective};
use roverwire::world::{BuildProgress, DamageCause};

use crate::support::Folder;

type Change = fn(&mut State);

#[test]
fn each_piece_of_the_state_changes_the_hash() {
    let changes: [(&str, Change); 14] = [
        ("keys", |state| state.keys = Keys::named("w").unwrap()),
        ("a draw", |state| state.verdict = Some(Verdict::Draw)),
        ("a loss", |state| state.verdict = Some(Verdict::Failed)),
        ("a win", |state| state.verdict = Some(Verdict::Won(0))),
        ("pending damage", |state| state.world.harm(0, DamageCause::Console, 1.0)),
        ("what is carried", |state| state.world.body_mut(0).carrying = Some(LootKind::Ball)),
        ("a swing", |state| state.rovers[0].hardware_state.poses[0].swung = 1.0),
        ("a touch", |state| state.world.body_mut(0).touches = 1),
        ("harm done", |state| state.world.body_mut(0).harm = 1.0),
        ("a constructor's news", |state| state.rovers[0].hardware_state.build_events.push((0, BuildProgress::Failed))),
        ("the time of a death", |state| state.rovers[0].destroyed_at = Some(0)),
        ("kills", |state| state.rovers[0].record.kills = 1),
        ("tampering", |state| state.is_tampered_with = true),
        ("an objective", |state| state.board.objectives.extend([(NodeId::FIRST, Objective::default())])),
    ];
    let folder = Folder::new();
    folder.rover("it.rover", "radar = radar");
    let mut game = folder.game("yard.scenario", &["it.rover"]);
    let (start, mut hashes) = (game.state().clone(), vec![game.state_hash()]);
    for (what, change) in changes {
        let mut state = start.clone();
        change(&mut state);
        game.restore(state);
        assert!(!hashes.contains(&game.state_hash()), "{what}");
        hashes.push(game.state_hash());
    }
}
