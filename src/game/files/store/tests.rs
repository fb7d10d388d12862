use super::*;
use crate::game::clock::FrameCap;
use crate::game::input::{Bindings, Key};
use crate::game::math::Size;
use crate::game::pong::Level;
use std::fs;
use std::time::{Duration, Instant};
use tempfile::TempDir;

#[path = "../../../../tests/support/folder.rs"]
mod folder;
use folder::folder_with;

fn open(folder: &TempDir) -> Store {
    Store::open(Some(folder.path().into()))
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn wait_until(store: &mut Store, condition: impl Fn(&Store) -> bool) {
    let start = Instant::now();
    while !condition(store) {
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting");
        std::thread::sleep(Duration::from_millis(1));
        store.poll_saver();
    }
}

fn win() -> Records {
    Records::rally(Some(Level::Easy), 3).plus(Records::result(Level::Easy, true))
}

#[test]
fn version_1_opens_whole_with_every_optional_key() {
    let store = Store::open(Some("tests/data/store-v1-all-keys".into()));
    let read = |name| fs::read_to_string(format!("tests/data/store-v1-all-keys/{name}")).unwrap();
    assert_eq!(format::render(&store.settings), read("settings.toml"));
    assert_eq!(format::render(&store.records), read("records.toml"));
}

#[test]
fn version_1_opens_whole() {
    let store = Store::open(Some("tests/data/store-v1".into()));
    let expected = Settings {
        level: Level::Hard,
        score_to_win: 15,
        volume: 40,
        mute: false,
        maximised: false,
        fullscreen: true,
        window: Some(Size::new(1280, 960)),
        smooth: true,
        whole_scaling: true,
        frame_cap: FrameCap::Fps(144),
        low_latency: true,
        monitor: None,
        effects: false,
        keys: Bindings([Key(20), Key(225), Key(96), Key(51)]),
    };
    assert_eq!(store.settings, expected);
    let results = [Level::Easy, Level::Normal, Level::Hard].map(|it| store.records.against(it));
    assert_eq!((results, store.records.longest_rally), ([[9, 1], [5, 6], [2, 13]], 31));

    let folder = TempDir::new().unwrap();
    let mut copy = open(&folder);
    copy.change_settings(|settings| *settings = expected);
    copy.add_records(store.records);
    drop(copy);
    assert_eq!((open(&folder).settings, open(&folder).records), (expected, store.records));
}

#[test]
fn a_hand_edited_file_is_understood_and_a_save_keeps_all_of_it() {
    let text = "\u{feff}# Mine\r\nLevel = \"HARD\" # for now\r\nsmooth = False\r\nColour = 'Réd'\r\n\
                volume = 1_0\r\n[extra]\r\nx = 1";
    let folder = folder_with("settings.toml", text);
    let mut store = open(&folder);
    let expected =
        Settings { level: Level::Hard, smooth: false, volume: 10, ..Settings::default() };
    assert_eq!(store.settings, expected);
    assert_eq!(
        format::parse::<Settings>(text).unwrap().warnings,
        [
            "line 4: ignoring the unknown key \"Colour\"",
            "line 6: ignoring the unknown key \"extra\""
        ]
    );

    store.change_settings(|settings| (settings.level, settings.effects) = (Level::Easy, false));
    drop(store);
    let edited = text.replace("HARD", "easy").replace("[", "version = 1\r\neffects = false\r\n[");
    assert_eq!(read(&folder, "settings.toml"), edited);
}

#[test]
fn a_key_can_be_added_to_a_file_of_any_shape() {
    for text in ["", "\u{feff}", "# none", "volume = 5", "version = 1 # end", "[t]\nx = 1", "x = 1"]
    {
        let folder = folder_with("settings.toml", text);
        open(&folder).change_settings(|it| (it.effects, it.volume) = (false, 20));
        let Settings { effects, volume, .. } = open(&folder).settings;
        assert_eq!((effects, volume), (false, 20), "{text:?}");
    }
}

#[test]
fn a_bad_file_is_explained_and_never_overwritten() {
    let huge = format!("#{}", " ".repeat(1 << 20));
    for (bytes, message) in [
        (&b"version = 1\nlevel = hard"[..], "line 2: string values must be quoted"),
        (b"level = 'Brutal'", "line 1: level cannot be \"Brutal\": expected one of easy, "),
        (b"\nvolume = 101", "line 2: volume cannot be \"101\": expected a whole number from 0 to"),
        (b"volume = 1\nVolume = 2", "line 2: duplicate key, in \"Volume = 2\""),
        (b"mute = yes", "line 1: mute cannot be \"yes\": expected true or false"),
        (
            b"\nVolume = 50% # half",
            "line 2: volume cannot be \"50%\": expected a whole number from 0",
        ),
        (b"level = brutal", "expected one of easy, normal, hard"),
        (b"frame_cap = 60 fps", "uncapped or vsync"),
        (b"monitor = 'left'", "expected auto, or a position such as 1920,0"),
        (b"score_to_win = 12", "expected 11 or 15"),
        (b"smooth = 'yes'", "expected true or false"),
        (b"window = '0x0'", "each side 1 to 8192"),
        (b"frame_cap = 0", "from 1 to 10000"),
        (b"left_up = 'Esc'", "that key has another job"),
        (b"\nleft_up = 'Down'", "line 2: left_up and right_down cannot be the same"),
        (b"[level]\nx = 1", "line 1: level cannot be"),
        (b"level = 4\nversion = 2", "line 2: format version 2 is from a newer tickpong"),
        (b"\n# caf\xe9", "line 2: this is not UTF-8"),
        (huge.as_bytes(), "larger than the limit of 1 MiB"),
    ] {
        let folder = folder_with("settings.toml", bytes);
        let path = folder.path().join("settings.toml");
        let outcome = disk::read(&path).and_then(|text| format::parse::<Settings>(&text.unwrap()));
        let error = outcome.err().unwrap().to_string();
        assert!(error.contains(message), "{error}");

        let mut store = open(&folder);
        assert_eq!((store.settings, store.problems().len()), (Settings::default(), 1));
        store.change_settings(|settings| settings.volume = 10);
        assert_eq!(store.settings.volume, 10);
        drop(store);
        assert!(fs::read(path).unwrap() == bytes);
    }
}

#[test]
fn a_setting_made_for_one_run_is_not_saved_along_with_another() {
    let folder = TempDir::new().unwrap();
    let mut store = open(&folder);
    store.settings.smooth = false;
    store.change_settings(|settings| settings.volume = 10);
    drop(store);
    assert_eq!(open(&folder).settings, Settings { volume: 10, ..Settings::default() });
}

#[test]
fn copies_of_the_game_add_to_each_other() {
    let folder = TempDir::new().unwrap();
    std::thread::scope(|scope| {
        for mut store in [open(&folder), open(&folder), open(&folder)] {
            scope.spawn(move || (0..10).for_each(|_| store.add_records(win())));
        }
    });
    assert_eq!(open(&folder).records.against(Level::Easy), [30, 0]);
}

#[test]
#[cfg(unix)]
fn a_setting_changed_while_a_save_is_under_way_is_saved_too() {
    let folder = TempDir::new().unwrap();
    let lock = disk::lock(folder.path()).unwrap();
    fs::write(folder.path().join(disk::LOCK_NAME), "held").unwrap();
    let mut store = open(&folder);
    store.change_settings(|settings| settings.volume = 10);
    // The save empties the lock file as it opens it, and then waits for the lock.
    wait_until(&mut store, |_| read(&folder, disk::LOCK_NAME).is_empty());
    store.change_settings(|settings| settings.mute = true);
    drop(lock);
    let expected = Settings { volume: 10, mute: true, ..Settings::default() };
    wait_until(&mut store, |_| open(&folder).settings == expected);
}

#[test]
fn a_failed_save_leaves_the_old_file_whole_and_is_made_good_by_the_exit() {
    let folder = folder_with("records.toml", "easy_wins = 4\n");
    let path = folder.path().join("records.toml");
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    let mut store = open(&folder);
    store.add_records(win());
    wait_until(&mut store, |store| store.problems() == ["records.toml could not be saved"]);
    assert_eq!(read(&folder, "records.toml"), "easy_wins = 4\n");

    fs::set_permissions(&path, writable).unwrap();
    drop(store);
    assert_eq!(open(&folder).records.against(Level::Easy), [5, 0]);
}

#[test]
fn while_another_program_holds_the_folder_changes_wait_and_none_is_lost() {
    let folder = TempDir::new().unwrap();
    let lock = disk::lock(folder.path()).unwrap();
    let mut store = open(&folder);
    for volume in [10, 20, 10] {
        store.change_settings(|it| (it.volume, it.mute) = (volume, true));
        store.add_records(win());
    }
    assert!(
        store.records().against(Level::Easy) == [3, 0]
            && !folder.path().join("records.toml").exists()
    );

    fs::write(folder.path().join("records.toml"), "easy_wins = 4").unwrap();
    drop(lock);
    drop(store);
    assert_eq!(open(&folder).records.against(Level::Easy), [7, 0]);
    assert_eq!(open(&folder).settings, Settings { volume: 10, mute: true, ..Settings::default() });
}

#[test]
#[cfg(unix)]
fn a_lock_file_that_cannot_be_opened_is_named_and_one_that_can_only_be_read_will_do() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(".lock");
    std::os::unix::fs::symlink("no/such/place", &path).unwrap();
    assert!(disk::lock(folder.path()).unwrap_err().to_string().ends_with("/.lock"));

    // Not even root can open a folder for writing.
    fs::remove_file(&path).unwrap();
    fs::create_dir(&path).unwrap();
    assert!(disk::lock(folder.path()).is_ok());
}

#[test]
fn unknown_keys_are_counted_after_the_first_few() {
    let text: String = (0..85_000).map(|key| format!("k{key} = 1\n")).collect();
    let warnings = format::parse::<Settings>(&text).unwrap().warnings;
    assert_eq!(
        warnings[4..],
        ["line 5: ignoring the unknown key \"k4\"", "and 84995 more unknown keys"]
    );
}

#[test]
fn a_rally_from_before_each_mode_had_its_own_is_kept_beside_the_new_ones() {
    let folder = folder_with("records.toml", fs::read("tests/data/store-v1/records.toml").unwrap());
    let mut store = open(&folder);
    store.add_records(Records::rally(Some(Level::Hard), 9));
    store.add_records(Records::rally(None, 12).plus(Records::tip()));
    drop(store);
    let text = read(&folder, "records.toml");
    assert!(
        text.ends_with("longest_rally = 31\nhard_rally = 9\nversus_rally = 12\ntip_shown = true\n")
    );
}

#[test]
#[cfg(unix)]
fn a_link_stays_a_link_even_to_a_file_not_yet_there_and_a_read_only_file_stays_as_it_is() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("settings.toml");
    std::os::unix::fs::symlink("shared.toml", &path).unwrap();
    open(&folder).change_settings(|settings| settings.volume = 2);
    assert!(path.is_symlink() && read(&folder, "shared.toml").contains("volume = 2"));

    fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    open(&folder).change_settings(|settings| settings.volume = 3);
    assert_eq!(open(&folder).settings.volume, 2);
}
