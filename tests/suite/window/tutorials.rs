//! Each tutorial, finished by a player who does only what its text says.

use egui::{Modifiers, PointerButton, vec2};
use roverwire::design::DesignKind;
use roverwire::game::{Progress, scenarios};
use roverwire::workspace::{Library, Location, Workspace};

use super::player::Player;

/// The words between `**` or backticks, in order, each with whether it is code.
fn marked(sentence: &str) -> Vec<(bool, &str)> {
    let pieces = sentence.split('`').zip([false, true].into_iter().cycle());
    let named = |(piece, is_code): (_, bool)| -> Vec<(bool, &str)> {
        if is_code {
            vec![(true, piece)]
        } else {
            str::split(piece, "**").skip(1).step_by(2).map(|name| (false, name)).collect()
        }
    };
    pieces.flat_map(named).collect()
}

/// Does what one sentence says, if it begins with an order. The lesson must be pointing at whatever it names.
fn obey(player: &mut Player, sentence: &str) {
    let verb = sentence.split(' ').next().unwrap();
    let pointed = |player: &Player, name: String| {
        assert!(player.sees(&format!("pointer to {name}")), "nothing points to `{name}` for: {sentence}");
        name
    };
    let thing = |player: &Player, (is_code, name): (bool, &str)| {
        pointed(player, if is_code { format!("part {name}") } else { name.to_owned() })
    };
    match (verb, &marked(sentence)[..]) {
        ("Click", &[name]) => player.click(&thing(player, name)),
        ("Double-click", &[name]) => player.double_click(&thing(player, name)),
        ("Shift-click", &[name]) => {
            player.click_with(Modifiers::SHIFT, player.spot(&thing(player, name)), PointerButton::Primary)
        }
        ("Set", &[field, (true, text)]) | ("Type", &[(true, text), field]) => player.fill(&thing(player, field), text),
        ("Drag", &[(true, from), (true, to)]) => {
            player.drag(&pointed(player, format!("output {from}")), &pointed(player, format!("input {to}")))
        }
        ("Click" | "Double-click" | "Shift-click" | "Set" | "Type" | "Drag", _) => {
            panic!("this order is not clear: {sentence}")
        }
        _ => {}
    }
}

#[test]
fn every_tutorial_is_finished_by_doing_only_what_it_says() {
    let (all, _) = scenarios(&mut Library::default());
    let tutorials: Vec<_> = all.iter().filter(|(_, design)| !design.scenario().unwrap().lesson.is_empty()).collect();
    assert!(tutorials.len() >= 6);
    let mut player = Player::at(vec2(1280.0, 800.0), &[]);
    player.click("Tutorials");
    player.click(&tutorials[0].1.name);
    for (location, design) in tutorials {
        assert_eq!(location.kind(), Some(DesignKind::Scenario));
        assert!(!player.sees(&format!("{} is completed", design.name)));
        player.click("Start the lesson");
        let lesson = &design.scenario().unwrap().lesson;
        for (index, step) in lesson.iter().enumerate() {
            let place = format!("{} / {}", index + 1, lesson.len());
            assert!(player.sees(&place), "{}: not at step {place}", design.name);
            player.shot(&format!("{}-{}", location.stem(), index + 1));
            for sentence in step.say.replace("?** ", "?**. ").split(". ") {
                obey(&mut player, sentence);
            }
            player.until(|player| !player.sees(&place));
        }
        assert!(player.sees("That is the whole lesson"), "{}", design.name);
        assert!(
            Progress::load(&Workspace::at(player.path(""))).0.hardest(location.stem()).is_some(),
            "{}",
            design.name
        );
        if player.sees("Next scenario") {
            player.click("Next scenario");
            player.click("Tutorials");
            assert!(player.sees(&format!("{} is completed", design.name)));
        }
    }
}

#[test]
fn no_stock_tutorial_depends_on_the_wording_of_a_label() {
    let (all, _) = scenarios(&mut Library::default());
    let steps: Vec<_> = all.iter().flat_map(|(_, design)| &design.scenario().unwrap().lesson).collect();
    assert!(steps.len() > 30);
    for step in steps {
        assert_eq!(step.points_at.len(), step.stressed_words().count(), "{}", step.say);
        assert!(step.until.as_ref().is_none_or(|goal| goal.shows.is_none()), "{}", step.say);
    }
}

#[test]
fn a_step_points_by_id_whatever_it_says_and_by_label_if_it_has_no_ids() {
    let steps = r#"
        [[lesson]]
        say = "Not **Undo**, but the other tab."
        points_at = ["tab.wiring"]
        until = { screen = "wiring" }
        [[lesson]]
        say = "Now **Components**."
        until = { shows = "Centre of mass" }
    "#;
    let sandbox = Location::stock("scenarios", "sandbox.scenario").unwrap().read_text().unwrap();
    let mut player = Player::with(&[("scenarios/taught.scenario", &format!("{sandbox}{steps}"))]);
    player.click("Start the lesson");
    assert!(player.sees("pointer to Wiring") && !player.sees("pointer to Undo"));
    player.click("Wiring");
    assert!(player.sees("2 / 2") && player.sees("pointer to Components"));
    player.click("Components");
    player.until(|player| player.sees("That is the whole lesson"));
}
