//! The other files that a design names.

use indexmap::IndexSet;

use crate::base::{Diagnostic, Name};
use crate::design::{Design, DesignBody, DesignKind, Kind};
use crate::workspace::{Library, Location};

/// What kind of file a [`Dependency`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileRole {
    Design(DesignKind),
    /// A rover's texture, which only the workspace's own folder of them can hold.
    Skin,
    /// An image of a scenario's ground.
    Image,
}

/// A file that a design names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dependency {
    pub role: FileRole,
    pub name: Name,
}

impl FileRole {
    pub fn folder(self) -> &'static str {
        if let Self::Design(kind) = self { kind.folder() } else { "textures" }
    }
}

impl Dependency {
    pub fn all_of(design: &Design) -> IndexSet<Self> {
        let mut needs = IndexSet::new();
        visit_names(&mut design.clone(), |role, name| {
            needs.insert(Self { role, name: name.clone() });
        });
        needs
    }

    /// The file that it means to `user`, or with none, to the workspace at large.
    pub fn find(&self, library: &Library, user: Option<&Location>) -> Result<Location, Diagnostic> {
        match (self.role, user) {
            (FileRole::Design(kind), _) => library.find(kind, &self.name, user),
            (FileRole::Image, Some(user)) => library.find_image(&self.name, user),
            _ => library.workspace.find_skin(&self.name, user),
        }
    }
}

/// Visits each mention of another file.
pub fn visit_names(design: &mut Design, mut visit: impl FnMut(FileRole, &mut Name)) {
    for part in design.sheet.parts.values_mut() {
        if let Kind::Lsi(name) = &mut part.kind {
            visit(FileRole::Design(DesignKind::Lsi), name);
        }
    }
    match &mut design.body {
        DesignBody::Lsi(_) => {}
        DesignBody::Rover(rover) => {
            if let Some(name) = &mut rover.texture {
                visit(FileRole::Skin, name);
            }
        }
        DesignBody::Scenario(scenario) => {
            let squads = scenario.starter.iter_mut().chain(&mut scenario.solution).map(|squad| &mut squad.rover);
            let rivals = scenario.rivals.iter_mut().map(|rival| &mut rival.rover);
            for name in scenario.opponents.iter_mut().map(|opponent| &mut opponent.rover).chain(squads).chain(rivals) {
                visit(FileRole::Design(DesignKind::Rover), name);
            }
            if let Some(name) = &mut scenario.versus {
                visit(FileRole::Design(DesignKind::Lsi), name);
            }
            if let Some(name) = &mut scenario.follows {
                visit(FileRole::Design(DesignKind::Scenario), name);
            }
            if let Some(ground) = &mut scenario.arena.ground {
                let layers =
                    ground.layers.iter_mut().flat_map(|layer| [&mut layer.texture].into_iter().chain(&mut layer.blend));
                for name in [&mut ground.heights].into_iter().chain(layers) {
                    visit(FileRole::Image, name);
                }
            }
        }
    }
}

/// The kinds of part, and the chassis, that a design names.
pub fn kinds_in(design: &Design) -> IndexSet<Name> {
    let mut kinds = IndexSet::new();
    visit_kinds(&mut design.clone(), |kind| kinds.extend([kind.clone()]));
    kinds
}

/// Visits each mention of a kind of part, or of a chassis.
pub fn visit_kinds(design: &mut Design, mut visit: impl FnMut(&mut Name)) {
    for part in design.sheet.parts.values_mut() {
        if let Kind::Builtin(kind) = &mut part.kind {
            visit(kind);
        }
        if let Some(hardware) = &mut part.hardware {
            visit(hardware);
        }
    }
    match &mut design.body {
        DesignBody::Lsi(_) => {}
        DesignBody::Rover(rover) => visit(&mut rover.chassis),
        DesignBody::Scenario(scenario) => {
            for item in scenario.allowed.iter_mut().flatten().chain(&mut scenario.unlocks) {
                visit(item);
            }
        }
    }
}
