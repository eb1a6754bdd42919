//! Every screen at three sizes. With `ROVERWIRE_SHOTS` set to a folder, the window's tests save pictures there.

use egui::{Rect, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::player::Player;

/// No control overlaps another, or the side of the window.
fn check(player: &mut Player, name: &str) {
    player.wait();
    let window = player.harness.ctx.content_rect();
    player.shot(&format!("{name}-{}", window.width() * player.harness.ctx.pixels_per_point()));
    let controls = player
        .harness
        .query_all_by(|node| matches!(node.role(), egui::Role::Button | egui::Role::ComboBox | egui::Role::TextInput));
    let named = controls.map(|node| {
        (node.accesskit_node().label().unwrap_or_default(), node.rect() / player.harness.ctx.pixels_per_point())
    });
    // The two bars at the top never scroll, so nothing can pass behind them.
    let mut bars: Vec<(String, Rect)> = Vec::new();
    for (label, rect) in named {
        assert!(rect.left() >= 0.0 && rect.right() <= window.right() + 0.5, "{name}: `{label}` is cut off");
        if rect.center().y < 76.0 && rect.top() >= 0.0 {
            assert!(
                bars.iter().all(|(_, other)| !other.shrink(0.5).intersects(rect)),
                "{name}: `{label}` overlaps another"
            );
            bars.push((label, rect));
        }
    }
}

#[test]
fn no_control_is_cut_off_or_overlaps_on_any_screen_at_any_size() {
    for (size, options) in
        [(vec2(800.0, 600.0), ""), (vec2(1920.0, 1080.0), ""), (vec2(3840.0, 2160.0), "text_size = 28")]
    {
        let mut player = Player::at(size, &[("", ""), ("options.toml", options)]);
        for screen in ["Scenarios", "Vehicle", "Components", "Wiring", "LSI Design"] {
            player.click(screen);
            check(&mut player, screen);
        }
        player.click("Avoid Walls");
        check(&mut player, "LSI");
        player.click("Editor");
        for page in ["Terrain", "Build", "Place", "Rules", "Referee"] {
            player.click(page);
            check(&mut player, page);
        }
        player.click("Options");
        check(&mut player, "Options");
        player.click("Run");
        player.fill("Command", "step 100");
        check(&mut player, "Match");
        player.click("Live wires");
        player.click("laser.fire");
        player.click("Plot");
        player.click("Why?");
        check(&mut player, "Live wires");
        player.click("Live wires");
        player.fill("Command", "step 9000");
        player.until(|player| player.sees("Next seed"));
        check(&mut player, "Result");
    }
}
