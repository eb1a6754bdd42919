//! The Options screen: text, sound, keys and the Net Socket.

use egui::{Event, Key, Ui};

use super::centre;
use crate::app::{Command, ModelView, Screen};
use crate::base::Diagnostic;
use crate::ui::input::keys::KeyAction;
use crate::ui::panels::net_form;
use crate::ui::text::fonts;
use crate::ui::theme::{self, FontChoice};
use crate::ui::widgets::recent::recent;
use crate::ui::widgets::{self, Button};
use crate::workspace::{Location, Options, Workspace};

/// No screen fits in fewer points than this, so larger text needs a larger window.
const SMALLEST_WINDOW: egui::Vec2 = egui::vec2(640.0, 480.0);
const WIDTH: f32 = 520.0;

/// The form for the [`Options`]. It also gives the window the font and the scale that they ask for.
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

fn load_font(name: &str, workspace: &Workspace) -> Result<FontChoice, Diagnostic> {
    match (name, own_fonts(workspace).into_iter().find(|file| file.file_name() == name)) {
        ("sans", _) => Ok(FontChoice::Sans),
        ("mono", _) => Ok(FontChoice::Mono),
        (_, None) => Err(Diagnostic::error(format!("there is no font `{name}` in the workspace's `fonts` folder"))),
        (_, Some(file)) => {
            let bytes = file.read_bytes()?.into_owned();
            if fonts::parse_whole(&bytes, 0).is_none() {
                return Err(file.problem("the font can't be read: this is not a whole `.ttf` or `.otf` file"));
            }
            Ok(FontChoice::Own(bytes))
        }
    }
}

impl OptionsScreen {
    /// Gives the window the text that the options ask for, and saves them if they have changed.
    pub fn apply(&mut self, ui: &Ui, model: &ModelView) {
        let ctx = ui.ctx();
        if self.font.is_none() {
            fonts::install(ctx, model.library.workspace.path("fonts", ""));
        }
        let current = self.font.get_or_insert_with(|| Options::default().font);
        if *current != model.options.font {
            match load_font(&model.options.font, &model.library.workspace) {
                Ok(load_font) => {
                    theme::set_font(ctx, load_font);
                    current.clone_from(&model.options.font);
                }
                Err(problem) => {
                    let options = Options { font: current.clone(), ..model.options.clone() };
                    model.commands.send(Command::SetOptions(Box::new(options)));
                    return model.commands.report(problem);
                }
            }
        }
        // After the font has been tried, so that a bad one is never kept.
        if self.saved.take_if(|saved| saved != model.options && ctx.dragged_id().is_none()).is_some() {
            model.commands.send(Command::SaveOptions);
        }
        let fitting = (ctx.content_rect().size() * ctx.zoom_factor() / SMALLEST_WINDOW).min_elem().max(1.0);
        let zoom = (model.options.text_size / Options::USUAL_TEXT_SIZE).min(fitting);
        if (zoom - ctx.zoom_factor()).abs() > 0.01 {
            ctx.set_zoom_factor(zoom);
        }
    }

    /// Whether the next key is to be given to an action. Leaving the screen calls that off.
    pub fn awaits_key(&mut self, screen: Screen) -> bool {
        if screen != Screen::Options {
            self.binding = None;
        }
        self.binding.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, model: &ModelView) {
        self.saved.get_or_insert_with(|| model.options.clone());
        let mut options = model.options.clone();
        centre().show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let room = ui.available_rect_before_wrap();
                let column = room.shrink2(egui::vec2(((room.width() - WIDTH) / 2.0).max(12.0), 16.0));
                ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| {
                    ui.heading("Options");
                    card(ui, "Text", |ui| text(ui, &mut options, &model.library.workspace));
                    card(ui, "Sound", |ui| {
                        widgets::field(ui, "Volume", |ui| {
                            ui.add(
                                egui::Slider::new(&mut options.volume, 0.0..=1.0).show_value(false).trailing_fill(true),
                            )
                            .accessible_name("Volume")
                        });
                    });
                    card(ui, "Keys", |ui| self.keys(ui, &mut options));
                    card(ui, "Net Socket", |ui| net_form::defaults(ui, &mut options.net));
                });
            });
        });
        if options != *model.options {
            model.commands.send(Command::SetOptions(Box::new(options)));
        }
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

fn text(ui: &mut Ui, options: &mut Options, workspace: &Workspace) {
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
    let own = recent(ui, "fonts", || own_fonts(workspace));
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
