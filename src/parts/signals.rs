//! Hardware by which rovers notice each other.

use super::contacts::ContactListPins;

use super::{Blueprint, Definition};
use crate::catalog::{Glow, Unit};
use crate::world::Noise;

pub const BEHAVIOURS: &[Definition] =
    &[("speaker", speaker), ("microphone", microphone), ("radar_detector", radar_detector), ("lights", lights)];

fn speaker(part: &mut Blueprint) {
    let loudest = part.stat("range", Unit::Metres, [0.1, 200.0]);
    let play = part.trigger("play", "Make a noise, which microphones hear in the next tick.");
    part.essential(play);
    let reach = part.limited("reach", Unit::Metres, [0.0, loudest], loudest, "How far it carries.");
    let tone = part.limited("tone", Unit::None, [0.0, 24.0], 0.0, "Its pitch in semitones, which listeners can tell.");
    part.reacts(move |io, context| {
        if play.written(io) {
            let noise =
                Noise { rover: context.id, position: context.body.centre(), reach: reach.get(io), tone: tone.get(io) };
            context.commands.orders.noises.push(noise);
        }
    });
}

fn microphone(part: &mut Blueprint) {
    let list_pins = ContactListPins::declare(part);
    let tone = part.reading("tone", Unit::None, "Of the nearest noise.");
    part.senses(move |io, context| {
        let mut nearest = None;
        let heard = &mut context.commands.found_contacts;
        context.world.listen(context.id, |contact, noise| {
            nearest =
                nearest.filter(|(distance, _)| *distance <= contact.distance).or(Some((contact.distance, noise.tone)));
            heard.push(contact);
        });
        list_pins.fire_unsorted(io, heard);
        if let Some((_, pitch)) = nearest {
            tone.number(io, pitch);
        }
    });
}

fn radar_detector(part: &mut Blueprint) {
    part.hardware_mut().detects_radar = true;
    let list_pins = ContactListPins::declare(part);
    part.senses(move |io, context| {
        context.commands.found_contacts.extend(context.world.watchers(context.id));
        list_pins.fire_unsorted(io, &mut context.commands.found_contacts);
    });
}

fn lights(part: &mut Blueprint) {
    part.hardware_mut().glow = Some(Glow::Lamp);
    let on = part.flag("on", false, "Whether it shines.");
    let hue = part.measure("hue", Unit::Degrees, 0.0, "Its colour: 0 is red, 120 green and 240 blue.");
    part.essential(on.0);
    part.acts(move |io, context| {
        let pose = context.pose();
        pose.power = f32::from(on.get(io));
        pose.twirl = hue.degrees(io);
    });
}
