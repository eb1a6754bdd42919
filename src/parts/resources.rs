//! Hardware for gathering, carrying, healing and building.

use glam::Vec3;

use super::contacts::Sightings;
use super::host::Fitted;
use super::{Blueprint, BuildOrder, Definition};
use crate::base::{ContactKind, LootKind, TICK_SECONDS, Type};
use crate::catalog::Unit;
use crate::world::{Beam, Handling, Heal, Progress};

pub const BEHAVIOURS: &[Definition] = &[
    ("loot_sensor", loot_sensor),
    ("filter_loot", filter_loot),
    ("accumulator", accumulator),
    ("loot_carrier", loot_carrier),
    ("heal_other", heal_other),
    ("self_healer", self_healer),
    ("constructor", constructor),
];

fn loot_sensor(part: &mut Blueprint) {
    let range = super::sensors::range_input(part);
    let sightings = Sightings::declare(part);
    part.senses(move |io, fitted| {
        let beam = Beam::all_round(range.get(io));
        let seen = fitted.world.scan(fitted.id, &beam, &mut fitted.commands.scanner);
        let list = io.new_contacts(seen.filter(|contact| matches!(contact.kind, ContactKind::Loot(_))));
        sightings.fire(io, list);
    });
}

fn filter_loot(part: &mut Blueprint) {
    let input = part.input("in", Type::Contacts, "The contacts to filter, from a radar or a loot sensor.");
    part.essential(input);
    let switches = LootKind::ALL
        .map(|kind| part.flag(kind.name(), kind == LootKind::Resources, "Whether to keep loot of this type."));
    let sightings = Sightings::declare(part);
    part.instant(move |io| {
        let keep = switches.map(|switch| switch.get(io));
        let kept = io.filter_contacts(
            input.word(io),
            |contact| matches!(contact.kind, ContactKind::Loot(kind) if keep[kind as usize]),
        );
        sightings.fire(io, kept);
    });
}

fn accumulator(part: &mut Blueprint) {
    part.physical().capacity = part.stat("capacity", Unit::None, [1.0, 1e6]) as u32;
    let load = part.trigger("load", "Take on the resources under or beside the rover, as many as fit. The rest stay.");
    part.essential(load);
    let stored = part.reading("stored", Unit::None, "The units in all the rover's accumulators, every tick.");
    let full = part.output("full", Type::Bool, "Whether no more fit, every tick.");
    part.senses(move |io, Fitted { body, .. }| {
        stored.number(io, body.cargo);
        full.flag(io, body.cargo >= body.rig.capacity);
    });
    part.reacts(move |_, fitted| fitted.commands.orders.handling.push((fitted.id, Handling::Load)));
}

fn loot_carrier(part: &mut Blueprint) {
    let grab = part.trigger("grab", "Pick up the nearest ball, flag or crate that is under or beside the rover.");
    let drop = part.trigger("drop", "Put it down. This wins over `grab`.");
    part.essential(grab);
    let carrying = part.output("carrying", Type::Bool, "Whether the rover carries something, every tick.");
    let kind = part.output("kind", Type::Text, "What, while it does.");
    let edges = part.edges(("grabbed", "It has picked something up."), ("dropped", "It has put something down."));
    part.senses(move |io, Fitted { body, .. }| {
        carrying.flag(io, body.carrying.is_some());
        edges.update(io, body.carrying.is_some());
        body.carrying.into_iter().for_each(|loot| kind.text(io, loot.name()));
    });
    part.reacts(move |io, fitted| {
        fitted
            .commands
            .orders
            .handling
            .push((fitted.id, if drop.written(io) { Handling::Drop } else { Handling::Grab }))
    });
}

fn heal_other(part: &mut Blueprint) {
    let range = part.stat("range", Unit::Metres, [0.1, 10.0]);
    let amount = part.stat("rate", Unit::PerSecond, [0.0, 1e5]) * TICK_SECONDS;
    let on = part.flag("on", false, "Whether to heal every rover in reach of its facing, friend or foe.");
    part.essential(on.0);
    let healing = part.output("healing", Type::Bool, "Whether it healed anyone in the last tick.");
    let did_heal = part.cell();
    part.senses(move |io, _| healing.flag(io, did_heal.get(io) != 0.0));
    part.acts(move |io, fitted| {
        let before = fitted.commands.orders.heals.len();
        if on.get(io) {
            let (body, origin, direction) = (fitted.body, fitted.mount().position, fitted.basis().x_axis);
            let from = body.to_world(origin);
            let focus: Vec3 =
                body.to_world(origin + direction * (body.rig.distance_to_hull(origin, direction) + range / 2.0));
            fitted.world.rovers_near(focus, range / 2.0, |target, other, _| {
                if target != fitted.id
                    && other.health < other.rig.health
                    && fitted.world.terrain().first_block(from, other.centre() - from).is_none()
                {
                    fitted.commands.orders.heals.push(Heal { target, amount, from: Some(from) });
                }
            });
        }
        did_heal.set(io, fitted.commands.orders.heals.len() > before);
    });
}

fn self_healer(part: &mut Blueprint) {
    let amount = part.stat("rate", Unit::PerSecond, [0.0, 1e5]) * TICK_SECONDS;
    let on = part.flag("on", true, "Whether it works.");
    part.acts(move |io, fitted| {
        if on.get(io) && fitted.body.health < fitted.body.rig.health {
            fitted.commands.orders.heals.push(Heal { target: fitted.id, amount, from: None });
        }
    });
}

fn constructor(part: &mut Blueprint) {
    let design = part.input("design", Type::Text, "One of the team's designs, by its file's name or its own.");
    let build = part.trigger("build", "Start it in front of the rover. While one is unfinished, this is dropped.");
    part.essential(design);
    part.essential(build);
    let cost = part.reading("cost", Unit::None, "The resources that `design` takes, in every tick that it names one.");
    let ready = part.output(
        "ready",
        Type::Bool,
        "Whether the rover is at rest, has enough, and has nothing unfinished. Every tick.",
    );
    let news = [
        (Progress::Started, "started", "It stands there at 1 health, with all systems off. Heal it."),
        (Progress::Finished, "finished", "It has been healed to full, and has started."),
        (Progress::Failed, "failed", "It could not be started, or it has collapsed."),
    ];
    let news = news.map(|(progress, name, help)| (progress, part.output(name, Type::Trigger, help)));
    news.iter().for_each(|(_, output)| part.caused_by(*output, build));
    let busy = part.cell();
    part.senses(move |io, fitted| {
        for (progress, output) in
            news.into_iter().filter(|(progress, _)| fitted.gear.news.contains(&(fitted.site.mount, *progress)))
        {
            output.event_if(io, true);
            busy.set(io, progress == Progress::Started);
        }
        let price = fitted.yard.design(fitted.body.team, design.text(io)).map(|(_, price)| price);
        price.into_iter().for_each(|price| cost.number(io, price as f64));
        ready.flag(io, busy.get(io) == 0.0 && price.is_some_and(|price| fitted.body.check_building(price).is_ok()));
    });
    part.reacts(move |io, fitted| {
        if build.written(io) && busy.get(io) == 0.0 {
            let design = fitted.yard.design(fitted.body.team, design.text(io)).map(|(design, _)| design);
            fitted.commands.builds.push(BuildOrder { builder: fitted.id, mount: fitted.site.mount, design });
        }
    });
}
