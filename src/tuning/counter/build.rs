//! Makes a rover of a recipe, from stock hardware and stock chips.

use indexmap::IndexSet;

use super::Recipe;
use super::draft::{FrameJob, RoverDraft};
use crate::base::Name;
use crate::catalog::{Catalog, Drive};
use crate::design::{Facing, Scenario};
use crate::game::ScenarioLimits;

/// A beam arrives at once.
const BEAM_SPEED: f32 = 1000.0;
/// Metres kept between a rover and its own rocket's blast.
const BLAST_MARGIN: f32 = 0.7;

fn tenths(number: f32) -> f32 {
    (number * 10.0).round() / 10.0
}

/// What a part of this kind is called.
fn noun(kind: &str) -> &str {
    match kind {
        "machine_gun" => "gun",
        "rocket_launcher" => "rocket",
        "timed_rocket_launcher" => "shell",
        "welding_torch" => "torch",
        other => other,
    }
}

impl Recipe {
    /// The rover's file. `None` if its hardware is barred, or doesn't fit the deck or the budget.
    pub fn design_text(
        &self,
        name: &str,
        catalog: &Catalog,
        rules: &Scenario,
        limits: &ScenarioLimits,
    ) -> Option<String> {
        let mut draft = RoverDraft::new(catalog, catalog.chassis(&self.chassis)?, limits);
        // Hardware that must be in a certain place is mounted first.
        self.add_drive(&mut draft)?;
        self.add_weapons(&mut draft, rules)?;
        self.add_senses(&mut draft)?;
        self.add_fighting(&mut draft, rules)?;
        self.add_searching(&mut draft, rules)?;
        self.add_wall_sensors(&mut draft)?;
        draft.frame(FrameJob::Armour, "Armour");
        for number in 1..=self.healers {
            draft.mount(&format!("healer_{number}"), "self_healer", "", [0.0, 0.0])?;
        }
        let plate = if draft.allows("armour") { "armour" } else { "deadweight" };
        for number in 1..=self.plates {
            let side = if number % 2 == 0 { 0.6 } else { -0.6 };
            if draft.mount(&format!("plate_{number}"), plate, "", [0.0, side]).is_none() {
                break;
            }
        }
        let description = self.description(&draft);
        Some(draft.text(name, &description))
    }

    fn aims_with_hull(&self, draft: &RoverDraft) -> bool {
        !self.has_turret && draft.chassis.drive != Drive::Hover
    }

    fn is_circling(&self, draft: &RoverDraft) -> bool {
        self.circles && !self.aims_with_hull(draft)
    }

    fn watches_heat(&self, rules: &Scenario) -> bool {
        self.minds_heat && rules.heat.is_some() && !self.weapons.is_empty()
    }

    fn add_drive(&self, draft: &mut RoverDraft) -> Option<()> {
        draft.frame(FrameJob::Driving, "Drive on the course that wins");
        match draft.chassis.drive {
            Drive::Treaded => {
                draft.mount("motor", &self.engine, "throttle = 1.0", [-1.0, 0.0])?;
                draft.mount("treads", "treads", "", [-1.0, 1.0])?;
                draft.chip("drive", "steer_to", "gain = 3.0", &[]);
                draft.wire("drive.left", "treads.left");
                draft.wire("drive.right", "treads.right");
            }
            Drive::Wheeled => {
                draft.mount("motor", &self.engine, "", [-1.0, 0.0])?;
                draft.mount("steering", "steering", "", [-1.0, 1.0])?;
                draft.chip("drive", "wheel_drive", "", &[("engine", "motor"), ("steering", "steering")]);
            }
            Drive::Hover => {
                draft.mount("left_jet", "thruster", "", [-1.0, 1.0])?;
                draft.mount("right_jet", "thruster", "", [-1.0, -1.0])?;
                draft.mount_facing("front_jet", "thruster", "", [1.0, 1.0], Facing::Left)?;
                draft.mount_facing("rear_jet", "thruster", "", [-1.0, 0.0], Facing::Left)?;
                draft.mount("spinner", "spin_thruster", "", [-0.5, 1.0])?;
                let links =
                    ["speedo", "left_jet", "right_jet", "front_jet", "rear_jet", "spinner"].map(|own| (own, own));
                draft.chip("drive", "hover_drive", "", &links);
            }
        }
        Some(())
    }

    fn add_weapons(&self, draft: &mut RoverDraft, rules: &Scenario) -> Option<()> {
        let kinds: IndexSet<&Name> = self.weapons.iter().collect();
        let Some(&main) = kinds.first() else { return Some(()) };
        let watches_heat = self.watches_heat(rules);
        draft.frame(
            FrameJob::Firing,
            if watches_heat { "Fire only what will hit, and never overheat" } else { "Aim and fire" },
        );
        if self.has_turret {
            draft.mount("turret", "turret", "", [0.0, 0.0])?;
            let aim = format!("{}_aim", noun(main));
            // The hull turns under the turret, so one tick of that is allowed for.
            draft.formula("steady", "bearing - spin / 30");
            draft.wire(&format!("{aim}.bearing"), "steady.bearing");
            draft.wire("speedo.spin", "steady.spin");
            draft.wire("steady.out", "turret.angle");
            draft.wire(&format!("{aim}.elevation"), "turret.elevation");
        }
        for kind in kinds {
            self.add_weapons_of_kind(draft, kind, rules)?;
        }
        Some(())
    }

    fn add_weapons_of_kind(&self, draft: &mut RoverDraft, kind: &str, rules: &Scenario) -> Option<()> {
        let (aim, cool) = (format!("{}_aim", noun(kind)), format!("{}_cool", noun(kind)));
        let (range, blast) = (draft.stat(kind, "range"), draft.stat(kind, "blast"));
        let rocket_speed = self.rocket_speed.max(draft.stat(kind, "slowest")).min(draft.stat(kind, "fastest"));
        let speed = [rocket_speed, draft.stat(kind, "speed"), BEAM_SPEED].into_iter().find(|&speed| speed > 0.0)?;
        // A range is from the muzzle to the hull, and a contact's distance from middle to middle.
        let reach = tenths(range.min(16.0) + 0.4);
        let mut set = format!("shot_speed = {:?}, miss = {:?}", (speed / self.lead.max(0.1)).round(), self.miss);
        if blast > 0.0 {
            set += &format!(", nearest = {:?}", tenths(blast + BLAST_MARGIN));
        }
        if !self.watches_heat(rules) {
            set += &format!(", reach = {reach:?}");
        }
        draft.chip(&aim, "lead_target", &set, &[]);
        draft.wire("iff.contacts", &format!("{aim}.contacts"));
        if self.has_turret {
            draft.wire("turret.pointing", &format!("{aim}.pointing"));
        }
        if kind == "timed_rocket_launcher" {
            draft.formula("fuse", &format!("distance / {speed}"));
            draft.wire("iff.distance", "fuse.distance");
        }
        for number in 1..=self.weapons.iter().filter(|own| ***own == *kind).count() {
            let name = format!("{}_{number}", noun(kind));
            let set = if blast > 0.0 { format!("speed = {speed:?}") } else { String::new() };
            match self.has_turret {
                true => draft.mount_on_turret(&name, kind, &set)?,
                false => draft.mount(&name, kind, &set, [1.0, 0.0])?,
            }
            draft.wire(&format!("{aim}.fire"), &format!("{name}.fire"));
            if kind == "timed_rocket_launcher" {
                draft.wire("fuse.out", &format!("{name}.timer"));
            }
        }
        if self.watches_heat(rules) {
            let near = if range < 3.0 { reach } else { tenths(reach * self.hot_reach) };
            let set = format!("limit = {:?}, far = {reach:?}, near = {near:?}", self.heat_limit(draft, rules));
            draft.chip(&cool, "keep_cool", &set, &[]);
            draft.wire(&format!("{}_1.heat", noun(kind)), &format!("{cool}.heat"));
            draft.wire(&format!("{cool}.reach"), &format!("{aim}.reach"));
        }
        Some(())
    }

    /// The most heat at which everything can still fire in one tick.
    fn heat_limit(&self, draft: &RoverDraft, rules: &Scenario) -> f32 {
        let mines = f32::from(self.mine_layers) * draft.stat("mine_layer", "heat");
        let volley = mines + self.weapons.iter().map(|kind| draft.stat(kind, "heat")).sum::<f32>();
        let capacity = rules.heat.map_or(1.0, |heat| heat.capacity);
        (((1.0 - volley / capacity) * 100.0).floor().max(6.0) - 1.0) / 100.0
    }

    fn add_senses(&self, draft: &mut RoverDraft) -> Option<()> {
        draft.frame(FrameJob::Looking, "Look all round for the enemy");
        match self.has_short_radar {
            true => draft.mount("radar", "radar_short", "", [-0.3, -0.5])?,
            false => draft.mount("radar", "radar", "width = 360.0", [-0.3, -0.5])?,
        }
        draft.mount("iff", "filter_iff", "", [-0.3, 0.5])?;
        draft.mount("speedo", "speed_sensor", "", [-1.0, -1.0])?;
        draft.wire("radar.contacts", "iff.in");
        Some(())
    }

    fn add_fighting(&self, draft: &mut RoverDraft, rules: &Scenario) -> Option<()> {
        let main = self.weapons.first().map(|kind| noun(kind));
        let aim = main.map_or_else(|| "iff.bearing".to_owned(), |noun| format!("{noun}_aim.bearing"));
        let backs_off = self.watches_heat(rules) && self.hot_range != self.range;
        let (is_hover, is_circling) = (draft.chassis.drive == Drive::Hover, self.is_circling(draft));
        let how = if is_circling { "Circle it" } else { "Face it" };
        let then = if backs_off { format!(", or at {} m while hot", self.hot_range) } else { String::new() };
        draft.frame(FrameJob::Fighting, &format!("{how} at {} m{then}", self.range));
        let range_pin = if is_circling { "circle.radius" } else { "close_in.keep" };
        if is_circling {
            draft.chip("circle", "orbit", &format!("radius = {:?}", self.range), &[]);
            draft.wire("iff.bearing", "circle.bearing");
            draft.wire("iff.distance", "circle.distance");
            draft.wire_with("circle.bearing", "avoid.bearing", "priority = 1");
            if self.jink > 0.0 {
                let set = format!("shortest = {:?}, longest = {:?}", tenths(self.jink * 0.4), self.jink);
                draft.chip("jink", "now_and_then", &set, &[]);
                draft.wire("jink.now", "circle.reverse");
            }
        } else {
            draft.chip("close_in", "keep_distance", &format!("keep = {:?}, slack = 1.0", self.range), &[]);
            draft.wire("iff.distance", "close_in.distance");
            draft.wire_with(&aim, "drive.bearing", "priority = 1");
            draft.wire_with("close_in.speed", "drive.speed", "priority = 1");
        }
        if is_hover {
            draft.wire_with(&aim, "drive.face", "priority = 1");
        }
        if backs_off {
            draft.logic("range", "select", &format!("if_true = {:?}, if_false = {:?}", self.hot_range, self.range));
            draft.wire(&format!("{}_cool.hot", main?), "range.condition");
            // A new range runs its chip, which must not act on an enemy that is out of sight.
            draft.logic("in_sight", "switch", "");
            draft.wire("iff.seen", "in_sight.enabled");
            draft.wire("range.out", "in_sight.in");
            draft.wire("in_sight.out", range_pin);
        }
        if self.dodges {
            draft.mount("shots", "filter_iff", "enemy = false, projectile = true", [0.3, 1.0])?;
            draft.chip("dodge", "dodge", "", &[("radar", "radar"), ("shots", "shots")]);
            overrule(draft, "dodge.bearing", 2);
        }
        if self.mine_layers > 0 {
            draft.frame(FrameJob::Fighting, "Lay mines while on the move and pressed");
            let limit = if self.minds_heat { self.heat_limit(draft, rules) } else { 1.0 };
            draft.formula("lay", &format!("seen && distance < 8 && speed > 1 && heat <= {limit}"));
            for pin in ["iff.seen", "iff.distance", "speedo.speed", "mines_1.heat"] {
                draft.wire(pin, &format!("lay.{}", pin.split_once('.')?.1));
            }
        }
        for number in 1..=self.mine_layers {
            draft.mount(&format!("mines_{number}"), "mine_layer", "", [-1.0, if number == 1 { 0.7 } else { -0.7 }])?;
            draft.wire("lay.is_true", &format!("mines_{number}.fire"));
        }
        Some(())
    }

    fn add_searching(&self, draft: &mut RoverDraft, rules: &Scenario) -> Option<()> {
        let minds_ring = self.minds_ring && rules.ring.is_some();
        let how = if self.navigates { "Go to where it was last seen" } else { "Roam until it shows" };
        draft.frame(FrameJob::Searching, &format!("{how}{}", if minds_ring { ", inside the ring" } else { "" }));
        if self.navigates || minds_ring {
            draft.mount("gps", "position_sensor", "", [0.3, -1.0])?;
        }
        if self.navigates {
            draft.mount("route", "navigator", "", [-0.3, -1.0])?;
            draft.chip("seek", "seek_enemy", "", &[("gps", "gps"), ("route", "route")]);
            draft.wire("iff.bearing", "seek.bearing");
            draft.wire("iff.distance", "seek.distance");
        } else {
            draft.chip("seek", "wander", "", &[]);
        }
        draft.wire("seek.bearing", "avoid.bearing");
        if minds_ring {
            draft.chip("ring", "stay_inside", "", &[("gps", "gps")]);
            draft.wire_with("ring.bearing", "avoid.bearing", "priority = 3");
            if !self.is_circling(draft) {
                overrule(draft, "ring.bearing", 3);
            }
        }
        Some(())
    }

    fn add_wall_sensors(&self, draft: &mut RoverDraft) -> Option<()> {
        draft.frame(FrameJob::Avoiding, "Keep off the walls");
        draft.mount("nose", "sonar", "", [1.0, 0.0])?;
        if draft.chassis.drive == Drive::Hover {
            draft.mount_facing("tail", "sonar", "", [-1.0, 0.0], Facing::Back)?;
            draft.mount_facing("left_eye", "sonar", "", [0.0, 1.0], Facing::Left)?;
            draft.mount_facing("right_eye", "sonar", "", [0.0, -1.0], Facing::Right)?;
            let links = [("front", "nose"), ("back", "tail"), ("left", "left_eye"), ("right", "right_eye")];
            draft.chip("avoid", "keep_off_walls", "range = 2.0", &links);
            draft.wire("avoid.bearing", "drive.face");
            draft.wire_with("avoid.bearing", "drive.speed", "value = 1.0");
        } else {
            draft.mount("left_eye", "sonar", "angle = 25.0", [1.0, 1.0])?;
            draft.mount("right_eye", "sonar", "angle = -25.0", [1.0, -1.0])?;
            let range = if draft.chassis.drive == Drive::Wheeled { "range = 2.5" } else { "range = 1.5" };
            draft.chip(
                "avoid",
                "avoid_walls",
                range,
                &[("left", "left_eye"), ("ahead", "nose"), ("right", "right_eye")],
            );
            draft.wire("avoid.speed", "drive.speed");
        }
        draft.wire("avoid.bearing", "drive.bearing");
        draft.mount("bumper", "bump_sensor", "", [1.0, 0.5])?;
        draft.chip("unstick", "get_unstuck", "", &[("bumper", "bumper"), ("speedo", "speedo")]);
        draft.wire_with("unstick.bearing", "drive.bearing", "priority = 5");
        draft.wire_with("unstick.speed", "drive.speed", "priority = 5");
        Some(())
    }

    fn description(&self, draft: &RoverDraft) -> String {
        let title = |kind: &Name| {
            draft.catalog.component(kind).map_or_else(|| kind.to_string(), |own| own.title.to_lowercase())
        };
        let count = |kind: &Name| self.weapons.iter().filter(|own| *own == kind).count();
        let kinds: IndexSet<&Name> = self.weapons.iter().collect();
        let arms: Vec<_> = kinds.into_iter().map(|kind| format!("{} × {}", count(kind), title(kind))).collect();
        let arms = arms.join(" and ");
        let arms = match (arms.is_empty(), self.has_turret) {
            (true, _) => "no weapon".to_owned(),
            (false, true) => format!("{arms} on a turret"),
            (false, false) => format!("{arms} fixed to its hull"),
        };
        let how = if self.is_circling(draft) { "circles" } else { "faces" };
        format!("It {how} its enemy at {} m, with {arms}.", self.range)
    }
}

/// Has a course that is silent most of the time take the drive over, at full speed.
fn overrule(draft: &mut RoverDraft, bearing: &str, priority: u8) {
    draft.wire_with(bearing, "drive.bearing", &format!("priority = {priority}"));
    draft.wire_with(bearing, "drive.speed", &format!("value = 1.0, priority = {priority}"));
}
