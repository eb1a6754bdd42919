//! Large designs, made from a seed and written as files.

use std::path::{Path, PathBuf};

use roverwire::base::Random;

const GATES: [&str; 6] = ["and", "or", "xor", "nand", "nor", "xnor"];
const MIXED: [&str; 6] = ["add", "subtract", "min", "max", "xor", "or"];
/// A part reads from this many parts before it.
const SPAN: usize = 24;

/// Parts `p0` onward, each fed by two of those before it or of `sources`: their wires, and their lines.
fn web(count: usize, kinds: &[&str], sources: &[String], rng: &mut Random) -> (Vec<String>, String) {
    let mut outputs = sources.to_vec();
    let (mut wires, mut parts) = (Vec::new(), String::new());
    for part in 0..count {
        for pin in ["a", "b"] {
            wires.push(wire(
                &outputs[outputs.len() - 1 - rng.below(outputs.len().min(SPAN))],
                &format!("p{part}.{pin}"),
            ));
        }
        parts += &format!(
            "p{part} = {{ kind = \"{}\", pos = [{}, {}] }}\n",
            kinds[rng.below(kinds.len())],
            part / 50 * 290,
            part % 50 * 140
        );
        outputs.push(format!("p{part}.out"));
    }
    (wires, parts)
}

fn wire(from: &str, to: &str) -> String {
    format!("  {{ from = \"{from}\", to = \"{to}\" }},\n")
}

fn write(folder: &Path, name: &str, head: &str, wires: &[String], tables: &str) -> PathBuf {
    let path = folder.join(name);
    std::fs::write(&path, format!("format = 1\n{head}\nwires = [\n{}]\n{tables}", wires.concat())).unwrap();
    path
}

fn rover(folder: &Path, name: &str, wires: &[String], parts: &str) -> PathBuf {
    let hardware = "eye = { kind = \"sonar\", pos = [-300, 0] }\nmotor = { kind = \"engine\", pos = [-300, 300] }\n";
    write(folder, name, "chassis = \"treaded_large\"", wires, &format!("[parts]\n{hardware}{parts}"))
}

/// A rover with this many parts, spread over a chain of different LSIs. About a fifth of them have no effect.
pub fn nested(folder: &Path, parts: usize, depth: usize) -> PathBuf {
    let mut rng = Random::new(7);
    for level in 0..depth {
        let (mut wires, mut lines) = web(parts / depth, &MIXED, &["in.x".to_owned()], &mut rng);
        let mut last = format!("p{}.out", parts / depth - 1);
        if level + 1 < depth {
            lines += &format!("inner = {{ lsi = \"level{}\" }}\n", level + 1);
            wires.push(wire(&std::mem::replace(&mut last, "inner.y".to_owned()), "inner.x"));
        }
        wires.push(wire(&last, "out.y"));
        let ports = "[inputs]\nx = { type = \"number\" }\n[outputs]\ny = { type = \"number\" }\n";
        write(folder, &format!("level{level}.lsi"), "", &wires, &format!("{ports}[parts]\n{lines}"));
    }
    rover(
        folder,
        "deep.rover",
        &[wire("eye.distance", "top.x"), wire("top.y", "motor.throttle")],
        "top = { lsi = \"level0\" }\n",
    )
}

/// A rover with this many parts on its own sheet.
pub fn flat(folder: &Path, parts: usize) -> PathBuf {
    let (mut wires, lines) = web(parts, &MIXED, &["eye.distance".to_owned()], &mut Random::new(8));
    wires.push(wire(&format!("p{}.out", parts - 1), "motor.throttle"));
    rover(folder, "flat.rover", &wires, &lines)
}

/// An LSI of gates of all six kinds, every one of which runs when its 16 inputs are written.
pub fn gates(folder: &Path, count: usize) -> PathBuf {
    let sources: Vec<String> = (0..16).map(|port| format!("in.i{port}")).collect();
    let (mut wires, lines) = web(count, &GATES, &sources, &mut Random::new(9));
    wires.push(wire(&format!("p{}.out", count - 1), "out.y"));
    let inputs: String = (0..16).map(|port| format!("i{port} = {{ type = \"bool\" }}\n")).collect();
    write(
        folder,
        "gates.lsi",
        "",
        &wires,
        &format!("[inputs]\n{inputs}[outputs]\ny = {{ type = \"bool\" }}\n[parts]\n{lines}"),
    )
}

/// A rover that sends its `reading`, such as a sonar's `distance`, to everyone in every tick, and adds up what it hears.
pub fn chatterer(folder: &Path, (sensor, reading): (&str, &str)) -> PathBuf {
    let reading = format!("sensor.{reading}");
    let wires = [("beat.tick", "radio.send"), (&reading, "radio.a"), ("radio.a", "sum.add"), ("sum.out", "radio.b")];
    let parts = "beat = { kind = \"clock\" }\nradio = { kind = \"radio\", set = { to_all = true } }\nsum = { kind = \"variable\" }\n";
    let tables = format!("[parts]\n{parts}sensor = {{ kind = \"{sensor}\" }}\n");
    write(folder, "chatterer.rover", "chassis = \"treaded_large\"", &wires.map(|(from, to)| wire(from, to)), &tables)
}

/// A scenario that starts with this many brawlers.
#[cfg(feature = "gui")]
pub fn crowd(folder: &Path, count: u32) -> PathBuf {
    let path = folder.join(format!("crowd_{count}.scenario"));
    let arena = "challenge = true\narena = { size = [14.0, 14.0], area_per_rover = 25.0 }";
    std::fs::write(&path, format!("{arena}\nstarter = [{{ rover = 'brawler', count = {count} }}]")).unwrap();
    path
}
