//! Reading any serializable value as labelled cells, for tables, axes and labels.

use crate::base::{Result, error, heed_stop, joined};
use serde::Serialize;
use serde_content::{Data, Number, Struct};
use std::fmt;

pub(crate) type Value = serde_content::Value<'static>;

/// The most rows of a table.
pub(crate) const MOST_ROWS: usize = 5_000_000;

/// The name of the struct that stands for an array.
const ARRAY: &str = "[]";

/// A coordinate that this position does not have, which leaves its cell empty.
#[derive(Serialize)]
#[serde(rename = "∅")]
pub(crate) struct Absent;

pub(crate) fn value_of<T: Serialize>(item: &T) -> Result<Value> {
    heed_stop();
    let value = serde_content::Serializer::new().human_readable().serialize(item);
    let value = value.map_err(|cause| {
        error!("A value could not be serialized ({cause}); derive Serialize for its type.")
    })?;
    Ok(with_arrays(value, std::any::type_name::<T>()))
}

/// To serde an array is a tuple, so only the name of its type tells that it is typed with brackets.
fn with_arrays(value: Value, type_name: &str) -> Value {
    match (value, type_name.strip_prefix('[')) {
        (Value::Tuple(items), Some(item_type)) => {
            let values = items.into_iter().map(|item| with_arrays(item, item_type)).collect();
            Value::Struct(Box::new(Struct { name: ARRAY.into(), data: Data::Tuple { values } }))
        }
        (value, _) => value,
    }
}

/// One entry of a table.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(crate) enum Cell {
    Null,
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Float(f64),
    Text(String),
    List(Vec<Cell>),
}

impl Cell {
    pub fn integer(&self) -> Option<i128> {
        match *self {
            Self::Signed(number) => Some(number.into()),
            Self::Unsigned(number) => Some(number.into()),
            _ => None,
        }
    }

    pub fn float(&self) -> Option<f64> {
        if let Self::Float(number) = self { Some(*number) } else { None }
    }

    pub fn truth(&self) -> Option<bool> {
        if let Self::Bool(truth) = self { Some(*truth) } else { None }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => Ok(()),
            Self::Bool(value) => value.fmt(f),
            Self::Signed(value) => value.fmt(f),
            Self::Unsigned(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::Text(value) => value.fmt(f),
            Self::List(items) => write!(f, "[{}]", joined(items, ", ")),
        }
    }
}

/// What becomes of a part whose shape can vary, such as a `Vec` or an `Option`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Varying {
    AsText,
    AsListOrNull,
}

/// The value's cells, left to right.
pub(crate) fn cells(value: &Value, varying: Varying) -> Vec<Cell> {
    let mut cells = Vec::new();
    visit(value, None, &mut |_, leaf| cells.push(cell(leaf, varying)));
    cells
}

/// A column for each of the `names`, or one of labels if the positions differ in shape.
pub(crate) fn coordinate_columns<'a, Row: Copy>(
    names: &'a [String],
    rows: &[Row],
    cells_of: impl Fn(Row) -> Result<Vec<Cell>>,
    label_of: impl Fn(Row) -> Result<String>,
) -> Result<Vec<(&'a str, Vec<Cell>)>> {
    let mut columns: Vec<_> =
        names.iter().map(|name| (name.as_str(), Vec::with_capacity(rows.len()))).collect();
    for &row in rows {
        let cells = cells_of(row)?;
        if cells.len() != columns.len() {
            let labels = rows.iter().map(|&row| label_of(row).map(Cell::Text));
            return Ok(vec![("position", labels.collect::<Result<_>>()?)]);
        }
        columns.iter_mut().zip(cells).for_each(|(column, cell)| column.1.push(cell));
    }
    Ok(columns)
}

/// Cells that put values in order by their numbers, however those are wrapped.
pub(crate) fn sort_key(value: &Value) -> Vec<Cell> {
    let nested = |parts: &mut dyn Iterator<Item = &Value>| parts.flat_map(sort_key).collect::<Vec<_>>();
    let mut key = Vec::new();
    visit(value, None, &mut |_, leaf| match leaf {
        Value::Option(inner) => key.push(Cell::List(nested(&mut inner.as_deref().into_iter()))),
        Value::Seq(items) => key.push(Cell::List(nested(&mut items.iter()))),
        Value::Enum(item) => {
            key.push(Cell::Text(item.variant.to_string()));
            key.push(Cell::List(match &item.data {
                Data::Unit => Vec::new(),
                Data::NewType { value } => sort_key(value),
                Data::Tuple { values } => nested(&mut values.iter()),
                Data::Struct { fields } => nested(&mut fields.iter().map(|(_, value)| value)),
            }));
        }
        _ => key.push(cell(leaf, Varying::AsText)),
    });
    key
}

/// A name for each of the value's [`cells`]; a lone cell is called `lone`.
pub(crate) fn names(value: &Value, lone: &str) -> Vec<String> {
    let mut names = Vec::new();
    visit(value, Some(""), &mut |name, _| names.push(name.unwrap_or_default().to_owned()));
    for (index, name) in names.iter_mut().enumerate() {
        if name.is_empty() {
            lone.clone_into(name);
        } else if name.starts_with(|c: char| c.is_ascii_digit()) {
            *name = format!("x{index}");
        }
    }
    names
}

/// Calls `leaf` on each part of fixed shape. Paths are built only when one is passed in.
fn visit(value: &Value, path: Option<&str>, leaf: &mut dyn FnMut(Option<&str>, &Value)) {
    let mut part = |name: &dyn fmt::Display, part: &Value| {
        let path = path.map(|path| if path.is_empty() { name.to_string() } else { format!("{path}_{name}") });
        visit(part, path.as_deref(), leaf);
    };
    let data = match value {
        Value::Struct(item) => Some(&item.data),
        _ => None,
    };
    match (value, data) {
        (Value::Tuple(values), _) | (_, Some(Data::Tuple { values })) if !values.is_empty() => {
            values.iter().enumerate().for_each(|(index, value)| part(&index, value));
        }
        (_, Some(Data::Struct { fields })) if !fields.is_empty() => {
            fields.iter().for_each(|(name, value)| part(name, value));
        }
        (_, Some(Data::NewType { value })) => visit(value, path, leaf),
        _ => leaf(path, value),
    }
}

fn cell(value: &Value, varying: Varying) -> Cell {
    let nested = varying == Varying::AsListOrNull;
    match value {
        Value::Struct(item) if item.name == "∅" => Cell::Null,
        Value::Bool(value) => Cell::Bool(*value),
        Value::Number(number) => number_cell(number),
        Value::Option(inner) if nested => inner.as_ref().map_or(Cell::Null, |inner| cell(inner, varying)),
        Value::Seq(items) if nested => {
            Cell::List(items.iter().map(|item| cell(item, Varying::AsText)).collect())
        }
        _ => Cell::Text(label(value)),
    }
}

fn number_cell(number: &Number) -> Cell {
    match *number {
        Number::I8(n) => Cell::Signed(n.into()),
        Number::I16(n) => Cell::Signed(n.into()),
        Number::I32(n) => Cell::Signed(n.into()),
        Number::I64(n) => Cell::Signed(n),
        Number::I128(n) => n.try_into().map_or_else(|_| Cell::Text(n.to_string()), Cell::Signed),
        Number::U8(n) => Cell::Unsigned(n.into()),
        Number::U16(n) => Cell::Unsigned(n.into()),
        Number::U32(n) => Cell::Unsigned(n.into()),
        Number::U64(n) => Cell::Unsigned(n),
        Number::U128(n) => n.try_into().map_or_else(|_| Cell::Text(n.to_string()), Cell::Unsigned),
        // A cast would turn 0.1 into 0.10000000149.
        Number::F32(n) => Cell::Float(n.to_string().parse().unwrap_or(n.into())),
        Number::F64(n) => Cell::Float(n),
        ref other => Cell::Text(format!("{other:?}")),
    }
}

/// The value much as it would be typed. Only text inside something else is quoted.
pub(crate) fn label(value: &Value) -> String {
    match value {
        Value::String(text) => text.to_string(),
        Value::Char(letter) => letter.to_string(),
        _ => written(value),
    }
}

fn written(value: &Value) -> String {
    let all = |values: &[Value]| joined(values.iter().map(written), ", ");
    let named = |name: &str, data: &Data<'static>| match data {
        Data::Unit => name.to_owned(),
        Data::NewType { value } => format!("{name}({})", written(value)),
        Data::Tuple { values } if name == ARRAY => format!("[{}]", all(values)),
        Data::Tuple { values } => format!("{name}({})", all(values)),
        Data::Struct { fields } => {
            let fields = fields.iter().map(|(field, value)| format!("{field}: {}", written(value)));
            format!("{name} {{ {} }}", joined(fields, ", "))
        }
    };
    match value {
        Value::Unit => "()".to_owned(),
        Value::Bool(value) => value.to_string(),
        Value::Number(number) => number_cell(number).to_string(),
        Value::Char(letter) => format!("{letter:?}"),
        Value::String(text) => format!("{text:?}"),
        Value::Bytes(bytes) => format!("{bytes:?}"),
        Value::Seq(values) => format!("[{}]", all(values)),
        Value::Tuple(values) => format!("({})", all(values)),
        Value::Map(entries) => {
            let entries = entries.iter().map(|(key, value)| format!("{}: {}", written(key), written(value)));
            format!("{{{}}}", joined(entries, ", "))
        }
        Value::Option(None) => "None".to_owned(),
        Value::Option(Some(value)) => format!("Some({})", written(value)),
        Value::Struct(item) => named(&item.name, &item.data),
        Value::Enum(item) => named(&item.variant, &item.data),
    }
}

/// The same names as numbers, if they all are: whole ones if they can be, and with `1/4` as 0.25.
pub(crate) fn numbered(names: &[Cell]) -> Option<Vec<Cell>> {
    fn read(cell: &Cell, number: fn(&str) -> Option<Cell>) -> Option<Cell> {
        match cell {
            Cell::Text(name) => number(name),
            Cell::List(names) => {
                names.iter().map(|name| read(name, number)).collect::<Option<_>>().map(Cell::List)
            }
            other => Some(other.clone()),
        }
    }
    let whole = |name: &str| name.parse().ok().map(Cell::Signed);
    let real = |name: &str| {
        let (above, below) = name.split_once('/').unwrap_or((name, "1"));
        Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?)
            .filter(|real| real.is_finite())
            .map(Cell::Float)
    };
    let all = |number| names.iter().map(|name| read(name, number)).collect::<Option<_>>();
    all(whole).or_else(|| all(real))
}
