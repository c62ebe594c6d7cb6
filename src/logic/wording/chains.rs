//! The wording of chains, link by link, and their common names.

use super::concluded;
use super::phrases::{self, alternatives, are_not, is};
use crate::logic::chains::{CaseSplit, ChainNode, Inference, InnerChain, Proof, Reason};
use crate::logic::{Constraint, Position, Requirement, Technique};
use crate::puzzle::{Candidate, House, HouseKind, size};

/// The most inferences of a branching chain that are told in one sentence.
const LONGEST_SENTENCE: usize = 12;

pub const CYCLE_CLOSES: &str = "The chain closes, so all its statements hold or none does. Either \
    way, one end of each link is true, and a cell that sees both ends cannot take their digit.";

/// The name of a chain. An inner chain has no `position`, so it gets no common name like
/// "skyscraper".
pub fn name(technique: Technique, proof: &Proof, position: Option<&Position>) -> String {
    let (before, after) = match technique {
        Technique::ForcingChain => ("", ""),
        Technique::DynamicPlus => ("dynamic ", " plus"),
        Technique::NestedChain => ("nested ", ""),
        _ => ("dynamic ", ""),
    };
    let kind = match proof {
        Proof::Chain(links) => {
            return position
                .and_then(|position| common_name(links, position))
                .map_or_else(|| phrases::name(technique), String::from);
        }
        _ if technique == Technique::Nishio => return phrases::name(technique),
        Proof::Cycle(_) => return phrases::name(technique),
        Proof::Contradiction(_) => "contradiction",
        Proof::Agreement(CaseSplit::Either(_), _) => "double",
        Proof::Agreement(CaseSplit::Options(constraint), _) if constraint.is_cell() => "cell",
        Proof::Agreement(..) => "region",
    };
    format!("{before}{kind} forcing chain{after}")
}

fn common_name(links: &[Inference], position: &Position) -> Option<&'static str> {
    let at: Vec<_> = links.iter().map(|link| link.node.candidate()).collect();
    let strong = links.iter().filter_map(|link| match link.reason {
        Reason::Last(constraint) => Some(constraint.is_cell()),
        _ => None,
    });
    let in_cells: Vec<_> = strong.collect();
    let is_one_digit = at.iter().all(|it| it.digit() == at[0].digit());
    match (&at[..], &in_cells[..]) {
        (&[_, a, b, c, d, _], [_, _]) if is_one_digit => Some(turbot(position, [a, b], [c, d])),
        ([_, _, _, _, _, _], _) if is_one_digit => Some("turbot fish"),
        (&[_, a, b, c, d, e, f, _], [true, false, true])
            if a.digit() == f.digit() && [c, d, e].iter().all(|it| it.digit() == b.digit()) =>
        {
            Some("W-wing")
        }
        _ => (links[0].node.is_true() && !in_cells.contains(&false)).then_some("XY-chain"),
    }
}

/// The name of two strong links on one digit, whose inner ends see each other.
fn turbot(position: &Position, first: [Candidate; 2], second: [Candidate; 2]) -> &'static str {
    let share = |[a, b]: [Candidate; 2], kind: HouseKind| {
        let [own, other] = [a, b].map(|it| it.cell().houses()[kind as usize]);
        (own == other).then(|| House::at(own))
    };
    let line = |link: [Candidate; 2]| {
        let mut lines =
            [HouseKind::Row, HouseKind::Column].into_iter().filter_map(|kind| share(link, kind));
        lines.find(|&line| size(position.places(line, link[0].digit())) == 2).map(House::kind)
    };
    let joined_in = |kind| share([first[1], second[0]], kind).is_some();
    match (line(first), line(second)) {
        (Some(HouseKind::Row), Some(HouseKind::Row)) if joined_in(HouseKind::Column) => {
            "skyscraper"
        }
        (Some(HouseKind::Column), Some(HouseKind::Column)) if joined_in(HouseKind::Row) => {
            "skyscraper"
        }
        (Some(one), Some(other)) if one != other && joined_in(HouseKind::Box) => "two-string kite",
        _ => "turbot fish",
    }
}

/// The inner chains of `proof`, each once, in the order of their first mention.
pub fn inner_chains(proof: &Proof) -> Vec<&InnerChain> {
    let mut chains = Vec::new();
    for link in proof.branches().iter().flat_map(|links| in_telling_order(links)) {
        if let Reason::Inner(chain) = &link.reason
            && !chains.contains(&chain)
        {
            chains.push(chain);
        }
    }
    chains
}

/// A paragraph for each inner chain of `proof`, numbered after `prefix`, with those within it beneath.
pub fn inner_reasons(proof: &Proof, prefix: &str) -> String {
    let paragraph = |(number, chain): (usize, &InnerChain)| {
        let (step, inner) = chain.step();
        let (name, prefix) = (name(step.technique, inner, None), format!("{prefix}{number}"));
        let within = format!("{prefix}.");
        let text = concluded(&format!("Chain {prefix}, {name}"), &reason(inner, &within), step);
        format!("\n{text}{}", inner_reasons(inner, &within)).replace('\n', "\n  ")
    };
    (1..).zip(inner_chains(proof)).map(paragraph).collect()
}

/// The text of `proof`. It refers to each inner chain as `prefix` followed by the chain's number.
pub fn reason(proof: &Proof, prefix: &str) -> String {
    let inner = inner_chains(proof);
    let label = |chain: &InnerChain| {
        format!("chain {prefix}{}", 1 + inner.iter().take_while(|&&other| other != chain).count())
    };
    let narrate = |links: &[Inference]| narrate(links, &label);
    match proof {
        Proof::Chain(links) => format!("if {}. That contradicts the start.", narrate(links)),
        Proof::Cycle(links) => format!("if {}. {CYCLE_CLOSES}", narrate(links)),
        Proof::Contradiction(links) => {
            let denied = links.last().map(|last| statement(last.node.denial()));
            format!("if {}. That contradicts \"{}\".", narrate(links), denied.unwrap_or_default())
        }
        Proof::Agreement(cases, branches) => {
            let split = case_split(*cases, branches);
            let line = |links: &Vec<Inference>| match &links[..] {
                [only] => format!("\n  If {}, there is nothing to show.", statement(only.node)),
                _ => format!("\n  If {}.", narrate(links)),
            };
            let lines: String = branches.iter().map(line).collect();
            format!("{split}, and each case ends the same.{lines}")
        }
    }
}

/// The clause that lists the cases of a split, such as `r1c2 is 5 or 7`.
pub fn case_split(cases: CaseSplit, branches: &[Vec<Inference>]) -> String {
    match cases {
        CaseSplit::Either(candidate) => format!("{} or it is not", is(candidate)),
        CaseSplit::Options(constraint) => {
            alternatives(constraint, branches.iter().map(|links| links[0].node.candidate()))
        }
    }
}

pub fn statement(node: ChainNode) -> String {
    if node.is_true() { is(node.candidate()) } else { are_not(&[node.candidate()]) }
}

/// The inferences as text, such as `A, then not B, so C (why); then not D`.
fn narrate(links: &[Inference], label: &dyn Fn(&InnerChain) -> String) -> String {
    let (mut text, mut joint, mut latest) = (statement(links[0].node), ", then", links[0].node);
    // A chain that branches is hard to follow without a line for each digit that it places.
    let is_tree = links.iter().any(|link| link.parents.len() > 1);
    let then = if is_tree && links.len() > LONGEST_SENTENCE { ".\n    Then" } else { "; then" };
    for run in &runs(links)[1..] {
        let nodes: Vec<_> = run.iter().map(|link| link.node.candidate()).collect();
        let parents: Vec<_> = run[0].parents.iter().map(|parent| parent.candidate()).collect();
        text += &match run[0].reason {
            Reason::Last(constraint) => {
                let joint = if joint == ", and" { ", so" } else { joint };
                format!("{joint} {} ({})", is(nodes[0]), last_of(constraint))
            }
            Reason::Pattern(technique) => {
                let name = phrases::name(technique);
                format!("{joint} {} ({name}, as {})", are_not(&nodes), are_not(&parents))
            }
            Reason::Inner(ref chain) => {
                format!("{joint} {} ({}, as {})", are_not(&nodes), label(chain), are_not(&parents))
            }
            _ if run[0].parents == [latest] => format!("{joint} {}", are_not(&nodes)),
            _ => format!("{joint} {} (as {})", are_not(&nodes), is(parents[0])),
        };
        (joint, latest) =
            if run[0].node.is_true() { (then, run[0].node) } else { (", and", latest) };
    }
    text
}

/// The inferences in the order of the text. Adjacent false nodes with the same reason form one run.
pub fn runs(links: &[Inference]) -> Vec<Vec<&Inference>> {
    let have_one_reason = |a: &&Inference, b: &&Inference| {
        !a.node.is_true() && (&a.reason, &a.parents) == (&b.reason, &b.parents)
    };
    in_telling_order(links).chunk_by(have_one_reason).map(Vec::from).collect()
}

/// The inferences with each false node put off until just before it is needed.
fn in_telling_order(links: &[Inference]) -> Vec<&Inference> {
    fn tell<'a>(node: ChainNode, links: &'a [Inference], told: &mut Vec<&'a Inference>) {
        let is_new = told.iter().all(|link| link.node != node);
        if let Some(link) = links.iter().find(|link| is_new && link.node == node) {
            link.parents.iter().for_each(|&parent| tell(parent, links, told));
            told.push(link);
        }
    }
    let mut told = vec![&links[0]];
    let (last, before) = links.split_last().expect("there is an assumption");
    let nodes = before.iter().map(|link| link.node).filter(|node| node.is_true());
    let ends = [last.node.denial()].into_iter().chain(last.parents.iter().copied());
    nodes.chain(ends).for_each(|node| tell(node, links, &mut told));
    told.push(last);
    told
}

pub fn last_of(constraint: Constraint) -> String {
    match constraint.requirement() {
        Requirement::Cell(_) => "its last candidate".into(),
        Requirement::Digit(house, _) => format!("the last place in {house}"),
    }
}
