//! An arena from above: the picture on a scenario's card, and the minimap.

use egui::{Color32, Mesh, Painter, Pos2, Rect, Stroke, StrokeKind, vec2};
use glam::Vec2;

use crate::design::{Feature, Zone};
use crate::ui::theme;
use crate::world::{BlockStyle, Ground, Prism, Terrain};

const GROUND_STEPS: u32 = 32;

/// Paints the arena as large as fits in `rect`, with a dot for each of `marks`, and any closing ring at that radius.
pub fn paint(
    painter: &Painter,
    rect: Rect,
    terrain: &Terrain,
    zones: &[Zone],
    ring: Option<f32>,
    marks: impl Iterator<Item = (Vec2, Color32)>,
) {
    let half = terrain.half_size();
    let scale = (rect.width() / half.x).min(rect.height() / half.y) / 2.0;
    let place = |at: Vec2| -> Pos2 { rect.center() + vec2(at.x, -at.y) * scale };
    let rim = Stroke::new(1.5, theme::mix(theme::VOID, theme::ACCENT, 0.6));
    painter.rect(Rect::from_two_pos(place(-half), place(half)), 2.0, theme::VOID, rim, StrokeKind::Middle);
    let mut mesh = terrain.ground().map(|ground| relief(ground, half, place)).unwrap_or_default();
    let dimmed = |colour: Color32, share| theme::mix(theme::VOID, colour, share);
    let colour = |block: &Prism, BlockStyle { feature, colour }: BlockStyle| match (feature, colour.map(theme::of_rgb))
    {
        _ if block.slope != 0.0 => dimmed(theme::WARNING, 0.55),
        (Some(Feature::Floor), colour) => dimmed(colour.unwrap_or(theme::FAINT), 0.3),
        _ => theme::FAINT,
    };
    let (floors, walls): (Vec<_>, Vec<_>) =
        terrain.scenery().partition(|(_, look)| look.feature == Some(Feature::Floor));
    let tracks = terrain.tracks().iter().map(|stretch| (*stretch, dimmed(theme::VALUE, 0.35)));
    let doors = terrain.doors().iter().map(|door| (door.shut, if door.is_locked { theme::ERROR } else { theme::GOOD }));
    let coloured =
        |pieces: Vec<(Prism, BlockStyle)>| pieces.into_iter().map(|(block, look)| (block, colour(&block, look)));
    for (prism, colour) in coloured(floors).chain(tracks).chain(coloured(walls)).chain(doors) {
        // Nothing is thinner than a pixel, or it might fall between two.
        let first = mesh.vertices.len() as u32;
        let visible = Prism { half: prism.half.max(Vec2::splat(0.55 / scale)), ..prism };
        for corner in visible.corners() {
            mesh.colored_vertex(place(corner), colour);
        }
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
    let dot = egui::Vec2::splat((1.3 * scale).clamp(3.0, 6.0).min(1.5 + 400.0 / half.x));
    for (at, colour) in marks {
        mesh.add_colored_rect(Rect::from_center_size(place(at), dot), colour);
    }
    painter.add(mesh);
    for (zone, tint) in zones.iter().filter_map(|zone| Some((zone, zone.colour?))) {
        let area = Rect::from_two_pos(place(zone.at - zone.size / 2.0), place(zone.at + zone.size / 2.0));
        let round = if zone.round { area.size().min_elem() / 2.0 } else { 0.0 };
        painter.rect_stroke(area, round, Stroke::new(1.0, theme::of_rgb(tint.0)), StrokeKind::Inside);
    }
    if let Some(radius) = ring {
        let inside = painter.with_clip_rect(Rect::from_two_pos(place(-half), place(half)));
        inside.circle_stroke(rect.center(), radius * scale, Stroke::new(1.5, theme::ERROR));
    }
}

fn relief(ground: &Ground, half: Vec2, place: impl Fn(Vec2) -> Pos2) -> Mesh {
    let mut mesh = Mesh::default();
    for (row, column) in (0..=GROUND_STEPS).flat_map(|row| (0..=GROUND_STEPS).map(move |column| (row, column))) {
        let at = (Vec2::new(column as f32, row as f32) / GROUND_STEPS as f32 * 2.0 - 1.0) * half;
        let height = ground.under(at).height;
        let land = theme::mix(theme::RAISED, Color32::from_rgb(190, 150, 120), ((height - 0.6) / 2.5).clamp(0.0, 1.0));
        mesh.colored_vertex(place(at), if height < 0.0 { Color32::from_rgb(30, 95, 160) } else { land });
        if row > 0 && column > 0 {
            let last = mesh.vertices.len() as u32 - 1;
            mesh.indices
                .extend([0, 1, GROUND_STEPS + 2, 0, GROUND_STEPS + 2, GROUND_STEPS + 1].map(|back| last - back));
        }
    }
    mesh
}
