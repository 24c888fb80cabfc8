//! The students of a download, held against each other and against the roster.

use crate::copies;
use crate::flag::Kind;
use crate::hand_ins::owners::Sorted;
use crate::roster::Roster;
use crate::roster::parties::{self, Party};
use crate::student::Student;
use engine::base::text::{canonical, natural_order, nearest};

pub struct Class {
    /// In the order of their names.
    pub students: Vec<Student>,
    /// Files beside the hand-ins that are nobody's.
    pub strays: Vec<String>,
    /// What the grader should know of the sheet.
    pub remarks: Vec<String>,
    /// Whether a hand-in lacks its row, or a row its hand-in.
    has_gaps: bool,
}

impl Class {
    pub(crate) fn of(sorted: Sorted, roster: Option<&Roster>) -> Self {
        let mut parties = parties::of(sorted.hand_ins, roster);
        parties.sort_by(|one, other| natural_order(&one.owner.name, &other.owner.name));
        // A group counts as one student until the copies are found.
        let mut players = Vec::new();
        let mut memberships = Vec::new();
        for Party { owner, files, members, is_group } in parties {
            memberships.push((members, is_group.then(|| owner.name.clone())));
            players.push(Student::of(owner, files));
        }
        copies::flag(&mut players);

        let mut class =
            Self { students: Vec::new(), strays: sorted.strays, remarks: Vec::new(), has_gaps: false };
        for (player, (members, group)) in players.into_iter().zip(memberships) {
            for (player, member) in std::iter::repeat_n(player, members.len()).zip(members) {
                let mut student =
                    Student { name: member.name, id: member.id, group: group.clone(), ..player };
                match roster.zip(member.row) {
                    Some((roster, Ok(row))) => student.conclude_on(roster, row),
                    Some((roster, Err(reason))) => {
                        let (sheet, name) = (&roster.name, &student.name);
                        class.report_gap(format!(
                            "{sheet} has no row for {name}, whose grade is not in it: {reason}"
                        ));
                        student.conclude();
                    }
                    None => student.conclude(),
                }
                student.notes.extend(group.as_ref().map(|group| format!("handed in as a member of {group}")));
                class.students.push(student);
            }
        }
        class.students.sort_by(|one, other| natural_order(&one.name, &other.name));
        if let Some(roster) = roster {
            class.compare_with(roster);
        }
        class
    }

    fn report_gap(&mut self, words: String) {
        self.remarks.push(format!("warning: {words}"));
        self.has_gaps = true;
    }

    fn compare_with(&mut self, roster: &Roster) {
        let mut has_hand_in = vec![false; roster.students.len()];
        for row in self.students.iter().filter_map(|student| student.row) {
            has_hand_in[row] = true;
        }
        for (listed, has_hand_in) in roster.students.iter().zip(has_hand_in) {
            let (sheet, name) = (&roster.name, &listed.name);
            if listed.has_submitted == Some(true) && !has_hand_in {
                self.report_gap(format!("{sheet} says that {name} has submitted, but no hand-in was found"));
            } else if listed.has_submitted == Some(false) && has_hand_in {
                self.remarks.push(format!(
                    "warning: {sheet} says that {name} has not submitted, but there is a hand-in"
                ));
            }
        }
    }

    /// Whether every student has a grade, and a row for it if there is a sheet.
    pub fn is_complete(&self) -> bool {
        !self.has_gaps && !self.students.iter().any(Student::is_held)
    }

    /// Each word is a student's name or number, a group's name, or a kind of flag. The error says which is none.
    pub fn accept(&mut self, words: &[String]) -> Result<(), String> {
        let mut kinds = Vec::new();
        for word in words {
            let lower = canonical(word).to_lowercase();
            let is_word = |name: &str| name.to_lowercase() == lower;
            let is_called = |it: &Student| it.id.as_ref() == Some(word) || is_word(&it.name);
            let is_member = |it: &Student| it.group.as_deref().is_some_and(is_word);
            let called = self.students.iter().filter(|it| is_called(it)).count();
            if called > 1 {
                return Err(format!(
                    "{word}: several students are called that; give the number that the table has"
                ));
            }
            if called == 1 || self.students.iter().any(is_member) {
                for student in self.students.iter_mut().filter(|it| is_called(it) || is_member(it)) {
                    student.is_accepted |= student.is_held();
                }
            } else if let Some(kind) = Kind::ALL.into_iter().find(|kind| is_word(kind.word())) {
                kinds.push(kind);
            } else {
                let known = self.students.iter().map(|it| it.name.as_str()).chain(Kind::ALL.map(Kind::word));
                let cure = match nearest(word, known) {
                    Some(name) => format!("did you mean `{name}`?"),
                    None => "write a name as the table has it".into(),
                };
                return Err(format!("{word}: no student or kind of flag is called that; {cure}"));
            }
        }
        for student in &mut self.students {
            student.accept_flags(&kinds);
        }
        Ok(())
    }
}
