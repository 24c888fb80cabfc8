//! What the end of a Descent adds up to: the score beside the solver's, the medal, the conducts and the next rank.

use crate::VERSION;
use crate::env::Env;
use crate::job::Job;
use crate::measuring::seek_best;
use crate::presenter::View;
use crate::questions::Answer;
use crate::session::Session;
use crate::style::{faint, plain, strong, tint};
use crate::widgets::summary;
use crate::widgets::text::labelled;
use dungeons::descent;
use engine::content::defs::look::Hue;
use ratatui::text::{Line, Span};
use records::archive;
use records::honours::HONOURS;
use records::ladder::Rung;
use records::standings::{self, Standing};

const LABEL: u16 = 10;

pub struct DescentResult {
    rung: Rung,
    is_modified: bool,
    conducts: Vec<&'static str>,
    /// The rank that this win has opened.
    unlocked: Option<u32>,
    /// With this run, if that is ranked.
    standing: Option<Standing>,
    /// The solver's best score. It is sought only after a win.
    best: Option<Job>,
}

impl DescentResult {
    /// `None` unless the run is a Descent.
    pub fn of(session: &Session, env: &Env) -> Option<Self> {
        let run = &session.run;
        let state = session.state();
        let rung = Rung::of(run.content())?;
        let (mut runs, _) = archive::scores(&*env.host.runs());
        let standing = Standing::of(&rung, &runs);
        let is_ranked = standing.runs > 0 && run.unranked_as().is_none();
        let open = standings::open_rank(&rung.class, &runs);
        runs.retain(|kept| Some(&kept.name) != run.name().as_ref());
        let unlocked = (open > standings::open_rank(&rung.class, &runs)).then_some(open);
        let conducts = HONOURS.conducts_kept(run.content(), state.seed, &run.commands());
        let is_modified = run.is_modified() == Some(true);
        Some(Self {
            rung,
            is_modified,
            conducts,
            unlocked,
            standing: is_ranked.then_some(standing),
            best: None,
        })
    }

    pub fn is_waiting(&self, view: View) -> bool {
        view.state.score(&view.content.data).is_some() && self.best.as_ref().is_none_or(Job::is_running)
    }

    pub fn tick(&mut self, session: &Session, env: &mut Env) {
        if self.is_waiting(session.view(env)) {
            let job = self.best.get_or_insert_with(|| {
                let run = &session.run;
                seek_best(&*env.host, run.recording(), session.proof.clone(), run.name(), run.summary())
            });
            job.collect(env.is_scripted());
        }
        env.share = Some(self.share(session.view(env)));
    }

    fn best(&self) -> Option<u64> {
        match self.best.as_ref()?.answer {
            Some(Answer::Best(best)) => best,
            _ => None,
        }
    }

    /// "Brittle 0.2.0 seed 4711, Knight rank 3: 179 of 205, Gold"
    fn share(&self, view: View) -> String {
        let state = view.state;
        let rung = &self.rung;
        let which = match rung.daily(state.seed) {
            Some(day) => format!("Daily {day}, {}", rung.class_name()),
            None => format!("seed {}, {rung}", state.seed),
        };
        let result = match (state.score(&view.content.data), self.best()) {
            (Some(score), Some(best)) => {
                let medal =
                    HONOURS.medals(&self.rung).earned(score, best).map(|medal| format!(", {}", medal.name));
                format!("{score} of {best}{}", medal.unwrap_or_default())
            }
            (Some(score), None) => format!("won with {score}"),
            (None, _) => format!("{} on level {}", state.outcome.word(), state.depth),
        };
        let modified = if self.is_modified { ", modified" } else { "" };
        let rules = if rung.has_old_rules() && !self.is_modified { ", old rules" } else { "" };
        format!("Brittle {VERSION} {which}{rules}{modified}: {result}")
    }

    fn medal(&self, score: u64, view: View) -> Span<'static> {
        let Some(best) = self.best() else {
            return if self.is_waiting(view) {
                faint("The solver is looking for its best score…")
            } else {
                strong("None to measure: you found a win that the solver did not!", Hue::Cyan)
            };
        };
        let name = match HONOURS.medals(&self.rung).earned(score, best) {
            Some(medal) => &medal.name,
            None => "None",
        };
        let measure = match score.cmp(&best) {
            std::cmp::Ordering::Less => format!("{}% of", u128::from(score) * 100 / u128::from(best)),
            std::cmp::Ordering::Equal => "you match".into(),
            std::cmp::Ordering::Greater => "you beat".into(),
        };
        let next = HONOURS
            .medals(&self.rung)
            .next(score, best)
            .map(|next| format!(" {} takes {}.", next.name, next.needs(best)));
        strong(format!("{name}: {measure} the solver's best, {best}.{}", next.unwrap_or_default()), Hue::Gold)
    }

    pub fn lines(&self, view: View, width: u16) -> Vec<Line<'static>> {
        let (state, data) = (view.state, &view.content.data);
        let mut rows = Vec::new();
        if let Some(score) = state.score(data) {
            let conducts = if self.conducts.is_empty() {
                faint(format!("For another run: {}", HONOURS.conducts().collect::<Vec<_>>().join(", ")))
            } else {
                tint(self.conducts.join(", "), Hue::Lime)
            };
            let sum = plain(summary::score_sum(state, data));
            rows.extend([("Score", sum), ("Medal", self.medal(score, view)), ("Conducts", conducts)]);
        }
        if let Some(number) = self.unlocked
            && let Some(rank) = descent::ranks().get(number as usize)
        {
            rows.push((
                "Unlocked",
                strong(format!("Rank {number}, {}: {}", rank.name, rank.rule), Hue::Cyan),
            ));
        }
        if let Some(standing) = &self.standing {
            rows.push(("Record", plain(standing.in_words())));
        }
        rows.push(("Share", plain(self.share(view))));
        rows.into_iter().flat_map(|(label, text)| labelled(label, LABEL, text, width)).collect()
    }
}
