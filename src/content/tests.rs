use super::builtin;
use super::campaign::Content;

#[test]
fn the_built_in_content_and_the_playground_load() {
    for bundle in [builtin::campaign(), crate::game::testing::playground()] {
        assert_eq!(Content::load(&bundle).err(), None);
    }
}
