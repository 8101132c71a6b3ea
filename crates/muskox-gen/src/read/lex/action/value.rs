//! What is known of a value, and of the match that an action runs on.

use muskox_runtime::tables::ModeId;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Value {
    #[default]
    Unknown,
    Number(i64),
    /// A character as the code writes it.
    Character(Vec<u8>),
    /// A byte of the input.
    Byte(u8),
    /// A token or a start condition, or else some name that nothing is seen to change.
    Name {
        name: String,
        is_constant: bool,
    },
    /// `yytext`
    Text,
    /// `yyleng`, less this much.
    Length(usize),
    /// The byte that has this many after it in the match.
    FromEnd(usize),
}

/// What is taken as given for one run of an action.
#[derive(Clone, Copy, Default)]
pub(crate) struct Given<'g> {
    pub condition: Option<ModeId>,
    pub first_byte: Option<u8>,
    /// If every match has one length, each of its bytes where that is always the same.
    pub text: Option<&'g [Option<u8>]>,
    /// What follows the match.
    pub input: Option<&'g [u8]>,
    /// Whether the file's own functions are passed over, as any others are.
    pub skips_calls: bool,
}

impl Value {
    pub fn number(&self) -> Option<i64> {
        match *self {
            Value::Number(number) => Some(number),
            Value::Byte(byte) => Some(byte.into()),
            Value::Character(ref bytes) if bytes.len() == 1 => Some(bytes[0].into()),
            _ => None,
        }
    }

    pub fn truth(&self) -> Option<bool> {
        self.number().map(|number| number != 0)
    }

    pub fn equals(&self, other: &Value) -> Option<bool> {
        use Value::{Byte, Character, Name};
        match (self, other) {
            (Name { name: one, is_constant: true }, Name { name: two, is_constant: true }) => {
                Some(one == two)
            }
            (Name { is_constant: true, .. }, Character(_) | Byte(_))
            | (Character(_) | Byte(_), Name { is_constant: true, .. }) => Some(false),
            _ => Some(self.number()? == other.number()?),
        }
    }

    /// No sum is followed but `yyleng - n` and `-n`, so a loop has only so many states.
    pub fn apply(&self, operator: &str, other: &Value) -> Value {
        let order = || Some(self.number()?.cmp(&other.number()?));
        let truth = match (operator, self, other) {
            (",", ..) => return other.clone(),
            ("-", Value::Number(0), &Value::Number(number)) => return Value::Number(-number),
            ("-", Value::Length(0), &Value::Number(count @ 0..)) => {
                return Value::Length(count as usize);
            }
            // It hangs on whether the byte is signed.
            ("<" | "<=" | ">" | ">=", Value::Byte(0x80..), Value::Number(0)) => None,
            ("==", ..) => self.equals(other),
            ("!=", ..) => self.equals(other).map(|equal| !equal),
            ("<", ..) => order().map(|it| it.is_lt()),
            ("<=", ..) => order().map(|it| it.is_le()),
            (">", ..) => order().map(|it| it.is_gt()),
            (">=", ..) => order().map(|it| it.is_ge()),
            _ => None,
        };
        truth.into()
    }
}

impl From<Option<bool>> for Value {
    fn from(truth: Option<bool>) -> Value {
        truth.map_or(Value::Unknown, |truth| Value::Number(truth.into()))
    }
}
