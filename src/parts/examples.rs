//! The examples of "Adding a part" in `docs/architecture.md`, kept here so that they go on compiling.

use glam::Vec2;

use super::Blueprint;
use crate::base::{StateHasher, Type};
use crate::catalog::{Component, Family, Flow, Settings, Unit};
use crate::world::PartState;

fn peak(part: &mut Blueprint) {
    part.describe("Peak", "max", "Keeps the largest number that it has been sent.");
    let input = part.number("in", "The number.");
    let out = part.reading("out", Unit::None, "The largest so far, or 0.");
    let largest = part.cell();
    part.instant(move |io| {
        let peak = input.get(io).max(largest.get(io));
        largest.set(io, peak);
        out.number(io, peak);
    });
}

fn fence_sensor(part: &mut Blueprint) {
    let margin = part.stat("margin", Unit::Metres, [0.1, 50.0]);
    let near = part.output("near", Type::Bool, "Whether the fence is near, every tick.");
    part.senses(move |io, context| {
        let gap = context.world.terrain().half_size() - context.body.position.truncate().abs();
        near.flag(io, gap.min_element() < margin);
    });
}

#[derive(Clone, Debug, Default)]
struct Breadcrumbs(Vec<Vec2>);

impl PartState for Breadcrumbs {
    fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    fn hash_into(&self, _mount: usize, hasher: &mut StateHasher) {
        for point in &self.0 {
            hasher.rest.floats(&point.to_array());
        }
    }
}

fn breadcrumbs(part: &mut Blueprint) {
    let mark = part.trigger("mark", "Remember this place, up to 100.");
    let count = part.reading("count", Unit::None, "How many it remembers, every tick.");
    let breadcrumbs = part.state::<Breadcrumbs>();
    part.senses(move |io, context| count.number(io, breadcrumbs.get(context).0.len() as u32));
    part.reacts(move |io, context| {
        let here = context.body.position.truncate();
        let Breadcrumbs(points) = breadcrumbs.get(context);
        if mark.written(io) && points.len() < 100 {
            points.push(here);
        }
    });
}

#[test]
fn the_examples_build_with_the_pins_that_they_declare() {
    let peak = Blueprint::logic("peak", Family::Memory, &Settings::new()).build(peak).unwrap();
    assert_eq!((peak.inputs.len(), peak.outputs.len(), peak.cells, peak.flow), (1, 1, 1, Flow::Instant));

    let sensor = |numbers| Blueprint::hardware(Component::default(), numbers).build(fence_sensor);
    assert!(sensor([("margin".into(), 2.0)].into()).unwrap().output("near").is_some());
    assert!(sensor([].into()).unwrap_err().contains("need `margin`"));

    let breadcrumbs = Blueprint::hardware(Component::default(), [].into()).build(breadcrumbs).unwrap();
    assert!(breadcrumbs.input("mark").is_some() && breadcrumbs.output("count").is_some());
}
