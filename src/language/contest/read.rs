//! Reading a contest: its blocks by their indents, and each kind of line.

mod columns;
mod forks;
mod names;

use super::script::{Action, Arm, Chooser, Instruction, Script, StageRule};
use crate::base::{Result, counted, listed};
use crate::language::clause::Clause;
use crate::language::evaluation::Vocabulary;
use crate::language::outline::Outline;
use crate::language::parser::{Origin, Parser};
use crate::language::syntax::Expression;
use columns::columns;
use names::{is_same, outlined, player_names, split_heading};

const MOST_DEPTH: usize = 40;
const MOST_INSTRUCTIONS: usize = 500;

/// A line, and those that are indented under it.
type Indented<'a> = (&'a Clause, &'a [Clause]);

struct ScriptReader<'a> {
    outline: &'a Outline,
    script: Script,
    /// The stage being read, and the names of its slots so far.
    stage: usize,
    slots: Vec<String>,
    /// Each name that is given a value, with that value as it was typed.
    assignments: Vec<(String, Expression)>,
    /// For each stage, whether another leads to it.
    is_reached: Vec<bool>,
    has_amounts: bool,
    depth: usize,
    count: usize,
}

impl Script {
    pub(in crate::language) fn read(outline: &Outline, players: &Clause) -> Result<Self> {
        let (stages, opening): (Vec<_>, Vec<_>) =
            grouped(&outline.body)?.into_iter().partition(|(clause, _)| clause.is_stage_heading());
        if opening.is_empty() {
            return Err(players.mistake(
                "nothing happens at the start; add a line such as `A chooses`, or `go turn(0)` to begin at a stage",
            ));
        }
        let headings = stages.iter().map(|(heading, _)| outlined(heading));
        let start = StageRule { name: "start".to_owned(), arguments: Vec::new(), ..outlined(players) };
        let script = Self {
            players: player_names(players)?,
            stages: [start].into_iter().chain(headings).collect(),
            largest_typed: outline.largest_number(),
            ..Self::default()
        };
        let mut reader = ScriptReader {
            outline,
            is_reached: vec![false; script.stages.len()],
            script,
            stage: 0,
            slots: Vec::new(),
            assignments: Vec::new(),
            has_amounts: false,
            depth: 0,
            count: 0,
        };
        reader.script.stages[0].body = reader.block(&opening)?;
        reader.script.stages[0].slots = reader.slots.len();
        stages.into_iter().try_for_each(|stage| reader.next_stage(stage))?;
        if let Some(stray) = (1..reader.is_reached.len()).find(|&stage| !reader.is_reached[stage]) {
            return Err(reader.script.stages[stray].heading.mistake(
                "no `go` leads to this stage; add one, or indent this line if it is an option or an outcome",
            ));
        }
        if !reader.has_amounts {
            let (last, _) = opening[opening.len() - 1];
            let clause = reader.script.exits.last().unwrap_or(last);
            return Err(clause
                .mistake("the game never ends or pays anything; add a line such as `if n = 0: pay 1, 0`"));
        }
        let columns = columns(&reader.script.stages, &outline.parameters, reader.assignments);
        Ok(Self { columns, ..reader.script })
    }
}

fn grouped(clauses: &[Clause]) -> Result<Vec<Indented<'_>>> {
    let mut groups = Vec::new();
    let mut rest = clauses;
    while let [first, others @ ..] = rest {
        let margin = clauses[0].line.indent;
        if first.line.indent != margin {
            return Err(
                first.mistake("this indent matches no line above it; line it up with the lines of its block")
            );
        }
        let (under, after) =
            others.split_at(others.iter().take_while(|other| other.line.indent > margin).count());
        groups.push((first, under));
        rest = after;
    }
    Ok(groups)
}

fn parser<'a>(clause: &'a Clause, vocabulary: Vocabulary) -> Result<Parser<'a>> {
    Parser::new(&clause.line, clause.span, vocabulary.names(), Origin::Typed)
}

/// A list that may be empty, with its names as they were typed.
fn numbers(list: &Clause, vocabulary: Vocabulary) -> Result<Vec<Expression>> {
    if list.is_empty() { Ok(Vec::new()) } else { parser(list, vocabulary)?.all(Parser::numbers) }
}

/// What stands before a colon, and what follows it, which is empty if there is none.
fn at_colon(clause: &Clause) -> (Clause, Clause) {
    clause.split_once(':').unwrap_or((clause.clone(), clause.from(clause.span.end)))
}

impl ScriptReader<'_> {
    fn vocabulary(&self) -> Vocabulary<'_> {
        let stage = (self.stage > 0).then(|| &self.script.stages[self.stage].name[..]);
        Vocabulary { parameters: &self.outline.parameters, slots: &self.slots, stage }
    }

    fn resolved(&self, clause: &Clause, mut number: Expression) -> Result<Expression> {
        self.vocabulary().resolve(&clause.line, &mut number, false)?;
        Ok(number)
    }

    fn number(&self, clause: &Clause) -> Result<Expression> {
        self.resolved(clause, parser(clause, self.vocabulary())?.all(Parser::number)?)
    }

    fn condition(&self, clause: &Clause) -> Result<Expression> {
        let mut condition = parser(clause, self.vocabulary())?.all(Parser::condition)?;
        self.vocabulary().resolve(&clause.line, &mut condition, true)?;
        Ok(condition)
    }

    fn slot(&mut self, name: &str, clause: &Clause) -> Result<usize> {
        if self.stage == 0 && self.outline.parameters.iter().any(|parameter| parameter.name == name) {
            return Err(clause
                .mistake(format!("`{name}` is a parameter, so it cannot change; choose another name here")));
        }
        Ok(self.slots.iter().position(|slot| slot == name).unwrap_or_else(|| {
            self.slots.push(name.to_owned());
            self.slots.len() - 1
        }))
    }

    fn next_stage(&mut self, (heading, under): Indented) -> Result<()> {
        self.stage += 1;
        self.slots.clear();
        let (name, arguments) = split_heading(heading);
        if self.script.stages[1..self.stage].iter().any(|earlier| is_same(&earlier.name, &name.unquoted())) {
            return Err(name.complaint(
                "is stated twice; give each stage its own name, or indent this if it is an option",
            ));
        }
        for (index, argument) in arguments.iter().enumerate() {
            if self.slot(&argument.name()?, argument)? != index {
                return Err(argument.complaint("is named twice; give each number its own name"));
            }
        }
        self.script.stages[self.stage].body = self.body(heading, under)?;
        self.script.stages[self.stage].slots = self.slots.len();
        Ok(())
    }

    /// What follows a clause's colon: on its own line, or indented under it.
    fn body(&mut self, clause: &Clause, under: &[Clause]) -> Result<Vec<Instruction>> {
        let inline = at_colon(clause).1.statements();
        let mut groups = Vec::from_iter(inline.iter().map(|clause| (clause, &[][..])));
        match groups.last_mut() {
            Some((last, _)) if last.after("gain").or_else(|| last.after("let")).is_some() => {
                groups.extend(grouped(under)?);
            }
            Some(last) => last.1 = under,
            None if under.is_empty() => {
                let cure = "put a colon and then something such as `pay 1, 0`, or indent the lines that belong to it";
                return Err(clause.mistake(format!("nothing follows from this; {cure}")));
            }
            None => groups = grouped(under)?,
        }
        self.block(&groups)
    }

    fn block(&mut self, groups: &[Indented]) -> Result<Vec<Instruction>> {
        self.depth += 1;
        let mut block: Vec<Instruction> = Vec::new();
        for &(clause, under) in groups {
            self.count += 1;
            if self.depth > MOST_DEPTH || self.count > MOST_INSTRUCTIONS {
                return Err(clause.mistake(format!(
                    "this passes the limit of {MOST_INSTRUCTIONS} steps, nested {MOST_DEPTH} deep; let a stage stand for what repeats"
                )));
            }
            if block.last().is_some_and(Instruction::is_final) {
                return Err(clause
                    .mistake("play has always ended or left before this; check its indent, or remove it"));
            }
            if ["else", "otherwise", "elif"].iter().any(|word| clause.after(word).is_some()) {
                let Some(Instruction { action: Action::If(arms), .. }) = block.last_mut() else {
                    return Err(clause.mistake("this follows no `if`; line it up with one"));
                };
                arms.push(self.case(clause, under)?);
            } else {
                block.push(Instruction { clause: clause.clone(), action: self.action(clause, under)? });
            }
        }
        self.depth -= 1;
        Ok(block)
    }

    fn action(&mut self, clause: &Clause, under: &[Clause]) -> Result<Action> {
        let (head, _) = at_colon(clause);
        if head.after("if").is_some() {
            return Ok(Action::If(vec![self.case(clause, under)?]));
        }
        if let Some((who, offer)) = head.split_at_word("chooses").or_else(|| head.split_at_word("choose")) {
            return self.fork(self.chooser(&who)?, &offer, clause, under);
        }
        if let Some(offer) = head.after("chance") {
            return self.fork(Chooser::Chance, &offer, clause, under);
        }
        let action = self.step(clause)?;
        match under.first() {
            Some(stray) => {
                Err(stray.mistake("this is indented, but the line above opens no block; line the two up"))
            }
            None => Ok(action),
        }
    }

    /// A line that has no block.
    fn step(&mut self, clause: &Clause) -> Result<Action> {
        if let Some(list) = clause.after("pay") {
            return self.amounts(clause, &list).map(Action::Pay);
        }
        if let Some(list) = clause.after("gain") {
            return self.amounts(clause, &list).map(Action::Gain);
        }
        if let Some(call) = ["go", "goto", "swap", "start"].iter().find_map(|word| clause.after(word)) {
            return self.exit(clause, &call);
        }
        let Some(definition) = clause.after("let") else {
            return Err(clause.mistake(
                "this is no step of a contest; begin with `NAME chooses`, `chance`, `if`, `let`, `gain`, `pay`, `go` or \
                 `swap`, put an option directly under `chooses`, and end a stage's heading with a colon",
            ));
        };
        let (name, value) = definition.definition()?;
        let typed = parser(&value, self.vocabulary())?.all(Parser::number)?;
        self.assignments.push((name.clone(), typed.clone()));
        Ok(Action::Let { value: self.resolved(clause, typed)?, slot: self.slot(&name, clause)?, name })
    }

    fn amounts(&mut self, clause: &Clause, list: &Clause) -> Result<Vec<Expression>> {
        self.has_amounts = true;
        let amounts = numbers(list, self.vocabulary())?;
        let players = &self.script.players;
        if amounts.len() != players.len() {
            return Err(clause.mistake(format!(
                "this has {} for {}; give one for {}, with commas only between them",
                counted(amounts.len(), "payoff"),
                counted(players.len(), "player"),
                listed(players, "and one for")
            )));
        }
        amounts.into_iter().map(|amount| self.resolved(clause, amount)).collect()
    }

    fn exit(&mut self, clause: &Clause, call: &Clause) -> Result<Action> {
        let swaps = clause.after("swap").is_some();
        if swaps && self.script.players.len() != 2 {
            return Err(clause
                .mistake("`swap` needs exactly two players; use `go`, with a number for whose turn it is"));
        }
        let (stage, typed) = self.script.call(call, self.vocabulary())?;
        self.is_reached[stage] |= stage != self.stage;
        self.assignments.extend(self.script.stages[stage].arguments.iter().cloned().zip(typed.clone()));
        let arguments =
            typed.into_iter().map(|number| self.resolved(clause, number)).collect::<Result<_>>()?;
        self.script.exits.push(clause.clone());
        Ok(Action::Go { stage, arguments, swaps, exit: self.script.exits.len() - 1 })
    }

    /// An `if`, an `else if` or an `else`.
    fn case(&mut self, clause: &Clause, under: &[Clause]) -> Result<Arm> {
        let (head, _) = at_colon(clause);
        if clause.find(':').is_none() && under.is_empty() {
            return Err(clause.mistake("this has no colon; write it as `if n = 0: pay 1, 0`"));
        }
        let rest = head.after("else").or_else(|| head.after("otherwise")).unwrap_or(head);
        let test = match rest.after("if").or_else(|| rest.after("elif")) {
            Some(test) => Some(self.condition(&test)?),
            None if rest.is_empty() => None,
            None => return Err(rest.complaint("is not expected here; put a colon or `if` before it")),
        };
        Ok(Arm {
            clause: clause.clone(),
            name: String::new(),
            weight: None,
            test,
            body: self.body(clause, under)?,
        })
    }
}
