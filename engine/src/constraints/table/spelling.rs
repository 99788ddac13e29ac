//! From a guess on a table's row to the values that it gives the table's variables.

use crate::compile::Program;
use crate::model::Literal;
use crate::store::{Lit, Op, is_single};

impl Program {
    /// What a guess on a table's row spells, as under [`Branch::Words`](crate::Branch::Words): a literal for each
    /// of the table's variables, in order. For any other literal it is empty.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// let (letters, row) = (model.vars(2, 0..9), model.var(0..2));
    /// model.post(table_row(&letters, &Table::new(2, [[1, 2], [7, 8]]), row));
    /// assert_eq!(model.compile()?.spelling(row.is(1)), [letters[0].is(7), letters[1].is(8)]);
    /// # Ok::<(), ModelError>(())
    /// ```
    #[doc(hidden)]
    pub fn spelling(&self, guess: Literal) -> Vec<Literal> {
        let compiled = self.usual();
        let spell = |lit: Lit| {
            let table = compiled.network.table_with_row(lit.var)?;
            let row = match lit.op {
                Op::In if is_single(lit.data) => lit.data.checked_ilog2()? as usize,
                Op::Is => lit.data as usize,
                _ => return None,
            };
            let values = (row < table.rows.count).then(|| table.rows.row(row))?;
            let letters = table
                .letters
                .iter()
                .zip(values)
                .filter(|(letter, _)| letter.var != 0)
                .map(|(letter, value)| letter.is(value));
            letters
                .map(|lit| (!compiled.declared.fails(lit)).then(|| compiled.variables.literal(lit)))
                .collect()
        };
        compiled.variables.lit(guess).ok().and_then(spell).unwrap_or_default()
    }
}
