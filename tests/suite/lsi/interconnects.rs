//! Links, Install Missing Hardware and Connect Interconnects.

use std::collections::HashSet;

use roverwire::actions::{Connected, Installed, connect, install};
use roverwire::base::Random;
use roverwire::design::Facing;

use crate::support::{Folder, STOCK, assert_mentions};

const EYES: &str = "left = interconnect, hardware = 'sonar', facing = 'left', set = { range = 3 }
    right = interconnect, hardware = 'sonar', facing = 'right'";

fn installed(folder: &Folder, within: Option<&str>, seed: u64) -> Installed {
    let analysis = folder.analyse("it.rover");
    folder.edit("it.rover", |design| install(design, &analysis, within, Random::new(seed)))
}

fn connected(folder: &Folder, within: Option<&str>) -> Vec<String> {
    let analysis = folder.analyse("it.rover");
    let Connected { linked, left } = folder.edit("it.rover", |design| connect(design, &analysis, within));
    linked.iter().map(|(path, part)| format!("{path} {part}")).chain(left).collect()
}

#[test]
fn any_part_will_do_and_pins_match_by_name_unless_mapped() {
    let folder = Folder::new();
    folder.lsi("chip.lsi", "go = startup; gun = interconnect, hardware = 'laser'; go.start -> gun.fire");
    folder.rover("it.rover", "chip = @chip; say = log; chip/gun => say, pins = { fire = 'in' }");
    assert_eq!(folder.log_of("it.rover", 2), ["0 say true"]);
}

#[test]
fn wires_at_an_unlinked_interconnect_or_at_a_pin_that_its_part_lacks_do_nothing_but_warn() {
    let folder = Folder::new();
    folder.lsi("chip.lsi", "go = startup; gun = interconnect, hardware = 'laser'; go.start -> gun.fire");
    for (link, warning) in [("", "`chip/gun` is not linked"), ("chip/gun => say", "`say` has no input `fire`")] {
        folder.rover("it.rover", &format!("chip = @chip; say = log; {link}"));
        assert_eq!(folder.log_of("it.rover", 2), [""; 0]);
        assert_mentions(folder.run("check it.rover").exits(0).err, &[warning]);
    }
}

#[test]
fn an_interconnect_cannot_be_linked_to_another_or_twice() {
    let folder = Folder::new();
    for (links, cause) in [("a => b", "`b` is an Interconnect"), ("a => say; a => say", "linked twice")] {
        folder.rover("it.rover", &format!("a = interconnect; b = interconnect; say = log; {links}"));
        assert_mentions(folder.analyse("it.rover").errors().unwrap_err(), &[cause]);
    }
}

#[test]
fn installed_hardware_takes_its_interconnects_facing_and_settings_and_is_connected_back_to_it() {
    let folder = Folder::new();
    folder.lsi("eyes.lsi", EYES);
    folder.rover("it.rover", "eyes = @eyes");
    assert_eq!(installed(&folder, None, 1).added.len(), 2);
    assert_eq!(installed(&folder, None, 2), Installed::default());
    assert_eq!(connected(&folder, None), ["eyes/left sonar", "eyes/right sonar2"]);
    let parts = folder.open("it.rover").design().sheet.parts.clone();
    assert_eq!((parts["sonar"].facing, &parts["sonar"].set["range"]), (Facing::Left, &3.0.into()));
    assert_eq!((parts["sonar2"].facing, parts["sonar2"].set.len()), (Facing::Right, 0));
}

#[test]
fn a_spare_part_serves_one_interconnect_and_a_linked_part_is_not_spare() {
    let folder = Folder::new();
    folder.lsi("eyes.lsi", EYES);
    for (rest, wanted) in [("", 1), ("own = interconnect; own => old", 2), ("older = sonar", 0)] {
        folder.rover("it.rover", &format!("eyes = @eyes; old = sonar; {rest}"));
        assert_eq!(installed(&folder, None, 1).added.len(), wanted, "with `{rest}`");
    }
}

#[test]
fn both_actions_can_be_held_to_one_lsi_or_one_interconnect() {
    let folder = Folder::new();
    folder.lsi("eyes.lsi", EYES);
    folder.rover("it.rover", "eyes = @eyes; eyes2 = @eyes");
    assert_eq!(installed(&folder, Some("eyes"), 1).added.len(), 2);
    assert_eq!(connected(&folder, Some("eyes2/right")), ["eyes2/right sonar2"]);
}

#[test]
fn connecting_prefers_parts_that_are_not_linked_and_shares_when_it_must() {
    let folder = Folder::new();
    let plugs = ["a", "b", "c"].map(|name| format!("{name} = interconnect, hardware = 'laser'")).join(";");
    folder.rover("it.rover", &format!("{plugs}; d = interconnect, hardware = 'radar'; p = laser; q = laser; a => p"));
    assert_eq!(connected(&folder, None), ["b q", "c p", "d"]);
}

#[test]
fn hardware_goes_to_random_free_cells_and_never_crowds_out_parts_without_a_place() {
    let (folder, mut places) = (Folder::new(), HashSet::new());
    folder.lsi("eyes.lsi", EYES);
    for seed in 0..20 {
        folder.rover("it.rover", "eyes = @eyes; gun = laser; motor = engine");
        installed(&folder, None, seed);
        assert_eq!(folder.analyse("it.rover").errors(), Ok(()));
        places.insert(folder.open("it.rover").design().sheet.parts["sonar"].at.unwrap());
    }
    assert!(places.len() > 8, "{places:?}");
}

#[test]
fn when_space_runs_out_what_was_placed_stays_and_the_rest_is_named() {
    let folder = Folder::new();
    let cells = |size: [u8; 2]| usize::from(size[0]) * usize::from(size[1]);
    assert_eq!(cells(STOCK.component("sonar").unwrap().hardware.as_ref().unwrap().cells), 1);
    let room = cells(STOCK.chassis("wheeled_small").unwrap().grid);
    let plugs: String = (0..room + 2).map(|plug| format!("p{plug} = interconnect, hardware = 'sonar'\n")).collect();
    folder.rover_on("wheeled_small", "it.rover", &plugs);
    let ran = folder.run("install-hardware it.rover").exits(0);
    assert_mentions(&ran.err, &["warning", "no room"]);
    assert_eq!(ran.err.matches("`sonar` for `p").count(), 2);
    assert_eq!(folder.analyse("it.rover").mounting.unwrap().parts.len(), room);
}
