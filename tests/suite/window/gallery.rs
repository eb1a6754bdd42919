//! Every screen at three sizes. With `ROVERWIRE_SHOTS` set to a folder, the window's tests save pictures there.

use std::collections::HashMap;

use egui::{Rect, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::player::Player;

/// Each control's name, its whole rectangle, and the part of that which has not been scrolled out of view.
fn controls<State>(harness: &Harness<State>) -> Vec<(String, Rect, Rect)> {
    let widgets: HashMap<_, _> = harness.ctx.viewport(|viewport| {
        let widgets = viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
        widgets.map(|widget| (widget.id.accesskit_id(), *widget)).collect()
    });
    let roles = [
        Role::Button,
        Role::ComboBox,
        Role::TextInput,
        Role::MultilineTextInput,
        Role::PasswordInput,
        Role::CheckBox,
        Role::SpinButton,
        Role::Slider,
    ];
    let nodes = harness.query_all_by(|node| roles.contains(&node.role()));
    let described = nodes.map(|node| {
        let node = node.accesskit_node();
        let widget = widgets[&node.locate().0];
        (node.label().unwrap_or_default(), widget.rect, widget.interact_rect)
    });
    described.collect()
}

/// Says which controls overlap another, or the side of the window.
fn misplaced<State>(harness: &Harness<State>) -> Vec<String> {
    let window = harness.ctx.content_rect();
    let controls = controls(harness);
    assert!(!controls.is_empty());
    let mut found = Vec::new();
    for (index, (label, whole, visible)) in controls.iter().enumerate() {
        if whole.left() < 0.0 || whole.right() > window.right() + 0.5 {
            found.push(format!("`{label}` is cut off"));
        }
        for (other, _, other_visible) in &controls[..index] {
            if visible.intersect(*other_visible).size().min_elem() > 0.5 {
                found.push(format!("`{label}` overlaps `{other}`"));
            }
        }
    }
    found
}

fn check(player: &mut Player, name: &str) {
    player.wait();
    let width = player.harness.ctx.content_rect().width() * player.harness.ctx.pixels_per_point();
    player.shot(&format!("{name}-{width}"));
    assert_eq!(misplaced(&player.harness), [""; 0], "{name}, {width} wide");
}

#[test]
fn an_overlap_is_found_anywhere_in_the_window() {
    let harness = Harness::builder().with_size(vec2(800.0, 600.0)).build_ui(|ui| {
        for (label, x, y) in
            [("Apart", 20.0, 500.0), ("Under", 300.0, 500.0), ("Over", 340.0, 510.0), ("Wide", 760.0, 300.0)]
        {
            ui.put(Rect::from_min_size(egui::pos2(x, y), vec2(80.0, 24.0)), egui::Button::new(label));
        }
    });
    assert_eq!(misplaced(&harness), ["`Over` overlaps `Under`", "`Wide` is cut off"]);
}

#[test]
fn no_control_is_cut_off_or_overlaps_on_the_ladder() {
    for size in [vec2(800.0, 600.0), vec2(1400.0, 900.0)] {
        let mut player = Player::at(size, &[]);
        check(&mut player, "Duel");
        player.click("Climb the ladder");
        check(&mut player, "Ladder");
        player.click_on("12. ");
        check(&mut player, "Last rival");
        player.click("Back");
        player.click("Campaign");
        check(&mut player, "Pars");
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
