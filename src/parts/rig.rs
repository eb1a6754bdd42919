//! From mounted hardware to what the world moves.

use glam::{Mat3, Vec3};

use crate::design::Facing;
use crate::wiring::{MountPlace, Mounted, Mounting};
use crate::world::{Mount, Rig};

/// The physical build of mounted hardware.
pub fn rig_of(mounting: &Mounting) -> Rig {
    let mount = |part: &Mounted| {
        let (carrier, seat, height) = match part.place {
            MountPlace::Deck(_) => (None, 0, Mount::DECK_HEIGHT),
            MountPlace::On { carrier, seat } => (Some(carrier), seat, Mount::TURRET_HEIGHT),
        };
        let ahead = part.facing.vector();
        let left = if matches!(part.facing, Facing::Up | Facing::Down) { Vec3::Y } else { Vec3::Z.cross(ahead) };
        let basis = Mat3::from_cols(ahead, left, ahead.cross(left));
        Mount {
            component: part.component.clone(),
            position: mounting.position(part).extend(height),
            basis,
            carrier,
            seat,
            is_at_edge: mounting.is_at_edge(part),
        }
    };
    Rig::new(mounting.chassis.clone(), mounting.parts.iter().map(mount).collect())
}
