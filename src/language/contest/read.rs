//! Reading a contest: its players, its blocks by their indents, and each kind of line.

use super::script::{Action, Arm, Chooser, Coordinate, Instruction, Offer, Script, StageRule};
use crate::base::{Result, counted, listed};
use crate::contest::next::MOST_PLAYERS;
use crate::language::clause::Clause;
use crate::language::doubts::skeleton;
use crate::language::evaluation::Vocabulary;
use crate::language::outline::Outline;
use crate::language::parser::{Origin, Parser};
use crate::language::syntax::{Builtin, Expression, Syntax};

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
        Ok(reader.finished())
    }

    /// The stage that `turn(1, 2)` names, and its arguments.
    pub(super) fn call(&self, call: &Clause, vocabulary: Vocabulary) -> Result<(usize, Vec<Expression>)> {
        let (name, arguments) = call.split_at_brackets().unwrap_or((call.clone(), call.from(call.span.end)));
        let find = |name: &Clause| {
            (1..self.stages.len()).find(|&stage| is_same(&self.stages[stage].name, &name.unquoted()))
        };
        let Some(stage) = find(&name).or_else(|| find(&name.after("to")?)) else {
            let cure = match listed(self.stages.iter().skip(1).map(|stage| &stage.name), "or") {
                known if known.is_empty() => {
                    "state one on a line with no indent, as in `turn(n):`".to_owned()
                }
                known => {
                    format!("use {known}, with its numbers in brackets, or state a new one as in `turn(n):`")
                }
            };
            return Err(call.complaint(format!("is not a stage; {cure}")));
        };
        let numbers = numbers(&arguments, vocabulary)?;
        let StageRule { name, arguments, .. } = &self.stages[stage];
        if numbers.len() != arguments.len() {
            let given = counted(numbers.len(), "number");
            return Err(
                call.complaint(format!("has {given}; give one for each of {name}({})", arguments.join(", ")))
            );
        }
        Ok((stage, numbers))
    }
}

fn is_same(name: &str, other: &str) -> bool {
    skeleton(name).replace('’', "'") == skeleton(other).replace('’', "'")
}

fn player_names(list: &Clause) -> Result<Vec<String>> {
    let mut parts = list.split(',');
    if let Some((but_one, last)) = parts.last().and_then(|last| last.split_at_word("and")) {
        parts.pop();
        parts.extend((!but_one.is_empty()).then_some(but_one).into_iter().chain([last]));
    }
    let mut names: Vec<String> = Vec::new();
    for part in parts {
        let name = part.unquoted();
        if name.is_empty() || names.len() == MOST_PLAYERS || names.iter().any(|known| is_same(known, &name)) {
            return Err(part.mistake(
                "each player needs a name of their own; list up to 1,000, as in `players Ann, Bo`",
            ));
        }
        names.push(name);
    }
    Ok(names)
}

/// A heading's name, and the clauses that name its arguments.
fn split_heading(heading: &Clause) -> (Clause, Vec<Clause>) {
    let head = heading.split_once(':').map_or(heading.clone(), |(head, _)| head);
    match head.split_at_brackets() {
        Some((name, inside)) if inside.is_empty() => (name, Vec::new()),
        Some((name, inside)) => (name, inside.split(',')),
        None => (head, Vec::new()),
    }
}

/// A stage with no body yet. Earlier lines may lead to it, and their mistakes are reported first.
fn outlined(heading: &Clause) -> StageRule {
    let (name, arguments) = split_heading(heading);
    let arguments = arguments.iter().map(Clause::unquoted).collect();
    StageRule { heading: heading.clone(), name: name.unquoted(), arguments, slots: 0, body: Vec::new() }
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
        Vocabulary { parameters: &self.outline.parameters, slots: &self.slots }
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
            if ["else", "otherwise"].iter().any(|word| clause.after(word).is_some()) {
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
        let test = match rest.after("if") {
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

    fn chooser(&self, who: &Clause) -> Result<Chooser> {
        let players = &self.script.players;
        if let Some(seat) = players.iter().position(|name| is_same(name, &who.unquoted())) {
            return Ok(Chooser::Seat(seat));
        }
        match who.split_at_brackets() {
            Some((word, number)) if is_same(&word.text(), "player") => {
                Ok(Chooser::Counted(self.number(&number)?))
            }
            _ => Err(who.complaint(format!(
                "is not a player; use {}, or player(i) for the i-th",
                listed(players, "or")
            ))),
        }
    }

    fn fork(
        &mut self,
        chooser: Chooser,
        offer: &Clause,
        clause: &Clause,
        under: &[Clause],
    ) -> Result<Action> {
        if !offer.is_empty() {
            return self.numbered(chooser, offer, clause, under);
        }
        let is_chance = matches!(chooser, Chooser::Chance);
        if under.is_empty() || !at_colon(clause).1.is_empty() {
            let example = if is_chance { "heads (1/2): pay 1, 0" } else { "fold: pay 0, 1" };
            return Err(clause.mistake(format!(
                "this has nothing to pick from; put each case on a line under it, indented, as in `{example}`"
            )));
        }
        let arms = grouped(under)?
            .into_iter()
            .map(|group| self.option(group, is_chance))
            .collect::<Result<Vec<_>>>()?;
        if let Some(bare) = arms.iter().find(|arm| arm.weight.is_none())
            && arms.iter().any(|arm| arm.weight.is_some())
        {
            return Err(bare
                .clause
                .mistake("this outcome has no weight; put one in brackets, as in `miss (2/3): …`"));
        }
        Ok(Action::Named(chooser, arms))
    }

    fn option(&mut self, (clause, under): Indented, is_chance: bool) -> Result<Arm> {
        let (head, _) = at_colon(clause);
        let (label, test) = match head.split_at_word("if") {
            Some((label, test)) => (label, Some(test)),
            None => (head, None),
        };
        let (label, weight) = match label.split_at_brackets().filter(|_| is_chance) {
            Some((label, weight)) => (label, Some(self.number(&weight)?)),
            None => (label, None),
        };
        let is_step =
            clause.find(':').is_none() && (under.is_empty() || label.split_at_word("chooses").is_some());
        if is_step || (label.is_empty() && weight.is_none()) {
            return Err(clause.mistake(
                "an option or an outcome is needed here; write its name, any `if`, and a colon, as in `hold if n > 0: …`, \
                 or change this line's indent",
            ));
        }
        let test = test.map(|test| self.condition(&test)).transpose()?;
        Ok(Arm {
            clause: clause.clone(),
            name: label.unquoted(),
            weight,
            test,
            body: self.body(clause, under)?,
        })
    }

    /// Such as `q from 0 to 9 if q != r`, or `k in {1, 3, 4}`.
    fn numbered(
        &mut self,
        chooser: Chooser,
        offer: &Clause,
        clause: &Clause,
        under: &[Clause],
    ) -> Result<Action> {
        let (offer, test) = match offer.split_at_word("if") {
            Some((offer, test)) => (offer, Some(test)),
            None => (offer.clone(), None),
        };
        let (name, mut numbers) = if let Some((name, steps)) = offer.split_at_word("from") {
            (name, Offer::Steps(Box::new(parser(&steps, self.vocabulary())?.all(Parser::steps)?)))
        } else if let Some((name, set)) = offer.split_at_word("in") {
            (name, Offer::Set(parser(&set, self.vocabulary())?.all(Parser::set)?))
        } else {
            return Err(offer.complaint(
                "gives no numbers; write `q from 0 to 9` or `q in {1, 3}`, or put named options on the lines below",
            ));
        };
        let name = name.name()?;
        let ends = match &mut numbers {
            Offer::Steps(steps) => steps.iter_mut().collect(),
            Offer::Set(members) => Vec::from_iter(members.iter_mut().flat_map(|member| member.ends())),
        };
        for end in ends {
            self.assignments.push((name.clone(), end.clone()));
            self.vocabulary().resolve(&clause.line, end, false)?;
        }
        let slot = self.slot(&name, clause)?;
        let test = test.map(|test| self.condition(&test)).transpose()?;
        let has_body = !under.is_empty() || !at_colon(clause).1.is_empty();
        let body = if has_body { self.body(clause, under)? } else { Vec::new() };
        let arm = Box::new(Arm { clause: clause.clone(), name, weight: None, test, body });
        Ok(Action::Numbered { chooser, slot, numbers, arm })
    }

    /// Gives the script its columns. A name may be a fraction if it is ever given a value that may be one.
    fn finished(mut self) -> Script {
        let parameters = self.outline.parameters.iter().filter(|parameter| parameter.value.whole().is_none());
        let mut fractions = Vec::from_iter(parameters.map(|parameter| parameter.name.clone()));
        while let Some(found) =
            self.assignments.iter_mut().position(|(_, value)| may_be_fraction(value, &fractions))
        {
            fractions.push(self.assignments.swap_remove(found).0);
        }
        for name in self.script.stages.iter().flat_map(|stage| &stage.arguments) {
            if self.script.columns.iter().all(|column| column.name != *name) {
                self.script
                    .columns
                    .push(Coordinate { name: name.clone(), is_whole: !fractions.contains(name) });
            }
        }
        self.script
    }
}

fn may_be_fraction(number: &mut Expression, fractions: &[String]) -> bool {
    match &number.syntax {
        Syntax::Number(number) => number.whole().is_none(),
        Syntax::Name(name) => fractions.contains(name),
        Syntax::Call(Builtin::Floor | Builtin::Ceiling, _) => false,
        Syntax::Chain(_, rest) if rest.iter().any(|(sign, _)| *sign == "/") => true,
        _ if number.is_condition() => false,
        _ => number.parts().into_iter().any(|part| may_be_fraction(part, fractions)),
    }
}
