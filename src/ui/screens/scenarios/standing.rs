//! The briefing's lines on how well the player has done: the medal, and the figures against par.

use egui::{RichText, Ui};

use crate::app::ModelView;
use crate::design::{Par, Scenario};
use crate::game::Best;
use crate::league::{Grade, Medal};
use crate::ui::theme;
use crate::ui::widgets::{medals, problems};

pub fn show(ui: &mut Ui, model: &ModelView, rules: &Scenario, best: Option<&Best>) {
    if let Some(best) = best {
        show_medal(ui, model, best);
    }
    match (best.and_then(|best| best.least), rules.par) {
        (Some(least), par) => figures(ui, least, par),
        (None, Some(par)) => {
            problems::line(ui, ("flag", theme::ACCENT), &format!("Par: {}.", spelled_par(par)), None);
        }
        (None, None) => {}
    }
}

pub fn show_medal(ui: &mut Ui, model: &ModelView, best: &Best) {
    let medal = Medal::of(best);
    let grading = model.assessments.played(&model.scenario.location, None);
    problems::line(ui, ("medal", medals::colour(medal)), &medal_line(medal, best, grading), None);
}

pub fn spelled_par(Par { cost, parts, seconds }: Par) -> String {
    format!("cost {cost}, {}, {seconds} s", crate::base::counted(parts as usize, "part"))
}

fn medal_line(medal: Medal, best: &Best, grading: Option<u32>) -> String {
    let (title, seeds) = (medal.title(), Grade::SEEDS);
    if let Some(played) = grading {
        return format!("{title}. Grading your line-up: {played} of {seeds} seeds played.");
    }
    let earned = match best.graded_wins {
        0 => format!("{title}, for one win."),
        wins => format!("{title}, for {wins} of {seeds} seeds."),
    };
    match medal.next() {
        Some(next) => format!("{earned} {} takes {} of {seeds}.", next.title(), next.wins_needed()),
        None => earned,
    }
}

fn figures(ui: &mut Ui, least: Par, par: Option<Par>) {
    let numbers = |figures: Par| [figures.cost, figures.parts, figures.seconds];
    let par = par.map(numbers);
    egui::Grid::new("par").min_row_height(16.0).min_col_width(56.0).spacing([12.0, 1.0]).show(ui, |ui| {
        for heading in ["", "Cost", "Parts", "Seconds"] {
            ui.small(RichText::new(heading).weak());
        }
        ui.end_row();
        ui.weak("Your lowest");
        for (column, own) in numbers(least).into_iter().enumerate() {
            let (colour, remark) = match par {
                Some(par) if own <= par[column] => (theme::GOOD, ""),
                Some(_) => (theme::WARNING, " (over)"),
                None => (theme::TEXT, ""),
            };
            ui.colored_label(colour, format!("{own}{remark}"));
        }
        ui.end_row();
        if let Some(par) = par {
            ui.weak("Par");
            for number in par {
                ui.label(number.to_string());
            }
            ui.end_row();
        }
    });
}
