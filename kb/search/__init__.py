"""One query model on two engines. A query becomes a plan of clauses, which each engine translates."""
