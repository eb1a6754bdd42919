//! Sheets as the tests describe them. They reach the game only as file text.

use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
pub enum Val {
    Event,
    Number(f64),
    Bool(bool),
    Text(String),
}

impl Val {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    /// Both TOML and JSON read this spelling.
    pub fn literal(&self) -> String {
        match self {
            Self::Event => "true".into(),
            Self::Number(number) => format!("{:?}", number + 0.0),
            Self::Bool(flag) => flag.to_string(),
            Self::Text(text) => format!("{text:?}"),
        }
    }
}

/// A part's name and one of its pins.
pub type End = (String, String);

pub fn end(part: &str, pin: &str) -> End {
    (part.into(), pin.into())
}

#[derive(Clone, Debug, Default)]
pub struct Wire {
    pub from: End,
    pub to: End,
    pub value: Option<Val>,
    pub source: Option<String>,
    pub priority: i32,
    pub delayed: bool,
    /// Mode Switches and their modes.
    pub modes: Vec<End>,
}

#[derive(Clone, Debug, Default)]
pub struct Part {
    /// A built-in kind or, for an instance, the LSI's name.
    pub kind: String,
    pub is_instance: bool,
    pub set: BTreeMap<String, Val>,
    pub hardware: Option<String>,
    pub modes: Vec<End>,
    pub priority: i32,
}

impl Part {
    pub fn of_kind(kind: &str) -> Self {
        Self { kind: kind.into(), ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub struct Port {
    pub name: String,
    pub ty: &'static str,
    pub default: Option<Val>,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub path: String,
    pub to: String,
    pub pins: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub inputs: Vec<Port>,
    pub outputs: Vec<Port>,
    pub parts: BTreeMap<String, Part>,
    pub wires: Vec<Wire>,
}

impl Sheet {
    pub fn rover_file(&self, links: &[Link]) -> String {
        let link = |Link { path, to, pins }: &Link| {
            let pins: Vec<String> = pins.iter().map(|(own, theirs)| format!("{own} = {theirs:?}")).collect();
            format!("  {{ interconnect = {path:?}, to = {to:?}, pins = {{ {} }} }},\n", pins.join(", "))
        };
        let links: String = links.iter().map(link).collect();
        format!("format = 1\nchassis = \"treaded_large\"\nlinks = [\n{links}]\n{}", self.toml())
    }

    pub fn lsi_file(&self) -> String {
        let port = |Port { name, ty, default }: &Port| {
            let default = default.as_ref().map(|value| format!(", default = {}", value.literal()));
            format!("{name} = {{ type = {ty:?}{} }}\n", default.unwrap_or_default())
        };
        let [inputs, outputs] = [&self.inputs, &self.outputs].map(|ports| ports.iter().map(port).collect::<String>());
        format!("format = 1\nversion = 1\n{}[inputs]\n{inputs}[outputs]\n{outputs}", self.toml())
    }

    fn toml(&self) -> String {
        let mut text = String::from("wires = [\n");
        for Wire { from, to, value, source, priority, delayed, modes } in &self.wires {
            let mut keys = vec![format!("from = \"{}.{}\", to = \"{}.{}\"", from.0, from.1, to.0, to.1)];
            keys.extend(value.iter().map(|value| format!("value = {}", value.literal())));
            keys.extend(source.iter().map(|source| format!("source = {source:?}")));
            keys.extend(delayed.then(|| "delayed = true".into()));
            keys.extend(gating(modes, *priority));
            text += &format!("  {{ {} }},\n", keys.join(", "));
        }
        text += "]\n[parts]\n";
        for (name, Part { kind, is_instance, set, hardware, modes, priority }) in &self.parts {
            let mut keys = vec![format!("{} = {kind:?}", if *is_instance { "lsi" } else { "kind" })];
            let set: Vec<String> = set.iter().map(|(pin, value)| format!("{pin} = {}", value.literal())).collect();
            keys.extend((!set.is_empty()).then(|| format!("set = {{ {} }}", set.join(", "))));
            keys.extend(hardware.iter().map(|hardware| format!("hardware = {hardware:?}")));
            keys.extend(gating(modes, *priority));
            text += &format!("{name:?} = {{ {} }}\n", keys.join(", "));
        }
        text
    }
}

fn gating(modes: &[End], priority: i32) -> impl Iterator<Item = String> {
    let modes: Vec<String> = modes.iter().map(|(switch, mode)| format!("{switch}.{mode}")).collect();
    let modes = (!modes.is_empty()).then(|| format!("modes = {modes:?}"));
    modes.into_iter().chain((priority != 0).then(|| format!("priority = {priority}")))
}
