//! The Net Socket's settings: defaults on the Options screen, and overrides on the Vehicle screen.

use egui::{TextEdit, Ui};

use crate::app::{Command, ModelView};
use crate::ui::{theme, widgets};
use crate::workspace::NetSettings;

/// The longest that a host's name can be.
const MOST_CHARACTERS: usize = 253;

pub fn defaults(ui: &mut Ui, settings: &mut NetSettings) {
    form(ui, "Default", settings, &NetSettings::default());
    widgets::note(ui, "The server that Net Sockets call. A team or a vehicle can have its own, on the Vehicle screen.");
}

/// For the chosen line, if its rover has a Net Socket.
pub fn overrides(ui: &mut Ui, model: &mut ModelView) {
    let team = model.current_team();
    let analysis = &model.rover().analysis;
    if !analysis.netlist.has_net_socket() {
        return;
    }
    widgets::section(ui, "Net Socket");
    let mut general = model.options.net.clone();
    if let Some(team) = team {
        let mut own = model.lineup.team_net.get(&team).cloned().unwrap_or_default();
        if card(ui, format!("For the team {team}"), "Team", &mut own, &general) {
            model.commands.send(Command::SetTeamNet(team, Box::new(own.clone())));
        }
        general = own.over(&general);
    }
    let mut own = model.lineup.current_row().net.clone();
    if card(ui, "For this vehicle".to_owned(), "Vehicle", &mut own, &general) {
        model.commands.send(Command::SetRowNet(model.lineup.current(), Box::new(own.clone())));
    }
    let NetSettings { host, port, .. } = own.over(&general);
    let outcome = if host.is_empty() {
        "No host is set here or in Options, so `open` will fail.".to_owned()
    } else {
        format!("{} calls `{host}` on port {}.", analysis.design().name, port.unwrap_or(NetSettings::USUAL_PORT))
    };
    widgets::note(ui, &outcome);
}

/// A [`form`] that can be folded away. Returns whether anything was changed.
fn card(ui: &mut Ui, title: String, scope: &str, own: &mut NetSettings, general: &NetSettings) -> bool {
    let card = theme::card().show(ui, |ui| {
        ui.take_available_width();
        let header = egui::CollapsingHeader::new(title).id_salt(scope).default_open(!own.is_blank());
        header.show_unindented(ui, |ui| form(ui, scope, own, general)).body_returned
    });
    card.inner == Some(true)
}

/// A blank field shows what it takes from `general`. Returns whether anything was changed.
fn form(ui: &mut Ui, scope: &str, own: &mut NetSettings, general: &NetSettings) -> bool {
    let before = own.clone();
    let hint = |text: &str| egui::RichText::new(text).italics().color(theme::FAINT.gamma_multiply(0.6));
    let field = |ui: &mut Ui, label: &str, edit: TextEdit| {
        let edit = edit.desired_width(220.0).char_limit(MOST_CHARACTERS);
        widgets::field(ui, label, |ui| ui.add(edit).accessible_name(format!("{scope} {}", label.to_lowercase())));
    };
    field(ui, "Host", widgets::text_box(&mut own.host).hint_text(hint(&general.host)));
    // A password is for the host that it was typed for.
    if !own.host.trim().eq_ignore_ascii_case(before.host.trim()) {
        own.password.0.clear();
    }
    let mut port = own.port.map(|port| port.to_string()).unwrap_or_default();
    let usual_port = general.port.unwrap_or(NetSettings::USUAL_PORT).to_string();
    field(ui, "Port", widgets::text_box(&mut port).hint_text(hint(&usual_port)));
    // A key that would make it no port is ignored.
    own.port = if port.trim().is_empty() { None } else { port.trim().parse().ok().or(own.port) };
    field(ui, "Login", widgets::text_box(&mut own.login).hint_text(hint(&general.login)));
    let hidden = if own.over(general).password.0.is_empty() { "" } else { "••••••" };
    field(ui, "Password", widgets::text_box(&mut own.password.0).password(true).hint_text(hint(hidden)));

    let inherited = if general.lockstep == Some(true) { "usual (on)" } else { "usual (off)" };
    let choices = [(None, inherited), (Some(true), "on"), (Some(false), "off")];
    let shown = choices.iter().find(|(choice, _)| *choice == own.lockstep).map_or(inherited, |(_, label)| label);
    let (picked, label) = widgets::field(ui, "Lockstep", |ui| {
        widgets::choose(ui, &format!("{scope} lockstep"), &own.lockstep, shown, choices)
    });
    label.on_hover_text("Whether the match waits for the server in every tick, which makes it repeatable.");
    own.lockstep = picked.unwrap_or(own.lockstep);
    *own != before
}
