//! The Net Socket's settings: defaults on the Options screen, and overrides on the Vehicle screen.

use egui::{TextEdit, Ui};

use crate::net::Directory;
use crate::ui::app_state::AppState;
use crate::ui::{theme, widgets};
use crate::workspace::NetSettings;

/// The longest that a host's name can be.
const MOST_CHARACTERS: usize = 253;

impl AppState {
    /// Which server each rover of the line-up calls.
    pub fn net_directory(&self) -> Directory {
        let vehicles = self.lineup.iter().map(|line| line.net.clone()).collect();
        Directory { defaults: self.options.net.clone(), teams: self.team_net.clone(), vehicles }
    }
}

pub fn defaults(ui: &mut Ui, app_state: &mut AppState) {
    app_state.revision += u64::from(form(ui, "Default", &mut app_state.options.net, &NetSettings::default()));
    widgets::note(ui, "The server that Net Sockets call. A team or a vehicle can have its own, on the Vehicle screen.");
}

/// For the chosen line, if its rover has a Net Socket.
pub fn overrides(ui: &mut Ui, app_state: &mut AppState) {
    let team = app_state.current_team();
    let line = &mut app_state.lineup[app_state.current];
    let analysis = &app_state.editors[line.editor].analysis;
    if !analysis.netlist.has_net_socket() {
        return;
    }
    widgets::section(ui, "Net Socket");
    let mut general = app_state.options.net.clone();
    let mut has_changed = false;
    let mut card = |ui: &mut Ui, title: String, scope: &str, own: &mut NetSettings, general: &NetSettings| {
        theme::card().show(ui, |ui| {
            ui.take_available_width();
            let header = egui::CollapsingHeader::new(title).id_salt(scope).default_open(!own.is_blank());
            header.show_unindented(ui, |ui| has_changed |= form(ui, scope, own, general));
        });
    };
    if let Some(team) = team {
        let mut own = app_state.team_net.remove(&team).unwrap_or_default();
        card(ui, format!("For the team {team}"), "Team", &mut own, &general);
        general = own.over(&general);
        app_state.team_net.extend((!own.is_blank()).then_some((team, own)));
    }
    card(ui, "For this vehicle".to_owned(), "Vehicle", &mut line.net, &general);
    let NetSettings { host, port, .. } = line.net.over(&general);
    let outcome = if host.is_empty() {
        "No host is set here or in Options, so `open` will fail.".to_owned()
    } else {
        format!("{} calls `{host}` on port {}.", analysis.design().name, port.unwrap_or(NetSettings::USUAL_PORT))
    };
    widgets::note(ui, &outcome);
    app_state.revision += u64::from(has_changed);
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
