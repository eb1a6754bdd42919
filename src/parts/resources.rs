//! Hardware for gathering, carrying, healing and building.

use glam::Vec3;

use super::contacts::ContactListPins;
use super::host::HardwareContext;
use super::{Blueprint, BuildOrder, Definition};
use crate::base::{ContactKind, LootKind, TICK_SECONDS, Type};
use crate::catalog::Unit;
use crate::world::{Beam, BuildProgress, Heal, LootAction};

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
    let list_pins = ContactListPins::declare(part);
    part.senses(move |io, context| {
        let beam = Beam::all_round(range.get(io));
        let seen = context.world.scan(context.id, &beam, &mut context.commands.scanner);
        let list = io.new_contacts(seen.filter(|contact| matches!(contact.kind, ContactKind::Loot(_))));
        list_pins.fire(io, list);
    });
}

fn filter_loot(part: &mut Blueprint) {
    let input = part.input("in", Type::Contacts, "The contacts to filter, from a radar or a loot sensor.");
    part.essential(input);
    let switches = LootKind::ALL
        .map(|kind| part.flag(kind.name(), kind == LootKind::Resources, "Whether to keep loot of this type."));
    let list_pins = ContactListPins::declare(part);
    part.instant(move |io| {
        let keep = switches.map(|switch| switch.get(io));
        let kept = io.filter_contacts(
            input.word(io),
            |contact| matches!(contact.kind, ContactKind::Loot(kind) if keep[kind as usize]),
        );
        list_pins.fire(io, kept);
    });
}

fn accumulator(part: &mut Blueprint) {
    part.hardware_mut().capacity = part.stat("capacity", Unit::None, [1.0, 1e6]) as u32;
    let load = part.trigger("load", "Take on the resources under or beside the rover, as many as fit. The rest stay.");
    part.essential(load);
    let stored = part.reading("stored", Unit::None, "The units in all the rover's accumulators, every tick.");
    let full = part.output("full", Type::Bool, "Whether no more fit, every tick.");
    part.senses(move |io, HardwareContext { body, .. }| {
        stored.number(io, body.cargo);
        full.flag(io, body.cargo >= body.rig.capacity);
    });
    part.reacts(move |_, context| context.commands.orders.loot_actions.push((context.id, LootAction::Load)));
}

fn loot_carrier(part: &mut Blueprint) {
    let grab = part.trigger("grab", "Pick up the nearest ball, flag or crate that is under or beside the rover.");
    let drop = part.trigger("drop", "Put it down. This wins over `grab`.");
    part.essential(grab);
    let carrying = part.output("carrying", Type::Bool, "Whether the rover carries something, every tick.");
    let kind = part.output("kind", Type::Text, "What, while it does.");
    let edges = part.edges(("grabbed", "It has picked something up."), ("dropped", "It has put something down."));
    part.senses(move |io, HardwareContext { body, .. }| {
        carrying.flag(io, body.carrying.is_some());
        edges.update(io, body.carrying.is_some());
        if let Some(loot) = body.carrying {
            kind.text(io, loot.name());
        }
    });
    part.reacts(move |io, context| {
        context
            .commands
            .orders
            .loot_actions
            .push((context.id, if drop.written(io) { LootAction::Drop } else { LootAction::Grab }))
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
    part.acts(move |io, context| {
        let before = context.commands.orders.heals.len();
        if on.get(io) {
            let body = context.body;
            let origin = context.mount().position;
            let direction = context.basis().x_axis;
            let from = body.to_world(origin);
            let focus: Vec3 =
                body.to_world(origin + direction * (body.rig.distance_to_hull(origin, direction) + range / 2.0));
            context.world.rovers_near(focus, range / 2.0, |target, other, _| {
                if target != context.id
                    && other.health < other.rig.health
                    && context.world.terrain().first_block(from, other.centre() - from).is_none()
                {
                    context.commands.orders.heals.push(Heal { target, amount, from: Some(from) });
                }
            });
        }
        did_heal.set(io, context.commands.orders.heals.len() > before);
    });
}

fn self_healer(part: &mut Blueprint) {
    let amount = part.stat("rate", Unit::PerSecond, [0.0, 1e5]) * TICK_SECONDS;
    let heat = part.optional_stat("heat", Unit::PerSecond, [0.0, 1e5]) * TICK_SECONDS;
    let on = part.flag("on", true, "Whether it works. It rests while the rover's heat is over a half.");
    part.acts(move |io, context| {
        let is_hurt = context.body.health < context.body.rig.health;
        if on.get(io) && is_hurt && context.heat().0 <= 0.5 && context.warm(heat) {
            context.commands.orders.heals.push(Heal { target: context.id, amount, from: None });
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
        (BuildProgress::Started, "started", "It stands there at 1 health, with all systems off. Heal it."),
        (BuildProgress::Finished, "finished", "It has been healed to full, and has started."),
        (BuildProgress::Failed, "failed", "It could not be started, or it has collapsed."),
    ];
    let news = news.map(|(progress, name, help)| (progress, part.output(name, Type::Trigger, help)));
    for (_, output) in &news {
        part.caused_by(*output, build);
    }
    let busy = part.cell();
    part.senses(move |io, context| {
        for (progress, output) in news
            .into_iter()
            .filter(|(progress, _)| context.hardware_state.build_events.contains(&(context.place.mount, *progress)))
        {
            output.event_if(io, true);
            busy.set(io, progress == BuildProgress::Started);
        }
        let price = context.buildable.design(context.body.team, design.text(io)).map(|(_, price)| price);
        if let Some(price) = price {
            cost.number(io, price as f64);
        }
        ready.flag(io, busy.get(io) == 0.0 && price.is_some_and(|price| context.body.check_building(price).is_ok()));
    });
    part.reacts(move |io, context| {
        if build.written(io) && busy.get(io) == 0.0 {
            let design = context.buildable.design(context.body.team, design.text(io)).map(|(design, _)| design);
            context.commands.builds.push(BuildOrder { builder: context.id, mount: context.place.mount, design });
        }
    });
}
