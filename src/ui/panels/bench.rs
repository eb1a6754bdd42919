//! The test bench: pokes an LSI's inputs, steps it, and keeps a run as a test.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use egui::Ui;
use indexmap::IndexMap;

use crate::app::Editor;
use crate::base::{Diagnostic, Name, TICKS_PER_SECOND, Type, Value};
use crate::catalog::Pin;
use crate::design::{Test, TestRow, free_name};
use crate::game::{Bench, TestFailure, run_test};
use crate::ui::theme;
use crate::ui::widgets::{self, Button, problems, values};
use crate::wiring::Analysis;

const MOST_INLETS: usize = 200;
const ROWS_SHOWN: usize = 8;

/// One LSI's [`Bench`], with the run so far and the results of its tests.
#[derive(Default)]
pub struct BenchPanel {
    /// What the bench and the results were made from.
    analysis: Option<Arc<Analysis>>,
    bench: Option<Bench>,
    inlets: Vec<(Name, Type)>,
    results: Vec<Result<(), TestFailure>>,
    /// For each input: whether the next step sends it, and with what value.
    input_values: HashMap<Name, (bool, Value)>,
    run: Vec<TestRow>,
    fault: Option<Diagnostic>,
    test_name: String,
}

impl BenchPanel {
    fn follow(&mut self, analysis: &Arc<Analysis>) {
        if self.analysis.as_ref().is_some_and(|known| Arc::ptr_eq(known, analysis)) {
            return;
        }
        self.analysis = Some(analysis.clone());
        self.bench =
            Bench::new(analysis.clone()).inspect_err(|problems| log::debug!("there is no bench: {problems:?}")).ok();
        self.inlets = self.bench.as_ref().map(|bench| inlets_of(bench, analysis)).unwrap_or_default();
        let tests = analysis.design().lsi().map_or(&[][..], |lsi| &lsi.tests);
        self.results = self
            .bench
            .as_mut()
            .map(|bench| tests.iter().map(|test| run_test(bench, test)).collect())
            .unwrap_or_default();
        self.reset();
    }

    fn reset(&mut self) {
        if let Some(bench) = &mut self.bench {
            bench.restart();
        }
        self.run = Vec::new();
        self.fault = None;
    }

    fn step(&mut self, inputs: &IndexMap<Name, Value>) {
        let Some(bench) = &mut self.bench else { return };
        self.fault = bench.step(inputs).map_or_else(Some, |faults| faults.into_iter().next()).or(self.fault.take());
        let recorded =
            |(name, value): (&Name, Value)| (name.clone(), if value == Value::Event { true.into() } else { value });
        let row = TestRow { inputs: inputs.clone(), outputs: bench.fired(true).map(recorded).collect(), repeat: 1 };
        match self
            .run
            .last_mut()
            .filter(|last| last.inputs == row.inputs && last.outputs == row.outputs && last.repeat < u16::MAX)
        {
            Some(last) => last.repeat += 1,
            None => self.run.push(row),
        }
    }

    /// Returns the inputs that are ticked.
    fn inputs(&mut self, ui: &mut Ui) -> IndexMap<Name, Value> {
        let mut sent = IndexMap::new();
        for (name, ty) in &self.inlets {
            let blank = || if *ty == Type::Trigger { true.into() } else { ty.blank() };
            let (send, value) = self.input_values.entry(name.clone()).or_insert_with(|| (false, blank()));
            if value.convert(*ty).is_err() || (*ty != Type::Any && *ty != Type::Trigger && value.ty() != *ty) {
                *value = blank();
            }
            ui.horizontal(|ui| {
                ui.add(egui::Checkbox::without_text(send)).accessible_name(format!("Send {name}"));
                widgets::field(ui, name, |ui| {
                    if let Some(new) = (*ty != Type::Trigger)
                        .then(|| values::field(ui, &format!("Value of {name}"), &Pin::new(name, *ty, ""), value))
                        .flatten()
                    {
                        *send = true;
                        *value = new;
                    }
                })
                .1
                .on_hover_text(&**name);
            });
            sent.extend(send.then(|| (name.clone(), if *ty == Type::Trigger { blank() } else { value.clone() })));
        }
        sent
    }

    fn trace(&self, ui: &mut Ui) {
        let spelled = |values: &IndexMap<Name, Value>| {
            let pairs: Vec<String> = values.iter().map(|(name, value)| format!("`{name}` {}", short(value))).collect();
            if pairs.is_empty() { "nothing".to_owned() } else { pairs.join(", ") }
        };
        let mut tick: u32 = self.run.iter().map(|row| u32::from(row.repeat)).sum();
        for row in self.run.iter().rev().take(ROWS_SHOWN) {
            tick -= u32::from(row.repeat);
            let when = if row.repeat == 1 {
                format!("Tick {tick}")
            } else {
                format!("Ticks {tick} to {}", tick + u32::from(row.repeat) - 1)
            };
            ui.label(widgets::prose(
                &format!("{when}: {} → {}", spelled(&row.inputs), spelled(&row.outputs)),
                theme::TEXT,
            ));
        }
    }
}

/// Of an Interconnect's outputs, only those that a wire reads are worth poking.
fn inlets_of(bench: &Bench, Analysis { netlist, .. }: &Analysis) -> Vec<(Name, Type)> {
    let read: HashSet<_> = netlist.wires.iter().flat_map(|wire| wire.reads()).map(|end| end.node).collect();
    let is_read = |node| netlist.node(node).role != crate::wiring::NodeRole::StandIn || read.contains(&node);
    let inlets = bench.inlets().zip(&netlist.inlets).filter(|(_, node)| is_read(**node));
    inlets.map(|((name, ty), _)| (name.clone(), ty)).take(MOST_INLETS).collect()
}

fn short(value: &Value) -> String {
    if let Value::Number(number) = value { ((number * 1e3).round() / 1e3 + 0.0).to_string() } else { value.spelled() }
}

pub fn show(ui: &mut Ui, panel: &mut BenchPanel, editor: &mut Editor) {
    let analysis = editor.analysis.clone();
    panel.follow(&analysis);
    egui::ScrollArea::vertical().id_salt("bench").auto_shrink(false).show(ui, |ui| {
        if panel.bench.is_none() {
            widgets::note(ui, "Mend the errors first.");
            return;
        }
        tests(ui, editor, &analysis, &panel.results);

        widgets::section(ui, "Send on the next step");
        let sent = panel.inputs(ui);
        ui.horizontal_wrapped(|ui| {
            if ui.add(Button::new("step", "Step").primary()).on_hover_text("Run one tick").clicked() {
                panel.step(&sent);
            } else if ui.add(Button::new("clock", "Wait 1 s")).on_hover_text("Run 30 ticks, and send nothing").clicked()
            {
                for _ in 0..TICKS_PER_SECOND {
                    panel.step(&IndexMap::new());
                }
            } else if ui.add(Button::icon_only("restart", "Reset the bench")).clicked() {
                panel.reset();
            }
        });
        problems::show_each(ui, &panel.fault);
        if panel.run.is_empty() {
            return;
        }
        theme::card().show(ui, |ui| {
            ui.take_available_width();
            panel.trace(ui);
        });
        ui.add(widgets::text_box(&mut panel.test_name).hint_text("What this run shows").desired_width(f32::INFINITY))
            .accessible_name("Test name");
        if ui.add(Button::new("save", "Keep as a test")).clicked() {
            let ticks = std::mem::take(&mut panel.run);
            let name = std::mem::take(&mut panel.test_name);
            editor.edit(|design| {
                let Some(lsi) = design.lsi_mut() else { return };
                let name = free_name(Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("test"), |name| {
                    lsi.tests.iter().any(|test| &*test.name == name)
                });
                lsi.tests.push(Test { name, ticks, ..Test::default() });
            });
        }
    });
}

fn tests(ui: &mut Ui, editor: &mut Editor, analysis: &Analysis, results: &[Result<(), TestFailure>]) {
    let tests = analysis.design().lsi().map_or(&[][..], |lsi| &lsi.tests);

    widgets::section(
        ui,
        &format!("Tests: {} of {} pass", results.iter().filter(|result| result.is_ok()).count(), results.len()),
    );
    for (index, (test, result)) in tests.iter().zip(results).enumerate() {
        ui.horizontal_top(|ui| {
            let mark = if result.is_ok() { ("tick", theme::GOOD) } else { ("error", theme::ERROR) };
            ui.allocate_ui(egui::vec2(ui.available_width() - 34.0, 20.0), |ui| {
                ui.take_available_width();
                problems::line(
                    ui,
                    mark,
                    &test.name,
                    result.as_ref().err().map(|failure| failure.to_string()).as_deref(),
                );
            });
            if ui.add(Button::icon_only("delete", &format!("Delete the test {}", test.name))).clicked() {
                editor.edit(|design| {
                    if let Some(lsi) = design.lsi_mut()
                        && index < lsi.tests.len()
                    {
                        lsi.tests.remove(index);
                    }
                });
            }
        });
    }
}
