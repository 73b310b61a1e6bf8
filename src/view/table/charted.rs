//! A table as the columns of a chart.
//!
//! Polars is not optimised in any of our builds, so the common types are read from its buffers here.

use super::columns::{named, text};
use super::wrapped::refuse_wrapped;
use crate::base::{Result, heed_stop};
use crate::view::chart::{Columns, Entries};
use polars::prelude::{ChunkedArray, DataFrame, DataType, PolarsNumericType, Series};

impl Columns for DataFrame {
    fn height(&self) -> usize {
        DataFrame::height(self)
    }

    fn names(&self) -> Vec<&str> {
        self.columns().iter().map(|column| column.name().as_str()).collect()
    }

    fn entries(&self, name: &str) -> Result<Entries<'_>> {
        let column = named(self, name)?;
        refuse_wrapped(column)?;
        let series = column.as_materialized_series();
        Ok(match series.dtype() {
            kind if kind.is_integer() => Entries::Wholes(wholes(series)?),
            kind if kind.is_float() => Entries::Reals(reals(series)?),
            DataType::Boolean => {
                Entries::Truths(series.bool()?.downcast_iter().flat_map(|chunk| chunk.iter()).collect())
            }
            DataType::String => {
                let texts = series.str()?.downcast_iter().flat_map(|chunk| chunk.iter());
                Entries::Texts(Box::new(texts.map(|text| text.map(Into::into))))
            }
            kind => {
                let values =
                    (0..series.len()).map(|row| series.get(row).ok().filter(|value| !value.is_null()));
                let texts = Box::new(values.map(|value| value.map(|value| text(&value).into())));
                if kind.is_nested() { Entries::Nested(texts) } else { Entries::Texts(texts) }
            }
        })
    }
}

fn entries<T: PolarsNumericType, U>(
    column: &ChunkedArray<T>,
    read: impl Fn(Option<T::Native>) -> U,
) -> Vec<U> {
    let mut entries = Vec::with_capacity(column.len());
    for chunk in column.downcast_iter() {
        heed_stop();
        let values = chunk.values().as_slice().iter();
        match chunk.validity() {
            Some(present) => {
                entries.extend(values.zip(present).map(|(&value, is)| read(is.then_some(value))))
            }
            None => entries.extend(values.map(|&value| read(Some(value)))),
        }
    }
    entries
}

fn wholes(series: &Series) -> Result<Vec<Option<i128>>> {
    Ok(match series.dtype() {
        DataType::UInt64 => entries(series.u64()?, |entry| entry.map(i128::from)),
        DataType::UInt32 => entries(series.u32()?, |entry| entry.map(i128::from)),
        DataType::Int32 => entries(series.i32()?, |entry| entry.map(i128::from)),
        _ => entries(series.strict_cast(&DataType::Int64)?.i64()?, |entry| entry.map(i128::from)),
    })
}

fn reals(series: &Series) -> Result<Vec<Option<f64>>> {
    Ok(match series.dtype() {
        // As it prints, so that 0.1 is 0.1.
        DataType::Float32 => entries(series.f32()?, |entry| entry?.to_string().parse().ok()),
        _ => entries(series.cast(&DataType::Float64)?.f64()?, |entry| entry),
    })
}
