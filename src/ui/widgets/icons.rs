//! Line drawings on a 16 by 16 grid, and the shapes that tell types apart.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use crate::base::Type;
use crate::ui::theme;

/// Strokes are parted by `;`. `l` is a line through points, `o` an outline and `f` a filled convex shape.
/// `c` is a circle and `d` a disc, as x, y and radius; `a` is an arc, with two angles more.
const DRAWINGS: &[(&str, &str)] = &[
    ("engine", "o 3 6 11 6 13 8 13 13 5 13 3 11; l 7 6 7 3; l 4 3 10 3; l 1 7 1 11; l 13 10 15 10"),
    ("steering", "c 8 8 6.5; d 8 8 1.7; l 1.5 8 14.5 8; l 8 8 8 14.5"),
    ("treads", "a 5 8 4 90 270; a 11 8 4 -90 90; l 5 4 11 4; l 5 12 11 12; d 5 8 1.5; d 11 8 1.5"),
    ("brake", "c 8 8 4.2; d 8 8 1.3; a 8 8 7 135 225; a 8 8 7 -45 45"),
    ("thruster", "o 6 2 10 2 12 9 4 9; l 5.5 11 5 13.5; l 8 11 8 15; l 10.5 11 11 13.5"),
    ("spin_thruster", "a 8 8 6 -60 230; f 9 1 14.5 2.5 10.5 6.5; d 8 8 2"),
    ("radar", "d 3 13 1.7; a 3 13 5 -90 0; a 3 13 8.2 -90 0; a 3 13 11.4 -90 0"),
    ("rotating_radar", "c 8 8 6.5; f 8 8 10 2 14 5.5; d 5 10.5 1.1"),
    ("sonar", "f 1 5 5 8 1 11; l 6.5 8 8.5 8; l 10 8 12 8; l 14.5 2 14.5 14"),
    ("filter_iff", "o 1.5 2 14.5 2 9.5 8.5 9.5 14 6.5 12.5 6.5 8.5; d 8 4.8 1.3"),
    ("filter", "o 1.5 2 14.5 2 9.5 8.5 9.5 14 6.5 12.5 6.5 8.5"),
    ("bump_sensor", "l 14 1.5 14 14.5; o 1.5 5 8 5 8 11 1.5 11; l 10 5 12 3; l 10 8 12 8; l 10 11 12 13"),
    ("position_sensor", "a 8 6 4.6 150 390; l 4 8.3 8 15 12 8.3; d 8 6 1.6"),
    ("speed_sensor", "a 8 10 6.5 160 380; l 8 10 11.5 5.5; d 8 10 1.5"),
    ("health_sensor", "l 1 9 4.5 9 6.5 3 9.5 13.5 11.5 9 15 9"),
    ("laser", "f 1 6 6 6 6 10 1 10; l 6 8 15 8; l 12 5.5 14 3; l 12 10.5 14 13; l 10 5 10 3; l 10 11 10 13"),
    (
        "gun",
        "l 1 4 6 4; l 8 4 10 4; l 3 8 8 8; l 10 8 12 8; l 1 12 6 12; l 8 12 10 12; d 13 4 1.2; d 14.5 8 1.2; d 13 12 1.2",
    ),
    (
        "rocket_launcher",
        "o 14.5 1.5 13.5 6 7.5 12 4 8.5 10 2.5; l 4 8.5 1.5 8 5 5.5 7 5.5; l 7.5 12 8 14.5 10.5 11 10.5 9; l 4 12 2 14",
    ),
    ("mine_layer", "d 8 8 4.2; l 8 1 8 15; l 1 8 15 8; l 3 3 13 13; l 13 3 3 13"),
    ("torch", "o 8 1 12.5 8 12.5 12 10 15 6 15 3.5 12 3.5 9 6 5.5 7 7.5; d 8 12 1.5"),
    ("turret", "a 7 12 5 180 360; l 1 12 13 12; l 1 14.5 13 14.5; l 9 7.5 15 3"),
    ("armour", "o 8 1.5 14 3.5 13.5 9.5 8 15 2.5 9.5 2 3.5; l 8 1.5 8 15"),
    ("deadweight", "f 4.5 6 11.5 6 14 14.5 2 14.5; c 8 3.8 2"),
    (
        "rotor",
        "l 1 3.5 15 3.5; l 8 3.5 8 6.5; o 4.5 6.5 10.5 6.5 12.5 9.5 11 11.5 4.5 11.5; l 3 14.5 13 14.5; l 1 8 4.5 8.5",
    ),
    ("level", "o 1 5 15 5 15 11 1 11; d 8 8 1.7; l 5 5 5 11; l 11 5 11 11"),
    ("altitude_sensor", "l 2 14.5 14 14.5; l 8 12 8 2; l 4.5 5.5 8 2 11.5 5.5"),
    ("spin_sensor", "c 8 8 6.5; o 1.5 8 5 6 11 6 14.5 8 11 10 5 10; l 8 1.5 8 14.5"),
    ("compass", "c 8 8 6.5; f 11.5 4.5 9.3 9.3 6.7 6.7; l 6.7 6.7 4.5 11.5 9.3 9.3"),
    ("track_sensor", "l 2 15 5.5 1; l 14 15 10.5 1; l 8 2 8 4.5; l 8 7 8 9.5; l 8 12 8 15"),
    ("waypoint_sensor", "l 6 13 6 1.5; f 6 1.5 14 4.5 6 7.5; o 1.5 13 6 11.3 10.5 13 6 14.7"),
    ("navigator", "d 2.5 13.5 1.7; l 2.5 13.5 2.5 3 13.5 3 13.5 11; l 11 9 13.5 12 16 9; l 8 7 8 15"),
    ("pressure_map", "d 5.5 10.5 1.6; c 5.5 10.5 4.4; a 5.5 10.5 7.4 -95 5; l 11.5 1.5 14.5 4.5; l 14.5 1.5 11.5 4.5"),
    ("timed_rocket_launcher", "o 14.5 1.5 13.8 5 9.5 9.3 6.7 6.5 11 2.2; c 5 11 4; l 5 8.8 5 11 6.6 12"),
    (
        "net_socket",
        "l 2 3 14 3 14 11 11 11 11 13.5 5 13.5 5 11 2 11 2 3; l 5.5 3 5.5 6.5; l 8 3 8 6.5; l 10.5 3 10.5 6.5",
    ),
    ("radio", "l 8 6 8 15; d 8 6 1.6; a 8 6 4.2 140 220; a 8 6 4.2 -40 40; a 8 6 7 140 220; a 8 6 7 -40 40"),
    ("speaker", "o 1.5 6 4.5 6 8.5 2.5 8.5 13.5 4.5 10 1.5 10; a 8.5 8 3.3 -45 45; a 8.5 8 6.2 -45 45"),
    ("microphone", "o 6 2.5 8 1.3 10 2.5 10 8 8 9.3 6 8; a 8 7.5 4.6 0 180; l 8 12 8 15; l 5 15 11 15"),
    ("radar_detector", "d 8 8 1.7; a 0 8 4 -45 45; a 16 8 4 135 225; a 8 0 4 45 135; a 8 16 4 225 315"),
    (
        "lights",
        "c 8 8 3.2; l 8 0.8 8 2.8; l 8 13.2 8 15.2; l 0.8 8 2.8 8; l 13.2 8 15.2 8; l 3 3 4.3 4.3; l 11.7 11.7 13 13; l 13 3 11.7 4.3; l 4.3 11.7 3 13",
    ),
    ("loot_sensor", "c 6.5 6.5 5; l 10.2 10.2 15 15; f 6.5 3.8 9 6.5 6.5 9.2 4 6.5"),
    ("filter_loot", "o 1.5 2 14.5 2 9.5 8.5 9.5 14 6.5 12.5 6.5 8.5; f 8 3 10 5 8 7 6 5"),
    ("accumulator", "l 2 4 2 14.5 14 14.5 14 4; f 4 9 12 9 12 12.5 4 12.5; f 8 1.5 10.3 4.2 8 7 5.7 4.2"),
    ("loot_carrier", "l 8 1 8 5; l 4.5 14 2 9.5 5 5 11 5 14 9.5 11.5 14; d 8 11 2.3"),
    ("heal_other", "l 1 8 6 8; l 11 4 11 12; l 7.5 8 15 8; l 3.5 5.5 6 8 3.5 10.5"),
    ("self_healer", "c 8 8 6.5; l 8 4.5 8 11.5; l 4.5 8 11.5 8"),
    (
        "constructor",
        "l 4 15 4 2; l 1.5 4 14.5 4; l 4 2 12 4; l 12 4 12 8; o 9.5 8 14.5 8 14.5 12 9.5 12; l 1.5 15 7 15",
    ),
    (
        "chip",
        "o 4.5 2 11.5 2 11.5 14 4.5 14; l 1.5 5 4.5 5; l 1.5 8 4.5 8; l 1.5 11 4.5 11; l 11.5 5 14.5 5; l 11.5 8 14.5 8; l 11.5 11 14.5 11",
    ),
    ("plug", "o 4 5.5 12 5.5 12 9 9.5 11.5 6.5 11.5 4 9; l 6 1.5 6 5.5; l 10 1.5 10 5.5; l 8 11.5 8 15"),
    ("dice", "o 2 2 14 2 14 14 2 14; d 5 5 1.2; d 8 8 1.2; d 11 11 1.2"),
    ("clock", "c 8 8 6.5; l 8 4 8 8 11 10"),
    ("timer", "o 3.5 1.5 12.5 1.5 8 8; o 3.5 14.5 12.5 14.5 8 8"),
    ("fan", "d 3 8 1.7; l 3 8 14 3; l 3 8 14 8; l 3 8 14 13"),
    ("switch", "l 1 11 4 11 11 5; l 12 11 15 11; d 4 11 1.5; d 12 11 1.5"),
    ("mode", "d 8 3.5 2.4; c 3.5 12 2.2; c 12.5 12 2.2; l 6.5 6 4.7 9.7; l 9.5 6 11.3 9.7; l 6 12 10 12"),
    ("hold", "l 2 8 2 14 14 14 14 8; l 8 1.5 8 10; l 5 7 8 10 11 7"),
    ("key", "o 2 2 14 2 14 14 2 14; f 8 4.5 11.5 10.5 4.5 10.5"),
    ("aim", "c 8 8 5; l 8 1 8 5; l 8 11 8 15; l 1 8 5 8; l 11 8 15 8"),
    ("wave", "l 1 11 3 11 5 10 7 7 9 5 11 4.3 15 4"),
    ("clamp", "l 1 12 5 12 11 4 15 4"),
    ("flag", "l 3 15 3 1.5; f 3 2 14 5.5 3 9"),
    (
        "trophy",
        "o 4 2 12 2 11 8 8 10 5 8; l 8 10 8 14; l 5 14 11 14; l 4 3.5 1.5 3.5 2 6 4.5 7; l 12 3.5 14.5 3.5 14 6 11.5 7",
    ),
    ("medal", "d 8 10.5 4.6; l 4 1 7 6; l 12 1 9 6"),
    ("ladder", "l 4 1 4 15; l 12 1 12 15; l 4 4 12 4; l 4 8 12 8; l 4 12 12 12"),
    ("play", "f 4 2 14 8 4 14"),
    ("pause", "f 3.5 2.5 6.5 2.5 6.5 13.5 3.5 13.5; f 9.5 2.5 12.5 2.5 12.5 13.5 9.5 13.5"),
    ("step", "f 2.5 3 10 8 2.5 13; l 12.5 3 12.5 13"),
    ("step_back", "f 13.5 3 13.5 13 6 8; l 3.5 3 3.5 13"),
    ("why", "a 8 5 3.3 170 400; l 10.5 7.1 8 9 8 10.8; d 8 14 1.1"),
    ("lock", "f 3 7.5 13 7.5 13 14.5 3 14.5; a 8 5.5 3.2 180 360; l 4.8 5.5 4.8 8; l 11.2 5.5 11.2 8"),
    ("film", "o 1.5 2.5 14.5 2.5 14.5 13.5 1.5 13.5; f 6 5 11 8 6 11"),
    ("zone", "l 2 6 2 2 6 2; l 10 2 14 2 14 6; l 14 10 14 14 10 14; l 6 14 2 14 2 10; d 8 8 2"),
    ("door", "o 4 1.5 12 1.5 12 14.5 4 14.5; d 9.7 8.5 1"),
    (
        "gear",
        "c 8 8 4.4; d 8 8 1.5; l 8 1 8 3.5; l 8 12.5 8 15; l 1.9 4.5 4.1 5.8; l 11.9 10.2 14.1 11.5; l 1.9 11.5 4.1 10.2; l 11.9 5.8 14.1 4.5",
    ),
    ("restart", "a 8 8.5 5.5 -130 170; f 1.5 1.5 7 6 1.5 7"),
    ("undo", "l 6 2.5 2 6.5 6 10.5; l 2 6.5 10 6.5; a 10 10 3.5 -90 90; l 10 13.5 7.5 13.5"),
    ("redo", "l 10 2.5 14 6.5 10 10.5; l 14 6.5 6 6.5; a 6 10 3.5 90 270; l 6 13.5 8.5 13.5"),
    ("save", "o 2 2 11.5 2 14 4.5 14 14 2 14; l 5 2 5 6 10 6 10 2; l 5 14 5 9.5 11 9.5 11 14"),
    ("add", "l 8 2.5 8 13.5; l 2.5 8 13.5 8"),
    ("close", "l 3.5 3.5 12.5 12.5; l 12.5 3.5 3.5 12.5"),
    ("tick", "l 2.5 8.5 6.5 12.5 13.5 3.5"),
    ("up", "l 3.5 10.5 8 5.5 12.5 10.5"),
    ("down", "l 3.5 5.5 8 10.5 12.5 5.5"),
    ("delete", "l 2 4 14 4; l 6 4 6 2 10 2 10 4; l 3.5 4 4.5 14.5 11.5 14.5 12.5 4; l 8 7 8 12"),
    ("share", "l 2.5 9 2.5 14 13.5 14 13.5 9; l 8 10.5 8 2; l 4.5 5.5 8 2 11.5 5.5"),
    ("compare", "l 8 1.5 8 8.5; l 4.5 5 11.5 5; l 4.5 13 11.5 13"),
    ("copy", "o 5.5 5.5 14 5.5 14 14 5.5 14; l 2 11 2 2 11 2"),
    ("fit", "l 2 6 2 2 6 2; l 10 2 14 2 14 6; l 14 10 14 14 10 14; l 6 14 2 14 2 10"),
    (
        "tidy",
        "o 1.5 6 5.5 6 5.5 10 1.5 10; o 10.5 1.5 14.5 1.5 14.5 5.5 10.5 5.5; o 10.5 10.5 14.5 10.5 14.5 14.5 10.5 14.5; l 10.5 3.5 5.5 8 10.5 12.5",
    ),
    ("prune", "c 4 12.5 2.2; c 12 12.5 2.2; l 5.3 10.7 12 1.5; l 10.7 10.7 4 1.5"),
    ("wrench", "l 2.5 13.5 8.5 7.5; a 11 5 3.6 -15 285"),
    ("wire", "d 2.5 12 1.9; d 13.5 4 1.9; l 2.5 12 6 12 7.5 10.5 8.5 5.5 10 4 13.5 4"),
    ("rover", "o 2 7 14 7 14 10.5 2 10.5; d 4.5 12 2.1; d 11.5 12 2.1; l 6 7 6 4 13 4"),
    ("grid", "o 2 2 14 2 14 14 2 14; l 2 8 14 8; l 8 2 8 14; f 8 2 14 2 14 8 8 8"),
    ("hill", "o 1 13.5 6 3.5 9.5 10 11.5 7 15 13.5"),
    ("raise", "l 1 14 4 13 8 9 12 13 15 14; l 8 6.5 8 1.5; l 5.5 4 8 1.5 10.5 4"),
    ("lower", "l 1 9.5 4 10.5 8 14.5 12 10.5 15 9.5; l 8 2 8 9; l 5.5 6.5 8 9 10.5 6.5"),
    ("brush", "l 14 2 7.5 8.5; f 5.5 8 8 10.5 6 13.5 1.5 14.5 2.5 10"),
    ("eraser", "o 9.5 2 14.5 7 8 13.5 4.5 13.5 1.5 10; l 5.5 6 10.5 11"),
    ("pointer", "o 3.5 1.5 13 9.5 8 10 5 14.5"),
    ("room", "l 6 14 2 14 2 2 14 2 14 14 10 14"),
    ("wall", "o 1.5 3 14.5 3 14.5 13 1.5 13; l 1.5 8 14.5 8; l 8 3 8 8; l 5 8 5 13; l 11 8 11 13"),
    ("kerb", "o 1.5 9.5 14.5 9.5 14.5 13 1.5 13; f 6 9.5 10 9.5 10 13 6 13"),
    ("platform", "l 1 13.5 3.5 13.5 3.5 7 12.5 7 12.5 13.5 15 13.5"),
    ("ramp", "o 1.5 13 14.5 5 14.5 13"),
    ("block", "o 8 1.5 14 4.5 14 11.5 8 14.5 2 11.5 2 4.5; l 2 4.5 8 7.5 14 4.5; l 8 7.5 8 14.5"),
    ("pillar", "o 5.5 1.5 10.5 1.5 10.5 14.5 5.5 14.5"),
    ("bridge", "o 1.5 4.5 14.5 4.5 14.5 7.5 1.5 7.5; l 3.5 10 3.5 14; l 12.5 10 12.5 14"),
    ("swatch", "f 2 2 14 2 14 14 2 14"),
    ("import", "l 2 10 2 14 14 14 14 10; l 8 1.5 8 10.5; l 5 7.5 8 10.5 11 7.5"),
    ("export", "l 2 10 2 14 14 14 14 10; l 8 1.5 8 10.5; l 5 4.5 8 1.5 11 4.5"),
    ("warning", "o 8 1.5 15 14 1 14; l 8 6 8 10; d 8 12 0.9"),
    ("error", "c 8 8 6.5; l 5.5 5.5 10.5 10.5; l 10.5 5.5 5.5 10.5"),
];

/// Paints the drawing called `name`. With no such drawing, the name itself is the icon.
pub fn paint(painter: &Painter, rect: Rect, name: &str, colour: Color32) {
    let Some((_, drawing)) = DRAWINGS.iter().find(|(known, _)| *known == name) else {
        let size = rect.height() * (1.9 / name.chars().count() as f32).min(0.95);
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            name,
            FontId::monospace((size * 2.0).round().max(2.0) / 2.0),
            colour,
        );
        return;
    };
    let scale = rect.height() / 16.0;
    let stroke = Stroke::new((1.4 * scale).clamp(1.0, 3.0), colour);
    let point = |x: f32, y: f32| rect.center() + vec2(x - 8.0, y - 8.0) * scale;
    for mut words in drawing.split(';').map(str::split_whitespace) {
        let kind = words.next();
        let numbers: Vec<f32> = words.filter_map(|word| word.parse().ok()).collect();
        let points = || numbers.chunks_exact(2).map(|pair| point(pair[0], pair[1])).collect();
        painter.add(match (kind, &numbers[..]) {
            (Some("c"), &[x, y, radius]) => Shape::circle_stroke(point(x, y), radius * scale, stroke),
            (Some("d"), &[x, y, radius]) => Shape::circle_filled(point(x, y), radius * scale, colour),
            (Some("a"), &[x, y, radius, from, to]) => {
                let on_arc = |step: u8| {
                    point(x, y)
                        + Vec2::angled((from + (to - from) * f32::from(step) / 12.0).to_radians()) * radius * scale
                };
                Shape::line((0..=12).map(on_arc).collect(), stroke)
            }
            (Some("f"), _) => Shape::convex_polygon(points(), colour, Stroke::NONE),
            (Some("o"), _) => Shape::closed_line(points(), stroke),
            _ => Shape::line(points(), stroke),
        });
    }
}

/// A pin. Its shape tells its type as well as its colour does, and it is hollow until wired.
pub fn pin(painter: &Painter, at: Pos2, radius: f32, ty: Type, wired: bool) {
    let stroke = Stroke::new((radius * 0.32).max(1.0), theme::of_type(ty));
    let fill = if wired { stroke.color } else { theme::VOID };
    let polygon = |corners: &[(f32, f32)]| {
        Shape::convex_polygon(corners.iter().map(|&(x, y)| at + vec2(x, y) * radius).collect(), fill, stroke)
    };
    match ty {
        Type::Number => painter.circle(at, radius * 0.9, fill, stroke),
        Type::Bool => painter.add(polygon(&[(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)])),
        Type::Trigger => painter.add(polygon(&[(-0.75, -0.95), (1.0, 0.0), (-0.75, 0.95)])),
        Type::Text => painter.add(polygon(&[(0.0, -1.05), (1.05, 0.0), (0.0, 1.05), (-1.05, 0.0)])),
        Type::Contacts => {
            painter.add(polygon(&[(-0.55, -0.95), (0.55, -0.95), (1.1, 0.0), (0.55, 0.95), (-0.55, 0.95), (-1.1, 0.0)]))
        }
        Type::Any => painter.add(polygon(&[(-0.5, -1.1), (0.5, -1.1), (0.5, 1.1), (-0.5, 1.1)])),
    };
}
