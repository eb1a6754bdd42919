//! Install Missing Hardware, Connect Interconnects, and the edits of single links.

use std::collections::{HashMap, HashSet};

use crate::base::{Diagnostic, Name, Random};
use crate::design::{Design, Kind, Link, Namer, Part};
use crate::wiring::{Analysis, FlatInterconnect, MountPlace, Mounted};

/// The unlinked Interconnects at or under the path `within`, each with its own path.
pub fn unlinked<'a>(
    analysis: &'a Analysis,
    within: Option<&'a str>,
) -> impl Iterator<Item = (String, &'a FlatInterconnect)> {
    let netlist = &analysis.netlist;
    let chosen = move |path: &str| {
        within
            .is_none_or(|within| path.strip_prefix(within).is_some_and(|rest| rest.is_empty() || rest.starts_with('/')))
    };
    let interconnects = netlist.interconnects.iter().filter(|flat_interconnect| flat_interconnect.link.is_none());
    interconnects
        .map(|flat_interconnect| {
            (netlist.path_in(flat_interconnect.instance, &flat_interconnect.name), flat_interconnect)
        })
        .filter(move |(path, _)| chosen(path))
}

/// For each of `unlinked_ones`, the rover's part that suits it best. With `share`, one part may serve several.
fn match_parts(analysis: &Analysis, unlinked_ones: &[(String, &FlatInterconnect)], share: bool) -> Vec<Option<Name>> {
    let design = analysis.design();
    let mut by_kind: HashMap<&Name, Vec<(&Name, &Part)>> = HashMap::new();
    for (name, part) in &design.sheet.parts {
        if let Kind::Builtin(kind) = &part.kind {
            by_kind.entry(kind).or_default().push((name, part));
        }
    }
    for parts in by_kind.values_mut() {
        parts.sort_by_key(|(name, _)| *name);
    }
    let links = analysis.netlist.interconnects.iter().filter_map(|flat_interconnect| flat_interconnect.link);
    let mut taken: HashSet<&Name> = links.map(|link| &design.sheet.links[link].to).collect();

    // Close likenesses go first, so that the left sonar isn't given to an Interconnect that would take any.
    let likenesses: [fn(&Part, &Part) -> bool; 3] =
        [|a, b| a.facing == b.facing && a.set == b.set, |a, b| a.facing == b.facing, |_, _| true];
    let mut matches = vec![None; unlinked_ones.len()];
    for sharing in [false, true].into_iter().filter(|sharing| share || !sharing) {
        for alike in likenesses {
            for ((_, flat_interconnect), found) in
                unlinked_ones.iter().zip(&mut matches).filter(|(_, found)| found.is_none())
            {
                let (interconnect, resolved) = analysis.interconnect(flat_interconnect);
                let candidates = resolved.default.iter().filter_map(|default| by_kind.get(&default.kind)).flatten();
                let mut candidates =
                    candidates.filter(|(name, part)| (sharing || !taken.contains(name)) && alike(interconnect, part));
                if let Some(&(name, _)) = candidates.next() {
                    taken.insert(name);
                    *found = Some(name.clone());
                }
            }
        }
    }
    matches
}

/// What [`install`] added to a rover, and what it had no room for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Installed {
    pub added: Vec<Name>,
    /// The path and the Default Hardware of each Interconnect for which there was no room.
    pub no_room: Vec<(String, Name)>,
}

impl Installed {
    pub fn warning(&self) -> Option<Diagnostic> {
        let left_out: Vec<String> = self.no_room.iter().map(|(path, kind)| format!("`{kind}` for `{path}`")).collect();
        let warning = || Diagnostic::warning(format!("the chassis has no room for {}", left_out.join(", ")));
        (!left_out.is_empty()).then(|| warning().help("remove a part, or take a larger chassis"))
    }
}

/// Adds, at random free cells, the Default Hardware of each unlinked Interconnect that no spare part could serve.
pub fn install(design: &mut Design, analysis: &Analysis, within: Option<&str>, mut rng: Random) -> Installed {
    let mut installed = Installed::default();
    let Some(mut mounting) = analysis.mounting.clone() else { return installed };
    let unlinked_ones: Vec<_> = unlinked(analysis, within).collect();
    let unserved =
        unlinked_ones.iter().zip(match_parts(analysis, &unlinked_ones, false)).filter(|(_, spare)| spare.is_none());
    let mut needed: Vec<_> = unserved
        .filter_map(|((path, flat_interconnect), _)| {
            let (interconnect, resolved) = analysis.interconnect(flat_interconnect);
            Some((path, interconnect, resolved.default.as_ref()?))
        })
        .collect();
    // Large parts first, while there are still large gaps.
    needed.sort_by_key(|(.., default)| {
        default.hardware.as_ref().map(|hardware| -i32::from(hardware.cells[0]) * i32::from(hardware.cells[1]))
    });

    let mut namer = Namer::default();
    for (path, interconnect, default) in needed {
        let mut part = Part { set: interconnect.set.clone(), ..Part::of_kind(&default.kind) };
        if let Some(hardware) = &default.hardware {
            let free: Vec<[i32; 2]> = mounting.free_cells(interconnect.facing.footprint(hardware.cells)).collect();
            let Some(&at) = free.get(rng.below(free.len())) else {
                installed.no_room.push((path.clone(), default.kind.clone()));
                continue;
            };
            part.at = Some(at);
            part.facing = interconnect.facing;
            mounting.parts.push(Mounted {
                name: Name::default(),
                component: default.clone(),
                facing: part.facing,
                place: MountPlace::Deck(at),
            });
        }
        installed.added.push(namer.add_part(&mut design.sheet, &default.kind, part));
    }
    installed
}

/// What [`connect`] linked, and what it found no part for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Connected {
    /// Each Interconnect's path, and its part.
    pub linked: Vec<(String, Name)>,
    /// Those with no Default Hardware, or none of that kind on the rover.
    pub left: Vec<String>,
}

impl Connected {
    pub fn warning(&self) -> Option<Diagnostic> {
        let warning = || {
            Diagnostic::warning(format!("the rover has no part of the default kind for `{}`", self.left.join("`, `")))
        };
        (!self.left.is_empty()).then(|| warning().help("install the missing hardware, or link by hand"))
    }
}

/// Links each unlinked Interconnect to a part of its default kind, preferring parts that are not linked yet.
pub fn connect(design: &mut Design, analysis: &Analysis, within: Option<&str>) -> Connected {
    let unlinked_ones: Vec<_> = unlinked(analysis, within).collect();
    let matches = match_parts(analysis, &unlinked_ones, true);
    let mut connected = Connected::default();
    for ((path, _), part) in unlinked_ones.into_iter().zip(matches) {
        match part {
            Some(part) => connected.linked.push((path, part)),
            None => connected.left.push(path),
        }
    }
    if !connected.linked.is_empty() {
        update_links(design, analysis);
    }
    // A link that an Interconnect already has here is one in error, such as to a part that is gone.
    let paths: HashSet<&str> = connected.linked.iter().map(|(path, _)| path.as_str()).collect();
    design.sheet.links.retain(|link| !paths.contains(&*link.interconnect));
    design.sheet.links.extend(connected.linked.iter().map(|(path, to)| Link {
        interconnect: path.as_str().into(),
        to: to.clone(),
        ..Link::default()
    }));
    connected
}

/// Links the Interconnect at `path` to a part, or to nothing, in place of any link that it had.
pub fn set_link(design: &mut Design, analysis: &Analysis, path: &str, to: Option<&Name>) {
    update_links(design, analysis);
    match to {
        Some(part) => design.sheet.link(path, part),
        None => design.sheet.links.retain(|link| &*link.interconnect != path),
    }
}

/// Gives each link the path that its Interconnect has now.
pub(super) fn update_links(design: &mut Design, analysis: &Analysis) {
    for link in &mut design.sheet.links {
        link.interconnect = analysis.current_path(&link.interconnect).into();
    }
}
