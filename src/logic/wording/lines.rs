//! A chain or a trial told a line at a time, each line with what it adds to the board.

use super::chains::{case_split, last_of, name, runs, statement};
use super::phrases::{self, alternatives, are_not, capitalized, effect, is};
use super::trial::no_option_left;
use crate::logic::chains::{ChainNode, Inference, Proof, Reason};
use crate::logic::techniques::trial::TrialCase;
use crate::logic::{Deduction, Figure, Pattern};
use crate::puzzle::Candidate;

/// One statement of a proof.
#[derive(Debug)]
pub struct ProofLine {
    pub text: String,
    /// How many cases it lies within.
    pub depth: usize,
    /// The index of the line that it follows from. All lines on that path hold here, and no others
    /// do.
    pub after: Option<usize>,
    pub figure: Figure,
    /// The digit that a trial puts on the board.
    pub tried: Option<Candidate>,
    /// The candidate that a chain starts from, by supposing it true or false.
    pub supposed: Option<Candidate>,
}

/// The lines of `step`. A pattern that is seen at a glance has none.
pub fn lines(step: &Deduction) -> Vec<ProofLine> {
    let mut lines = ProofWriter { all: Vec::new(), depth: 0, after: None };
    match &step.pattern {
        Pattern::Chains(proof) => lines.proof(proof),
        Pattern::Trial(Some(case)) => lines.trial(case),
        _ => return Vec::new(),
    }
    // After a single chain, the conclusion keeps that chain on the board. After several cases, it
    // shows none of them.
    let has_cases =
        matches!(step.pattern, Pattern::Chains(Proof::Agreement(..)) | Pattern::Trial(_));
    lines.after = lines.after.filter(|_| !has_cases);
    lines.add(format!("So {}.", effect(step)), Figure::default());
    lines.all
}

struct ProofWriter {
    all: Vec<ProofLine>,
    /// The depth of the next line, and the line that it goes on from.
    depth: usize,
    after: Option<usize>,
}

impl ProofWriter {
    fn add(&mut self, text: String, figure: Figure) -> &mut ProofLine {
        let (depth, after) = (self.depth, self.after.replace(self.all.len()));
        self.all.push(ProofLine { text, depth, after, figure, tried: None, supposed: None });
        self.all.last_mut().expect("a line was just added")
    }

    /// Adds the lines of one case a level deeper. Later lines do not build on them.
    fn case(&mut self, tell: impl FnOnce(&mut Self)) {
        let before = (self.depth, self.after);
        self.depth += 1;
        tell(self);
        (self.depth, self.after) = before;
    }

    fn proof(&mut self, proof: &Proof) {
        match proof {
            Proof::Chain(links) | Proof::Contradiction(links) => {
                let (told, end) = (self.branch(links), links[links.len() - 1].node.denial());
                let number = told.iter().find(|(node, _)| *node == end).map_or(1, |&(_, it)| it);
                let text = format!("That contradicts line {number}: {}.", statement(end));
                self.add(text, Figure::in_cell(end.candidate().cell()));
            }
            Proof::Cycle(links) => {
                self.branch(links);
                self.add(super::chains::CYCLE_CLOSES.into(), Figure::default());
            }
            Proof::Agreement(split, branches) => {
                let marked = branches.iter().map(|links| links[0].node.candidate());
                let cells = marked.map(Candidate::cell).collect();
                let text = format!("{}.", sentence(case_split(*split, branches)));
                self.add(text, Figure { cells, ..Figure::default() });
                branches.iter().for_each(|links| self.case(|lines| _ = lines.branch(links)));
            }
        }
    }

    /// Adds the lines of one branch, and returns each node with the number of its line.
    fn branch(&mut self, links: &[Inference]) -> Vec<(ChainNode, usize)> {
        let mut told = Vec::new();
        for run in runs(links) {
            let nodes: Vec<_> = run.iter().map(|link| link.node.candidate()).collect();
            let parents: Vec<_> = run[0].parents.iter().map(|parent| parent.candidate()).collect();
            let mut figure = Figure::of_chains(run.iter().copied());
            let text = match run[0].reason {
                Reason::Assumed => format!("Suppose {}.", statement(run[0].node)),
                Reason::Rival => format!("{}, as {}.", are_not(&nodes), is(parents[0])),
                Reason::Last(constraint) => {
                    figure = figure.within(constraint);
                    format!("{}: {}.", is(nodes[0]), last_of(constraint))
                }
                Reason::Pattern(technique) => {
                    let name = phrases::name(technique);
                    format!("{} ({name}), as {}.", are_not(&nodes), are_not(&parents))
                }
                Reason::Inner(ref chain) => {
                    let (step, proof) = chain.step();
                    let (name, first) = (name(step.technique, proof, None), self.all.len() + 2);
                    let text = format!("As {}, there is an inner {name}:", are_not(&parents));
                    let cells = parents.iter().map(|parent| parent.cell()).collect();
                    self.add(text, Figure { cells, ..Figure::default() });
                    self.case(|lines| lines.proof(proof));
                    let placed =
                        step.placement.map_or(String::new(), |it| format!("{}, and ", is(it)));
                    format!("By lines {first} to {}, {placed}{}.", self.all.len(), are_not(&nodes))
                }
            };
            self.add(text, figure).supposed =
                (run[0].reason == Reason::Assumed).then_some(nodes[0]);
            told.extend(run.iter().map(|link| (link.node, self.all.len())));
        }
        told
    }

    fn trial(&mut self, case: &TrialCase) {
        let text = format!("Suppose {}.", is(case.supposed));
        self.add(text, Figure::in_cell(case.supposed.cell())).tried = Some(case.supposed);
        for &(single, cause) in &case.forced {
            let text = format!("{}: {}.", is(single), last_of(cause));
            self.add(text, Figure::default().within(cause)).tried = Some(single);
        }
        let marked: Vec<_> = case.cases.iter().map(|inner| inner.supposed).collect();
        let state = match marked.is_empty() {
            true => no_option_left(case.broken),
            false => alternatives(case.broken, marked.iter().copied()),
        };
        self.add(format!("Now {state}."), Figure::default().within(case.broken));
        case.cases.iter().for_each(|inner| self.case(|lines| lines.trial(inner)));
    }
}

/// Capitalises `text` to start a sentence, unless it starts with a cell name such as `r1c2`.
fn sentence(text: String) -> String {
    if text.starts_with("the ") { capitalized(&text) } else { text }
}
