//! Starting a rover from another's cargo.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::{Body, Placement, Rig, World};
use crate::base::RoverId;

/// The gap between a constructor's nose and what it builds.
const BUILDING_GAP: f32 = 0.15;
/// A rover that moves more slowly than this, in metres and in radians a second, is at rest.
const AT_REST: f32 = 0.1;

/// What has become of a rover that a Constructor was told to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildProgress {
    Started,
    Finished,
    Failed,
}

/// Why a Constructor could not start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildRefusal {
    #[error("its team has no design of that name")]
    NoSuchDesign,
    #[error("it is not at rest")]
    NotAtRest,
    #[error("it has too few resources")]
    TooFewResources,
    #[error("the place in front of it is taken")]
    Blocked,
    #[error("the match has all the rovers that it can hold")]
    TooManyRovers,
}

impl Body {
    /// Whether it is at rest, with resources enough.
    pub fn check_building(&self, cost: u64) -> Result<(), BuildRefusal> {
        let is_still = self.ground.is_some() && self.velocity.length() < AT_REST && self.spin.abs() < AT_REST;
        if !(is_still && self.is_alive()) {
            return Err(BuildRefusal::NotAtRest);
        }
        if u64::from(self.cargo) < cost {
            return Err(BuildRefusal::TooFewResources);
        }
        Ok(())
    }
}

impl World {
    /// Starts a rover in front of `builder`, from its cargo, at 1 health and with all systems off.
    pub fn start_building(&mut self, builder: RoverId, rig: &Arc<Rig>, cost: u64) -> Result<(), BuildRefusal> {
        let body = self.body(builder);
        body.check_building(cost)?;
        let ahead = body.facing * ((body.rig.chassis.size.x + rig.chassis.size.x) / 2.0 + BUILDING_GAP);
        let position = body.position + ahead.extend(body.ground.unwrap_or_default().dot(ahead));
        let mut is_clear = self.terrain.is_clear(position, Vec2::ZERO, rig.radius, rig.chassis.size.z)
            && self
                .terrain
                .first_hit(
                    body.centre(),
                    position - body.position + (body.facing * rig.chassis.size.x / 2.0).extend(0.0),
                )
                .is_none();
        self.rovers_near(position + Vec3::Z * 0.2, rig.radius, |other, _, _| is_clear &= other == builder);
        // Those started in this same tick are not in the index yet.
        is_clear &= self.bodies[self.indexed..]
            .iter()
            .all(|other| other.position.distance(position) > other.rig.radius + rig.radius);
        if !is_clear {
            return Err(BuildRefusal::Blocked);
        }
        let worth = cost as u32;
        let placement = Placement { position, heading: body.heading() };
        let started = Body { health: 1.0, worth, unhealed: Some(0), ..Body::new(rig.clone(), body.team, placement) };
        self.set_cargo(builder, body.cargo - worth);
        self.insert_body(started);
        Ok(())
    }
}
