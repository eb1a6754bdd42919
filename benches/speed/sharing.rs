//! Bundles and differences.

use roverwire::catalog::Catalog;
use roverwire::design::DesignKind;
use roverwire::sharing::{Bundle, Import, OnClash, compare};
use roverwire::workspace::{Library, Location, Workspace};

use crate::{command, designs, report_time};

pub fn run(_: &Catalog) {
    for (size, parts) in [("1,000", 1000), ("100,000", 100_000)] {
        let [maker, other, friend] = [(); 3].map(|()| tempfile::tempdir().unwrap());
        let rovers = [(&maker, parts), (&other, parts + parts / 10)]
            .map(|(folder, parts)| Location::at(designs::nested(folder.path(), parts, 20)));
        let pack = || Bundle::of(&Library::default(), &[(rovers[0].clone(), DesignKind::Rover)]).unwrap();
        report_time(&format!("pack {size} parts, 20 LSIs deep"), 5, || pack().to_text().unwrap());
        let (bundle, library) = (pack(), Library::new(Workspace::at(friend.path())));
        report_time("plan its import", 5, || Import::plan(&bundle, &library, OnClash::KeepBoth).unwrap());
        bundle.save_new(&friend.path().join("deep.bundle").into()).unwrap();
        report_time("`import` it", 1, || command(friend.path(), &["import", "deep.bundle"]));
        let [old, new] = rovers.map(|rover| Library::default().sources(&rover, DesignKind::Rover).unwrap());
        report_time("compare it with one a tenth larger", 3, || compare(&old, &new));
    }
}
