//! The Options screen: text, sound, keys and the Net Socket.

use egui::{Event, Key, Ui};

use super::centre;
use crate::base::Diagnostic;
use crate::design::Screen;
use crate::ui::app_state::AppState;
use crate::ui::input::keys::KeyAction;
use crate::ui::theme::{self, Face};
use crate::ui::widgets::recent::recent;
use crate::ui::widgets::{self, Button};
use crate::workspace::{Location, Options, Workspace};

/// No screen fits in fewer points than this, so larger text needs a larger window.
const SMALLEST_WINDOW: egui::Vec2 = egui::vec2(640.0, 480.0);
const WIDTH: f32 = 520.0;

#[derive(Default)]
pub struct OptionsScreen {
    /// The font that the window has.
    font: Option<String>,
    /// The action whose new key is awaited.
    binding: Option<KeyAction>,
    /// The options as they were last saved, once the player has begun to change them.
    saved: Option<Options>,
}

fn own_fonts(workspace: &Workspace) -> Vec<Location> {
    ["ttf", "otf"].into_iter().flat_map(|extension| workspace.own_files("fonts", extension)).collect()
}

fn face(name: &str, workspace: &Workspace) -> Result<Face, Diagnostic> {
    match (name, own_fonts(workspace).into_iter().find(|file| file.file_name() == name)) {
        ("sans", _) => Ok(Face::Sans),
        ("mono", _) => Ok(Face::Mono),
        (_, None) => Err(Diagnostic::error(format!("there is no font `{name}` in the workspace's `fonts` folder"))),
        (_, Some(file)) => {
            let bytes = file.read_bytes()?.into_owned();
            if crate::ui::text::fonts::parse_whole(&bytes, 0).is_none() {
                return Err(file.problem("the font can't be read: this is not a whole `.ttf` or `.otf` file"));
            }
            Ok(Face::Own(bytes))
        }
    }
}

impl OptionsScreen {
    /// Gives the window the text that the options ask for, and saves them if they have changed.
    pub fn apply(&mut self, ui: &Ui, app_state: &mut AppState) {
        let ctx = ui.ctx();
        if self.font.is_none() {
            crate::ui::text::fonts::install(ctx, app_state.library.workspace.path("fonts", ""));
        }
        let current = self.font.get_or_insert_with(|| Options::default().font);
        if *current != app_state.options.font {
            match face(&app_state.options.font, &app_state.library.workspace) {
                Ok(face) => {
                    theme::set_face(ctx, face);
                    current.clone_from(&app_state.options.font);
                }
                Err(problem) => {
                    app_state.options.font.clone_from(current);
                    app_state.complain(problem);
                }
            }
        }
        // After the font has been tried, so that a bad one is never kept.
        if self.saved.take_if(|saved| *saved != app_state.options && ctx.dragged_id().is_none()).is_some() {
            app_state.options.save(&app_state.library.workspace).unwrap_or_else(|problem| app_state.complain(problem));
        }
        let fitting = (ctx.content_rect().size() * ctx.zoom_factor() / SMALLEST_WINDOW).min_elem().max(1.0);
        let zoom = (app_state.options.text_size / Options::USUAL_TEXT_SIZE).min(fitting);
        if (zoom - ctx.zoom_factor()).abs() > 0.01 {
            ctx.set_zoom_factor(zoom);
        }
    }

    /// Whether the next key is to be given to an action. Leaving the screen calls that off.
    pub fn awaits_key(&mut self, app_state: &AppState) -> bool {
        self.binding.take_if(|_| app_state.screen != Screen::Options);
        self.binding.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, app_state: &mut AppState) {
        self.saved.get_or_insert_with(|| app_state.options.clone());
        centre().show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let room = ui.available_rect_before_wrap();
                let column = room.shrink2(egui::vec2(((room.width() - WIDTH) / 2.0).max(12.0), 16.0));
                ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| {
                    ui.heading("Options");
                    card(ui, "Text", |ui| text(ui, app_state));
                    card(ui, "Sound", |ui| {
                        widgets::field(ui, "Volume", |ui| {
                            ui.add(
                                egui::Slider::new(&mut app_state.options.volume, 0.0..=1.0)
                                    .show_value(false)
                                    .trailing_fill(true),
                            )
                            .accessible_name("Volume")
                        });
                    });
                    card(ui, "Keys", |ui| self.keys(ui, &mut app_state.options));
                    card(ui, "Net Socket", |ui| crate::ui::panels::net_form::defaults(ui, app_state));
                });
            });
        });
    }

    fn keys(&mut self, ui: &mut Ui, options: &mut Options) {
        let pressed = ui.input(|input| {
            input
                .events
                .iter()
                .find_map(|event| if let Event::Key { key, pressed: true, .. } = event { Some(*key) } else { None })
        });
        if let Some((key, action)) =
            pressed.and_then(|key| Some((key, self.binding.take()?))).filter(|(key, _)| *key != Key::Escape)
        {
            // An action that had this key takes the other's, so that none is left without one.
            let swapped = KeyAction::ALL
                .into_iter()
                .find(|other| other.key(options) == key)
                .map(|other| (other, action.key(options)));
            options.keys.extend(
                swapped
                    .into_iter()
                    .chain([(action, key)])
                    .map(|(action, key)| (action.describe().0.to_owned(), key.name().to_owned())),
            );
        }
        for action in KeyAction::ALL {
            let (_, what, _) = action.describe();
            let label = if self.binding == Some(action) { "Press a key" } else { action.key(options).symbol_or_name() };
            let (button, _) =
                widgets::field(ui, what, |ui| ui.add(Button::new("key", label).selected(self.binding == Some(action))));
            if button.accessible_name(format!("Key for {what}")).clicked() {
                self.binding = Some(action);
            }
        }
        if ui.add_enabled(!options.keys.is_empty(), Button::new("undo", "Use the usual keys")).clicked() {
            options.keys.clear();
        }
    }
}

fn card(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    widgets::section(ui, title);
    theme::card().show(ui, |ui| {
        ui.take_available_width();
        contents(ui);
    });
}

fn text(ui: &mut Ui, app_state: &mut AppState) {
    let options = &mut app_state.options;
    let (least, most) = Options::TEXT_SIZES.into_inner();
    // Buttons, since a slider would move from under the pointer as the window rescales.
    widgets::field(ui, "Size", |ui| {
        let step = if options.text_size >= 20.0 { 2.0 } else { 1.0 };
        options.text_size -= step * f32::from(ui.add(Button::icon_only("down", "Smaller text")).clicked());
        ui.label(format!("{} points", options.text_size.clamp(least, most)));
        options.text_size += step * f32::from(ui.add(Button::icon_only("up", "Larger text")).clicked());
        options.text_size = options.text_size.clamp(least, most);
    });
    if ui.ctx().zoom_factor() < options.text_size / Options::USUAL_TEXT_SIZE - 0.02 {
        widgets::note(ui, "The window is too small for text this large, so it is as large as fits.");
    }
    let own = recent(ui, "fonts", || own_fonts(&app_state.library.workspace));
    let names = ["sans", "mono"].into_iter().chain(own.iter().map(Location::file_name));
    let picked = widgets::field(ui, "Font", |ui| {
        widgets::choose(ui, "Font", &options.font.as_str(), &options.font, names.map(|name| (name, name)))
            .map(str::to_owned)
    });
    if let Some(name) = picked.0 {
        options.font = name;
    }
    widgets::note(
        ui,
        "For another font, or a script that your system lacks, put its `.ttf` or `.otf` file in the workspace's `fonts` folder.",
    );
}
