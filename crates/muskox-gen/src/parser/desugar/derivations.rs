//! The slow twin of expansion: derives a sentence from a random rule as it is written, notes what
//! each label covers on the way, and expects the parsed tree to say the same.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::model::schema::{Count, Type};
use crate::pipeline::{GrammarFile, Options, compile};

/// Those that start with `n` cover nodes, and the others tokens.
const LABELS: [&str; 4] = ["n1", "n2", "t1", "t2"];

enum Piece {
    Token(usize),
    Node(usize),
    Label(&'static str, Box<Piece>),
    Sequence(Vec<Piece>),
    Either(Vec<Piece>),
    Optional(Box<Piece>),
    /// Written as a `list1`, as a `+`, or through a helper that recurses to the right or the left.
    Repeat(Box<Piece>, usize),
}

const HELPERS: &str = r#"right(x) = x right(x)?; left(x) = x | left(x) x; Any = Spare"#;

struct Random {
    source: TestRng,
    words: usize,
    /// With few words, pieces share their shapes. With many, no conflict is the grammar's own.
    alphabet: usize,
}

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.source.next_u32() as usize % bound
    }

    fn piece(&mut self, depth: usize, label: Option<&'static str>) -> Piece {
        let several = |this: &mut Self, most| {
            (0..2 + this.below(most)).map(|_| this.piece(depth - 1, label)).collect()
        };
        match if depth == 0 { 0 } else { self.below(10) } {
            0 => self.leaf(label),
            1 | 2 => {
                let label = LABELS[self.below(LABELS.len())];
                Piece::Label(label, self.piece(depth - 1, Some(label)).into())
            }
            3 | 4 => Piece::Sequence(several(self, 4)),
            5 => Piece::Either(several(self, 2)),
            6..=8 => Piece::Optional(self.piece(depth - 1, label).into()),
            _ => {
                let item = Piece::Sequence(vec![self.leaf(label), self.piece(depth - 1, label)]);
                Piece::Repeat(item.into(), self.below(4))
            }
        }
    }

    fn leaf(&mut self, label: Option<&str>) -> Piece {
        self.words += 1;
        let word = self.words % self.alphabet;
        let is_node = label.map_or(self.below(2) == 0, |label| label.starts_with('n'));
        if is_node { Piece::Node(word) } else { Piece::Token(word) }
    }

    /// Appends words, each with the label that covers it.
    fn derive(&mut self, piece: &Piece, label: &'static str, out: &mut Vec<(String, &str)>) {
        match piece {
            Piece::Token(word) => out.push((format!("t{word}"), label)),
            Piece::Node(word) => out.push((format!("n{word}"), label)),
            Piece::Label(label, inner) => self.derive(inner, label, out),
            Piece::Sequence(all) => all.iter().for_each(|inner| self.derive(inner, label, out)),
            Piece::Either(all) => {
                let chosen = self.below(all.len());
                self.derive(&all[chosen], label, out);
            }
            Piece::Optional(inner) => {
                (0..self.below(2)).for_each(|_| self.derive(inner, label, out))
            }
            Piece::Repeat(inner, way) => {
                for index in 0..=self.below(3) {
                    out.extend((index > 0 && *way == 0).then(|| (",".to_owned(), "")));
                    self.derive(inner, label, out);
                }
            }
        }
    }
}

fn spell(piece: &Piece) -> String {
    let join = |all: &[Piece], joint| all.iter().map(spell).collect::<Vec<_>>().join(joint);
    match piece {
        Piece::Token(word) => format!("\"t{word}\""),
        Piece::Node(word) => format!("N{word}"),
        Piece::Label(label, inner) => format!("({label}:{})", spell(inner)),
        Piece::Sequence(all) => format!("({})", join(all, " ")),
        Piece::Either(all) => format!("({})", join(all, " | ")),
        Piece::Optional(inner) => format!("({}?)", spell(inner)),
        Piece::Repeat(inner, 0) => format!("(list1({}, \",\"))", spell(inner)),
        Piece::Repeat(inner, 1) => format!("({}+)", spell(inner)),
        Piece::Repeat(inner, 2) => format!("(right({}))", spell(inner)),
        Piece::Repeat(inner, _) => format!("(left({}))", spell(inner)),
    }
}

#[test]
fn labels_cover_what_the_written_rule_derives() {
    let mut accepted = 0;
    for seed in 0..120 {
        let source = TestRng::from_seed(RngAlgorithm::XorShift, &[seed + 1; 16]);
        let alphabet = if seed % 3 == 0 { 6 } else { usize::MAX };
        let mut random = Random { source, words: 0, alphabet };
        let rule = Piece::Sequence((0..4).map(|_| random.piece(3, None)).collect());
        let nodes = (0..=random.words).map(|word| format!("N{word} = \"n{word}\";"));
        let choice: String = (0..=random.words).map(|word| format!(" | N{word}")).collect();
        let text = format!(
            "S = \"<\" {}; {HELPERS}{choice}; Spare = \"?\"; skip Space = / /; {}",
            spell(&rule),
            nodes.collect::<String>()
        );
        let mut compilation = compile(GrammarFile::new("s.mox", text.clone()), Options::default());
        let Some(language) = compilation.take_language() else {
            // Only a `,` that two lists could take makes a rule of distinct words ambiguous.
            let may_conflict = alphabet == 6 || text.matches("list1").count() > 1;
            assert!(may_conflict, "{text}\n{:?}", compilation.diagnostics.last());
            continue;
        };
        accepted += 1;
        let labels = &compilation.built.schema().unwrap().nodes[0].labels;
        for _ in 0..20 {
            let mut words = vec![("<".to_owned(), "")];
            random.derive(&rule, "", &mut words);
            let input = words.iter().map(|(word, _)| word.as_str()).collect::<Vec<_>>().join(" ");
            let tree = language.parse(&input);
            assert_eq!(tree.errors(), [], "{text}\n{input}");
            for name in LABELS {
                let expected = words.iter().filter(|word| word.1 == name).map(|word| &*word.0);
                let found: Vec<_> =
                    tree.root().children_by_label(name).map(|it| it.text()).collect();
                assert_eq!(found, expected.collect::<Vec<_>>(), "{name} in {text}\n{input}");
                let single =
                    labels.iter().find(|it| it.name.text == name && it.count != Count::Many);
                if let Some(label) = single {
                    let child = match label.holds {
                        Type::Token => tree.root().field_token(label.field).map(|it| it.text()),
                        _ => tree.root().field_node(label.field).map(|it| it.text()),
                    };
                    assert_eq!(child.as_slice(), found, "{name} in {text}\n{input}");
                    assert!(child.is_some() || label.count == Count::Optional, "{text}\n{input}");
                }
            }
        }
    }
    assert!(accepted > 75, "only {accepted} grammars were tried");
}
