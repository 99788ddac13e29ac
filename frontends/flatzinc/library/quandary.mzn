% The global constraints of fzn-quandary.

predicate quandary_all_different(array[int] of var int: x);

% `rows` holds one row after another.
predicate quandary_table(array[int] of var int: x, array[int] of int: rows);

% `next` holds a row of `symbols` entries for each state. Both count from 1, and state 0 is a dead end.
predicate quandary_regular(
    array[int] of var int: x, int: symbols, array[int] of int: next, int: start, set of int: accepting);

% Each array comes with its first index.
predicate quandary_circuit(array[int] of var int: x, int: first);
predicate quandary_inverse(array[int] of var int: f, int: first_f, array[int] of var int: g, int: first_g);

predicate quandary_count(array[int] of var int: x, var int: value, var int: times);
predicate quandary_cardinality(
    array[int] of var int: x, array[int] of int: values, array[int] of int: least, array[int] of int: most);

predicate quandary_lex_less(array[int] of var int: x, array[int] of var int: y);
predicate quandary_lex_lesseq(array[int] of var int: x, array[int] of var int: y);

predicate quandary_all_different_except(array[int] of var int: x, set of int: exempt);
predicate quandary_nvalue(array[int] of var int: x, var int: count);
predicate quandary_value_precede_chain(array[int] of int: values, array[int] of var int: x);
predicate quandary_subcircuit(array[int] of var int: x, int: first);
predicate quandary_bin_packing(
    array[int] of var int: bin, array[int] of int: size, array[int] of var int: load, int: first);

% Each edge is a node, a value and a node. The root is 0.
predicate quandary_mdd(array[int] of var int: x, array[int] of int: edges);

% Intervals are their starts, their durations, and whether they are present. One of duration 0 may lie anywhere.
predicate quandary_disjunctive(array[int] of var int: s, array[int] of var int: d, array[int] of var bool: present);
predicate quandary_cumulative(
    array[int] of var int: s, array[int] of var int: d, array[int] of var bool: present,
    array[int] of var int: demand, var int: capacity);
predicate quandary_diffn(
    array[int] of var int: x, array[int] of var int: dx, array[int] of var int: y, array[int] of var int: dy);

% `ends` holds two nodes for each edge. Nodes count from 0.
predicate quandary_connected(array[int] of var bool: nodes, array[int] of var bool: edges, array[int] of int: ends);
predicate quandary_tree(array[int] of var bool: nodes, array[int] of var bool: edges, array[int] of int: ends);
predicate quandary_path(
    array[int] of var bool: nodes, array[int] of var bool: edges, array[int] of int: ends, var int: s, var int: t);

function array[int] of int: quandary_ends(array[int] of int: from, array[int] of int: to, int: first) =
    [[from[e], to[e]][side] - first | e in index_set(from), side in 1..2];

% `deopt` refuses a value that is known to be absent.
function array[int] of var int: quandary_starts(array[int] of var opt int: s) =
    [if ub(occurs(item)) = 0 then 0 else deopt(item) endif | item in s];
