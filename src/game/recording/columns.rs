//! Rows of whole numbers, stored as columns of differences. Those are mostly small or 0, and so compress well.

use serde::{Deserialize, Serialize};

/// A row may be longer than the one before it, but never shorter. So each column is that of the last so many rows.
#[derive(Serialize, Deserialize)]
pub(super) struct Columns(Vec<Vec<i32>>);

impl Columns {
    pub fn from_rows<'a>(rows: impl IntoIterator<Item = &'a [i32]>) -> Self {
        let mut columns: Vec<Vec<i32>> = Vec::new();
        let mut before: &[i32] = &[];
        for row in rows {
            columns.resize(row.len().max(columns.len()), Vec::new());
            for (index, (column, number)) in columns.iter_mut().zip(row).enumerate() {
                column.push(number.wrapping_sub(before.get(index).copied().unwrap_or(0)));
            }
            before = row;
        }
        Self(columns)
    }

    /// `None` if no rows could have given these columns.
    pub fn into_rows(self) -> Option<Vec<Vec<i32>>> {
        if !self.0.is_sorted_by(|earlier, later| earlier.len() >= later.len()) {
            return None;
        }
        let count = self.0.first().map_or(0, Vec::len);
        let mut rows = vec![Vec::new(); count];
        for column in self.0 {
            let mut number = 0i32;
            for (row, difference) in rows[count - column.len()..].iter_mut().zip(column) {
                number = number.wrapping_add(difference);
                row.push(number);
            }
        }
        Some(rows)
    }

    /// As `into_rows`, for rows that are all of one length.
    pub fn into_arrays<const N: usize>(self) -> Option<Vec<[i32; N]>> {
        self.into_rows()?.into_iter().map(|row| row.try_into().ok()).collect()
    }
}
