//! The records screen.

use super::*;
use crate::game::files::store::Records;

#[test]
fn the_title_leads_to_each_levels_records_and_the_next_level_to_beat() {
    let mut app = TestApp::at(Goto::Title);
    for records in [
        Records::result(Level::Easy, true),
        Records::result(Level::Easy, true),
        Records::result(Level::Normal, false),
        Records::result(Level::Hard, true),
        Records::rally(Some(Level::Easy), 12),
        Records::rally(Some(Level::Hard), 7),
        Records::rally(None, 31),
    ] {
        app.store.add_records(records);
    }
    app.choose(&["More", "Records"]);
    let table = "won lost longest rally easy 2 0 12 normal 0 1 0 hard 1 0 7 two players 31";
    assert!(app.scene.says(table) && app.scene.says("of all: 31 Still to beat: normal"));

    app.store.add_records(Records::result(Level::Normal, true));
    app.pass(0.0);
    assert!(app.scene.says("You have beaten every level"));
    app.tap(&[Key::ESCAPE]);
    assert_eq!(app.ui.screen_name(), ScreenName::Title);
}
