% Built-ins that the standard library would decompose.
predicate bool_clause_reif(array[int] of var bool: yes, array[int] of var bool: no, var bool: r);
predicate array_int_maximum(var int: m, array[int] of var int: x);
predicate array_int_minimum(var int: m, array[int] of var int: x);

% MiniZinc cannot reify a predicate that has no body.
predicate bool_clause_reif_reif(array[int] of var bool: yes, array[int] of var bool: no, var bool: c, var bool: r) =
    r <-> (c <-> clause(yes, no));
predicate array_int_maximum_reif(var int: m, array[int] of var int: x, var bool: r) = r <-> m = max(array1d(x));
predicate array_int_minimum_reif(var int: m, array[int] of var int: x, var bool: r) = r <-> m = min(array1d(x));

% Declared so that the solver can refuse them by name.
predicate array_float_maximum(var float: m, array[int] of var float: x);
predicate array_float_minimum(var float: m, array[int] of var float: x);
predicate array_float_maximum_reif(var float: m, array[int] of var float: x, var bool: r);
predicate array_float_minimum_reif(var float: m, array[int] of var float: x, var bool: r);
