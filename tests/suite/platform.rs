//! The disk and the storage in memory agree, the game runs on either, and tasks run with threads or without.

use std::io::{ErrorKind, Read};
use std::sync::Arc;
use std::time::Duration;

use roverwire::design::{DesignKind, Strength};
use roverwire::game::{Entrant, Game, Progress, Replay, Setup};
use roverwire::league::{Journal, Rounds, Shard, Submission, Tournament};
use roverwire::platform::{MemoryStorage, StoragePath, Task, WriteMode};
use roverwire::sharing::{Bundle, Import, OnClash};
use roverwire::tuning::{Tuner, TuningEffort};
use roverwire::workspace::{Library, Location, OpenFile, Workspace};

use crate::support::{Folder, STOCK};

fn kind_of<T>(result: std::io::Result<T>) -> Option<ErrorKind> {
    result.err().map(|error| error.kind())
}

#[test]
fn the_disk_and_memory_write_list_lock_and_remove_alike() {
    let folder = Folder::new();
    for root in [StoragePath::from(folder.path("root")), MemoryStorage::root().join("root")] {
        let file = root.join("a/b.txt");
        assert_eq!(
            (file.exists(), kind_of(file.read(9)), root.list().is_err()),
            (false, Some(ErrorKind::NotFound), true)
        );
        file.write(b"one", WriteMode::New).unwrap();
        let first = file.info();
        assert_eq!(kind_of(file.write(b"two", WriteMode::New)), Some(ErrorKind::AlreadyExists));
        file.write(b"three", WriteMode::Replace).unwrap();
        assert_eq!((file.read(9).unwrap(), file.read(2).unwrap()), (b"three".to_vec(), b"th".to_vec()));
        assert!(file.info() != first && file.is_file() && root.join("a").is_folder());
        assert!(file.is_same_file(&root.join("a/../a/b.txt")) && !file.is_same_file(&root.join("a/c.txt")));
        assert!(file.join("inside").write(b"", WriteMode::Replace).is_err());

        let journal = root.join("a/c.txt");
        let mut held = journal.try_lock().unwrap();
        assert_eq!(kind_of(journal.try_lock()), Some(ErrorKind::WouldBlock));
        held.append(b"whole, cut").unwrap();
        drop(held);
        let (mut held, mut text) = (journal.lock().unwrap(), String::new());
        held.read_to_string(&mut text).unwrap();
        held.truncate(6).and_then(|()| held.append(b" more")).unwrap();
        drop(held);
        assert_eq!((&*text, journal.read(99).unwrap()), ("whole, cut", b"whole, more".to_vec()));

        assert_eq!(
            (root.list().unwrap(), root.join("a").list().unwrap()),
            (vec![root.join("a")], vec![file.clone(), journal.clone()])
        );
        assert_eq!(kind_of(root.join("a").remove_folder()), Some(ErrorKind::DirectoryNotEmpty));
        file.remove_file().and_then(|()| journal.remove_file()).and_then(|()| root.join("a").remove_folder()).unwrap();
        assert_eq!(root.list().unwrap(), []);
    }
}

#[test]
fn a_workspace_in_memory_saves_plays_records_and_shares() {
    let root = MemoryStorage::root();
    let mut library = Library::new(Workspace::at(root.clone()));
    let mut file =
        OpenFile::open(Location::stock("scenarios", "duel/solution.rover").unwrap(), DesignKind::Rover).unwrap();
    file.relocate(library.workspace.place_for(DesignKind::Rover, "mine").unwrap());
    file.save().unwrap();
    library.workspace.keep_version(&file.location).unwrap();
    assert_eq!(library.workspace.versions(&file.location).len(), 1);

    let mine = library.find(DesignKind::Rover, "mine", None).unwrap();
    let duel = library.find(DesignKind::Scenario, "duel", None).unwrap();
    let setup = Setup::prepare(&mut library, &STOCK, &duel, &[Entrant::one(mine.clone())], Strength::Easy).unwrap();
    let mut game = Game::new(Arc::new(setup), 1).unwrap();
    game.keep_replay();
    game.run_until(5400);
    Progress::default().record(&game, &library.workspace).unwrap();
    assert_eq!(Progress::load(&library.workspace).0.hardest("duel"), Some(Strength::Easy));
    Replay::of(&game).unwrap().save(&root.join("it.replay")).unwrap();
    assert_eq!(Replay::read(&Location::File(root.join("it.replay"))).unwrap().ticks, game.state().tick);

    let bundle = Bundle::of(&library, &[(mine, DesignKind::Rover)]).unwrap();
    let friend = Library::new(Workspace::at(MemoryStorage::root()));
    assert!(friend.find(DesignKind::Rover, "mine", None).is_err());
    Import::plan(&bundle, &friend, OnClash::KeepBoth).unwrap().carry_out().unwrap();
    assert_eq!(friend.find(DesignKind::Rover, "mine", None).unwrap().read_text(), file.location.read_text());
}

/// Its output and its updates.
fn outcome<Output, Update>(mut task: Task<Output, Update>) -> (Output, Vec<Update>) {
    let mut updates = Vec::new();
    loop {
        if let Some(output) = task.poll(|update| updates.push(update)) {
            return (output.unwrap(), updates);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_task_in_slices_moves_only_when_it_is_polled_and_stays_on_the_callers_thread() {
    let mut task = Task::start_in_slices(async |context| {
        let workers = context.workers(None).unwrap();
        let slice = |number| {
            // Longer than a poll goes on for.
            std::thread::sleep(Duration::from_millis(10));
            context.send((number, std::thread::current().id()));
            Ok::<(), ()>(())
        };
        workers.try_for_each(0..3, slice).await
    });
    for number in 0..3 {
        let mut updates = Vec::new();
        assert_eq!(task.poll(|update| updates.push(update)), None);
        assert_eq!(updates, [(number, std::thread::current().id())]);
    }
    assert_eq!((task.poll(drop), task.poll(drop)), (Some(Ok(Ok(()))), None));
}

#[test]
fn dropping_a_task_stops_its_work_and_a_panic_in_one_is_an_error() {
    let (sender, ended) = std::sync::mpsc::channel();
    let endless = Task::<()>::start(async move |context| {
        let workers = context.workers(Some(2)).unwrap();
        sender.send(workers.try_for_each(0u64.., |_| Ok::<(), ()>(())).await).unwrap();
    });
    drop(endless);
    assert_eq!(ended.try_recv(), Ok(Ok(())));
    assert!(Task::<()>::start(async |_| panic!("as the test means it to")).wait().is_err());
}

#[test]
fn a_tournament_and_a_search_end_the_same_in_slices_as_on_threads() {
    let folder = Folder::new();
    folder.rover("it.rover", "motor = engine, set = { throttle = 0.5 }, tune = { throttle = [-1.0, 1.0] }");
    let mut library = folder.library();
    let stock = |kind, name| Library::default().find(kind, name, None).unwrap();
    let duel = stock(DesignKind::Scenario, "duel");
    let entries = ["sentry", "hunter"].map(|name| Submission::from(stock(DesignKind::Rover, name))).into();
    let rounds = Rounds { seeds: 2, tick_limit: 300, ..Rounds::default() };
    let tournament = Arc::new(Tournament::prepare(&mut library, &STOCK, &duel, entries, rounds).unwrap());
    let effort = TuningEffort { generations: 2, population: 4, tick_limit: 60, ..TuningEffort::default() };
    let line_up = [Entrant::one(folder.location("it.rover"))];
    let tuner =
        Arc::new(Tuner::prepare(&mut library, &STOCK, (&duel, Strength::Normal), (&line_up, 0), effort).unwrap());

    let [on_threads, in_slices] = [false, true].map(|is_sliced| {
        let (tournament, tuner) = (tournament.clone(), tuner.clone());
        let work = async move |context: roverwire::platform::TaskContext<u32>| {
            let (workers, mut results) = (context.workers(None).unwrap(), tournament.results(Shard::WHOLE));
            let mut journal = Journal::open(&MemoryStorage::root().join("journal"), &mut results).unwrap();
            tournament
                .play(&mut results, Some(&mut journal), &workers, |number, _| context.send(number))
                .await
                .unwrap();
            (results.hash(), tuner.run(&STOCK, &workers, drop).await.unwrap().unwrap())
        };
        let (output, updates) = outcome(if is_sliced { Task::start_in_slices(work) } else { Task::start(work) });
        assert_eq!(updates.len(), 4);
        output
    });
    assert_eq!(on_threads, in_slices);
}

#[cfg(feature = "gui")]
#[test]
fn a_folder_that_is_replaced_is_still_watched() {
    use roverwire::platform::{Depth, FileWatcher};

    let folder = Folder::new();
    let rovers = folder.path("rovers");
    std::fs::create_dir(&rovers).unwrap();
    let (sender, wakes) = std::sync::mpsc::channel();
    let mut watcher = FileWatcher::new(move || sender.send(()).unwrap_or_default());
    watcher.watch(&[(StoragePath::from(rovers.clone()), Depth::Deep)].into());
    let hear = |watcher: &mut FileWatcher| {
        wakes.recv_timeout(Duration::from_secs(30)).expect("a change is heard");
        while wakes.recv_timeout(Duration::from_millis(200)).is_ok() {}
        assert!(watcher.take_change());
    };

    std::fs::remove_dir(&rovers).unwrap();
    std::fs::create_dir(&rovers).unwrap();
    hear(&mut watcher);
    std::fs::write(rovers.join("new.rover"), "").unwrap();
    hear(&mut watcher);
}
