//! The state that a part defines for itself.

use roverwire::base::StateHasher;
use roverwire::world::{HardwareState, NetEvent, NetState, PartState};

#[derive(Clone, Debug, Default)]
struct Numbers<const RANK: u8>(Vec<u32>);

impl<const RANK: u8> PartState for Numbers<RANK> {
    const HASH_RANK: u8 = RANK;

    fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    fn hash_into(&self, _mount: usize, hasher: &mut StateHasher) {
        for &number in &self.0 {
            hasher.first.integer(number);
        }
    }
}

#[test]
fn states_are_hashed_by_rank_and_then_by_mount_with_the_socket_among_them() {
    let mut state = HardwareState::default();
    state.parts.get_or_default::<Numbers<3>>(0).0.push(40);
    state.parts.get_or_default::<Numbers<0>>(7).0.push(20);
    state.parts.get_or_default::<Numbers<1>>(1).0.push(30);
    state.parts.get_or_default::<Numbers<0>>(2).0.push(10);
    state.socket.hear(NetEvent::Online);

    let mut got = StateHasher::default();
    state.hash_into(&mut got);
    let mut wanted = StateHasher::default();
    for number in [10, 20, 30, NetState::Online as u32, 40] {
        wanted.first.integer(number);
    }
    assert_eq!(got.first.finish(), wanted.first.finish());
}

#[test]
fn each_mount_keeps_its_own_state_and_a_checkpoint_keeps_a_copy() {
    let mut state = HardwareState::default();
    state.parts.get_or_default::<Numbers<0>>(5).0.push(1);
    let checkpoint = state.clone();
    state.parts.get_or_default::<Numbers<0>>(5).0.push(2);
    state.parts.get_or_default::<Numbers<0>>(3).0.push(3);
    state.parts.get_or_default::<Numbers<1>>(5).0.push(4);

    let lists = |state: &HardwareState| state.parts.all::<Numbers<0>>().map(|own| own.0.clone()).collect::<Vec<_>>();
    assert_eq!((lists(&state), state.bytes()), (vec![vec![3], vec![1, 2]], 16));
    assert_eq!((lists(&checkpoint), checkpoint.bytes()), (vec![vec![1]], 4));
}
