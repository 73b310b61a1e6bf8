//! How tables show themselves.

use super::{Output, Show, View};
use crate::base::Result;
use crate::view::table::html::html as table_html;
use crate::view::table::{DataFrame, LazyFrame, wrapped};

fn tabulated(table: &DataFrame) -> Output {
    let warning = wrapped::warning(table).map(|warning| format!("\n{warning}"));
    Output::new(table.to_string() + &warning.unwrap_or_default(), table_html(table))
}

impl Show for DataFrame {
    // A copy, so that nothing is cached in a table that later cells will use.
    showing!(|table| Ok(tabulated(&table.clone())));
}

/// Collects the query, for those who forget to.
impl Show for LazyFrame {
    showing!(|query| query.clone().collect().map(|table| tabulated(&table)).map_err(Into::into));
}

impl View for DataFrame {
    fn markup(&self) -> Result<String> {
        Ok(table_html(self))
    }
}

impl View for LazyFrame {
    fn markup(&self) -> Result<String> {
        self.clone().collect()?.markup()
    }
}
